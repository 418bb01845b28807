"""Breadth-first search, a level at a time, for graphs whose steps all cost the same.

The queue holds visits: a cell, with the number of the step into it above bit 32.
"""

from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memmove

from mazepath._kernels.any_grid.graph cimport (
    BACKWARD, CUT_FREELY, FORWARD, NO_MOVE, Graph, Steps, cell_t, has_bit, set_bit, steps_from,
    take_bit, window
)
from mazepath._kernels.any_grid.offers cimport Offer, list_offers, pop_bit
from mazepath._kernels.any_grid.scratch cimport Cells, Work, copy_of_open
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit, prefetch
from mazepath._kernels.base.stack cimport (
    Stack, stack_free, stack_pop, stack_push, stack_reserve, stack_reverse
)


cdef enum:
    VISITS_AT_ONCE = 256
    # With so many visits and so few moves, it is quicker to try a move at a time on them all.
    MANY_VISITS = 128
    FEW_MOVES = 8
    ORIGIN = 255  # the number of the step into a source, which is -1 as an int8
    LATER_LINK = 254  # stands for any higher number too

cdef struct Flood:
    int direction
    uint8_t* fresh  # open, and not yet queued
    Stack queue
    Py_ssize_t head  # where the newest level begins
    bint forgot  # the queue no longer tells which cells were taken from `fresh`
    Stack waiting[3]  # see aiming.pxd
    Stack links  # each link taken: the cell it led to, with the one it left above bit 32
    # Each cell gets the number of its step (int8), or else `value` (int32 or float64).
    uint8_t* field
    int size
    double value


cdef inline void flood_free(Flood* flood) noexcept nogil:
    cdef int i
    for i in range(3):
        stack_free(&flood.waiting[i])
    free(flood.fresh)
    stack_free(&flood.queue)
    stack_free(&flood.links)


cdef inline void flood_undo(Flood* flood) noexcept nogil:
    cdef Py_ssize_t i
    if flood.forgot:
        free(flood.fresh)
        flood.fresh = NULL
    else:
        for i in range(flood.queue.size):
            set_bit(flood.fresh, <cell_t>flood.queue.items[i])
    flood.queue.size = flood.links.size = flood.head = flood.forgot = 0


cdef inline int flood_begin(
    Work* work, Flood* flood, int direction, Cells sources, void* field, int size
) except -1 nogil:
    cdef Py_ssize_t i
    flood.direction, flood.field, flood.size = direction, <uint8_t*>field, size
    if flood.fresh == NULL:
        flood.fresh = copy_of_open(work.graph)
    for i in range(sources.count):
        worked(&work.poll, 1)
        if take_bit(flood.fresh, sources.items[i]):
            stack_push(&flood.queue, sources.items[i] | <int64_t>ORIGIN << 32)
    return 0


cdef inline Py_ssize_t level_size(const Flood* flood) noexcept nogil:
    return flood.queue.size - flood.head


cdef inline void write_visits(Flood* flood, Py_ssize_t begin, Py_ssize_t end) noexcept nogil:
    cdef const int64_t* visits = flood.queue.items
    cdef uint8_t* field = flood.field
    cdef double value = flood.value
    cdef Py_ssize_t i
    if flood.size == 1:
        for i in range(begin, end):
            field[<cell_t>visits[i]] = visits[i] >> 32
    elif flood.size == 4:
        for i in range(begin, end):
            (<int32_t*>field)[<cell_t>visits[i]] = <int32_t>value
    else:
        for i in range(begin, end):
            (<double*>field)[<cell_t>visits[i]] = value


cdef inline int64_t* queue_offers(
    Work* work, Flood* flood, cell_t cell, int64_t* tail
) except NULL nogil:
    cdef Offer* offer = work.offers
    cdef Offer* end = list_offers(work.graph, flood.direction, flood.fresh, cell, 0, offer)
    while offer < end:
        tail[0] = offer.to | <int64_t>min(offer.number, <uint32_t>LATER_LINK) << 32
        if take_bit(flood.fresh, offer.to):
            tail += 1
            if offer.number >= <uint32_t>work.graph.move_count:
                stack_push(&flood.links, offer.to | <int64_t>cell << 32)
        offer += 1
    return tail


