# cython: cdivision=True
"""Dijkstra's search in buckets, and A*, for any costs.

A bucket is no wider than the least step, so no cell in it can improve another, and they settle
together. Where steps differ hugely, a bucket holds a cell or two. Several are then taken at once,
as a guess: their cells stay live, and are queued again if they improve.

A* has fine keys, under which only sums that differ by rounding tie. It takes the newest of a tie
first, and so runs straight on.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memset

from mazepath._kernels.any_grid.graph cimport (
    Aim, Graph, Steps, Values, cell_t, cost_to_go, has_bit, set_bit, take_bit, value_at
)
from mazepath._kernels.any_grid.offers cimport (
    Departure, Offer, departure_from, list_offers, offer_of, plain_moves, pop_bit, total_of
)
from mazepath._kernels.any_grid.radix_queue cimport (
    Bucket, Keyed, RadixQueue, as_bits, as_real, key_of, least_bucket, least_total, radix_clear,
    radix_free, radix_push
)
from mazepath._kernels.any_grid.scratch cimport (
    OFFERS_AT_ONCE, Cells, Work, copy_of_open, untouched_zeros
)
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport highest_bit, prefetch
from mazepath._kernels.base.stack cimport (
    Stack, stack_free, stack_push, stack_reserve, stack_reverse
)


cdef enum:
    CELLS_AT_ONCE = 32
    CELLS_AHEAD = 12
    REGIONS = 1024
    MOST_GUESSED = 2048

cdef struct Spread:
    int direction
    uint8_t* live  # open, and not yet settled
    uint64_t* own_totals  # in which zeros stand for infinity
    uint64_t* totals  # those, or a field
    uint64_t flip  # a total's bits are xored with this
    uint8_t* ways  # if not NULL, each cell gets the number of its best step
    double bias  # see key_of
    bint guesses
    const Aim* aim  # NULL but for A*
    int64_t settled
    const Spread* other  # the search from the other end, or NULL
    double best  # the cheapest meeting with it
    cell_t meeting
    Stack taken
    Stack log  # each cell that was given a total, until there are `longest_log`
    Py_ssize_t longest_log
    RadixQueue queue


cdef inline void drop_cell_memory(Spread* spread) noexcept nogil:
    free(spread.live)
    free(spread.own_totals)
    spread.live, spread.own_totals = NULL, NULL


cdef inline void spread_free(Spread* spread) noexcept nogil:
    drop_cell_memory(spread)
    stack_free(&spread.taken)
    stack_free(&spread.log)
    radix_free(&spread.queue)


cdef inline void spread_undo(Spread* spread) noexcept nogil:
    cdef Py_ssize_t i
    if spread.log.size >= spread.longest_log:
        drop_cell_memory(spread)
    else:
        for i in range(spread.log.size):
            set_bit(spread.live, spread.log.items[i])
            spread.own_totals[spread.log.items[i]] = 0
    spread.log.size = 0
    radix_clear(&spread.queue)


cdef inline int spread_begin(
    Work* work, Spread* spread, int direction, double bias, bint guesses, const Aim* aim,
    double* field, double fill
) except -1 nogil:
    """A `field` holds the totals, and must be all `fill`, which stands for infinity."""
    cdef int64_t cells = work.graph.cells
    spread.direction, spread.bias, spread.guesses, spread.aim = direction, bias, guesses, aim
    spread.ways, spread.other, spread.best, spread.settled = NULL, NULL, INFINITY, 0
    spread.queue.now = key_of(0, bias)
    if spread.live == NULL:
        spread.live = copy_of_open(work.graph)
    spread.flip = as_bits(fill) ^ as_bits(INFINITY)
    if field != NULL:
        spread.totals, spread.longest_log = <uint64_t*>field, 0
        return 0
    if spread.own_totals == NULL:
        spread.own_totals = <uint64_t*>untouched_zeros(cells, sizeof(double))
    spread.totals, spread.longest_log = spread.own_totals, 4096 + (cells >> 6)
    return 0


cdef inline double total_at(const Spread* spread, cell_t cell) noexcept nogil:
    return as_real(spread.totals[cell] ^ spread.flip)


cdef inline int add_sources(
    Work* work, Spread* spread, Cells sources, const double* initial
) except -1 nogil:
    """`initial` has the total with which each begins, or is NULL for zeros."""
    cdef Py_ssize_t i
    cdef double total
    if initial != NULL:
        spread.queue.now = 0
    for i in range(sources.count):
        worked(&work.poll, 1)
        total = 0 if initial == NULL else initial[i]
        if total < total_at(spread, sources.items[i]):
            if spread.log.size < spread.longest_log:
                stack_push(&spread.log, sources.items[i])
            spread.totals[sources.items[i]] = as_bits(total) ^ spread.flip
            radix_push(&spread.queue, key_of(total, spread.bias), sources.items[i])
    return 0


cdef inline Offer* keep_if_better(
    uint64_t* totals, uint64_t flip, Values terrain, Offer offer, Offer* kept
) noexcept nogil:
    """Lower a total, and append the offer if it did so, with no branch on that."""
    cdef double total = offer.base
    if terrain.size:
        total += offer.factor * value_at(terrain, offer.to)
    cdef uint64_t old = totals[offer.to], is_better = total < as_real(old ^ flip)
    totals[offer.to] = old ^ (old ^ as_bits(total) ^ flip) & -is_better
    kept.to, kept.number = offer.to, offer.number
    return kept + is_better


cdef inline Offer* relax_cell(
    const Graph* graph, const Spread* spread, Values terrain, cell_t cell, Offer* kept
) noexcept nogil:
    """Lower the totals of a cell's neighbours, and append the offers that did so."""
    cdef uint64_t* totals = spread.totals
    cdef uint64_t moves, flip = spread.flip
    cdef double total = total_at(spread, cell)
    cdef Offer* offers = kept
    cdef Py_ssize_t i
    if has_bit(graph.special, cell):
        for i in range(list_offers(graph, spread.direction, spread.live, cell, total, kept) - kept):
            kept = keep_if_better(totals, flip, terrain, offers[i], kept)
        return kept
    cdef Departure leaving = departure_from(graph, spread.direction, cell, total)
    moves = plain_moves(graph, leaving.steps, spread.live, cell)
    while moves:
        i = pop_bit(&moves)
        kept = keep_if_better(
            totals, flip, terrain, offer_of(&leaving, i, leaving.steps.offset[i]), kept
        )
    return kept


