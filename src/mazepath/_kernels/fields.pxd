from mazepath._kernels.search cimport Ends, Search


cdef enum Field:
    STEPS  # int32 distances, where every step costs 1
    COSTS  # float64 distances
    MOVES  # int8 best moves


cdef int fill_unreachable(Search* search, Field field, void* out) except -1 nogil
cdef int fill_field(Search* search, Field field, Ends ends, double limit, void* out) except -1 nogil


cdef inline Field field_for(Py_ssize_t item_size) noexcept nogil:
    return MOVES if item_size == 1 else STEPS if item_size == 4 else COSTS
