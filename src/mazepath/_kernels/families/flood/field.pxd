"""Fields by a breadth-first flood, where every step costs the same.

Each cell is one step past the cell that it was reached from, so levels need no tracking.
"""

from libc.stdint cimport INT32_MAX, int32_t, int64_t, uint8_t
from libc.string cimport memset

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.queue_bursts cimport BURST, Span
from mazepath._kernels.families.flood.spreading cimport advance_flood, start_flood
from mazepath._kernels.grid.bit_grid cimport Grid, cheapest_step, index_of, index_step
from mazepath._kernels.grid.places cimport heading_of, way_back
from mazepath._kernels.search.query cimport COSTS, MOVES, STEPS, Ends, Query, origins_of
from mazepath._kernels.search.unreachable cimport fill_unreachable
from mazepath._kernels.search.workspace cimport Workspace


cdef inline bint write_steps_past(
    const Grid* grid, const Query* query, const int64_t* strides, Span places
) noexcept nogil:
    """Write the steps to these places, and return whether all were within the limit."""
    cdef int32_t steps, limit = <int32_t>min(query.limit, INT32_MAX)
    cdef int32_t* out = <int32_t*>query.field
    cdef Py_ssize_t i, index
    for i in range(places.size):
        index = index_of(grid, places.items[i])
        steps = out[index - strides[heading_of(places.items[i])]] + 1
        if steps > limit:
            return False
        out[index] = steps
    return True


cdef inline bint write_costs_past(
    const Grid* grid, const Query* query, const int64_t* strides, Span places
) noexcept nogil:
    """Do likewise for costs, which are multiples of a step and not sums of them."""
    cdef double cost, unit = cheapest_step(grid)
    cdef double* out = <double*>query.field
    cdef Py_ssize_t i, index
    for i in range(places.size):
        index = index_of(grid, places.items[i])
        cost = <int64_t>(out[index - strides[heading_of(places.items[i])]] / unit + 1.5) * unit
        if cost > query.limit:
            return False
        out[index] = cost
    return True


cdef inline int flood_field(Workspace* work, const Query* query) except -1 nogil:
    cdef Ends origins = origins_of(query)
    cdef Grid grid = work.grid
    cdef uint8_t* out = <uint8_t*>query.field
    cdef Py_ssize_t i, origins_left = origins.count, size = 4 if query.output == STEPS else 8
    cdef bint goes_on = True
    cdef int64_t[8] strides
    cdef Span popped
    for i in range(8):
        strides[i] = index_step(&grid, i)
    if query.output == MOVES:  # as ways, for now
        fill_bytes(&work.poll, out, 0, grid.rows * grid.cols)
    else:
        fill_unreachable(work, query)
        for i in range(origins.count):
            memset(out + size * index_of(&grid, origins.places[i]), 0, size)
    start_flood(work, origins)
    while origins_left:
        advance_flood(work, origins_left, grid.fan_steps, &popped)
        origins_left -= popped.size
    while work.queues[0].size and goes_on:
        advance_flood(work, BURST, grid.fan_steps, &popped)
        if query.output == STEPS:
            goes_on = write_steps_past(&grid, query, strides, popped)
        elif query.output == COSTS:
            goes_on = write_costs_past(&grid, query, strides, popped)
        else:
            for i in range(popped.size):
                out[index_of(&grid, popped.items[i])] = way_back(popped.items[i])
    return 0
