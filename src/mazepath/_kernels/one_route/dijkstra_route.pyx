"""A route for any costs and moves, by Dijkstra's algorithm from the goals."""

from libc.stdint cimport uint8_t

from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.search.cell_values cimport cell_totals, cell_ways, follow_ways
from mazepath._kernels.search.dijkstra cimport Spread, dijkstra, is_reached
from mazepath._kernels.search.query cimport start_of


cdef int dijkstra_route(Workspace* work, const Query* query) except -1 nogil:
    cdef place_t start = start_of(query)
    cdef double* totals = cell_totals(work)
    cdef Spread spread = Spread(True, start, query.limit, False, totals, cell_ways(work), NULL)
    cdef const uint8_t* unseen = dijkstra(work, query.targets, spread)
    return follow_ways(work, query) if is_reached(&work.grid, unseen, start) else 0
