"""Turn a stack of places into a Route. The class is compiled because listing makes millions."""

cimport cython
from cpython.buffer cimport PyBuffer_FillInfo
from libc.stdint cimport int64_t, uint64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from mazepath._kernels.base.memory cimport resized
from mazepath._kernels.base.stack cimport stack_init
from mazepath._kernels.grid.bit_grid cimport NEVER, cheapest_step, is_flat, step_cost
from mazepath._kernels.grid.places cimport col_of, heading_towards, row_of

import numpy as np

from mazepath.errors import MazeError

cdef object ndarray = np.ndarray
cdef object INT32 = np.dtype(np.int32)

cdef enum:
    LONGEST_COPIED = 1 << 14


cdef inline bint is_diagonal(place_t a, place_t b) noexcept nogil:
    cdef bint changes_row = row_of(a) != row_of(b), changes_col = col_of(a) != col_of(b)
    return changes_row & changes_col


cdef double route_cost(const Grid* grid, const place_t* cells, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i, diagonals = 0
    cdef double cost, total = 0, before, lost = 0
    if is_flat(grid):
        if grid.diagonal != NEVER:
            for i in range(1, count):
                diagonals += is_diagonal(cells[i - 1], cells[i])
        return cheapest_step(grid) * (count - 1 - diagonals + diagonals * grid.diagonal_cost)
    # Carry along what each addition rounds away (Neumaier).
    for i in range(1, count):
        cost = step_cost(grid, cells[i - 1], heading_towards(cells[i - 1], cells[i]))
        before, total = total, total + cost
        lost += (max(before, cost) - total) + min(before, cost)
    return total + lost


cdef void write_cells(const place_t* cells, Py_ssize_t count, int32_t* pairs) noexcept nogil:
    """`pairs` may be the same memory as `cells`."""
    cdef Py_ssize_t i
    cdef uint64_t place, pair
    for i in range(count):
        # The layout of places.pxd, in the unsigned shifts that vectors have.
        place = cells[i]
        pair = place >> 33 | place << 31 >> 34 << 32
        memcpy(pairs + 2 * i, &pair, sizeof(pair))


cdef checked_cells(given):
    """Return the cells that a user gives to a Route, as int32."""
    # As objects, rows of unequal length make an array too, where NumPy would otherwise raise.
    cells = given if isinstance(given, ndarray) else np.array(given, object)
    if cells.dtype == object and all([np.isscalar(value) for value in cells.flat]):
        cells = np.array(cells.tolist())
    if cells.ndim == 2 and cells.size and cells.shape[1] in (2, 3) and cells.dtype.kind in "iuf":
        if 0 <= cells.min() and cells.max() < 2**31 and (cells.astype(INT32) == cells).all():
            return cells.astype(INT32, copy=False)
    raise MazeError("a Route's cells must be one or more (row, col), in whole numbers from 0")


@cython.no_gc
cdef class Route:
    """A route through a maze. It acts as an array of its cells, and gives each as a tuple.

    Attributes
    ----------
    cells : (n, 2) ndarray of int32
        Each (row, col) from the start to the goal, both included.
    steps : int
        One less than the number of cells.
    cost : float
        The sum of the steps' costs.

    Examples
    --------
    >>> import mazepath as mp
    >>> route = mp.shortest_path([[0, 0], [1, 0]])
    >>> route.cells.tolist(), route.steps, route.cost
    ([[0, 0], [0, 1], [1, 1]], 2, 2.0)
    >>> route[0], route[-1]
    ((0, 0), (1, 1))
    """

    def __init__(self, cells, double cost):
        self.shared = checked_cells(cells)
        self.begin, self.end, self.cost = 0, len(self.shared), cost

    @property
    def cells(self):
        return self.shared[self.begin : self.end]

    @property
    def steps(self):
        return self.end - self.begin - 1

    def __len__(self):
        return self.end - self.begin

    def __iter__(self):
        return zip(*self.cells.T.tolist())

    def __reversed__(self):
        return zip(*self.cells[::-1].T.tolist())

    def __getitem__(self, index):
        found = self.cells[index]
        return tuple(found.tolist()) if isinstance(index, (int, np.integer)) else found

    def __array__(self, dtype=None, copy=None):
        return np.array(self.cells, dtype) if copy else np.asarray(self.cells, dtype)

    def __eq__(self, other):
        if not isinstance(other, Route):
            return NotImplemented
        return self.cost == other.cost and np.array_equal(self.cells, other.cells)

    def __reduce__(self):
        # Stored data: pickles name this module, so the class must stay importable from it.
        return Route, (self.cells, self.cost)

    def __repr__(self):
        start, goal = tuple(self.cells[0].tolist()), tuple(self.cells[len(self) - 1].tolist())
        return f"<Route from {start} to {goal}: steps={self.steps}, cost={self.cost:.12g}>"


cdef Route new_route(shared, Py_ssize_t begin, Py_ssize_t end, double cost):
    cdef Route route = Route.__new__(Route)
    route.shared, route.begin, route.end, route.cost = shared, begin, end, cost
    return route


@cython.final
cdef class Memory:
    """Bytes from the C allocator that a NumPy array can own."""

    cdef void* data
    cdef Py_ssize_t size

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.data, self.size, False, flags)

    def __dealloc__(self):
        free(self.data)


def split_routes(
    const int32_t[:, ::1] cells not None,
    const int64_t[::1] sizes not None,
    const double[::1] costs not None,
):
    """Return a Route, or None, for each of the routes that lie end to end. Each owns its cells."""
    cdef Py_ssize_t i, begin = 0, axes = cells.shape[1]
    cdef Memory memory
    routes = [None] * sizes.shape[0]
    for i in range(sizes.shape[0]):
        if sizes[i]:
            memory = Memory.__new__(Memory)
            memory.size = sizes[i] * axes * sizeof(int32_t)
            memory.data = memcpy(resized(NULL, memory.size, 1), &cells[begin, 0], memory.size)
            routes[i] = new_route(ndarray((sizes[i], axes), INT32, memory), 0, sizes[i], costs[i])
            begin += sizes[i]
    return routes


cdef object take_cells(Stack* route):
    """Return the route's cells. A long route gives up its own memory rather than be copied."""
    cdef Py_ssize_t count = route.size
    cdef Memory memory = Memory.__new__(Memory)
    memory.size = count * sizeof(place_t)
    if count > LONGEST_COPIED:
        memory.data = resized(route.items, count, sizeof(place_t))
        stack_init(route)
        with nogil:
            write_cells(<place_t*>memory.data, count, <int32_t*>memory.data)
    else:
        memory.data = resized(NULL, count, sizeof(place_t))
        write_cells(route.items, count, <int32_t*>memory.data)
    return ndarray((count, 2), INT32, memory)
