from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef int carries(Workspace* work, const Query* query) except -1 nogil


cdef inline bint can_carry(const Grid* grid) noexcept nogil:
    """Say whether the numbers of the panels take little memory beside the map."""
    return grid.rows >= 64 or grid.cols <= 4096
