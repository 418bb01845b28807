"""Solve a range of problems without the GIL, reusing one workspace."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.ends cimport ends_from
from mazepath._kernels.fields cimport Field, field_for, fill_field, fill_unreachable
from mazepath._kernels.grid cimport PADDING_ROWS, Grid, PackedGrid, is_open
from mazepath._kernels.packing cimport pack_row
from mazepath._kernels.places cimport place_at, place_t
from mazepath._kernels.poll cimport worked
from mazepath._kernels.route cimport route_cost, take_cells
from mazepath._kernels.search cimport Ends, Search, Workspace, borrow, give_back, switch_grid
from mazepath._kernels.shortest cimport find_shortest
from mazepath._kernels.stack cimport Stack, stack_extend, stack_free

cdef enum:
    NO_ROUTE = -1
    END_ON_WALL = -2


def pack_stack(const uint8_t[:, :, ::1] walls not None, uint8_t[:, :, ::1] bits not None):
    """Pack a few small mazes, which is over too soon to need Ctrl-C."""
    cdef Py_ssize_t maze, row
    with nogil:
        for maze in range(walls.shape[0]):
            for row in range(walls.shape[1]):
                pack_row(&walls[maze, row, 0], walls.shape[2], &bits[maze, PADDING_ROWS + row, 0])


@cython.final
cdef class Chunk:
    """Problems on one grid or, given `stack`, on bits like its own. Use each for one call.

    `ends` is (n, 2) cells, or (n, 4) starts and goals. Any `goals` stand in for the last
    end of every problem. `cancelled[0]` stops the work.
    """

    cdef PackedGrid packed
    cdef Workspace workspace
    cdef Search* search
    cdef const uint8_t[:, :, ::1] stack
    cdef bint is_stack
    cdef const int64_t[:, ::1] ends
    cdef const uint8_t[::1] cancelled
    cdef Ends goals
    cdef Stack cells

    def __init__(self, PackedGrid packed not None, stack, ends, tuple goals, cancelled):
        self.packed, self.stack, self.ends, self.cancelled = packed, stack, ends, cancelled
        self.is_stack = stack is not None
        self.workspace = Workspace() if self.is_stack else borrow(packed)
        self.search = &self.workspace.search
        self.search.poll.cancelled = &self.cancelled[0]
        self.goals = ends_from(goals, &self.search.ends)

    def __dealloc__(self):
        stack_free(&self.cells)

    cdef finish(self):
        if not self.is_stack:
            give_back(self.packed, self.workspace)

    cdef int begin(self, Py_ssize_t problem, place_t* ends) except -1 nogil:
        """Load a problem, and return whether its ends are open."""
        cdef Grid grid = self.packed.grid
        cdef Py_ssize_t i
        worked(&self.search.poll, 64)
        if self.is_stack:
            grid.open = &self.stack[problem, PADDING_ROWS, 0]
            switch_grid(self.search, &grid)
        for i in range(self.ends.shape[1] // 2):
            ends[i] = place_at(self.ends[problem, 2 * i], self.ends[problem, 2 * i + 1])
            if not is_open(&grid, ends[i]):
                return False
        return True

    cdef Ends last_end(self, const place_t* end) noexcept nogil:
        return self.goals if self.goals.count else Ends(end, 1)

    cdef double solve(self, Py_ssize_t problem) except? -3 nogil:
        cdef Stack* route = &self.search.route
        cdef place_t[2] ends
        route.size = 0
        if not self.begin(problem, ends):
            return END_ON_WALL
        find_shortest(self.search, ends[0], self.last_end(&ends[1]))
        return route_cost(&self.search.grid, route.items, route.size) if route.size else NO_ROUTE

    def costs(self, double[::1] out not None):
        cdef Py_ssize_t problem
        with nogil:
            for problem in range(out.shape[0]):
                out[problem] = self.solve(problem)
        self.finish()

    def routes(self, double[::1] costs not None, int64_t[::1] sizes not None):
        """Return the cells of all the routes, end to end."""
        cdef Py_ssize_t problem
        with nogil:
            for problem in range(costs.shape[0]):
                costs[problem] = self.solve(problem)
                sizes[problem] = self.search.route.size
                stack_extend(&self.cells, &self.search.route)
        self.finish()
        return take_cells(&self.cells)

    def fields(self, out):
        """Fill each plane of `out`, whose dtype says which field is wanted."""
        cdef Field field = field_for(out.itemsize)
        cdef uint8_t[:, :, ::1] planes = out.view("u1")
        cdef Py_ssize_t problem
        cdef place_t end
        cdef void* plane
        with nogil:
            for problem in range(planes.shape[0]):
                plane = &planes[problem, 0, 0]
                if self.begin(problem, &end):
                    fill_field(self.search, field, self.last_end(&end), INFINITY, plane)
                else:
                    fill_unreachable(self.search, field, plane)
        self.finish()
