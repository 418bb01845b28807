from libc.stdint cimport int8_t

from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.search.query cimport Ends
from mazepath._kernels.search.workspace cimport Workspace


# Writes, for each cell reached, its move towards the goals. Stops at `start`, unless NOWHERE.
cdef int exact_dijkstra(Workspace* work, Ends goals, place_t start, int8_t* moves) except -1 nogil
