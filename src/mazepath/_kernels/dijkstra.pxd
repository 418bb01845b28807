from libc.stdint cimport int8_t

from mazepath._kernels.places cimport place_t
from mazepath._kernels.search cimport Ends, Search


cdef struct Sweep:
    bint backward  # find costs to the sources, not from them
    place_t target  # or NOWHERE
    double limit
    # With a target, go on until every route that ties with the best has been found.
    bint all_ties
    double* totals  # by index; only cells that are reached get written
    int8_t* moves   # likewise, or NULL: the move that leads back towards a source


cdef int dijkstra(Search* search, Ends sources, Sweep sweep) except -1 nogil
cdef bint is_reached(const Search* search, place_t cell) noexcept nogil
cdef bint heuristic_helps(const Search* search) noexcept nogil
cdef double rounding_slack(const Search* search) noexcept nogil
