from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.search.query cimport Ends, Query
from mazepath._kernels.search.workspace cimport Workspace


cdef struct Spread:
    bint backward  # find costs to the sources, not from them
    place_t target  # or NOWHERE
    double limit
    int64_t budget  # the most cells to settle
    uint8_t* ways   # or NULL: by index, the way back towards a source
    Stack* settled  # or NULL: the cells reached, in nearly their order of cost


cdef int dijkstra(Workspace* work, Ends sources, Spread spread) except -1 nogil
cdef int a_star(Workspace* work, const Query* query) except -1 nogil
