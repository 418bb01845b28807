from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef int mend_rounded_ways(Workspace* work, const Query* query) except -1 nogil
cdef int pick_moves(Workspace* work, const Query* query) except -1 nogil
