from libc.stdint cimport int32_t

from mazepath._kernels.grid cimport Grid
from mazepath._kernels.places cimport place_t
from mazepath._kernels.stack cimport Stack


cdef class RouteCore:
    # The cells are a slice of an array that routes found together may share.
    cdef object shared
    cdef Py_ssize_t begin, end
    cdef readonly double cost


cdef RouteCore new_route(route_type, double cost)
cdef double route_cost(const Grid* grid, const place_t* cells, Py_ssize_t count) noexcept nogil
cdef void write_cells(const place_t* cells, Py_ssize_t count, int32_t* pairs) noexcept nogil
cdef object take_cells(Stack* route)
