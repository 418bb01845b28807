"""The cells of a field that are out of reach: kernels write -1 there."""

from libc.stdint cimport INT32_MAX, int32_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.search.query cimport COSTS, STEPS, Query
from mazepath._kernels.search.workspace cimport Workspace


cdef inline int fill_unreachable(Workspace* work, const Query* query) except -1 nogil:
    cdef Py_ssize_t row, i, cols = work.grid.cols, cells = work.grid.rows * cols
    cdef double* costs = <double*>query.field
    if query.output != COSTS:
        return fill_bytes(&work.poll, query.field, -1, cells * (4 if query.output == STEPS else 1))
    for row in range(work.grid.rows):
        worked(&work.poll, 1 + (cols >> 3))
        for i in range(cols):
            costs[row * cols + i] = -1
    return 0


cdef inline int replace_unreachable(Workspace* work, const Query* query) except -1 nogil:
    """Turn each -1 into the query's `fill`."""
    cdef Py_ssize_t row, col, cols = work.grid.cols
    cdef int32_t* steps = <int32_t*>query.field
    cdef double* costs = <double*>query.field
    cdef double fill = query.fill
    for row in range(work.grid.rows):
        worked(&work.poll, 1 + (cols >> 3))
        if query.output == STEPS:
            for col in range(row * cols, (row + 1) * cols):
                steps[col] = <int32_t>fill if steps[col] < 0 else steps[col]
        else:
            for col in range(row * cols, (row + 1) * cols):
                costs[col] = fill if costs[col] < 0 else costs[col]
    return 0


cdef inline int drop_steps_past_limit(Workspace* work, const Query* query) except -1 nogil:
    cdef int32_t limit = <int32_t>min(query.limit, INT32_MAX)
    cdef int32_t* steps = <int32_t*>query.field
    cdef Py_ssize_t row, i, cols = work.grid.cols
    for row in range(work.grid.rows if limit < INT32_MAX else 0):
        worked(&work.poll, 1 + (cols >> 3))
        for i in range(row * cols, (row + 1) * cols):
            steps[i] |= -(steps[i] > limit)
    return 0
