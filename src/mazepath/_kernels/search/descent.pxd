"""Turn the labels that a search has left into a route, by walking down them."""

from libc.stdint cimport int32_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.stack cimport stack_push, stack_reserve
from mazepath._kernels.grid.bit_grid cimport NEVER, Grid, index_of
from mazepath._kernels.grid.places cimport EAST, NORTH, col_of, place_t, row_of, step
from mazepath._kernels.search.cell_values cimport cell_ways
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.query cimport FEWEST_TURNS, Ends, Query, is_among, start_of
from mazepath._kernels.search.rays cimport Downhill, cast_rays
from mazepath._kernels.search.straightness cimport NO_AIM, aim_at, nearest_heading
from mazepath._kernels.search.workspace cimport Workspace


cdef enum Pick:  # among several best steps
    STRAIGHT_ON  # never a diagonal where a straight step will do, so the route cannot swerve
    CLOCKWISE    # the first from east, as textbooks do
    AIMED        # see straightness.pxd


cdef inline int aim_from(const Grid* grid, place_t cell, Ends goals) noexcept nogil:
    cdef place_t goal = goals.places[0]
    if goals.count > 1:
        return NO_AIM
    return aim_at[int32_t](
        row_of(goal) - row_of(cell), col_of(goal) - col_of(cell), grid.diagonal != NEVER
    )


cdef inline int walk_down(
    Workspace* work, place_t cell, Ends origins, Downhill downhill, const void* labels, Pick pick
) except -1 nogil:
    """Make the route from a cell to an origin of the labels. Decline if they lead to none."""
    cdef Grid grid = work.grid
    cdef int heading = NORTH
    cdef place_t stride = step(heading)
    cdef unsigned ways
    stack_reserve(&work.route, 128)
    while True:
        worked(&work.poll, 1)
        stack_push(&work.route, cell)
        ways = downhill(&grid, labels, cell, 0xFF)
        if pick == STRAIGHT_ON and ways & 0x55:
            ways &= 0x55
        if pick != STRAIGHT_ON or not ways >> heading & 1:
            if not ways:
                return 0 if is_among(cell, origins) else DECLINED
            if pick == AIMED:
                heading = nearest_heading(aim_from(&grid, cell, origins), ways)
            else:
                heading = (EAST + lowest_bit((ways | ways << 8) >> EAST)) & 7
            stride = step(heading)
        cell += stride


cdef inline int descend(
    Workspace* work, const Query* query, Downhill downhill, const void* labels, Pick pick
) except -1 nogil:
    """Make the route that the query prefers, from labels that spread from its goals."""
    if query.preference == FEWEST_TURNS:
        return cast_rays(work, query, downhill, labels)
    return walk_down(work, start_of(query), query.targets, downhill, labels, pick)


cdef inline unsigned stored_ways(
    const Grid* grid, const void* ways, place_t cell, unsigned headings
) noexcept nogil:
    return (<const uint8_t*>ways)[index_of(grid, cell)] & headings


cdef inline int follow_ways(Workspace* work, place_t cell, Ends origins) except -1 nogil:
    """Make the route from a cell by `cell_ways`, which a search from the origins has written."""
    cdef uint8_t* ways = cell_ways(work)
    cdef Py_ssize_t i
    for i in range(origins.count):
        ways[index_of(&work.grid, origins.places[i])] = 0
    return walk_down(work, cell, origins, stored_ways, ways, CLOCKWISE)
