"""The way in to the searches. mazepath.any_grid chooses among them."""

cimport cython
from cpython.pyport cimport PY_SSIZE_T_MAX
from libc.math cimport INFINITY, frexp, ldexp
from libc.stdint cimport int8_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport free

from mazepath._kernels.any_grid.aiming cimport flood_towards
from mazepath._kernels.any_grid.arrivals cimport (
    Arrivals, add_origins, arrivals_begin, arrivals_free, arrivals_undo, arrive, exact_total
)
from mazepath._kernels.any_grid.flood cimport (
    Flood, flood_begin, flood_free, flood_from_both_ends, flood_level, flood_undo, level_size
)
from mazepath._kernels.any_grid.graph cimport (
    BACKWARD, FORWARD, Aim, GraphOwner, cost_to_go, has_bit, locate
)
from mazepath._kernels.any_grid.pricing cimport Price, add_step, no_price, price_route, write_route
from mazepath._kernels.any_grid.scratch cimport Cells, Work, fill_field, work_free, work_init
from mazepath._kernels.any_grid.spread cimport (
    Spread, a_star, add_sources, spread_begin, spread_free, spread_from_both_ends, spread_to_limit,
    spread_undo, total_at
)
from mazepath._kernels.base.interrupts cimport new_poll, work_done, worked
from mazepath._kernels.base.intrinsics cimport load64
from mazepath._kernels.base.memory cimport resized
from mazepath._kernels.base.stack cimport stack_push, stack_reverse
from mazepath._kernels.route cimport new_route

import numpy as np

cdef int64_t LEAST_BUDGET = 256
cdef double MOST_DETOUR = 1.25  # beyond which A* does no better than a search from both ends
cdef double SEARCH_SLACK = 1 + 2.0**-24  # searches round in other ways than a route's price does


cdef inline Cells cells_in(const int64_t[::1] numbers) noexcept nogil:
    return Cells(&numbers[0], numbers.shape[0])


cdef inline const double* first_of(const double[::1] values) except? NULL:
    return NULL if values is None else &values[0]


