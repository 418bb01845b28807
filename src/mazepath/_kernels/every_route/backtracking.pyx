"""List every simple route by backtracking, without wandering where the goal is out of reach.

The stack is the route so far. Beside each cell is a frame, which holds how far round its
headings have been tried.

Every cell off the route has a bound: the goal is at least that far, avoiding the route. A cell
is entered only if its bound fits the steps left. On leaving a cell, its bound becomes one more
than its best neighbour's, and neighbours that it now offers a shorter way are lowered in turn.
A fruitless visit always raises a bound, so the wait between routes is polynomial. With no limit
on steps, "one more" is nothing more, and a bound only says whether the goal is cut off.

Bounds rise only a step or two at a visit, which is slow in a large area that the route has cut
off, or made far. So after as many fruitless steps as there are cells, all are measured afresh.
"""

cimport cython
from libc.stdint cimport int32_t, int64_t, uint8_t, uint32_t

from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.base.queue cimport Queue, queue_free, queue_pop, queue_push
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_pop, stack_push, stack_top
from mazepath._kernels.every_route.packed_routes cimport RESTART, PackedRoutes
from mazepath._kernels.grid.bit_grid cimport Grid, exit_headings, index_of, take_heading
from mazepath._kernels.grid.places cimport col_step, place_at, place_t, row_step, step
from mazepath._kernels.route cimport new_route, route_cost
from mazepath._kernels.search.planes cimport Plane, plane_free, plane_memory
from mazepath._kernels.search.query cimport MapQuery, goal_of, start_of

import numpy as np

cdef enum:
    # Routes are found a few at a time, and share one PackedRoutes.
    BATCH_ROUTES = 128
    BATCH_CELLS = 4096
    BATCH_STEPS = 1 << 14

cdef enum:
    ON_ROUTE = -1  # unsigned, too far to enter; signed, too low to lower
    CUT_OFF = 0x7FFFFFFF

cdef struct Frame:  # one stack item
    int32_t index
    uint8_t untried  # a bit for each heading
    uint8_t heading  # the last one tried


