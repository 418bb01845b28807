"""List every simple route by backtracking, without wandering where the goal is out of reach.

The stack is the route so far, and each entry holds the heading last tried from its cell.

Every cell off the route has a bound: the goal is at least that far, avoiding the route. A cell
is entered only if its bound fits the steps left. On leaving a cell, its bound becomes one more
than its best neighbour's, and neighbours that it now offers a shorter way are lowered in turn.
A fruitless visit always raises a bound, so the wait between routes is polynomial. With no limit
on steps, "one more" is nothing more, and a bound only says whether the goal is cut off.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint32_t

from mazepath._kernels.ends cimport place_from
from mazepath._kernels.grid cimport (
    Grid, PackedGrid, bit_of, flip_bit, fresh_headings, index_of, take_heading
)
from mazepath._kernels.places cimport cell_of, heading_of, place_t, step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport Queue, queue_pop, queue_push
from mazepath._kernels.route cimport route_cost, take_cells
from mazepath._kernels.search cimport FRESH, Search, Workspace
from mazepath._kernels.stack cimport (
    Stack, stack_extend, stack_free, stack_pop, stack_push, stack_top
)
from mazepath._kernels.wave cimport fresh_cells

cdef enum:
    # Routes are found a few at a time, and share one array.
    BATCH_CELLS = 2048
    BATCH_STEPS = 1 << 14


@cython.final
cdef class Backtracker:
    """An iterator of `make_route(cells, cost)`. The start must not be the goal.

    `bounds` holds the steps to the goal if `max_steps` is given, and otherwise zeros.
    """

    cdef object keep_alive, make_route
    cdef Workspace workspace
    cdef Search* search
    cdef const Grid* grid
    cdef uint8_t* off_route
    cdef uint32_t* bounds
    cdef place_t goal
    cdef int64_t max_steps
    cdef bint limited, busy, broken
    cdef int next_heading
    cdef Stack found, found_ends
    cdef list ready

    def __init__(
        self, PackedGrid packed not None, start, goal, int32_t[:, ::1] bounds, max_steps, make_route
    ):
        self.keep_alive, self.make_route, self.ready = (packed, bounds.base), make_route, []
        self.workspace = Workspace()
        self.search = &self.workspace.search
        self.search.grid = packed.grid
        self.grid = &self.search.grid
        self.off_route = fresh_cells(self.search, &self.search.planes[FRESH])
        self.bounds = <uint32_t*>&bounds[0, 0]
        self.goal = place_from(goal)
        self.limited = max_steps is not None
        self.max_steps = min(max_steps, UINT32_MAX - 1) if self.limited else 0
        self.enter(place_from(start))

    def __dealloc__(self):
        stack_free(&self.found)
        stack_free(&self.found_ends)

    def __iter__(self):
        return self

    @cython.critical_section
    def __next__(self):
        if self.busy:
            raise RuntimeError("this iterator of routes is running in another thread")
        if not self.ready:
            if self.broken:
                raise RuntimeError("this iterator of routes was interrupted, and cannot go on")
            self.busy = self.broken = True
            try:
                self.ready = self.next_batch()
                self.broken = False
            finally:
                self.busy = False
            if not self.ready:
                raise StopIteration
        return self.ready.pop()

    cdef list next_batch(self):
        """Return some routes, last first."""
        cdef Py_ssize_t i, begin, end
        cdef list routes = []
        self.found.size = self.found_ends.size = 0
        with nogil:
            stack_push(&self.found_ends, 0)
            self.backtrack()
        ends = self.found_ends.items
        cdef list costs = [
            route_cost(self.grid, self.found.items + ends[i], ends[i + 1] - ends[i])
            for i in range(self.found_ends.size - 1)
        ]
        cells = take_cells(&self.found)
        for i in reversed(range(len(costs))):
            begin, end = ends[i], ends[i + 1]
            routes.append(self.make_route(cells[begin:end], costs[i]))
        return routes

    cdef int backtrack(self) except -1 nogil:
        cdef Stack* route = &self.search.route
        cdef int64_t steps_left, steps = 0
        cdef unsigned choices
        cdef place_t cell, ahead
        cdef int heading
        while route.size and self.found.size < BATCH_CELLS:
            steps += 1
            if steps > BATCH_STEPS and self.found.size:
                break
            worked(&self.search.poll, 1)
            cell = cell_of(stack_top(route))
            choices = fresh_headings(self.grid, self.off_route, cell) & 0xFF << self.next_heading
            steps_left = self.max_steps - route.size if self.limited else 0
            while choices:
                heading = take_heading(&choices)
                ahead = cell + step(heading)
                if self.bounds[index_of(self.grid, ahead)] <= steps_left:
                    route.items[route.size - 1] = cell + heading
                    if ahead == self.goal:
                        self.record_route()
                        continue
                    self.enter(ahead)
                    break
            else:
                self.leave(cell)
        return 0

    cdef inline int enter(self, place_t cell) except -1 nogil:
        flip_bit(self.off_route, bit_of(self.grid, cell))
        self.next_heading = 0
        return stack_push(&self.search.route, cell)

    cdef int record_route(self) except -1 nogil:
        stack_extend(&self.found, &self.search.route)
        stack_push(&self.found, self.goal)
        return stack_push(&self.found_ends, self.found.size)

    cdef inline int leave(self, place_t cell) except -1 nogil:
        cdef unsigned choices = fresh_headings(self.grid, self.off_route, cell)
        cdef uint32_t bound, least = UINT32_MAX, most = 0
        stack_pop(&self.search.route)
        if self.search.route.size:
            self.next_heading = heading_of(stack_top(&self.search.route)) + 1
        flip_bit(self.off_route, bit_of(self.grid, cell))
        while choices:
            bound = self.bounds[index_of(self.grid, cell + step(take_heading(&choices)))]
            least, most = min(least, bound), max(most, bound)
        least += self.limited and least != UINT32_MAX
        self.bounds[index_of(self.grid, cell)] = least
        return self.lower_bounds_round(cell) if most > <int64_t>least + self.limited else 0

    cdef int lower_bounds_round(self, place_t cell) except -1 nogil:
        cdef Queue* queue = &self.search.queues[0]
        cdef unsigned choices
        cdef uint32_t bound
        cdef place_t ahead
        queue_push(queue, cell)
        while queue.size:
            worked(&self.search.poll, 1)
            cell = queue_pop(queue)
            bound = self.bounds[index_of(self.grid, cell)] + self.limited
            choices = fresh_headings(self.grid, self.off_route, cell)
            while choices:
                ahead = cell + step(take_heading(&choices))
                if self.bounds[index_of(self.grid, ahead)] > bound:
                    self.bounds[index_of(self.grid, ahead)] = bound
                    queue_push(queue, ahead)
        return 0
