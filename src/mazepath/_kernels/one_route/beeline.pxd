"""Walk the straight line to the nearest goal, on a flat grid.

Of the two headings (see grid/legs.pxd), take whichever keeps nearer the line (Bresenham), or the
other if a wall is in the way. That costs next to nothing when it fails, and needs no scratch.

Among scattered walls such a route nearly always exists, but it takes some backtracking to find:
that is `weaving`. A* would search all the ground that such routes can cover.
"""

from libc.stdint cimport int64_t
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport stack_pop, stack_push, stack_reserve, stack_top
from mazepath._kernels.grid.bit_grid cimport NEVER, Grid, bit_of, exits, window_bit
from mazepath._kernels.grid.legs cimport Legs, legs_between
from mazepath._kernels.grid.places cimport col_of, place_t, row_of, step
from mazepath._kernels.grid.texture cimport CLUTTER, texture_of
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.goals cimport is_out_of_range, nearest_goal
from mazepath._kernels.search.query cimport FEWEST_TURNS, Query, goal_of, start_of
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    MEMORY_SIDE = 32  # a dead end is forgotten for another that is a multiple of this away
    # Steps back for every eight steps of the route so far. With orthogonal moves, a search is so
    # cheap that few are worth it.
    PATIENCE = 64
    ORTHOGONAL_PATIENCE = 12
    ORTHOGONAL_PATIENCE_IN_CLUTTER = 2


cdef inline Py_ssize_t memory_slot(place_t cell) noexcept nogil:
    return (row_of(cell) & (MEMORY_SIDE - 1)) * MEMORY_SIDE + (col_of(cell) & (MEMORY_SIDE - 1))


cdef inline bint is_dead_end(const place_t* dead_ends, place_t cell) noexcept nogil:
    return dead_ends != NULL and dead_ends[memory_slot(cell)] == cell


cdef inline int keep_to_line(
    Workspace* work, const Query* query, place_t* dead_ends
) except -1 nogil:
    """Walk the line. Given memory for `dead_ends`, back out of them while that gains ground."""
    cdef const Grid* grid = &work.grid
    cdef place_t cell = start_of(query), goal = nearest_goal(grid, query)
    if is_out_of_range(grid, query, goal):
        return 0
    cdef Legs legs = legs_between(grid, cell, goal)
    cdef unsigned choices, first = window_bit(legs.headings[0])
    cdef unsigned second = window_bit(legs.headings[1])
    cdef place_t first_step = step(legs.headings[0]), second_step = step(legs.headings[1])
    cdef int64_t firsts_left = legs.steps[0], seconds_left = legs.steps[1], retreats = 0
    cdef int64_t lead = seconds_left - firsts_left  # above 0, the second keeps nearer the line
    cdef bint may_go_first, may_go_second
    cdef int64_t patience = PATIENCE
    if dead_ends != NULL and grid.diagonal == NEVER:
        patience = (
            ORTHOGONAL_PATIENCE_IN_CLUTTER if texture_of(grid) == CLUTTER else ORTHOGONAL_PATIENCE
        )
    stack_reserve(&work.route, 128)
    stack_push(&work.route, cell)
    while cell != goal:
        worked(&work.poll, 1)
        choices = exits(grid, bit_of(grid, cell))
        may_go_first = (
            choices & first and firsts_left and not is_dead_end(dead_ends, cell + first_step)
        )
        may_go_second = (
            choices & second and seconds_left and not is_dead_end(dead_ends, cell + second_step)
        )
        if may_go_second and (lead > 0 or not may_go_first):
            cell, seconds_left = cell + second_step, seconds_left - 1
            lead -= 2 * legs.steps[0]
        elif may_go_first:
            cell, firsts_left = cell + first_step, firsts_left - 1
            lead += 2 * legs.steps[1]
        elif dead_ends == NULL or work.route.size == 1:
            return DECLINED
        elif 8 * retreats > patience * work.route.size + 256:
            return DECLINED
        else:
            dead_ends[memory_slot(cell)] = stack_pop(&work.route)
            if cell - stack_top(&work.route) == first_step:  # either leg, if both go one way
                firsts_left, lead = firsts_left + 1, lead - 2 * legs.steps[1]
            else:
                seconds_left, lead = seconds_left + 1, lead + 2 * legs.steps[0]
            cell, retreats = stack_pop(&work.route), retreats + 1
        stack_push(&work.route, cell)
    return 0


cdef inline int weaving(Workspace* work, const Query* query) except -1 nogil:
    cdef place_t[MEMORY_SIDE * MEMORY_SIDE] dead_ends
    memset(dead_ends, 0xFF, sizeof(dead_ends))
    return keep_to_line(work, query, dead_ends)


cdef inline int walk_leg(Workspace* work, int heading, int64_t steps) except -1 nogil:
    """Extend the route, and return whether the way was clear."""
    cdef place_t cell = stack_top(&work.route)
    cdef int64_t _
    for _ in range(steps):
        worked(&work.poll, 1)
        if not exits(&work.grid, bit_of(&work.grid, cell)) & window_bit(heading):
            return False
        cell += step(heading)
        stack_push(&work.route, cell)
    return True


cdef inline int one_turn(Workspace* work, const Query* query) except -1 nogil:
    """Take all the steps by one heading first, either way round, as no route turns less."""
    cdef Legs legs = legs_between(&work.grid, start_of(query), goal_of(query))
    cdef int first
    for first in range(2):
        work.route.size = 0
        stack_push(&work.route, start_of(query))
        if walk_leg(work, legs.headings[first], legs.steps[first]) and walk_leg(
            work, legs.headings[1 - first], legs.steps[1 - first]
        ):
            return 0
    return DECLINED


cdef inline int beeline(Workspace* work, const Query* query) except -1 nogil:
    if query.preference == FEWEST_TURNS:
        return one_turn(work, query)
    return keep_to_line(work, query, NULL)
