"""Choose the kernel that finds a shortest route soonest on this kind of maze."""

from libc.math cimport INFINITY
from libc.stdint cimport int8_t

from mazepath._kernels.arrivals cimport first_arrivals
from mazepath._kernels.beeline cimport beeline
from mazepath._kernels.breadth_first cimport breadth_first
from mazepath._kernels.detours cimport least_detours
from mazepath._kernels.dial cimport dial
from mazepath._kernels.dijkstra cimport Sweep, dijkstra, heuristic_helps, is_reached
from mazepath._kernels.grid cimport (
    ALWAYS, NEVER, NO_CORNER, Grid, has_terrain, index_of, move_heading, steps_are_one_length
)
from mazepath._kernels.jump_points cimport jump_points
from mazepath._kernels.king_rooms cimport king_by_rooms
from mazepath._kernels.king_tiles cimport king_by_tiles
from mazepath._kernels.lattice cimport survey_lattice
from mazepath._kernels.places cimport step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.rooms cimport room_by_room
from mazepath._kernels.search cimport HEADINGS, TOTALS, is_among, plane_memory
from mazepath._kernels.small_detours cimport SMALL_SIDE, small_detours
from mazepath._kernels.stack cimport stack_push


cdef int find_shortest(Search* search, place_t start, Ends goals) except -1 nogil:
    """Leave the route in `search.route`, which stays empty if there is none."""
    cdef const Grid* grid = &search.grid
    cdef place_t goal = goals.places[0]
    search.route.size = 0
    if is_among(start, goals):
        return stack_push(&search.route, start)
    if has_terrain(grid):
        return find_cheapest(search, start, goals)
    if goals.count == 1:
        if beeline(search, start, goal):
            return 0
        if not search.lattice.surveyed:
            survey_lattice(search)
        # A lattice has no open 2x2 block, so no diagonal there misses a corner.
        if grid.diagonal == NEVER or grid.diagonal == NO_CORNER and search.lattice.found:
            if search.lattice.sparse:
                return room_by_room(search, start, goal)
            if max(grid.rows, grid.cols) <= SMALL_SIDE:
                return small_detours(search, start, goal)
            return least_detours(search, start, goal)
        if search.lattice.sparse and grid.diagonal_cost == 1:
            return king_by_rooms(search, start, goal)
    if grid.diagonal == ALWAYS and grid.diagonal_cost == 1:
        return king_by_tiles(search, start, goals)
    if steps_are_one_length(grid):
        return breadth_first(search, start, goals)
    if grid.diagonal == NO_CORNER and grid.diagonal_cost < 2:
        return jump_points(search, start, goals)
    return find_cheapest(search, start, goals)


cdef int find_cheapest(Search* search, place_t start, Ends goals) except -1 nogil:
    cdef const Grid* grid = &search.grid
    cdef Py_ssize_t cells = grid.rows * grid.cols
    cdef int8_t* moves = <int8_t*>plane_memory(&search.planes[HEADINGS], cells)
    cdef double* totals
    cdef place_t cell = start
    cdef bint found
    if not steps_are_one_length(grid) or heuristic_helps(search):
        totals = <double*>plane_memory(&search.planes[TOTALS], cells * sizeof(double))
        dijkstra(search, goals, Sweep(True, start, INFINITY, False, totals, moves))
        found = is_reached(search, start)
    elif grid.terrain.small != NULL:
        found = dial(search, start, goals, moves)
    else:
        found = first_arrivals(search, start, goals, moves)
    if not found:
        return 0
    stack_push(&search.route, cell)
    while not is_among(cell, goals):
        worked(&search.poll, 1)
        cell += step(move_heading(grid, moves[index_of(grid, cell)]))
        stack_push(&search.route, cell)
    return 0
