"""Queries, and their ends, as objects that Python can hold."""

cimport cython
from cpython.long cimport PyLong_AsLongLongAndOverflow

from mazepath._kernels.base.interrupts cimport work_done
from mazepath._kernels.grid.bit_grid cimport Grid, is_inside, is_open
from mazepath._kernels.grid.places cimport NOWHERE, col_of, place_at, row_of
from mazepath._kernels.search.rounding cimport widened_limit

import numpy as np

cdef enum:
    LISTED_GOALS = 64  # with more, NumPy is as quick

cdef object ndarray = np.ndarray
cdef frozenset NUMPY_INTEGERS = frozenset(
    [np.dtype(code).type for code in np.typecodes["AllInteger"]]
)
cdef dict PREFERENCES = {
    "cheapest": CHEAPEST, "fewest_turns": FEWEST_TURNS, "dfs": DEPTH_FIRST, "bfs": BREADTH_FIRST
}


@cython.no_gc
cdef class CellSet:
    """Cells that have been checked against a map."""

    def __len__(self):
        return self.ends.count

    def __getitem__(self, Py_ssize_t i):
        if not 0 <= i < self.ends.count:
            raise IndexError(i)
        return row_of(self.ends.places[i]), col_of(self.ends.places[i])

    def to_array(self):
        cells = np.empty((self.ends.count, 2), np.int64)
        cdef int64_t[:, ::1] pairs = cells
        cdef Py_ssize_t i
        for i in range(self.ends.count):
            pairs[i, 0], pairs[i, 1] = row_of(self.ends.places[i]), col_of(self.ends.places[i])
        return cells


NO_CELLS = CellSet()


def cell_set(GridMap grid_map not None, const int64_t[:, ::1] cells not None, bint walls_too):
    """Return the cells as a set, or None if one is outside the map or on a wall."""
    unsorted = np.empty(cells.shape[0], np.int64)
    cdef place_t[::1] places = unsorted
    cdef Py_ssize_t i, count = 0
    for i in range(cells.shape[0]):
        if not is_inside(&grid_map.grid, cells[i, 0], cells[i, 1]):
            return None
        places[i] = place_at(cells[i, 0], cells[i, 1])
        if not (walls_too or is_open(&grid_map.grid, places[i])):
            return None
    unsorted.sort()
    for i in range(cells.shape[0]):
        if count == 0 or places[i] != places[count - 1]:
            places[count] = places[i]
            count += 1
    cdef CellSet found = CellSet.__new__(CellSet)
    if count:
        found.places, found.ends = unsorted, Ends(&places[0], count)
    return found


cdef int64_t plain_coordinate(value) except? -2:
    """Return a negative number for anything but a whole number of ordinary size."""
    cdef int overflow
    if type(value) is int or type(value) in NUMPY_INTEGERS:
        return PyLong_AsLongLongAndOverflow(value, &overflow)
    return -1


cdef place_t plain_place(const Grid* grid, given, bint walls_too) except? -1:
    """Return NOWHERE for anything but one cell that an end may be on."""
    if type(given) is ndarray and given.size == 2:
        given = given.tolist()
    if type(given) is not tuple and type(given) is not list or len(given) != 2:
        return NOWHERE
    cdef int64_t row = plain_coordinate(given[0]), col = plain_coordinate(given[1])
    if is_inside(grid, row, col) and (walls_too or is_open(grid, place_at(row, col))):
        return place_at(row, col)
    return NOWHERE


cdef CellSet plain_cells(const Grid* grid, given, Py_ssize_t most, bint walls_too):
    if type(given) is CellSet:
        return given
    cdef CellSet found = CellSet.__new__(CellSet)
    found.only, found.ends = plain_place(grid, given, walls_too), Ends(&found.only, 1)
    if found.only != NOWHERE:
        return found
    if type(given) is not tuple and type(given) is not list or not 0 < len(given) <= most:
        return None
    places = sorted({plain_place(grid, cell, walls_too) for cell in given})
    if places[0] == NOWHERE:
        return None
    found.places = np.array(places, np.int64)
    cdef const place_t[::1] view = found.places
    found.ends = Ends(&view[0], len(places))
    return found


def plain_query(GridMap grid_map not None, sources, targets, bint goals_on_walls=False):
    """Return None unless each end is one good cell, a CellSet or a short list of goals."""
    cdef MapQuery made = MapQuery.__new__(MapQuery)
    made.map = grid_map
    made.sources = plain_cells(&grid_map.grid, sources, 0, False)
    made.targets = plain_cells(&grid_map.grid, targets, LISTED_GOALS, goals_on_walls)
    if made.sources is None or made.targets is None:
        return None
    made.query = new_query(made.sources.ends, made.targets.ends, ROUTE)
    return made


@cython.no_gc
cdef class MapQuery:
    """A Query with its map. Once run, it tells which kernel answered, and how much work it took."""

    def set_limit(self, double limit):
        self.query.limit = widened_limit(&self.map.grid, limit)

    def set_fill(self, double fill):
        self.query.fill = fill

    def set_route_options(self, str preference, bint closest):
        self.query.preference, self.query.closest = PREFERENCES[preference], closest

    def force(self, str kernel):
        """Run this kernel, if it is able to answer, whether or not it is the fastest."""
        self.forced = kernel.encode()
        self.query.forced = self.forced

    def shrink(self, int halvings):
        """Make budgets and thresholds of size so much smaller, so that small mazes cross them."""
        self.query.shrink = halvings

    @property
    def answered_by(self):
        return None if self.kernel_name == NULL else self.kernel_name.decode()

    cdef void report(self, const Workspace* work) noexcept:
        self.kernel_name, self.work_done = work.answered_by, work_done(&work.poll)
