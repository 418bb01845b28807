"""Fields of costs or of ways, for any terrain and move rule, by Dijkstra's algorithm."""

from libc.stdint cimport uint8_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.grid.places cimport NOWHERE
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.dijkstra cimport Spread, dijkstra
from mazepath._kernels.search.query cimport COSTS, origins_of
from mazepath._kernels.whole_map.unreachable cimport fill_unreachable


cdef int dijkstra_field(Workspace* work, const Query* query) except -1 nogil:
    cdef bint backward = query.sources.count == 0
    cdef Spread spread = Spread(backward, NOWHERE, query.limit, False, NULL, NULL, NULL)
    if query.output == COSTS:
        spread.totals = <double*>query.field
        fill_unreachable(work, query)
    else:
        spread.totals, spread.ways = cell_totals(work), <uint8_t*>query.field
        fill_bytes(&work.poll, query.field, 0, work.grid.rows * work.grid.cols)
    dijkstra(work, origins_of(query), spread)
    return 0
