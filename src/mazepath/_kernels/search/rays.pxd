from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


# Returns those of `headings`, a bit each, by which a step from the cell is on a shortest route.
ctypedef unsigned (*Downhill)(
    const Grid* grid, const void* labels, place_t cell, unsigned headings
) noexcept nogil


cdef int cast_rays(
    Workspace* work, const Query* query, Downhill downhill, const void* labels
) except -1 nogil
