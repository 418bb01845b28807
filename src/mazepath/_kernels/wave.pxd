from libc.stdint cimport uint8_t

from mazepath._kernels.burst cimport Span
from mazepath._kernels.search cimport Ends, Plane, Search


cdef uint8_t* fresh_cells(Search* search, Plane* plane) except NULL nogil
cdef int start_wave(Search* search, Ends sources) except -1 nogil
cdef int advance_wave(Search* search, Py_ssize_t most, Span* popped) except -1 nogil
