from libc.stdint cimport uint8_t

from mazepath._kernels.search.query cimport Query
from mazepath._kernels.search.workspace cimport Workspace


cdef struct Totals:
    double* costs  # by index, to the goals
    const uint8_t* unseen  # the open cells that have none
    double slack  # the share by which two that tie may differ


cdef int cast_rays_on_totals(Workspace* work, const Query* query, Totals totals) except -1 nogil
cdef int dijkstra_turns(Workspace* work, const Query* query) except -1 nogil
