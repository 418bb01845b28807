"""A route to a goal or, failing that, to the reachable cell nearest to one in a straight line."""

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t
from libc.stdlib cimport qsort

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue_bursts cimport BURST, Span
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_push
from mazepath._kernels.grid.bit_grid cimport SIDES, bit_of, exits, is_open
from mazepath._kernels.grid.places cimport cell_of, col_of, place_t, row_of, sign
from mazepath._kernels.one_route.choose cimport find_best
from mazepath._kernels.search.flood cimport Flood, advance_flood, start_flood
from mazepath._kernels.search.query cimport Ends, start_of
from mazepath._kernels.search.workspace cimport scratch


cdef inline int64_t squared_distance(place_t cell, Ends goals) noexcept nogil:
    cdef int64_t down, across, least = INT64_MAX
    cdef Py_ssize_t i
    for i in range(goals.count):
        down = row_of(cell) - row_of(goals.places[i])
        across = col_of(cell) - col_of(goals.places[i])
        least = min(least, down * down + across * across)
    return least


cdef int closest_cells(Workspace* work, place_t start, Ends goals, Stack* best) except -1 nogil:
    """Fill `best` with all the cells that tie."""
    cdef int64_t distance, least = INT64_MAX
    cdef place_t cell
    cdef Py_ssize_t i
    cdef Span popped
    cdef Flood* flood = start_flood(work, Ends(&start, 1))
    while flood.queue.size:
        advance_flood(work, flood, BURST, &popped)
        for i in range(popped.size):
            cell = cell_of(popped.items[i])
            if exits(&work.grid, bit_of(&work.grid, cell)) & SIDES == SIDES:
                continue  # one of its neighbours is nearer
            worked(&work.poll, goals.count >> 3)
            distance = squared_distance(cell, goals)
            if distance < least:
                least, best.size = distance, 0
            if distance == least:
                stack_push(best, cell)
    return 0


cdef int compare_places(const void* a, const void* b) noexcept nogil:
    return sign((<place_t*>a)[0] - (<place_t*>b)[0])


cdef void release(void* goals) noexcept nogil:
    stack_free(<Stack*>goals)


cdef int closest_route(Workspace* work, const Query* query) except -1 nogil:
    cdef Stack* goals = <Stack*>scratch(work, sizeof(Stack), release)
    cdef Query within_reach = query[0]
    cdef Py_ssize_t i
    goals.size = work.route.size = 0
    within_reach.limit = INFINITY  # or a goal beyond it would pass for one that is cut off
    for i in range(query.targets.count):
        if is_open(&work.grid, query.targets.places[i]):
            stack_push(goals, query.targets.places[i])
    if goals.size:
        within_reach.targets = Ends(goals.items, goals.size)
        find_best(work, &within_reach)
    if work.route.size:
        return 0
    closest_cells(work, start_of(query), query.targets, goals)
    qsort(goals.items, goals.size, sizeof(place_t), compare_places)
    within_reach.targets = Ends(goals.items, goals.size)
    return find_best(work, &within_reach)
