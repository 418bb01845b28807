from libc.stdint cimport int64_t

from mazepath._kernels.base.queue_bursts cimport Span
from mazepath._kernels.search.query cimport Ends
from mazepath._kernels.search.workspace cimport Workspace


cdef int start_flood(Workspace* work, Ends sources) except -1 nogil
cdef int advance_flood(
    Workspace* work, Py_ssize_t most, const int64_t* order, Span* popped
) except -1 nogil
