"""The Cython API: see capi.pxd."""

from mazepath._kernels.grid cimport Grid, PackedGrid, index_of, is_open
from mazepath._kernels.places cimport place_at, place_t
from mazepath._kernels.poll cimport worked
from mazepath._kernels.route cimport route_cost
from mazepath._kernels.search cimport Ends, Search, Workspace
from mazepath._kernels.shortest cimport find_shortest

from mazepath.maze import as_maze


cdef inline bint is_floor(const Grid* grid, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return 0 <= row < grid.rows and 0 <= col < grid.cols and is_open(grid, place_at(row, col))


cdef class Solver:
    def __cinit__(self, maze):
        cdef PackedGrid packed = as_maze(maze)._grid
        cdef Workspace workspace = Workspace()
        workspace.search.grid = packed.grid
        self._state, self._search = (packed, workspace), &workspace.search

    cdef double shortest_path(
        self,
        Py_ssize_t start_row,
        Py_ssize_t start_col,
        Py_ssize_t goal_row,
        Py_ssize_t goal_col,
        Stack* route,
    ) except? -3 nogil:
        cdef Search* search = <Search*>self._search
        cdef const Grid* grid = &search.grid
        cdef Py_ssize_t i
        if route != NULL:
            route.size = 0
        if not (is_floor(grid, start_row, start_col) and is_floor(grid, goal_row, goal_col)):
            return BAD_END
        cdef place_t goal = place_at(goal_row, goal_col)
        worked(&search.poll, 1)
        find_shortest(search, place_at(start_row, start_col), Ends(&goal, 1))
        if search.route.size == 0:
            return NO_ROUTE
        for i in range(search.route.size if route != NULL else 0):
            stack_push(route, index_of(grid, search.route.items[i]))
        return route_cost(grid, search.route.items, search.route.size)
