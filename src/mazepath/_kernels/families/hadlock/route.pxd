from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef int hadlock_tiles(Workspace* work, const Query* query) except -1 nogil