cdef inline int queue_kept(Work* work, Spread* spread, const Offer* end) except -1 nogil:
    cdef const Offer* offer = work.offers
    cdef const Spread* other = spread.other
    cdef double total, estimate
    while offer < end:
        estimate = total = total_at(spread, offer.to)
        if spread.aim != NULL:
            estimate += cost_to_go(work.graph, spread.aim, offer.to)
        radix_push(&spread.queue, key_of(estimate, spread.bias), offer.to)
        if spread.ways != NULL:
            spread.ways[offer.to] = offer.number
        if spread.log.size < spread.longest_log:
            stack_push(&spread.log, offer.to)
        # It is enough to look at cells that the other has settled, unless it leaves them live.
        if other != NULL and (spread.guesses or not has_bit(other.live, offer.to)):
            total += total_at(other, offer.to)
            if total < spread.best:
                spread.best, spread.meeting = total, offer.to
        offer += 1
    return 0


cdef inline int relax_taken(
    Work* work, Spread* spread, const int64_t* taken, Py_ssize_t count
) except -1 nogil:
    """Relax a few cells, and then queue those that they improved."""
    cdef const Graph* graph = work.graph
    cdef Values terrain = graph.terrain if graph.far[spread.direction] else Values(NULL, 0)
    cdef Py_ssize_t stop, i = 0
    cdef Offer* end
    while i < count:
        end, stop = work.offers, min(i + CELLS_AT_ONCE, count)
        worked(&work.poll, (stop - i) * (1 + (graph.move_count >> 1)))
        while i < stop and end < work.offers + OFFERS_AT_ONCE:
            prefetch_neighbours(graph, spread, taken[min(i + CELLS_AHEAD, count - 1)])
            end = relax_cell(graph, spread, terrain, taken[i], end)
            i += 1
        queue_kept(work, spread, end)
    return 0


cdef inline void prefetch_neighbours(
    const Graph* graph, const Spread* spread, int64_t cell
) noexcept nogil:
    """Fetch what relaxing a cell will read."""
    cdef const Steps* steps = &graph.steps[spread.direction][0]
    cdef int64_t first
    cdef int run
    prefetch(graph.special + (cell >> 3))
    prefetch_item(graph.move_costs, cell * graph.move_count)
    prefetch_item(graph.move_costs, (cell + 1) * graph.move_count - 1)
    for run in range(steps.run_count):
        first = cell + steps.runs[run].offset
        prefetch_item(Values(spread.totals, sizeof(double)), first + 1)
        prefetch_item(graph.terrain, first + 1)
    # Backward, the costs of moves are the neighbours'.
    for run in range(steps.run_count if spread.direction and graph.move_costs.size else 0):
        first = cell + steps.runs[run].offset
        prefetch_item(graph.move_costs, first * graph.move_count)
        prefetch_item(graph.move_costs, (first + 2) * graph.move_count)


cdef inline void prefetch_item(Values values, int64_t index) noexcept nogil:
    prefetch(<const void*>(<size_t>values.items + index * values.size))  # NULL does no harm


