from mazepath._kernels.places cimport place_t
from mazepath._kernels.search cimport Search


cdef int king_by_rooms(Search* search, place_t start, place_t goal) except -1 nogil
