from mazepath._kernels.search.choice cimport Kernel
from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef int goal_by_goal(const Kernel* table, Workspace* work, const Query* query) except -1 nogil
