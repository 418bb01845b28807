from mazepath._kernels.places cimport place_t
from mazepath._kernels.search cimport Ends, Search


cdef int breadth_first(Search* search, place_t start, Ends goals) except -1 nogil
