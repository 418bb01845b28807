"""A route for any costs and moves: relax tiles from the goals, then walk down from the start."""

from libc.math cimport INFINITY

from mazepath._kernels.families.relaxation.tiles cimport Relaxation, relax_tiles, total_at
from mazepath._kernels.grid.bit_grid cimport Grid, exit_headings, step_cost, take_heading
from mazepath._kernels.grid.places cimport place_t, step
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.descent cimport AIMED, descend
from mazepath._kernels.search.query cimport Query, start_of
from mazepath._kernels.search.rounding cimport rounding_slack
from mazepath._kernels.search.workspace cimport Workspace


cdef inline unsigned best_ways(
    const Grid* grid, const void* labels, place_t cell, unsigned headings
) noexcept nogil:
    cdef const Relaxation* run = <Relaxation*>labels
    cdef double rest, total = total_at(run, grid, cell)
    cdef double bound = total * (1 + rounding_slack(grid, total))
    cdef unsigned ways = 0, choices = exit_headings(grid, cell) & headings
    cdef int heading
    while choices:
        heading = take_heading(&choices)
        rest = total_at(run, grid, cell + step(heading))
        ways |= (rest < total and rest + step_cost(grid, cell, heading) <= bound) << heading
    return ways


cdef inline int relaxed_route(Workspace* work, const Query* query) except -1 nogil:
    """Find a route, or decline if one of its steps is lost in its total."""
    cdef Relaxation run
    run.totals = cell_totals(work)
    relax_tiles(work, query.targets, True, query.sources, query.limit, &run)
    cdef double total = total_at(&run, &work.grid, start_of(query))
    if total == INFINITY or total > query.limit:
        return 0
    return descend(work, query, best_ways, &run, AIMED)
