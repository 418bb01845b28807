"""Dijkstra's algorithm on a calendar queue, for any costs and moves.

Towards a target it becomes A*, where the terrain is even enough for that to help. Otherwise,
if buckets can be as narrow as the cheapest step, nothing in a bucket can improve anything else
in it, and no sorting is needed (Dinitz).
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.calendar cimport (
    Calendar, Entry, calendar_is_empty, calendar_pop, calendar_push, calendar_reset
)
from mazepath._kernels.grid cimport (
    Grid, bit_of, cell_cost, exits, flip_bit, has_bit, index_of, is_open,
    move_back, step_length, take_window, window, window_bit
)
from mazepath._kernels.places cimport NOWHERE, cell_of, heading_of, open_ground_distance
from mazepath._kernels.poll cimport worked
from mazepath._kernels.search cimport FRESH, UNSETTLED, note, plane_bits
from mazepath._kernels.wave cimport fresh_cells


cdef bint heuristic_helps(const Search* search) noexcept nogil:
    return search.grid.terrain.typical < 1.5 * search.grid.terrain.lowest


cdef double rounding_slack(const Search* search) noexcept nogil:
    """Return the share by which two sums of the same steps may differ."""
    cdef double diagonal = search.grid.diagonal_cost
    return 0 if search.grid.terrain.whole and (diagonal == 1 or diagonal == 2) else 1e-13


cdef bint is_reached(const Search* search, place_t cell) noexcept nogil:
    """Say whether the last sweep wrote this cell's total."""
    cdef const uint8_t* unseen = plane_bits(search, FRESH)
    return is_open(&search.grid, cell) and not has_bit(unseen, bit_of(&search.grid, cell))


cdef inline double estimate(const Grid* grid, place_t place, place_t guide) noexcept nogil:
    if guide == NOWHERE:
        return 0
    return grid.terrain.lowest * open_ground_distance(place, guide, grid.diagonal_cost)


cdef int reset_calendar(Search* search, bint guided) except -1 nogil:
    cdef double lowest = search.grid.terrain.lowest, typical = search.grid.terrain.typical
    cdef double width = max(typical / 1024, 1e-300)
    if lowest >= width and not guided:
        return calendar_reset(&search.calendar, lowest, False)
    return calendar_reset(&search.calendar, width, True)


cdef int dijkstra(Search* search, Ends sources, Sweep sweep) except -1 nogil:
    cdef Grid grid = search.grid
    cdef Calendar* calendar = &search.calendar
    cdef uint8_t* unseen = fresh_cells(search, &search.planes[FRESH])
    cdef uint8_t* unsettled = fresh_cells(search, &search.planes[UNSETTLED])
    cdef place_t cell, neighbour, guide = sweep.target if heuristic_helps(search) else NOWHERE
    cdef double total, cost, offer, enough = INFINITY
    cdef int64_t bit, index, next_index
    cdef unsigned choices, new, seen_now
    cdef Py_ssize_t i
    cdef int heading
    cdef Entry least
    reset_calendar(search, guide != NOWHERE)
    for i in range(sources.count):
        cell = sources.places[i]
        note(&search.planes[FRESH].log, cell)
        flip_bit(unseen, bit_of(&grid, cell))
        sweep.totals[index_of(&grid, cell)] = 0
        calendar_push(calendar, estimate(&grid, cell, guide), cell)
    while not calendar_is_empty(calendar):
        worked(&search.poll, 1)
        calendar_pop(calendar, &least)
        cell = least.item
        bit, index = bit_of(&grid, cell), index_of(&grid, cell)
        if not has_bit(unsettled, bit):
            continue
        # Two likely cache misses, side by side so that they overlap.
        total, cost = sweep.totals[index], cell_cost(&grid, index)
        if cell == sweep.target:
            if not sweep.all_ties:
                break
            enough = total * (1 + 8 * rounding_slack(search))
        elif sweep.all_ties and least.key > enough:
            break
        note(&search.planes[FRESH].log, cell)
        note(&search.planes[UNSETTLED].log, cell)
        choices = exits(&grid, bit) & window(unsettled, grid.pitch, bit)
        new, seen_now = window(unseen, grid.pitch, bit), 0
        flip_bit(unsettled, bit)
        for i in range(grid.fans[choices].count):
            neighbour = cell + grid.fan_steps[grid.fans[choices].first + i]
            heading, next_index = heading_of(neighbour), index_of(&grid, neighbour)
            cost = cost if sweep.backward else cell_cost(&grid, next_index)
            offer = total + step_length(&grid, heading) * cost
            if offer <= sweep.limit and (
                new & window_bit(heading) or offer < sweep.totals[next_index]
            ):
                seen_now |= window_bit(heading)
                sweep.totals[next_index] = offer
                if sweep.moves != NULL:
                    sweep.moves[next_index] = move_back(&grid, neighbour)
                calendar_push(
                    calendar, offer + estimate(&grid, neighbour, guide), cell_of(neighbour)
                )
        take_window(unseen, grid.pitch, bit, seen_now)
    return 0
