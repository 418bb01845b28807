"""Dijkstra's algorithm on a calendar queue, for any costs and moves.

Towards a target it becomes A*, where the terrain is even enough for that to help. Otherwise,
if buckets can be as narrow as the cheapest step, nothing in a bucket can improve anything else
in it, and no sorting is needed (Dinitz).
"""

from mazepath._kernels.base.calendar_queue cimport (
    Calendar, calendar_is_empty, calendar_pop, calendar_push, calendar_reset
)
from mazepath._kernels.base.heap cimport Entry
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.grid.bit_grid cimport (
    NEVER, Grid, bit_of, cell_cost, cheapest_step, exits, flip_bit, has_bit, heuristic_helps,
    index_of, price, step_length, take_window, window, window_bit
)
from mazepath._kernels.grid.places cimport (
    NOWHERE, cell_of, heading_of, open_ground_distance, way_back
)
from mazepath._kernels.search.cell_values cimport (
    cell_totals, cell_ways, cross_off, fresh_cells, still_fresh
)
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.descent cimport follow_ways
from mazepath._kernels.search.goals cimport fewest_steps, nearest_goal
from mazepath._kernels.search.planes cimport note
from mazepath._kernels.search.query cimport start_of

cdef enum:
    LEAST_BUDGET = 64
    # Cells for each step of the way. Orthogonal moves tie more, so A* is likelier to get through.
    CELLS_A_STEP = 4
    CELLS_AN_ORTHOGONAL_STEP = 32


cdef inline double estimate(const Grid* grid, place_t place, place_t guide) noexcept nogil:
    if guide == NOWHERE:
        return 0
    return cheapest_step(grid) * open_ground_distance(place, guide, grid.diagonal_cost)


cdef int reset_calendar(const Grid* grid, Calendar* calendar, bint guided) except -1 nogil:
    cdef double lowest = cheapest_step(grid), typical = grid.terrain.typical * max(grid.dy, grid.dx)
    cdef double width = max(typical / 1024, 1e-300)
    if lowest >= width and not guided:
        return calendar_reset(calendar, lowest, False)
    return calendar_reset(calendar, width, True)


cdef int dijkstra(Workspace* work, Ends sources, Spread spread) except -1 nogil:
    """Write `cell_totals` for the cells reached. Decline if the budget runs out."""
    cdef double* totals = cell_totals(work)
    cdef Grid grid = work.grid
    cdef Calendar* calendar = &work.calendar
    cdef uint8_t* unseen = fresh_cells(work, 0)
    cdef uint8_t* unsettled = fresh_cells(work, 1)
    cdef place_t cell, neighbour, guide = spread.target if heuristic_helps(&grid) else NOWHERE
    cdef double total, cost, offer
    cdef int64_t bit, index, next_index
    cdef unsigned choices, new, seen_now
    cdef Py_ssize_t i
    cdef int heading
    cdef Entry least
    reset_calendar(&grid, calendar, guide != NOWHERE)
    for i in range(sources.count):
        cell = sources.places[i]
        cross_off(work, 0, cell)
        totals[index_of(&grid, cell)] = 0
        calendar_push(calendar, estimate(&grid, cell, guide), cell)
    while not calendar_is_empty(calendar):
        worked(&work.poll, 1)
        calendar_pop(calendar, &least)
        cell = least.item
        bit, index = bit_of(&grid, cell), index_of(&grid, cell)
        if not has_bit(unsettled, bit):
            continue
        # Two likely cache misses, side by side so that they overlap.
        total, cost = totals[index], cell_cost(&grid, index)
        if cell == spread.target:
            break
        spread.budget -= 1
        if spread.budget < 0:
            return DECLINED
        note(&work.planes.fresh[0].log, cell)
        note(&work.planes.fresh[1].log, cell)
        if spread.settled != NULL:
            stack_push(spread.settled, cell)
        choices = exits(&grid, bit) & window(unsettled, grid.pitch, bit)
        new, seen_now = window(unseen, grid.pitch, bit), 0
        flip_bit(unsettled, bit)
        for i in range(grid.fans[choices].count):
            neighbour = cell + grid.fan_steps[grid.fans[choices].first + i]
            heading, next_index = heading_of(neighbour), index_of(&grid, neighbour)
            if spread.backward and not grid.mean:
                offer = total + step_length(&grid, heading) * cost
            else:
                offer = total + price(&grid, heading, cost, cell_cost(&grid, next_index))
            if offer <= spread.limit and (
                new & window_bit(heading) or offer < totals[next_index]
            ):
                seen_now |= window_bit(heading)
                totals[next_index] = offer
                if spread.ways != NULL:
                    spread.ways[next_index] = way_back(neighbour)
                calendar_push(
                    calendar, offer + estimate(&grid, neighbour, guide), cell_of(neighbour)
                )
        take_window(unseen, grid.pitch, bit, seen_now)
    return 0


cdef int a_star(Workspace* work, const Query* query) except -1 nogil:
    """Find a route from the goals, unless that takes more than a small share of a field's work."""
    cdef const Grid* grid = &work.grid
    cdef place_t start = start_of(query)
    cdef int64_t steps = fewest_steps(start, nearest_goal(grid, query))
    cdef int64_t rate = CELLS_AN_ORTHOGONAL_STEP if grid.diagonal == NEVER else CELLS_A_STEP
    cdef int64_t budget = LEAST_BUDGET + min(rate * steps, grid.rows * grid.cols // 32)
    cdef Spread spread = Spread(
        True, start, query.limit, budget >> query.shrink, cell_ways(work), NULL
    )
    if dijkstra(work, query.targets, spread) == DECLINED:
        return DECLINED
    if has_bit(still_fresh(work, 0), bit_of(grid, start)):
        return 0
    return follow_ways(work, start, query.targets)
