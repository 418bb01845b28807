from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.one_route.jump_nodes cimport Node, Nodes
from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef int jump_points(Workspace* work, const Query* query) except -1 nogil
cdef const Nodes* settle_ties(
    Workspace* work, const Query* query, double slack, double* bound
) except NULL nogil
cdef unsigned headings_on(const Grid* grid, const Node* nodes, Py_ssize_t number) noexcept nogil