@cython.final
cdef class Searcher:
    """One thread's memory for searching a graph. A search undoes only what it touched.

    A searcher that has raised an exception is unfit for use. Cells are given by number, and a
    set of them is never empty. Routes may cost a little over the limit that they are given.
    """

    cdef GraphOwner owner
    cdef Work work
    cdef Flood floods[2]
    cdef uint8_t* flood_ways
    cdef Spread spreads[2]
    cdef Arrivals arrivals
    cdef double bias, even_cost
    cdef bint guesses
    cdef const uint8_t[::1] cancelled
    # Of the last route that was searched for; 0 if rounding swallowed a step, and hid the route.
    cdef readonly double least_step

    def __init__(self, GraphOwner owner not None, double least_step, even_cost, bint guesses):
        cdef int exponent
        self.owner, self.even_cost, self.guesses = owner, even_cost or 0, guesses
        frexp(least_step, &exponent)
        self.bias = ldexp(1, min(exponent, 900) + 51)  # whose last bit is at most the least step
        work_init(&self.work, &owner.graph)

    def __dealloc__(self):
        cdef int side
        for side in range(2):
            flood_free(&self.floods[side])
            spread_free(&self.spreads[side])
        free(self.flood_ways)
        arrivals_free(&self.arrivals)
        work_free(&self.work)

    def watch(self, cancelled):
        """Count work afresh, and stop searches when the one item of `cancelled`, if any, is set."""
        self.work.poll = new_poll()
        if cancelled is not None:
            self.cancelled = cancelled
            self.work.poll.cancelled = &self.cancelled[0]

    @property
    def work_done(self):
        return work_done(&self.work.poll)

    cdef object take_cells(self):
        cells = np.empty((self.work.route.size, self.work.graph.axes), np.int32)
        cdef int32_t[:, ::1] view = cells
        if self.work.route.size:
            with nogil:
                write_route(&self.work, &view[0, 0])
        self.work.route.size = 0
        return cells

    cdef object take_route(self, const Price* known=NULL):
        cdef Price price = no_price()
        if known != NULL:
            price = known[0]
        elif self.even_cost:
            price.total = self.even_cost * (self.work.route.size - 1)
        else:
            with nogil:
                price_route(&self.work, &price)
        self.least_step = price.least_step
        cdef Py_ssize_t size = self.work.route.size
        return new_route(self.take_cells(), 0, size, price.total + price.lost) if size else None

    cdef int begin_flood(self, int direction, Cells ends) except -1 nogil:
        if self.flood_ways == NULL:
            self.flood_ways = <uint8_t*>resized(NULL, self.work.graph.cells, 1)
        return flood_begin(&self.work, &self.floods[direction], direction, ends, self.flood_ways, 1)

    def aimed_route(self, int64_t start, int64_t goal, double limit, const double[::1] slopes):
        """Return the route if A* finds it quickly. Where steps are even, slopes count steps."""
        cdef Work* work = &self.work
        cdef Spread* spread = &self.spreads[0]
        cdef int64_t budget = LEAST_BUDGET + work.graph.cells // 8
        cdef Aim aim
        aim.cell, aim.slopes, aim.slope_count = goal, &slopes[0], slopes.shape[0] // 3
        locate(work.graph, goal, aim.goal)
        cdef double direct = cost_to_go(work.graph, &aim, start)
        limit = min(MOST_DETOUR * direct, limit / (self.even_cost or 1) * SEARCH_SLACK)
        with nogil:
            if self.even_cost:
                self.begin_flood(FORWARD, Cells(NULL, 0))
                flood_towards(work, &self.floods[0], start, &aim, limit, budget)
                flood_undo(&self.floods[0])
            else:
                spread_begin(work, spread, FORWARD, 512 * direct, False, &aim, NULL, 0)
                add_sources(work, spread, Cells(&start, 1), NULL)
                a_star(work, spread, limit, budget)
                spread_undo(spread)
        return self.take_route()

    def flooded_route(self, int64_t start, const int64_t[::1] goals not None, double limit):
        with nogil:
            self.begin_flood(FORWARD, Cells(&start, 1))
            self.begin_flood(BACKWARD, cells_in(goals))
            flood_from_both_ends(&self.work, self.floods, limit / self.even_cost * SEARCH_SLACK)
            flood_undo(&self.floods[0])
            flood_undo(&self.floods[1])
        return self.take_route()

    def spread_route(self, int64_t start, const int64_t[::1] goals not None, double limit):
        """The start must not be a goal."""
        cdef Work* work = &self.work
        cdef Spread* spreads = self.spreads
        cdef bint is_sure
        cdef int side
        with nogil:
            for side in range(2):
                spread_begin(work, &spreads[side], side, self.bias, self.guesses, NULL, NULL, 0)
            add_sources(work, &spreads[0], Cells(&start, 1), NULL)
            add_sources(work, &spreads[1], cells_in(goals), NULL)
            is_sure = spread_from_both_ends(work, &spreads[0], &spreads[1], limit * SEARCH_SLACK)
            spread_undo(&spreads[0])
            spread_undo(&spreads[1])
        if is_sure:
            return self.take_route()
        self.least_step = work.route.size = 0
        return None

    def arrival_route(
        self, int64_t start, const int64_t[::1] goals not None, double limit,
        const double[::1] turns, double least_term, double most_total
    ):
        """The goals are in order. Totals are exact unless `least_term` is 0."""
        cdef Work* work = &self.work
        cdef Arrivals* search = &self.arrivals
        cdef const double* turn_costs = first_of(turns)
        cdef Price price = no_price()
        cdef int64_t arrival
        with nogil:
            arrivals_begin(work, search, FORWARD, turn_costs, self.bias, least_term, most_total)
            add_origins(work, search, Cells(&start, 1), NULL)
            arrival = arrive(work, search, cells_in(goals), limit * SEARCH_SLACK)
            while arrival:
                worked(&work.poll, 1)
                stack_push(&work.route, search.items[arrival].cell)
                if search.items[arrival].parent:
                    add_step(&price, search.items[arrival].step)
                arrival = search.items[arrival].parent
            stack_reverse(&work.route)
            arrivals_undo(work.graph, search)
        return self.take_route(&price)

    def flood_into(
        self, const int64_t[::1] sources not None, int direction, double unit, double limit,
        double fill, out
    ):
        """Give `out` steps' numbers (int8), or else totals with each step counted as `unit`."""
        cdef uint8_t[::1] memory = out.view("u1")
        cdef Flood* flood = &self.floods[0]
        cdef int size = out.itemsize
        cdef int64_t steps = 0
        with nogil:
            fill_field(&self.work, &memory[0], size, fill)
            flood_begin(&self.work, flood, direction, cells_in(sources), &memory[0], size)
            while level_size(flood) and steps * unit <= limit:
                flood.value = steps * unit
                flood_level(&self.work, flood)
                steps += 1
            flood_undo(flood)

    def spread_into(
        self, const int64_t[::1] sources not None, const double[::1] initial, int direction,
        double limit, double fill, double[::1] totals not None, int8_t[::1] ways
    ):
        """Fill `totals`, and give `ways`, if any, the number of each cell's best step or -1."""
        cdef Work* work = &self.work
        cdef Spread* spread = &self.spreads[0]
        cdef const double* first_totals = first_of(initial)
        cdef uint8_t* numbers = NULL if ways is None else <uint8_t*>&ways[0]
        cdef double* field = &totals[0]
        cdef int64_t cell, begin
        cdef double total
        with nogil:
            fill_field(work, field, sizeof(double), fill)
            spread_begin(work, spread, direction, self.bias, self.guesses, NULL, field, fill)
            if numbers != NULL:
                fill_field(work, numbers, 1, -1)
                spread.ways = numbers
            add_sources(work, spread, cells_in(sources), first_totals)
            spread_to_limit(work, spread, limit)
            spread_undo(spread)
            for begin in range(0, work.graph.cells, 64):
                worked(&work.poll, 4)
                if load64(work.graph.open + (begin >> 3)):  # walls already hold `fill`
                    for cell in range(begin, min(begin + 64, work.graph.cells)):
                        total = total_at(spread, cell)
                        field[cell] = total if total <= limit else fill

    def exact_into(
        self, const int64_t[::1] sources not None, const double[::1] initial, int direction,
        double least_term, double most_total, out
    ):
        """Give `out` the number of each cell's best step (int8) or source (int32), or -1."""
        cdef uint8_t[::1] memory = out.view("u1")
        cdef Work* work = &self.work
        cdef Arrivals* search = &self.arrivals
        cdef const double* first_totals = first_of(initial)
        cdef int size = out.itemsize
        cdef int64_t cell, best
        with nogil:
            arrivals_begin(work, search, direction, NULL, self.bias, least_term, most_total)
            add_origins(work, search, cells_in(sources), first_totals)
            arrive(work, search, Cells(NULL, 0), INFINITY)
            for cell in range(work.graph.cells):
                worked(&work.poll, 1)
                best = search.first[cell]
                if size == 1:
                    memory[cell] = search.items[best].number if best else 255
                else:
                    (<int32_t*>&memory[0])[cell] = exact_total(search, best)[0] if best else -1
            arrivals_undo(work.graph, search)

    def within(self, const int64_t[::1] sources not None, double limit):
        """Return the cells whose totals are within the limit, and those totals, in no order."""
        cdef Work* work = &self.work
        cdef Spread* spread = &self.spreads[0]
        cdef Py_ssize_t i
        cdef int64_t cell
        with nogil:
            spread_begin(work, spread, FORWARD, self.bias, self.guesses, NULL, NULL, 0)
            spread.longest_log = PY_SSIZE_T_MAX
            add_sources(work, spread, cells_in(sources), NULL)
            spread_to_limit(work, spread, limit)
        totals = np.empty(spread.log.size)
        cdef double[::1] view = totals
        with nogil:
            for i in range(spread.log.size):
                worked(&work.poll, 1)
                cell = spread.log.items[i]
                if total_at(spread, cell) <= limit:
                    view[work.route.size] = total_at(spread, cell)
                    stack_push(&work.route, cell)
                    spread.totals[cell] = 0  # the log may name it again
            spread_undo(spread)
        cells = self.take_cells()
        return cells, totals[: len(cells)]

    def label_components(self, int32_t[::1] labels not None):
        """Return how many there are. Every step must have a step back."""
        cdef Work* work = &self.work
        cdef Flood* flood = &self.floods[0]
        cdef int64_t cell, count = 0
        with nogil:
            fill_field(work, &labels[0], sizeof(int32_t), 0)
            for cell in range(work.graph.cells):
                worked(&work.poll, 1)
                if labels[cell] == 0 and has_bit(work.graph.open, cell):
                    count += 1
                    flood_begin(work, flood, FORWARD, Cells(&cell, 1), &labels[0], sizeof(int32_t))
                    flood.value = count
                    while level_size(flood):
                        flood_level(work, flood)
            flood_undo(flood)
        return count
