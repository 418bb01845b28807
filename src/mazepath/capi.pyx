"""The Cython API: see capi.pxd."""

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport Grid, index_of, is_inside, is_open
from mazepath._kernels.grid.grid_map cimport GridMap
from mazepath._kernels.grid.places cimport place_at, place_t
from mazepath._kernels.one_route.solve cimport UNREACHABLE, answer
from mazepath._kernels.search.query cimport COST, ROUTE, Ends, Query, new_query
from mazepath._kernels.search.workspace cimport Workspace, WorkspaceOwner, new_workspace

from mazepath.maze import map_of


cdef inline bint is_floor(const Grid* grid, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return is_inside(grid, row, col) and is_open(grid, place_at(row, col))


cdef class Solver:
    def __cinit__(self, maze):
        cdef GridMap grid_map = map_of(maze)
        cdef WorkspaceOwner owner = new_workspace(grid_map)
        self._state, self._search = (grid_map, owner), &owner.work

    cdef double shortest_path(
        self,
        Py_ssize_t start_row,
        Py_ssize_t start_col,
        Py_ssize_t goal_row,
        Py_ssize_t goal_col,
        Stack* route,
    ) except? -3 nogil:
        cdef Workspace* work = <Workspace*>self._search
        cdef const Grid* grid = &work.grid
        cdef Py_ssize_t i
        if route != NULL:
            route.size = 0
        if not (is_floor(grid, start_row, start_col) and is_floor(grid, goal_row, goal_col)):
            return BAD_END
        cdef place_t start = place_at(start_row, start_col), goal = place_at(goal_row, goal_col)
        cdef Query query = new_query(Ends(&start, 1), Ends(&goal, 1), ROUTE if route else COST)
        worked(&work.poll, 1)
        cdef double cost = answer(work, &query)
        for i in range(work.route.size if route else 0):
            stack_push(route, index_of(grid, work.route.items[i]))
        return NO_ROUTE if cost == UNREACHABLE else cost
