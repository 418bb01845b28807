from mazepath._kernels.places cimport place_t
from mazepath._kernels.search cimport Search


cdef int survey_lattice(Search* search) except -1 nogil
cdef int room_by_room(Search* search, place_t start, place_t goal) except -1 nogil
