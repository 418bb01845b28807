from mazepath._kernels.places cimport place_t
from mazepath._kernels.search cimport Search


cdef enum:
    SMALL_SIDE = 64


cdef int small_detours(Search* search, place_t start, place_t goal) except -1 nogil
