from libc.stdint cimport uint64_t


cdef extern from "processor.h" nogil:
    ctypedef uint64_t* Unshared
    bint has_avx2()
    void leave_vectors()
