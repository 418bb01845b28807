"""Mark every cell of a field as out of reach."""

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.search.query cimport COSTS, STEPS, Query
from mazepath._kernels.search.workspace cimport Workspace


cdef inline int fill_unreachable(Workspace* work, const Query* query) except -1 nogil:
    cdef Py_ssize_t i, cells = work.grid.rows * work.grid.cols
    if query.output != COSTS:
        return fill_bytes(&work.poll, query.field, -1, cells * (4 if query.output == STEPS else 1))
    for i in range(cells):
        (<double*>query.field)[i] = -1
        worked(&work.poll, 1)
    return 0