cdef inline int queue_neighbours(
    Work* work, Flood* flood, Py_ssize_t begin, Py_ssize_t end
) except -1 nogil:
    cdef const Graph* graph = work.graph
    stack_reserve(&flood.queue, (end - begin) * graph.move_count + graph.link_count + 2)
    cdef bint takes_all = graph.corners == CUT_FREELY and graph.move_costs.items == NULL
    cdef const int64_t* visits = flood.queue.items
    cdef int64_t* tail = flood.queue.items + flood.queue.size
    cdef const uint8_t* special = graph.special
    cdef uint8_t* fresh = flood.fresh
    cdef const Steps* steps
    cdef uint64_t found
    cdef cell_t cell
    cdef bint by_moves = (
        end - begin >= MANY_VISITS and graph.move_count <= FEW_MOVES and not graph.staggered
    )
    cdef cell_t[VISITS_AT_ONCE] put_off
    cdef Py_ssize_t i, count = 0
    for i in range(begin, end):
        cell = <cell_t>visits[i]
        prefetch(flood.field + <int64_t>cell * flood.size)
        if not takes_all or has_bit(special, cell):
            tail = queue_offers(work, flood, cell, tail)
            continue
        if by_moves:
            put_off[count], count = cell, count + 1
            continue
        steps = steps_from(graph, flood.direction, cell)
        found = window(steps, fresh, cell, True)
        while True:
            # Two at a time, whether there are two or not, so that the branch is easy to predict.
            tail = queue_lowest(steps, cell, &found, tail)
            tail = queue_lowest(steps, cell, &found, tail)
            if not found:
                break
    if count:
        tail = queue_by_moves(&graph.steps[flood.direction][0], fresh, put_off, count, tail)
    flood.queue.size = tail - flood.queue.items
    return 0


cdef inline int64_t* queue_by_moves(
    const Steps* steps, uint8_t* fresh, const cell_t* cells, Py_ssize_t count, int64_t* tail
) noexcept nogil:
    """Queue the fresh neighbours of cells that are not special, one move at a time."""
    cdef uint64_t moves = steps.all
    cdef int64_t step
    cdef Py_ssize_t i
    while moves:
        step = steps.visit[pop_bit(&moves)]
        for i in range(count):
            tail[0] = cells[i] + step
            tail += take_bit(fresh, <cell_t>(cells[i] + step))
    return tail


cdef inline int64_t* queue_lowest(
    const Steps* steps, cell_t cell, uint64_t* found, int64_t* tail
) noexcept nogil:
    tail[0] = cell + steps.visit[lowest_bit(found[0] | 1ull << NO_MOVE)]
    tail += found[0] != 0
    found[0] &= found[0] - 1
    return tail


cdef inline int flood_level(Work* work, Flood* flood) except -1 nogil:
    """Write the newest level into the field, and queue the next."""
    cdef Py_ssize_t stop, end = flood.queue.size
    while flood.head < end:
        stop = min(flood.head + VISITS_AT_ONCE, end)
        queue_neighbours(work, flood, flood.head, stop)
        write_visits(flood, flood.head, stop)
        worked(&work.poll, stop - flood.head)
        flood.head = stop
    # By now, copying the plane again costs little beside the search.
    if end > 4096 + (0 if flood.forgot else work.graph.cells >> 9):
        flood.queue.size -= end
        memmove(flood.queue.items, flood.queue.items + end, flood.queue.size * sizeof(int64_t))
        flood.head, flood.forgot = 0, True
    return 0


cdef inline int trace_back(Work* work, Flood* flood, int64_t visit) except -1 nogil:
    """Push on the route the cells from a visit in the newest level to its source."""
    cdef const Graph* graph = work.graph
    cdef cell_t cell = <cell_t>visit
    cdef uint32_t number = visit >> 32
    cdef const Steps* back
    cdef Offer* offer
    cdef int64_t link
    stack_push(&work.route, cell)
    while number != ORIGIN:
        worked(&work.poll, 1)
        if number >= <uint32_t>graph.move_count:
            link = stack_pop(&flood.links)
            while <cell_t>link != cell:
                link = stack_pop(&flood.links)
            cell = link >> 32
        elif has_bit(graph.special, cell):
            offer = work.offers
            list_offers(graph, 1 - flood.direction, graph.open, cell, 0, offer)
            while offer.number != number:
                offer += 1
            cell = offer.to
        else:
            back = steps_from(graph, 1 - flood.direction, cell)
            cell += back.offset[back.bit[number]]
        stack_push(&work.route, cell)
        number = flood.field[cell]
    return 0


cdef inline int flood_from_both_ends(Work* work, Flood* floods, double most_steps) except -1 nogil:
    """Set the route, if there is one. The floods share a field, as they stop when they meet."""
    cdef int64_t[2] met
    cdef int64_t steps = 0
    cdef Py_ssize_t i, j
    cdef Flood* flood
    cdef Flood* other
    cdef int side = FORWARD
    while True:
        flood, other = &floods[side], &floods[1 - side]
        for i in range(flood.head, flood.queue.size):
            if not has_bit(other.fresh, <cell_t>flood.queue.items[i]):
                j = other.head
                while <cell_t>other.queue.items[j] != <cell_t>flood.queue.items[i]:
                    j += 1
                met[side], met[1 - side] = flood.queue.items[i], other.queue.items[j]
                trace_back(work, &floods[<int>FORWARD], met[<int>FORWARD])
                stack_reverse(&work.route)
                work.route.size -= 1
                return trace_back(work, &floods[<int>BACKWARD], met[<int>BACKWARD])
        steps += 1
        if level_size(flood) == 0 or steps > most_steps:
            return 0
        side = level_size(&floods[<int>FORWARD]) > level_size(&floods[<int>BACKWARD])
        flood_level(work, &floods[side])
