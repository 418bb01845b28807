"""A route for any costs and moves: relax tiles from the goals, then walk down from the start."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.grid.bit_grid cimport NEVER, Grid, exit_headings, step_cost, take_heading
from mazepath._kernels.grid.places cimport col_of, place_t, row_of, step
from mazepath._kernels.one_route.rays cimport cast_rays
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.query cimport goal_of, start_of
from mazepath._kernels.search.rounding cimport rounding_slack
from mazepath._kernels.search.straightness cimport NO_AIM, aim_at, nearest_heading
from mazepath._kernels.search.tile_relaxation cimport Relaxation, relax_tiles, total_at


cdef unsigned best_ways(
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


cdef int relaxed_route(Workspace* work, const Query* query) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef place_t cell = start_of(query), goal = goal_of(query)
    cdef const Relaxation* run = relax_tiles(
        work, query.targets, True, query.sources, query.limit, cell_totals(work)
    )
    cdef unsigned ways
    cdef int aim = NO_AIM
    if total_at(run, grid, cell) == INFINITY or total_at(run, grid, cell) > query.limit:
        return 0
    stack_push(&work.route, cell)
    while total_at(run, grid, cell) > 0:
        worked(&work.poll, 8)
        ways = best_ways(grid, run, cell, 0xFF)
        if not ways:  # the step was lost in its total
            return DECLINED
        if query.targets.count == 1:
            aim = aim_at[int32_t](
                row_of(goal) - row_of(cell), col_of(goal) - col_of(cell), grid.diagonal != NEVER
            )
        cell += step(nearest_heading(aim, ways))
        stack_push(&work.route, cell)
    return 0


cdef int relaxed_turns(Workspace* work, const Query* query) except -1 nogil:
    cdef const Relaxation* run = relax_tiles(
        work, query.targets, True, query.sources, query.limit, cell_totals(work)
    )
    cdef double total = total_at(run, &work.grid, start_of(query))
    if total == INFINITY or total > query.limit:
        return 0
    return cast_rays(work, query, best_ways, run)
