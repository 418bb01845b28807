from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef int breadth_first(Workspace* work, const Query* query) except -1 nogil
cdef int straightened_flood(Workspace* work, const Query* query) except -1 nogil
cdef int flood_turns(Workspace* work, const Query* query) except -1 nogil
