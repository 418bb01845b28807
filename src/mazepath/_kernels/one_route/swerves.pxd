from mazepath._kernels.search.workspace cimport Workspace


cdef int remove_swerves(Workspace* work) except -1 nogil
