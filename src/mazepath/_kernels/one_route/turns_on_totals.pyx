"""Fewest turns (see rays.pyx) for any costs and moves, from each cell's cost to the goals."""

from libc.stdint cimport int64_t

from mazepath._kernels.grid.bit_grid cimport (
    Grid, bit_of, exits, has_terrain, index_of, price, step_cost, take_heading, window
)
from mazepath._kernels.grid.places cimport col_step, place_t, row_step
from mazepath._kernels.one_route.rays cimport cast_rays
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.dijkstra cimport Spread, dijkstra, is_reached
from mazepath._kernels.search.query cimport start_of
from mazepath._kernels.search.rounding cimport rounding_slack

cdef struct Slope:
    Totals totals
    int64_t index_steps[8]
    double flat_costs[8]  # of a step by each heading, where there is no terrain


cdef unsigned downhill(
    const Grid* grid, const void* labels, place_t cell, unsigned headings
) noexcept nogil:
    cdef const Slope* slope = <Slope*>labels
    cdef int64_t bit = bit_of(grid, cell)
    cdef const double* here = slope.totals.costs + index_of(grid, cell)
    cdef double cost, most = here[0] * (1 + slope.totals.slack)
    cdef bint is_even = not has_terrain(grid)
    cdef unsigned found = 0
    cdef int heading
    headings &= grid.heading_bits[exits(grid, bit) & ~window(slope.totals.unseen, grid.pitch, bit)]
    while headings:
        heading = take_heading(&headings)
        cost = slope.flat_costs[heading] if is_even else step_cost(grid, cell, heading)
        found |= <unsigned>(here[slope.index_steps[heading]] + cost <= most) << heading
    return found


cdef int cast_rays_on_totals(Workspace* work, const Query* query, Totals totals) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef Slope slope
    cdef int heading
    slope.totals = totals
    for heading in range(8):
        slope.index_steps[heading] = row_step(heading) * grid.cols + col_step(heading)
        slope.flat_costs[heading] = price(grid, heading, grid.terrain.lowest, grid.terrain.lowest)
    return cast_rays(work, query, downhill, &slope)


cdef int dijkstra_turns(Workspace* work, const Query* query) except -1 nogil:
    cdef place_t start = start_of(query)
    cdef double* costs = cell_totals(work)
    cdef Spread spread = Spread(True, start, query.limit, True, costs, NULL, NULL)
    cdef const uint8_t* unseen = dijkstra(work, query.targets, spread)
    if not is_reached(&work.grid, unseen, start):
        return 0
    cdef double slack = rounding_slack(&work.grid, costs[index_of(&work.grid, start)])
    return cast_rays_on_totals(work, query, Totals(costs, unseen, slack))
