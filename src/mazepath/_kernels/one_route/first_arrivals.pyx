"""Dial's idea (see dial.pyx) for real costs: the first way into a cell is the best.

So the only distances kept are the keys in the calendar queue. Cells spread as one burst for as
long as none that they reach could come before the next: up to the horizon.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.calendar_queue cimport (
    Calendar, Entry, calendar_free, calendar_is_empty, calendar_pop, calendar_push, calendar_reset
)
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue_bursts cimport BURST, Fan
from mazepath._kernels.grid.bit_grid cimport Grid, bit_of, cell_cost, exits, index_of, take_window
from mazepath._kernels.grid.places cimport cell_of, place_t, way_back
from mazepath._kernels.search.cell_values cimport cell_ways, follow_ways
from mazepath._kernels.search.flood cimport Flood, first_row, start_flood
from mazepath._kernels.search.planes cimport note
from mazepath._kernels.search.query cimport Ends, start_of
from mazepath._kernels.search.workspace cimport scratch


cdef void release(void* calendar) noexcept nogil:
    calendar_free(<Calendar*>calendar)


cdef inline double add_costs(const Grid* grid, Entry* arrivals, Py_ssize_t count) noexcept nogil:
    """Return the least key. A loop with no branches lets the cache misses overlap."""
    cdef double least = INFINITY
    cdef Py_ssize_t i
    for i in range(count):
        arrivals[i].key += cell_cost(grid, index_of(grid, arrivals[i].item))
        least = min(least, arrivals[i].key)
    return least


cdef Py_ssize_t spread_burst(
    Workspace* work, Flood* flood, Calendar* calendar, Entry* arrivals
) except -1 nogil:
    """Write the cells reached, with their keys."""
    cdef Grid grid = work.grid
    cdef uint8_t* fresh = first_row(&grid, &flood.fresh)
    cdef Entry entry
    calendar_pop(calendar, &entry)
    cdef double least = INFINITY, horizon = entry.key + grid.terrain.lowest
    cdef Py_ssize_t i, count = 0, costed = 0
    cdef int64_t bit
    cdef Fan fan
    while True:
        bit = bit_of(&grid, entry.item)
        note(&flood.fresh.log, entry.item)
        fan = grid.fans[take_window(fresh, grid.pitch, bit, exits(&grid, bit))]
        for i in range(4 if fan.count <= 4 else 8):
            arrivals[count + i] = Entry(entry.key, entry.item + grid.fan_steps[fan.first + i])
        count += fan.count
        if count > BURST - 8 or calendar_is_empty(calendar):
            break
        calendar_pop(calendar, &entry)
        if entry.key > horizon:
            least, costed = min(least, add_costs(&grid, arrivals + costed, count - costed)), count
            horizon = min(least, entry.key + grid.terrain.lowest)
            if entry.key > horizon:
                calendar_push(calendar, entry.key, entry.item)
                break
    add_costs(&grid, arrivals + costed, count - costed)
    return count


cdef int first_arrivals(Workspace* work, const Query* query) except -1 nogil:
    cdef place_t start = start_of(query)
    cdef Ends goals = query.targets
    cdef Grid grid = work.grid
    cdef Calendar* calendar = <Calendar*>scratch(work, sizeof(Calendar), release)
    cdef uint8_t* ways = cell_ways(work)
    cdef Entry[BURST] arrivals
    cdef Py_ssize_t i, count
    cdef place_t goal
    cdef Flood* flood = start_flood(work, goals)
    calendar_reset(calendar, max(grid.terrain.typical / 1024, 1e-300), True)
    for i in range(goals.count):
        goal = goals.places[i]
        calendar_push(calendar, cell_cost(&grid, index_of(&grid, goal)), goal)
    while not calendar_is_empty(calendar):
        count = spread_burst(work, flood, calendar, arrivals)
        worked(&work.poll, 1 + count)
        for i in range(count):
            ways[index_of(&grid, arrivals[i].item)] = way_back(arrivals[i].item)
        for i in range(count):
            if cell_of(arrivals[i].item) == start:
                return follow_ways(work, query)
            calendar_push(calendar, arrivals[i].key, cell_of(arrivals[i].item))
    return 0
