from mazepath._kernels.places cimport place_t
from mazepath._kernels.search cimport Ends, Search
from mazepath._kernels.stack cimport Stack


cdef int closest_cells(Search* search, place_t start, Ends goals, Stack* best) except -1 nogil
