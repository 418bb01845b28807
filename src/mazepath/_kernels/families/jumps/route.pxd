from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef int jump_points(Workspace* work, const Query* query) except -1 nogil
