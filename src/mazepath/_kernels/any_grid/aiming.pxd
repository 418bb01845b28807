"""A* for graphs whose steps all cost the same, on the memory of a flood (see flood.pxd).

A step raises the estimate of a route's length by 0, 1 or 2, so three stacks keep the order. The
newest cell comes first, and so the search runs straight on. Once it has spread, it takes several
at a time, so that the work on one need not wait for the last.
"""

from libc.stdint cimport int64_t

from mazepath._kernels.any_grid.flood cimport ORIGIN, Flood, trace_back
from mazepath._kernels.any_grid.graph cimport FORWARD, Aim, Graph, cell_t, cost_to_go, take_bit
from mazepath._kernels.any_grid.offers cimport Offer, list_offers
from mazepath._kernels.any_grid.scratch cimport Work
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport Stack, stack_push, stack_reserve, stack_reverse


cdef enum:
    MOST_AT_ONCE = 16  # whose moves fit in OFFERS_AT_ONCE
    VISITS_FOR_ONE_MORE = 512


cdef inline int64_t steps_to_go(const Graph* graph, const Aim* aim, cell_t cell) noexcept nogil:
    """Return the fewest steps to the goal. Slopes are multiples of 2**-22, so this rounds up."""
    return <int64_t>(cost_to_go(graph, aim, cell) + (1 - 2.0**-22))


cdef inline int stack_neighbours(
    Work* work, Flood* flood, const Aim* aim, Py_ssize_t first
) except -1 nogil:
    """Stack the neighbours of the newest visits by the rise in their estimates, and count them."""
    cdef const Graph* graph = work.graph
    cdef Offer* offer
    cdef Offer* end = work.offers
    cdef Stack* stack
    cdef Py_ssize_t i
    cdef cell_t cell
    cdef double to_go
    for i in range(first, flood.queue.size):
        cell = <cell_t>flood.queue.items[i]
        flood.field[cell], to_go = flood.queue.items[i] >> 32, steps_to_go(graph, aim, cell)
        offer, end = end, list_offers(graph, FORWARD, flood.fresh, cell, 0, end)
        while offer < end:
            offer.base = to_go  # of the cell that it leaves, in place of a price
            offer += 1
    for i in range(3):
        stack_reserve(&flood.waiting[i], end - work.offers)
    for i in range(end - work.offers):
        offer = work.offers + i
        stack = &flood.waiting[1 + steps_to_go(graph, aim, offer.to) - <int64_t>offer.base]
        stack.items[stack.size] = offer.to | <int64_t>offer.number << 32
        stack.size += 1
    return end - work.offers


cdef inline int flood_towards(
    Work* work, Flood* flood, cell_t start, const Aim* aim, double most_steps, int64_t budget
) except -1 nogil:
    """Set the route, unless it is too long or takes over `budget` steps to find."""
    cdef int64_t visit, estimate = steps_to_go(work.graph, aim, start)
    cdef Stack* waiting = flood.waiting
    cdef Py_ssize_t i, first, count
    waiting[0].size = waiting[1].size = waiting[2].size = 0
    stack_push(&waiting[0], start | <int64_t>ORIGIN << 32)
    while estimate <= most_steps and budget > 0:
        first = flood.queue.size
        count = min(waiting[0].size, 1 + first // VISITS_FOR_ONE_MORE, <Py_ssize_t>MOST_AT_ONCE)
        worked(&work.poll, 1 + 4 * count)
        if not count:
            waiting[0], waiting[1], waiting[2] = waiting[1], waiting[2], waiting[0]
            estimate += 1
            continue
        stack_reserve(&flood.queue, count)
        waiting[0].size -= count
        for i in range(count):
            visit = waiting[0].items[waiting[0].size + i]
            flood.queue.items[flood.queue.size] = visit
            flood.queue.size += take_bit(flood.fresh, <cell_t>visit)
            if <cell_t>visit == aim.cell:
                trace_back(work, flood, visit)
                stack_reverse(&work.route)
                return 0
        budget -= stack_neighbours(work, flood, aim, first)
    return 0
