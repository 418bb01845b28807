"""Solve many problems without the GIL, reusing one workspace."""

cimport cython
from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.stack cimport Stack, stack_extend, stack_free
from mazepath._kernels.grid.bit_grid cimport PADDING_ROWS, Grid, Layers, is_open
from mazepath._kernels.grid.grid_map cimport clear_layers, flat_grid
from mazepath._kernels.grid.places cimport place_at, place_t
from mazepath._kernels.one_route.solve cimport answer
from mazepath._kernels.route cimport take_cells
from mazepath._kernels.search.query cimport (
    CHEAPEST, COST, FEWEST_TURNS, MOVES, ROUTE, Ends, MapQuery, Query, field_output, new_query
)
from mazepath._kernels.search.rounding cimport widened_limit
from mazepath._kernels.search.unreachable cimport fill_unreachable, replace_unreachable
from mazepath._kernels.search.workspace cimport (
    Workspace, WorkspaceOwner, borrow, give_back, switch_grid
)
from mazepath._kernels.vectors.loops cimport vector_loops
from mazepath._kernels.whole_map.choose cimport fill_field

cdef enum:
    END_ON_WALL = -2


def pack_stack(const uint8_t[:, :, ::1] walls not None, uint8_t[:, :, ::1] bits not None):
    """Pack a few small mazes, which is over too soon to need Ctrl-C."""
    cdef Py_ssize_t maze, rows = walls.shape[1], cols = walls.shape[2]
    with nogil:
        for maze in range(walls.shape[0]):
            vector_loops.pack_rows(
                &walls[maze, 0, 0], rows, cols, &bits[maze, PADDING_ROWS, 0], bits.shape[2]
            )


def pad_routes(
    const int32_t[:, ::1] cells not None,
    const int64_t[::1] sizes not None,
    int32_t[:, :, ::1] padded not None,
):
    """Copy routes that lie end to end into a row each, and fill the rest of the row with -1."""
    cdef Py_ssize_t i, begin = 0, cell = cells.shape[1] * sizeof(int32_t)
    cdef int32_t* row
    cdef Poll poll = new_poll()
    with nogil:
        for i in range(sizes.shape[0]):
            row = &padded[i, 0, 0]
            if sizes[i]:
                memcpy(row, &cells[begin, 0], sizes[i] * cell)
            row += cells.shape[1] * sizes[i]
            fill_bytes(&poll, row, -1, (padded.shape[1] - sizes[i]) * cell)
            worked(&poll, 1 + sizes[i])
            begin += sizes[i]


