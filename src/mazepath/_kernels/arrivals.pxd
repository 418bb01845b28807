from libc.stdint cimport int8_t

from mazepath._kernels.places cimport place_t
from mazepath._kernels.search cimport Ends, Search


cdef int first_arrivals(Search* search, place_t start, Ends goals, int8_t* moves) except -1 nogil
