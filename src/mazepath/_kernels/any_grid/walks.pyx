"""Walks that take one step at a time: listing routes, following fields, and checking steps."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int8_t, int32_t, int64_t, uint8_t
from libc.stdlib cimport free

from mazepath._kernels.any_grid.graph cimport (
    BACKWARD, FORWARD, Graph, GraphOwner, cell_t, has_bit, plane_size, set_bit, take_bit
)
from mazepath._kernels.any_grid.offers cimport Offer, list_offers, total_of
from mazepath._kernels.any_grid.pricing cimport Price, price_route, write_route
from mazepath._kernels.any_grid.scratch cimport (
    Cells, Work, copy_of_open, fill_field, is_among, work_free, work_init
)
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.memory cimport zeroed
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_pop, stack_push, stack_top
from mazepath._kernels.route cimport new_route

import numpy as np


cdef class Walker:
    """Use each for one call. Cells are given by number."""

    cdef GraphOwner owner
    cdef Work work
    cdef uint8_t* marks

    def __init__(self, GraphOwner owner not None):
        self.owner = owner
        work_init(&self.work, &owner.graph)

    def __dealloc__(self):
        free(self.marks)
        work_free(&self.work)

    cdef Offer* steps_at(self, int direction, const uint8_t* wanted, cell_t cell) except NULL nogil:
        """List them in `work.offers`, and return their end."""
        cdef Offer* end = list_offers(self.work.graph, direction, wanted, cell, 0, self.work.offers)
        worked(&self.work.poll, 1 + (end - self.work.offers))
        return end

    def follow(self, const int8_t[::1] numbers not None, int64_t[::1] cells not None):
        """Move each open cell by its step, unless that is -1. Return one that cannot, or -1."""
        cdef const uint8_t* open_cells = self.work.graph.open
        cdef Py_ssize_t i, stuck = -1
        cdef Offer* offer
        cdef Offer* end
        with nogil:
            for i in range(cells.shape[0]):
                if numbers[i] == -1:
                    continue
                offer, end = self.work.offers, self.steps_at(FORWARD, open_cells, cells[i])
                while offer < end and <int64_t>offer.number != numbers[i]:
                    offer += 1
                if offer == end:
                    stuck = i
                    break
                cells[i] = offer.to
        return stuck

    def price(self, const int64_t[::1] cells not None):
        """Return what it costs to walk these open cells, or infinity if a step is not legal."""
        cdef Py_ssize_t i
        cdef Price price
        with nogil:
            self.work.route.size = 0
            for i in range(cells.shape[0]):
                stack_push(&self.work.route, cells[i])
            price_route(&self.work, &price)
        return price.total + price.lost if price.total < INFINITY else INFINITY

    def one_way_step(self):
        """Return the two cells of a step that has no step back, or None."""
        cdef const Graph* graph = self.work.graph
        cdef Offer* offers = self.work.offers
        cdef int64_t cell, i, to = -1
        with nogil:
            self.marks = <uint8_t*>zeroed(plane_size(graph))
            for cell in range(graph.cells):
                worked(&self.work.poll, 1)
                if not has_bit(graph.open, cell):
                    continue
                for i in range(self.steps_at(BACKWARD, graph.open, cell) - offers):
                    set_bit(self.marks, offers[i].to)
                for i in range(self.steps_at(FORWARD, graph.open, cell) - offers):
                    if not has_bit(self.marks, offers[i].to):
                        to = offers[i].to
                if to >= 0:
                    break
                for i in range(self.steps_at(BACKWARD, graph.open, cell) - offers):
                    take_bit(self.marks, offers[i].to)
        return None if to < 0 else (cell, to)

    def label_sources(
        self, const int64_t[::1] sources not None, const double[::1] totals not None, double slack,
        int32_t[::1] labels not None
    ):
        """Let each source in turn claim the cells that its best steps lead to."""
        cdef const Graph* graph = self.work.graph
        cdef Stack* claimed = &self.work.route
        cdef Offer* offers = self.work.offers
        cdef Py_ssize_t source, i
        cdef int64_t cell, to
        with nogil:
            fill_field(&self.work, &labels[0], sizeof(int32_t), -1)
            self.marks = copy_of_open(graph)
            for source in range(sources.shape[0]):
                if take_bit(self.marks, sources[source]):
                    stack_push(claimed, sources[source])
                while claimed.size:
                    cell = stack_pop(claimed)
                    labels[cell] = source
                    for i in range(self.steps_at(FORWARD, self.marks, cell) - offers):
                        to = offers[i].to
                        if totals[cell] + total_of(graph, &offers[i]) <= totals[to] * (1 + slack):
                            if take_bit(self.marks, to):
                                stack_push(claimed, to)


@cython.final
cdef class RouteLister(Walker):
    """Depth-first search for each route that visits no cell twice, trying steps by number.

    A cell that led nowhere stays barred until the search backs out of one that led somewhere
    (Tarjan), so each route takes one pass over the map at most. The first is any_path's.
    """

    cdef const int64_t[::1] goals
    cdef const int32_t[::1] steps_to_go
    cdef int64_t most_steps
    cdef Stack tried  # for each cell of the route, the number of the last step taken from it
    cdef Stack barred  # the route's cells, each followed by the dead ends that were found from it
    cdef Py_ssize_t fruitful  # so many cells at the route's start have led somewhere
    cdef bint bounded, busy

    def __init__(self, owner, int64_t start, goals, steps_to_go, int64_t most_steps):
        """The goals are in order. `most_steps` counts only if there are `steps_to_go`."""
        super().__init__(owner)
        self.goals, self.steps_to_go, self.most_steps = goals, steps_to_go, most_steps
        self.bounded = steps_to_go is not None
        self.marks = copy_of_open(self.work.graph)
        self.enter(start)

    def __dealloc__(self):
        stack_free(&self.tried)
        stack_free(&self.barred)

    def __iter__(self):
        return self

    def __next__(self):
        cdef Price price
        cdef bint found
        with cython.critical_section(self):
            if self.busy:
                raise RuntimeError("this iterator is in use or was interrupted: make a new one")
            self.busy = True
        with nogil:
            found = self.advance()
            price_route(&self.work, &price)
        if not found:
            self.busy = False
            raise StopIteration
        cells = np.empty((self.work.route.size, self.work.graph.axes), np.int32)
        cdef int32_t[:, ::1] view = cells
        with nogil:
            write_route(&self.work, &view[0, 0])
            self.fruitful = self.work.route.size
            self.leave()
        self.busy = False
        return new_route(cells, 0, len(cells), price.total + price.lost)

    cdef int enter(self, cell_t cell) except -1 nogil:
        take_bit(self.marks, cell)
        stack_push(&self.work.route, cell)
        stack_push(&self.tried, -1)
        return stack_push(&self.barred, cell)

    cdef void leave(self) noexcept nogil:
        cdef int64_t cell = stack_pop(&self.work.route), freed = -1
        stack_pop(&self.tried)
        if self.fruitful > self.work.route.size:
            self.fruitful = self.work.route.size
            while freed != cell:
                freed = stack_pop(&self.barred)
                set_bit(self.marks, freed)

    cdef int advance(self) except -1 nogil:
        """Go on until the route ends at a goal, and return whether it does."""
        cdef Stack* route = &self.work.route
        cdef int64_t to
        while route.size:
            if is_among(stack_top(route), Cells(&self.goals[0], self.goals.shape[0])):
                return True
            to = self.take_next_step()
            if to < 0:
                self.leave()
            elif not self.bounded or 0 <= self.steps_to_go[to] <= self.most_steps - route.size:
                self.enter(to)
            elif self.steps_to_go[to] >= 0:
                self.fruitful = route.size  # a shorter route to these cells may get through
        return False

    cdef int64_t take_next_step(self) except -2 nogil:
        """Return where it leads, or -1. Of steps that join the same two cells, the first counts."""
        cdef const Offer* offers = self.work.offers
        cdef int64_t* tried = &self.tried.items[self.tried.size - 1]
        cdef Py_ssize_t i, count
        cdef int64_t number, to = -1
        cdef bint is_repeat = True
        while is_repeat:
            count = self.steps_at(FORWARD, self.marks, stack_top(&self.work.route)) - offers
            number, to, is_repeat = INT64_MAX, -1, False
            for i in range(count):
                if tried[0] < offers[i].number < number:
                    number, to = offers[i].number, offers[i].to
            for i in range(count):
                is_repeat |= offers[i].to == to and offers[i].number < number
            tried[0] = number
        return to
