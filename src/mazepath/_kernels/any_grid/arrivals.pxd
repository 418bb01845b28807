"""Dijkstra's search over arrivals, for a price on turning, and for totals that are never rounded.

An arrival is one way into a cell, with the heading that it leaves the walker in. It beats another
at that cell if it could turn to the other's heading and still cost no more. Each cell keeps a list
of its unbeaten arrivals, which is seldom longer than two.

An exact total is a big count (see base/big_counts.pxd) of the last bit of the smallest term. Its
lowest limb is no part of the sum: it has the number of the source, so that the first wins a tie.
"""

from libc.math cimport INFINITY, fabs, frexp, ldexp
from libc.stdint cimport UINT32_MAX, int64_t, uint8_t, uint32_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy, memset

from mazepath._kernels.any_grid.graph cimport Graph, cell_t
from mazepath._kernels.any_grid.offers cimport Offer, list_offers, total_of
from mazepath._kernels.any_grid.radix_queue cimport (
    Bucket, RadixQueue, key_of, least_bucket, radix_clear, radix_free, radix_push
)
from mazepath._kernels.any_grid.scratch cimport Cells, Work, is_among, untouched_zeros
from mazepath._kernels.base.big_counts cimport add_limbs, is_less, subtract_limbs
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport prefer_huge_pages
from mazepath._kernels.base.memory cimport doubled, out_of_memory, resized
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_pop, stack_push, stack_reserve


cdef enum:
    MANTISSA_BITS = 53
    MOST_LIMBS = 40  # float64 spans about 2,200 bits
    BEATEN = 255  # in place of a heading

cdef struct Arrival:
    double total, step  # the step's cost, with its turn
    cell_t cell
    uint32_t parent, next  # arrival 0 is never used, and ends a list
    uint8_t number, heading  # a heading is a move's number, or one past them for the start's

cdef struct Arrivals:
    int direction
    const double* turns  # what it costs to turn from one heading to another, or NULL
    int headings
    Arrival* items
    Py_ssize_t size, capacity
    uint32_t* first  # each cell's list
    RadixQueue queue
    double bias
    # For exact totals, whose order a binary heap keeps:
    Py_ssize_t limbs  # 0 if totals are rounded
    int unit  # totals count in units of two to this power
    Stack totals, heap


cdef inline void arrivals_free(Arrivals* search) noexcept nogil:
    free(search.items)
    free(search.first)
    search.items, search.first, search.capacity = NULL, NULL, 0
    stack_free(&search.totals)
    stack_free(&search.heap)
    radix_free(&search.queue)


cdef inline void arrivals_undo(const Graph* graph, Arrivals* search) noexcept nogil:
    cdef Py_ssize_t i
    if search.size > 4096 + (graph.cells >> 6):
        arrivals_free(search)
        return
    for i in range(1, search.size):
        search.first[search.items[i].cell] = 0
    radix_clear(&search.queue)


cdef inline int exponent_of(double value) noexcept nogil:
    cdef int exponent
    frexp(value, &exponent)
    return exponent


cdef inline int arrivals_begin(
    Work* work, Arrivals* search, int direction, const double* turns, double bias,
    double least_term, double most_total
) except -1 nogil:
    """Totals are exact unless `least_term` is 0."""
    search.direction, search.turns, search.bias = direction, turns, bias
    search.headings, search.size, search.heap.size = work.graph.move_count + 1, 1, 0
    search.queue.now, search.limbs = key_of(0, bias), 0
    if least_term:
        search.unit = exponent_of(least_term) - MANTISSA_BITS - 2
        search.limbs = 2 + (exponent_of(most_total) + 2 - search.unit) // 64
    if search.first == NULL:
        search.first = <uint32_t*>untouched_zeros(work.graph.cells, sizeof(uint32_t))
        prefer_huge_pages(search.first, work.graph.cells * sizeof(uint32_t))
    return 0


cdef inline uint64_t* exact_total(const Arrivals* search, Py_ssize_t arrival) noexcept nogil:
    return <uint64_t*>search.totals.items + arrival * search.limbs


cdef inline void add_exactly(const Arrivals* search, uint64_t* total, double term) noexcept nogil:
    if term == 0:
        return
    cdef int exponent = exponent_of(term) - MANTISSA_BITS, shift = exponent - search.unit
    cdef uint64_t mantissa = <uint64_t>ldexp(fabs(term), -exponent)
    cdef uint64_t[MOST_LIMBS] limbs
    memset(limbs, 0, (search.limbs + 1) * sizeof(uint64_t))
    limbs[shift >> 6] = mantissa << (shift & 63)
    limbs[(shift >> 6) + 1] = mantissa >> 1 >> (63 - (shift & 63))
    if term > 0:
        add_limbs(total + 1, limbs, search.limbs - 1)
    else:
        subtract_limbs(total + 1, limbs, search.limbs - 1)


cdef inline bint comes_first(const Arrivals* search, int64_t a, int64_t b) noexcept nogil:
    return is_less(exact_total(search, a), exact_total(search, b), search.limbs)


cdef inline double turn_between(const Arrivals* search, int old, int new) noexcept nogil:
    return 0 if search.turns == NULL else search.turns[old * search.headings + new]


cdef inline bint beats(const Arrivals* search, uint32_t a, uint32_t b) noexcept nogil:
    cdef double turn = turn_between(search, search.items[a].heading, search.items[b].heading)
    if not search.limbs:
        return search.items[a].total + turn <= search.items[b].total
    cdef uint64_t[MOST_LIMBS] turned
    memcpy(turned, exact_total(search, a), search.limbs * sizeof(uint64_t))
    add_exactly(search, turned, turn)
    return not is_less(exact_total(search, b), turned, search.limbs)


