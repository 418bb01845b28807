from libc.stdint cimport int32_t, uint8_t

from mazepath._kernels.search.workspace cimport Workspace


cdef int steps_to_ways(Workspace* work, const int32_t* steps, uint8_t* ways) except -1 nogil
