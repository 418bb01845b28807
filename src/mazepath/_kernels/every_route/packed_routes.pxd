cimport cython

from mazepath._kernels.grid.places cimport place_t


cdef enum:
    RESTART = 8  # not a heading: the next route begins, at the start


@cython.final
cdef class PackedRoutes:
    cdef place_t start
    cdef bytes headings
    cdef object cells
