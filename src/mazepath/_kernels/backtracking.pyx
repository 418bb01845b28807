"""List every simple route by backtracking, without wandering where the goal is out of reach.

The stack is the route so far. Beside each cell is a frame, which holds how far round its
headings have been tried.

Every cell off the route has a bound: the goal is at least that far, avoiding the route. A cell
is entered only if its bound fits the steps left. On leaving a cell, its bound becomes one more
than its best neighbour's, and neighbours that it now offers a shorter way are lowered in turn.
A fruitless visit always raises a bound, so the wait between routes is polynomial. With no limit
on steps, "one more" is nothing more, and a bound only says whether the goal is cut off.
"""

cimport cython
from libc.stdint cimport UINT32_MAX, int32_t, int64_t, uint8_t, uint16_t, uint32_t

from mazepath._kernels.ends cimport place_from
from mazepath._kernels.grid cimport (
    Grid, PackedGrid, bit_of, flip_bit, fresh_headings, index_of, take_heading
)
from mazepath._kernels.intrinsics cimport lowest_bit
from mazepath._kernels.places cimport col_step, place_t, row_step, step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport Queue, queue_pop, queue_push, queue_push_if, queue_reserve
from mazepath._kernels.route cimport RouteCore, new_route, route_cost, take_cells
from mazepath._kernels.search cimport FRESH, Search, Workspace
from mazepath._kernels.stack cimport (
    Stack, stack_extend, stack_free, stack_pop, stack_push, stack_top
)
from mazepath._kernels.wave cimport fresh_cells

cdef enum:
    # Routes are found a few at a time, and share one array.
    BATCH_CELLS = 2048
    BATCH_STEPS = 1 << 14

cdef struct Frame:  # one stack item
    int32_t index
    uint16_t ways, untried  # a bit for each heading


@cython.final
cdef class Backtracker:
    """An iterator of `route_type` objects. The start must not be the goal.

    `bounds` holds the steps to the goal if `max_steps` is given, and otherwise zeros.
    """

    cdef object keep_alive, route_type
    cdef Workspace workspace
    cdef Search* search
    cdef const Grid* grid
    cdef uint8_t* off_route
    cdef uint32_t* bounds
    cdef place_t goal
    cdef int64_t max_steps
    cdef bint limited, busy, broken
    cdef Py_ssize_t[8] strides
    cdef place_t[8] steps
    cdef Stack* route
    cdef Stack frames, found, found_ends
    cdef list ready

    def __init__(
        self, PackedGrid packed not None, start, goal, int32_t[:, ::1] bounds, max_steps, route_type
    ):
        self.keep_alive, self.route_type, self.ready = (packed, bounds.base), route_type, []
        self.workspace = Workspace()
        self.search = &self.workspace.search
        self.search.grid = packed.grid
        self.grid = &self.search.grid
        self.off_route = fresh_cells(self.search, &self.search.planes[FRESH])
        self.bounds = <uint32_t*>&bounds[0, 0]
        self.goal = place_from(goal)
        self.limited = max_steps is not None
        self.max_steps = min(max_steps, UINT32_MAX - 1) if self.limited else 0
        self.route = &self.search.route
        for heading in range(8):
            self.steps[heading] = step(heading)
            self.strides[heading] = row_step(heading) * self.grid.cols + col_step(heading)
        self.enter(place_from(start))

    def __dealloc__(self):
        stack_free(&self.frames)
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
        cdef Py_ssize_t i
        cdef RouteCore route
        self.found.size = self.found_ends.size = 0
        with nogil:
            stack_push(&self.found_ends, 0)
            self.backtrack()
        ends = self.found_ends.items
        cdef list routes = [
            new_route(
                self.route_type,
                route_cost(self.grid, self.found.items + ends[i], ends[i + 1] - ends[i]),
            )
            for i in range(self.found_ends.size - 1)
        ]
        cells = take_cells(&self.found)
        for i, route in enumerate(routes):
            route.shared, route.begin, route.end = cells, ends[i], ends[i + 1]
        routes.reverse()
        return routes

    cdef int backtrack(self) except -1 nogil:
        cdef Py_ssize_t steps = 0
        cdef int64_t steps_left
        cdef Frame* frame
        cdef int heading
        while self.route.size and self.found.size < BATCH_CELLS:
            steps += 1
            if steps & 1023 == 0:
                worked(&self.search.poll, 1024)
                if steps > BATCH_STEPS and self.found.size:
                    break
            frame = self.top_frame()
            steps_left = self.max_steps - self.route.size if self.limited else 0
            while frame.untried:
                heading = lowest_bit(frame.untried)
                frame.untried &= frame.untried - 1
                if self.bounds[frame.index + self.strides[heading]] <= steps_left:
                    self.enter(stack_top(self.route) + self.steps[heading])
                    break
            else:
                self.leave()
        return 0

    cdef inline Frame* top_frame(self) noexcept nogil:
        return <Frame*>self.frames.items + self.frames.size - 1

    cdef inline int enter(self, place_t cell) except -1 nogil:
        if cell == self.goal:
            stack_extend(&self.found, self.route)
            stack_push(&self.found, cell)
            return stack_push(&self.found_ends, self.found.size)
        cdef uint16_t ways = fresh_headings(self.grid, self.off_route, cell)
        stack_push(self.route, cell)
        stack_push(&self.frames, 0)
        self.top_frame()[0] = Frame(index_of(self.grid, cell), ways, ways)
        flip_bit(self.off_route, bit_of(self.grid, cell))
        return 0

    cdef inline int leave(self) except -1 nogil:
        cdef Frame frame = self.top_frame()[0]
        cdef place_t cell = stack_pop(self.route)
        cdef unsigned ways = frame.ways
        cdef uint32_t bound, least = UINT32_MAX, most = 0
        stack_pop(&self.frames)
        flip_bit(self.off_route, bit_of(self.grid, cell))
        while ways:
            bound = self.bounds[frame.index + self.strides[take_heading(&ways)]]
            least, most = min(least, bound), max(most, bound)
        least += self.limited & (least != UINT32_MAX)
        self.bounds[frame.index] = least
        return self.lower_bounds_round(cell) if most > <int64_t>least + self.limited else 0

    cdef int lower_bounds_round(self, place_t cell) except -1 nogil:
        cdef Queue* queue = &self.search.queues[0]
        cdef uint32_t* here
        cdef uint32_t* there
        cdef unsigned ways
        cdef uint32_t bound
        cdef int heading
        queue_push(queue, cell)
        while queue.size:
            worked(&self.search.poll, 1)
            queue_reserve(queue, 8)
            cell = queue_pop(queue)
            here = self.bounds + index_of(self.grid, cell)
            bound, ways = here[0] + self.limited, fresh_headings(self.grid, self.off_route, cell)
            while ways:
                heading = take_heading(&ways)
                there = here + self.strides[heading]
                queue_push_if(queue, cell + self.steps[heading], there[0] > bound)
                there[0] = min(there[0], bound)
        return 0
