"""Fields of costs or of moves, for any terrain and move rule, by Dijkstra's algorithm."""

from libc.stdint cimport int8_t

from mazepath._kernels.grid.places cimport NOWHERE
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.dijkstra cimport Spread, dijkstra
from mazepath._kernels.search.query cimport MOVES, origins_of
from mazepath._kernels.whole_map.unreachable cimport fill_unreachable


cdef int dijkstra_field(Workspace* work, const Query* query) except -1 nogil:
    cdef Spread spread = Spread(query.sources.count == 0, NOWHERE, query.limit, False, NULL, NULL)
    if query.output == MOVES:
        spread.totals, spread.moves = cell_totals(work), <int8_t*>query.field
    else:
        spread.totals = <double*>query.field
    fill_unreachable(work, query)
    dijkstra(work, origins_of(query), spread)
    return 0
