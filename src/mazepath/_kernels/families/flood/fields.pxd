"""Fields by a breadth-first flood, where every step costs the same."""

from libc.stdint cimport INT32_MAX, int32_t, uint8_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.queue_bursts cimport BURST, Span
from mazepath._kernels.families.flood.spreading cimport advance_flood, start_flood
from mazepath._kernels.grid.bit_grid cimport Grid, index_of, index_step
from mazepath._kernels.grid.places cimport heading_of, way_back
from mazepath._kernels.search.query cimport Ends, Query, origins_of
from mazepath._kernels.search.unreachable cimport fill_unreachable
from mazepath._kernels.search.workspace cimport Workspace


cdef inline int flood_steps(Workspace* work, const Query* query) except -1 nogil:
    """Write one more in each cell than in the cell that it was reached from."""
    cdef Ends sources = origins_of(query)
    cdef int32_t* out = <int32_t*>query.field
    cdef int32_t limit = <int32_t>min(query.limit, INT32_MAX)
    cdef Grid grid = work.grid
    cdef Py_ssize_t[8] strides
    cdef Py_ssize_t i, index, sources_left = sources.count
    cdef int32_t steps
    cdef Span popped
    for i in range(8):
        strides[i] = index_step(&grid, i)
    fill_unreachable(work, query)
    start_flood(work, sources)
    while sources_left:
        advance_flood(work, sources_left, grid.fan_steps, &popped)
        sources_left -= popped.size
        for i in range(popped.size):
            out[index_of(&grid, popped.items[i])] = 0
    while work.queues[0].size:
        advance_flood(work, BURST, grid.fan_steps, &popped)
        for i in range(popped.size):
            index = index_of(&grid, popped.items[i])
            steps = out[index - strides[heading_of(popped.items[i])]] + 1
            if steps > limit:
                return 0
            out[index] = steps
    return 0


cdef inline int flood_ways(Workspace* work, const Query* query) except -1 nogil:
    cdef Ends goals = query.targets
    cdef uint8_t* out = <uint8_t*>query.field
    cdef Grid grid = work.grid
    cdef Py_ssize_t i
    cdef Span popped
    fill_bytes(&work.poll, out, 0, grid.rows * grid.cols)
    start_flood(work, goals)
    while work.queues[0].size:
        advance_flood(work, BURST, grid.fan_steps, &popped)
        for i in range(popped.size):
            out[index_of(&grid, popped.items[i])] = way_back(popped.items[i])
    for i in range(goals.count):
        out[index_of(&grid, goals.places[i])] = 0
    return 0