cdef inline int64_t* sort_by_region(
    const Graph* graph, int64_t* cells, Py_ssize_t count
) noexcept nogil:
    """Copy the cells to just past their end, roughly in order, so that they share the cache."""
    cdef int[REGIONS + 1] firsts
    cdef int shift = highest_bit(2 * (graph.cells - 1) // REGIONS | 1)
    cdef Py_ssize_t i
    memset(firsts, 0, sizeof(firsts))
    for i in range(count):
        firsts[(cells[i] >> shift) + 1] += 1
    for i in range(REGIONS):
        firsts[i + 1] += firsts[i]
    for i in range(count):
        cells[count + firsts[cells[i] >> shift]] = cells[i]
        firsts[cells[i] >> shift] += 1
    return cells + count


cdef inline int settle_bucket(Work* work, Spread* spread) except -1 nogil:
    """Settle the least bucket, or in A* its newest cell. Return whether there was one."""
    cdef Bucket* bucket = NULL
    if not least_bucket(&spread.queue, MOST_GUESSED * spread.guesses, &work.poll, &bucket):
        return False
    cdef Py_ssize_t i, count = 0, left = bucket.size - 1 if spread.aim != NULL else 0
    stack_reserve(&spread.taken, 2 * (bucket.size - left))
    cdef int64_t* taken = spread.taken.items
    cdef const Keyed* entries = bucket.entries
    cdef uint8_t* live = spread.live
    # An entry is stale, and is dropped, if its cell has since been queued with a lower key.
    if spread.queue.mixed:
        for i in range(bucket.size):
            taken[count] = entries[i].item
            count += entries[i].key <= key_of(total_at(spread, entries[i].item), spread.bias)
    else:
        for i in range(left, bucket.size):
            taken[count] = entries[i].item
            count += take_bit(live, entries[i].item)
    worked(&work.poll, bucket.size - left)
    bucket.size = left
    spread.settled += count
    if count >= REGIONS:
        taken = sort_by_region(work.graph, taken, count)
    relax_taken(work, spread, taken, count)
    return True


cdef inline int spread_to_limit(Work* work, Spread* spread, double limit) except -1 nogil:
    cdef uint64_t last = key_of(limit, spread.bias)
    while settle_bucket(work, spread) and spread.queue.now <= last:
        pass
    return 0


cdef inline double least_unsettled(const Spread* spread) noexcept nogil:
    return least_total(spread.queue.now, spread.bias)


cdef inline int descend(Work* work, const Spread* spread, cell_t cell) except -1 nogil:
    """Push on the route the cells from one that was reached to its source.

    Return whether it got there, which it cannot where rounding has swallowed a step.
    """
    cdef const Graph* graph = work.graph
    cdef double here, there, total, least = 0
    cdef Offer* offer
    cdef Offer* end
    while least < INFINITY:
        stack_push(&work.route, cell)
        here, least, offer = total_at(spread, cell), INFINITY, work.offers
        end = list_offers(graph, 1 - spread.direction, graph.open, cell, 0, offer)
        worked(&work.poll, 1 + (end - offer))
        while offer < end:
            there = total_at(spread, offer.to)
            total = there + total_of(graph, offer)
            if there < here and total < least:
                least, cell = total, offer.to
            offer += 1
        if least > here * (1 + 2.0**-40):  # the step that gave this total is not among them
            break
    return here == 0


cdef inline int a_star(Work* work, Spread* spread, double most, int64_t budget) except -1 nogil:
    """Set the route, unless it costs over `most` or takes more than `budget` cells to find."""
    while spread.settled < budget and least_unsettled(spread) <= most:
        if not settle_bucket(work, spread):
            break
        if not has_bit(spread.live, spread.aim.cell):
            if not descend(work, spread, spread.aim.cell):
                work.route.size = 0
            stack_reverse(&work.route)
            break
    return 0


cdef inline int spread_from_both_ends(
    Work* work, Spread* forward, Spread* backward, double limit
) except -1 nogil:
    """Set the route, if there is one. Return False if rounding hides it."""
    forward.other, backward.other = backward, forward
    # Each must settle its own ends before the other can meet them.
    settle_bucket(work, forward)
    settle_bucket(work, backward)
    while (
        least_unsettled(forward) + least_unsettled(backward)
        < min(forward.best, backward.best, limit)
    ) and settle_bucket(work, forward if forward.settled <= backward.settled else backward):
        pass
    cdef Spread* met = forward if forward.best < backward.best else backward
    if met.best == INFINITY:
        return True
    cdef bint is_whole = descend(work, forward, met.meeting)
    stack_reverse(&work.route)
    work.route.size -= 1
    return is_whole and descend(work, backward, met.meeting)
