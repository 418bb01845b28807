from libc.stdint cimport uint8_t

from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.search.query cimport Ends
from mazepath._kernels.search.workspace cimport Workspace


# Writes, for each cell reached, its way back to the origins. Stops at `target`, unless NOWHERE.
# If `backward`, routes are priced towards the origins.
cdef int exact_dijkstra(
    Workspace* work, Ends origins, bint backward, place_t target, uint8_t* ways
) except -1 nogil