@cython.final
cdef class Backtracker:
    """An iterator of routes. The start must not be the goal.

    `bounds` holds the steps to the goal if `max_steps` is given, and otherwise zeros.
    """

    cdef object keep_alive
    cdef Poll poll
    cdef const Grid* grid
    cdef int32_t* bounds
    cdef uint8_t* ways  # the headings out of each cell, from when they are first needed
    cdef place_t start, goal
    cdef int64_t max_steps
    cdef bint limited, busy, broken
    cdef Py_ssize_t[8] strides
    cdef place_t[8] steps
    cdef Stack route, frames
    cdef Queue lowered
    cdef Plane headings_found
    cdef Py_ssize_t found, given
    cdef Py_ssize_t[BATCH_ROUTES + 1] ends
    cdef double[BATCH_ROUTES] costs
    cdef PackedRoutes packed

    def __init__(self, MapQuery query not None, int32_t[:, ::1] bounds not None, max_steps):
        cdef uint8_t[::1] ways = np.zeros(bounds.shape[0] * bounds.shape[1], np.uint8)
        self.keep_alive = query, bounds.base, ways.base
        self.grid = &query.map.grid
        self.bounds, self.ways = &bounds[0, 0], &ways[0]
        self.start, self.goal = start_of(&query.query), goal_of(&query.query)
        self.limited = max_steps is not None
        self.max_steps = min(max_steps, CUT_OFF - 1) if self.limited else 0
        for heading in range(8):
            self.steps[heading] = step(heading)
            self.strides[heading] = row_step(heading) * self.grid.cols + col_step(heading)
        self.enter(self.start, index_of(self.grid, self.start))

    def __dealloc__(self):
        stack_free(&self.route)
        stack_free(&self.frames)
        queue_free(&self.lowered)
        plane_free(&self.headings_found)

    def __iter__(self):
        return self

    @cython.critical_section
    def __next__(self):
        if self.busy:
            raise RuntimeError(
                "this iterator of routes is running in another thread: give each thread its own"
            )
        if self.broken:
            raise RuntimeError("this iterator of routes was interrupted: make a new one")
        if self.given == self.found:
            self.busy = self.broken = True
            try:
                self.next_batch()
                self.broken = False
            finally:
                self.busy = False
            if not self.found:
                raise StopIteration
        cdef Py_ssize_t i = self.given
        route = new_route(self.packed, self.ends[i], self.ends[i + 1], self.costs[i])
        self.given += 1
        return route

    cdef next_batch(self):
        self.given = self.found = 0
        with nogil:
            self.backtrack()
        if self.found:
            headings = self.headings_found.data[: self.ends[self.found]]
            self.packed = PackedRoutes(self.start, headings)

    cdef int backtrack(self) except -1 nogil:
        cdef Py_ssize_t there, steps = 0, fruitless_from = 0, found = 0
        cdef int64_t steps_left
        cdef unsigned untried
        cdef Frame* frame
        cdef int heading
        while self.route.size and self.found < BATCH_ROUTES and self.ends[self.found] < BATCH_CELLS:
            steps += 1
            if steps & 1023 == 0:
                worked(&self.poll, 1024)
                if steps > BATCH_STEPS and self.found:
                    break
                if found != self.found:
                    found, fruitless_from = self.found, steps
                elif self.limited and steps - fruitless_from > self.grid.rows * self.grid.cols:
                    self.measure_bounds()
                    fruitless_from = steps
            frame = self.top_frame()
            steps_left = self.max_steps - self.route.size if self.limited else 0
            untried = frame.untried
            while untried:
                heading = take_heading(&untried)
                there = frame.index + self.strides[heading]
                if <uint32_t>self.bounds[there] <= steps_left:
                    frame.untried, frame.heading = untried, heading
                    self.enter(stack_top(&self.route) + self.steps[heading], there)
                    break
            else:
                self.leave()
        return 0

    cdef int measure_bounds(self) except -1 nogil:
        cdef Py_ssize_t row, col, index = 0
        for row in range(self.grid.rows):
            worked(&self.poll, self.grid.cols)
            for col in range(self.grid.cols):
                if self.bounds[index] >= 0:
                    self.bounds[index] = CUT_OFF
                    if not self.ways[index]:
                        self.ways[index] = exit_headings(self.grid, place_at(row, col))
                index += 1
        index = index_of(self.grid, self.goal)
        self.bounds[index] = 0
        return self.lower_bounds_round(index)

    cdef inline Frame* top_frame(self) noexcept nogil:
        return <Frame*>self.frames.items + self.frames.size - 1

    cdef inline int enter(self, place_t cell, Py_ssize_t index) except -1 nogil:
        if cell == self.goal:
            return self.record_route()
        stack_push(&self.route, cell)
        stack_push(&self.frames, 0)
        cdef Frame* frame = self.top_frame()
        frame.index = index
        if not self.ways[index]:
            self.ways[index] = exit_headings(self.grid, cell)
        frame.untried = self.ways[index]
        self.bounds[index] = ON_ROUTE
        return 0

    cdef int record_route(self) except -1 nogil:
        cdef Py_ssize_t i, begin = self.ends[self.found], steps = self.route.size
        cdef uint8_t* headings = plane_memory(&self.headings_found, BATCH_CELLS + steps)
        cdef const Frame* frames = <Frame*>self.frames.items
        headings[begin] = RESTART
        for i in range(steps):
            headings[begin + 1 + i] = frames[i].heading
        stack_push(&self.route, self.goal)
        self.costs[self.found] = route_cost(self.grid, self.route.items, steps + 1)
        stack_pop(&self.route)
        self.found += 1
        self.ends[self.found] = begin + 1 + steps
        return 0

    cdef inline int leave(self) except -1 nogil:
        cdef const Frame* frame = self.top_frame()
        cdef uint32_t least = CUT_OFF
        cdef int32_t bound, most = 0
        cdef unsigned ways = self.ways[frame.index]
        while ways:
            bound = self.bounds[frame.index + self.strides[take_heading(&ways)]]
            least, most = min(least, <uint32_t>bound), max(most, bound)
        least += self.limited & (least != CUT_OFF)
        self.bounds[frame.index] = least
        stack_pop(&self.frames)
        stack_pop(&self.route)
        return self.lower_bounds_round(frame.index) if most > <int64_t>least + self.limited else 0

    cdef inline int lower_bounds_round(self, Py_ssize_t index) except -1 nogil:
        """Only cells that were entered or measured can be lowered, so their ways are known."""
        cdef Queue* queue = &self.lowered
        cdef Py_ssize_t there
        cdef int32_t bound
        cdef unsigned ways
        while True:
            bound, ways = self.bounds[index] + self.limited, self.ways[index]
            while ways:
                there = index + self.strides[take_heading(&ways)]
                if self.bounds[there] > bound:
                    self.bounds[there] = bound
                    queue_push(queue, there)
            if not queue.size:
                return 0
            worked(&self.poll, 1)
            index = queue_pop(queue)
