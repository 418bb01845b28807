"""The reachable cells nearest, in a straight line, to goals that cannot be reached."""

from libc.stdint cimport INT64_MAX, int64_t

from mazepath._kernels.burst cimport BURST, Span
from mazepath._kernels.grid cimport SIDES, bit_of, exits
from mazepath._kernels.places cimport cell_of, col_of, row_of
from mazepath._kernels.poll cimport worked
from mazepath._kernels.stack cimport stack_push
from mazepath._kernels.wave cimport advance_wave, start_wave


cdef inline int64_t squared_distance(place_t cell, Ends goals) noexcept nogil:
    cdef int64_t down, across, least = INT64_MAX
    cdef Py_ssize_t i
    for i in range(goals.count):
        down = row_of(cell) - row_of(goals.places[i])
        across = col_of(cell) - col_of(goals.places[i])
        least = min(least, down * down + across * across)
    return least


cdef int closest_cells(Search* search, place_t start, Ends goals, Stack* best) except -1 nogil:
    """Fill `best` with all the cells that tie."""
    cdef int64_t distance, least = INT64_MAX
    cdef place_t cell
    cdef Py_ssize_t i
    cdef Span popped
    start_wave(search, Ends(&start, 1))
    while search.queues[0].size:
        advance_wave(search, BURST, &popped)
        for i in range(popped.size):
            cell = cell_of(popped.items[i])
            if exits(&search.grid, bit_of(&search.grid, cell)) & SIDES == SIDES:
                continue  # one of its neighbours is nearer
            worked(&search.poll, goals.count >> 3)
            distance = squared_distance(cell, goals)
            if distance < least:
                least, best.size = distance, 0
            if distance == least:
                stack_push(best, cell)
    return 0