cdef inline int reserve_arrivals(Arrivals* search, Py_ssize_t extra) except -1 nogil:
    cdef Py_ssize_t capacity = doubled(search.capacity, search.size + extra)
    if search.size + extra > search.capacity:
        if capacity > UINT32_MAX:
            out_of_memory()
        search.items = <Arrival*>resized(search.items, capacity, sizeof(Arrival))
        search.capacity = capacity
    if search.limbs:
        search.totals.size = 0
        stack_reserve(&search.totals, (search.size + extra) * search.limbs)
    return 0


cdef inline int admit(Arrivals* search) except -1 nogil:
    """List and queue the arrival that was written past the last one, unless it is beaten."""
    cdef uint32_t new = search.size
    cdef uint32_t* place = &search.first[search.items[new].cell]
    while place[0]:
        if beats(search, place[0], new):
            return 0
        if beats(search, new, place[0]):
            search.items[place[0]].heading = BEATEN
            place[0] = search.items[place[0]].next
        else:
            place = &search.items[place[0]].next
    place[0], search.items[new].next = new, 0
    search.size += 1
    if not search.limbs:
        return radix_push(&search.queue, key_of(search.items[new].total, search.bias), new)
    cdef Py_ssize_t hole = search.heap.size
    stack_push(&search.heap, new)
    cdef int64_t* heap = search.heap.items
    while hole and comes_first(search, new, heap[(hole - 1) >> 1]):
        heap[hole], hole = heap[(hole - 1) >> 1], (hole - 1) >> 1
    heap[hole] = new
    return 0


cdef inline int64_t take_least(Work* work, Arrivals* search) except -1 nogil:
    """Return the next arrival, or 0 if none is left."""
    cdef Bucket* bucket = NULL
    if not search.limbs:
        if not least_bucket(&search.queue, 0, &work.poll, &bucket):
            return 0
        bucket.size -= 1
        return bucket.entries[bucket.size].item
    if not search.heap.size:
        return 0
    cdef int64_t* heap = search.heap.items
    cdef int64_t least = heap[0], last = stack_pop(&search.heap)
    cdef Py_ssize_t hole = 0, child = 1
    while child < search.heap.size:
        child += comes_first(search, heap[child + 1], heap[child])
        if not comes_first(search, heap[child], last):
            break
        heap[hole], hole, child = heap[child], child, 2 * child + 1
    heap[hole] = last
    return least


cdef inline int add_origins(
    Work* work, Arrivals* search, Cells sources, const double* initial
) except -1 nogil:
    """Only exact totals can have an `initial` that is not NULL."""
    cdef double lowest = 0
    cdef uint64_t* total
    cdef Py_ssize_t i
    for i in range(sources.count if initial != NULL else 0):
        lowest = min(lowest, initial[i])
    for i in range(sources.count):
        worked(&work.poll, 1 + search.limbs)
        reserve_arrivals(search, 1)
        search.items[search.size] = Arrival(0, 0, sources.items[i], 0, 0, 255, search.headings - 1)
        if search.limbs:
            total = exact_total(search, search.size)
            memset(total, 0, search.limbs * sizeof(uint64_t))
            if initial == NULL:
                total[0] = i
            else:
                add_exactly(search, total, -lowest)  # big counts have no sign
                add_exactly(search, total, initial[i])
        admit(search)
    return 0


cdef inline int go_on_from(Work* work, Arrivals* search, uint32_t parent) except -1 nogil:
    cdef const Graph* graph = work.graph
    cdef Arrival old = search.items[parent]
    cdef Offer* offer = work.offers
    cdef Offer* end = list_offers(graph, search.direction, graph.open, old.cell, 0, offer)
    cdef cell_t behind = search.items[old.parent].cell if old.parent else old.cell
    cdef double step, turn
    cdef uint64_t* total
    cdef int heading
    reserve_arrivals(search, end - offer)
    worked(&work.poll, (1 + search.limbs) * (1 + end - offer))
    while offer < end:
        if offer.to != behind:
            # A link leaves the heading as it was.
            heading, turn, step = old.heading, 0, total_of(graph, offer)
            if offer.number < <uint32_t>graph.move_count:
                heading, turn = offer.number, turn_between(search, old.heading, offer.number)
            search.items[search.size] = Arrival(
                old.total + (step + turn), step + turn, offer.to, parent, 0, offer.number, heading
            )
            if search.limbs:
                total = exact_total(search, search.size)
                memcpy(total, exact_total(search, parent), search.limbs * sizeof(uint64_t))
                add_exactly(search, total, step)
                add_exactly(search, total, turn)
            admit(search)
        offer += 1
    return 0


cdef inline int64_t arrive(Work* work, Arrivals* search, Cells goals, double limit) except -1 nogil:
    """Return the cheapest arrival at any of the goals, which are in order, or 0."""
    cdef int64_t best = 0, arrival = take_least(work, search)
    cdef double total, least = INFINITY
    cdef uint64_t last_key = key_of(limit, search.bias)
    # Arrivals that share a bucket come in any order, so the first at a goal may not be the best.
    while arrival and search.queue.now <= last_key:
        total = search.items[arrival].total
        if search.items[arrival].heading == BEATEN or total > limit:
            pass
        elif not is_among(search.items[arrival].cell, goals):
            go_on_from(work, search, arrival)
        elif search.limbs:
            return arrival
        elif total < least:
            best, least, last_key = arrival, total, search.queue.now
        arrival = take_least(work, search)
    return best
