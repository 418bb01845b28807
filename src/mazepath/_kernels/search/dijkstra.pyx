"""Dijkstra's algorithm on a calendar queue, for any costs and moves.

Towards a target it becomes A*, where the terrain is even enough for that to help. Otherwise,
if buckets can be as narrow as the cheapest step, nothing in a bucket can improve anything else
in it, and no sorting is needed (Dinitz).
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t

from mazepath._kernels.base.calendar_queue cimport (
    Calendar, Entry, calendar_free, calendar_is_empty, calendar_pop, calendar_push, calendar_reset
)
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.grid.bit_grid cimport (
    cell_cost, cheapest_step, exits, flip_bit, heuristic_helps, index_of, price, step_length,
    take_window, window, window_bit
)
from mazepath._kernels.grid.places cimport (
    NOWHERE, cell_of, heading_of, open_ground_distance, way_back
)
from mazepath._kernels.search.flood cimport fresh_cells
from mazepath._kernels.search.planes cimport Plane, note, plane_free
from mazepath._kernels.search.rounding cimport rounding_slack
from mazepath._kernels.search.workspace cimport scratch

cdef struct Dijkstra:
    Calendar calendar
    Plane unseen, unsettled


cdef void release(void* kept) noexcept nogil:
    calendar_free(&(<Dijkstra*>kept).calendar)
    plane_free(&(<Dijkstra*>kept).unseen)
    plane_free(&(<Dijkstra*>kept).unsettled)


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


cdef const uint8_t* dijkstra(Workspace* work, Ends sources, Spread spread) except NULL nogil:
    cdef Dijkstra* kept = <Dijkstra*>scratch(work, sizeof(Dijkstra), release)
    cdef Grid grid = work.grid
    cdef Calendar* calendar = &kept.calendar
    cdef uint8_t* unseen = fresh_cells(work, &kept.unseen)
    cdef uint8_t* unsettled = fresh_cells(work, &kept.unsettled)
    cdef place_t cell, neighbour, guide = spread.target if heuristic_helps(&grid) else NOWHERE
    cdef double total, cost, offer, enough = INFINITY
    cdef int64_t bit, index, next_index
    cdef unsigned choices, new, seen_now
    cdef Py_ssize_t i
    cdef int heading
    cdef Entry least
    reset_calendar(&grid, calendar, guide != NOWHERE)
    for i in range(sources.count):
        cell = sources.places[i]
        note(&kept.unseen.log, cell)
        flip_bit(unseen, bit_of(&grid, cell))
        spread.totals[index_of(&grid, cell)] = 0
        calendar_push(calendar, estimate(&grid, cell, guide), cell)
    while not calendar_is_empty(calendar):
        worked(&work.poll, 1)
        calendar_pop(calendar, &least)
        cell = least.item
        bit, index = bit_of(&grid, cell), index_of(&grid, cell)
        if not has_bit(unsettled, bit):
            continue
        # Two likely cache misses, side by side so that they overlap.
        total, cost = spread.totals[index], cell_cost(&grid, index)
        if cell == spread.target:
            if not spread.all_ties:
                break
            enough = total * (1 + 8 * rounding_slack(&grid, total))
        elif spread.all_ties and least.key > enough:
            break
        note(&kept.unseen.log, cell)
        note(&kept.unsettled.log, cell)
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
                new & window_bit(heading) or offer < spread.totals[next_index]
            ):
                seen_now |= window_bit(heading)
                spread.totals[next_index] = offer
                if spread.ways != NULL:
                    spread.ways[next_index] = way_back(neighbour)
                calendar_push(
                    calendar, offer + estimate(&grid, neighbour, guide), cell_of(neighbour)
                )
        take_window(unseen, grid.pitch, bit, seen_now)
    return unseen
