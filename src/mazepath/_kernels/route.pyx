"""Turn a stack of places into what users get: a cost, and an (n, 2) array of cells."""

cimport cython
from cpython.buffer cimport PyBuffer_FillInfo
from libc.stdint cimport int64_t
from libc.stdlib cimport free
from libc.string cimport memcpy

from mazepath._kernels.grid cimport NEVER, cell_cost, has_terrain, index_of, step_length
from mazepath._kernels.memory cimport resized
from mazepath._kernels.places cimport col_of, row_of
from mazepath._kernels.stack cimport stack_init

import numpy as np

cdef object ndarray = np.ndarray
cdef object INT32 = np.dtype(np.int32)

cdef enum:
    LONGEST_COPIED = 1 << 14


cdef inline bint is_diagonal(place_t a, place_t b) noexcept nogil:
    return (row_of(a) != row_of(b)) & (col_of(a) != col_of(b))


cdef double route_cost(const Grid* grid, const place_t* cells, Py_ssize_t count) noexcept nogil:
    cdef Py_ssize_t i, diagonals = 0
    cdef double cost, total = 0, before, lost = 0
    if not has_terrain(grid):
        if grid.diagonal != NEVER:
            for i in range(1, count):
                diagonals += is_diagonal(cells[i - 1], cells[i])
        return grid.terrain.lowest * (count - 1 - diagonals + diagonals * grid.diagonal_cost)
    # Carry along what each addition rounds away (Neumaier).
    for i in range(1, count):
        cost = cell_cost(grid, index_of(grid, cells[i]))
        cost *= step_length(grid, is_diagonal(cells[i - 1], cells[i]))
        before, total = total, total + cost
        lost += (max(before, cost) - total) + min(before, cost)
    return total + lost


cdef void write_cells(const place_t* cells, Py_ssize_t count, int32_t* pairs) noexcept nogil:
    """`pairs` may be the same memory as `cells`."""
    cdef Py_ssize_t i
    cdef int64_t pair
    for i in range(count):
        pair = row_of(cells[i]) | <int64_t>col_of(cells[i]) << 32
        memcpy(pairs + 2 * i, &pair, sizeof(pair))


cdef class RouteCore:
    """The fields of a Route, compiled because listing makes millions."""

    def __init__(self, cells, double cost):
        self.shared, self.begin, self.end, self.cost = cells, 0, len(cells), cost

    @property
    def cells(self):
        return self.shared[self.begin : self.end]

    def __len__(self):
        return self.end - self.begin


cdef object allocate = RouteCore.__new__


cdef RouteCore new_route(route_type, double cost):
    cdef RouteCore route = allocate(route_type)
    route.cost = cost
    return route


@cython.final
cdef class Memory:
    """A block from the C allocator that a NumPy array can own."""

    cdef void* block
    cdef Py_ssize_t size

    def __getbuffer__(self, Py_buffer* view, int flags):
        PyBuffer_FillInfo(view, self, self.block, self.size, False, flags)

    def __dealloc__(self):
        free(self.block)


cdef object take_cells(Stack* route):
    """Return the route's cells. A long route gives up its own memory rather than be copied."""
    cdef Py_ssize_t count = route.size
    cdef Memory memory = Memory.__new__(Memory)
    memory.size = count * sizeof(place_t)
    if count > LONGEST_COPIED:
        memory.block = resized(route.items, count, sizeof(place_t))
        stack_init(route)
        with nogil:
            write_cells(<place_t*>memory.block, count, <int32_t*>memory.block)
    else:
        memory.block = resized(NULL, count, sizeof(place_t))
        write_cells(route.items, count, <int32_t*>memory.block)
    return ndarray((count, 2), INT32, memory)