cdef class BatchSolver:
    """Use each for one call.

    `ends` is (n, 2) cells, or (n, 4) starts and goals. `cancelled[0]` stops the work.
    """

    cdef WorkspaceOwner owner
    cdef Workspace* work
    cdef const int64_t[:, ::1] ends
    cdef const uint8_t[::1] cancelled
    cdef Ends shared_goals  # if any, they stand in for the last end of every problem
    cdef Stack cells

    cdef set_up(self, WorkspaceOwner owner, ends, cancelled):
        self.owner, self.work, self.ends, self.cancelled = owner, &owner.work, ends, cancelled
        self.work.poll.cancelled = &self.cancelled[0]

    def __dealloc__(self):
        stack_free(&self.cells)

    cdef void load_maze(self, Py_ssize_t problem) noexcept nogil:
        pass

    cdef finish(self):
        pass

    cdef int begin(self, Py_ssize_t problem, place_t* ends, bint closest) except -1 nogil:
        """Load a problem, and return whether its ends are open, as far as they need to be."""
        cdef Py_ssize_t i
        worked(&self.work.poll, 64)
        self.load_maze(problem)
        for i in range(self.ends.shape[1] // 2):
            ends[i] = place_at(self.ends[problem, 2 * i], self.ends[problem, 2 * i + 1])
            if not (is_open(&self.work.grid, ends[i]) or closest and i == 1):
                return False
        return True

    cdef Ends last_end(self, const place_t* end) noexcept nogil:
        return self.shared_goals if self.shared_goals.count else Ends(end, 1)

    cdef double solve(self, Py_ssize_t problem, Query query, double limit) except? -3 nogil:
        cdef place_t[2] ends
        self.work.route.size = 0
        if not self.begin(problem, ends, query.closest):
            return END_ON_WALL
        query.sources, query.targets = Ends(&ends[0], 1), self.last_end(&ends[1])
        query.limit = widened_limit(&self.work.grid, limit)
        return answer(self.work, &query)

    def costs(self, double[::1] out not None, double limit=INFINITY):
        cdef Query query = new_query(Ends(NULL, 0), Ends(NULL, 0), COST)
        cdef Py_ssize_t problem
        with nogil:
            for problem in range(out.shape[0]):
                out[problem] = self.solve(problem, query, limit)
        self.finish()

    def routes(
        self,
        double[::1] costs not None,
        int64_t[::1] sizes not None,
        bint fewest_turns,
        bint closest,
        double limit=INFINITY,
    ):
        """Return the cells of all the routes, end to end."""
        cdef Query query = new_query(Ends(NULL, 0), Ends(NULL, 0), ROUTE)
        query.preference, query.closest = FEWEST_TURNS if fewest_turns else CHEAPEST, closest
        cdef Py_ssize_t problem
        with nogil:
            for problem in range(costs.shape[0]):
                costs[problem] = self.solve(problem, query, limit)
                sizes[problem] = self.work.route.size
                stack_extend(&self.cells, &self.work.route)
        self.finish()
        return take_cells(&self.cells)

    def fields(self, out, double limit=INFINITY, bint reverse=False, double fill=-1):
        """Fill each plane of `out`, whose dtype says which field is wanted."""
        cdef uint8_t[:, :, ::1] planes = out.view("u1")
        cdef Query query = new_query(Ends(NULL, 0), Ends(NULL, 0), field_output(out.itemsize))
        cdef Ends* origins = &query.targets if reverse or query.output == MOVES else &query.sources
        cdef Py_ssize_t problem
        cdef place_t end
        origins[0] = self.last_end(&end)
        query.limit, query.fill = widened_limit(&self.work.grid, limit), fill
        with nogil:
            for problem in range(planes.shape[0]):
                query.field = &planes[problem, 0, 0]
                if self.begin(problem, &end, False):
                    fill_field(self.work, &query)
                else:
                    fill_unreachable(self.work, &query)
                    if fill != -1:
                        replace_unreachable(self.work, &query)
        self.finish()


@cython.final
cdef class MapSolver(BatchSolver):
    """Problems on the map of a query. The query's targets, if any, are the goals of them all."""

    cdef MapQuery query

    def __init__(self, MapQuery query not None, ends, cancelled):
        self.query, self.shared_goals = query, query.query.targets
        self.set_up(borrow(query.map), ends, cancelled)

    cdef finish(self):
        give_back(self.query.map, self.owner)


@cython.final
cdef class StackSolver(BatchSolver):
    """A problem on each of a stack of packed mazes."""

    cdef const uint8_t[:, :, ::1] bits
    cdef Grid grid
    cdef Layers layers

    def __init__(self, bits, tuple shape, moves, ends, cancelled):
        self.bits = bits
        self.grid = flat_grid(shape[0], shape[1], self.bits.shape[2], moves)
        self.grid.layers = &self.layers
        self.set_up(WorkspaceOwner(), ends, cancelled)
        switch_grid(self.work, &self.grid)

    def __dealloc__(self):
        clear_layers(&self.layers)

    cdef void load_maze(self, Py_ssize_t problem) noexcept nogil:
        self.grid.open = &self.bits[problem, PADDING_ROWS, 0]
        clear_layers(&self.layers)
        switch_grid(self.work, &self.grid)
