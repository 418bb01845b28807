from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    UNREACHABLE = -1


cdef double answer(Workspace* work, const Query* query) except? -2 nogil
