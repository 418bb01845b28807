from libc.stdint cimport int32_t

from mazepath._kernels.search.query cimport Ends, Query
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    UNENTERED = 0x7F7F7F7F  # the steps to a room that is out of reach


cdef int rooms_route(Workspace* work, const Query* query) except -1 nogil
cdef int near_rooms_route(Workspace* work, const Query* query) except -1 nogil
cdef const int32_t* measure_rooms(Workspace* work, Ends origins, double limit) except NULL nogil
