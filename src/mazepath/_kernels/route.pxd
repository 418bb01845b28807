from libc.stdint cimport int32_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport place_t


cdef class Route:
    # The cells are a slice of an array, or of the PackedRoutes that listed routes share.
    cdef object shared
    cdef Py_ssize_t begin, end
    cdef readonly double cost


cdef Route new_route(shared, Py_ssize_t begin, Py_ssize_t end, double cost)
cdef double route_cost(const Grid* grid, const place_t* cells, Py_ssize_t count) noexcept nogil
cdef void write_cells(const place_t* cells, Py_ssize_t count, int32_t* pairs) noexcept nogil
cdef object take_cells(Stack* route)
