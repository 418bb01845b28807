"""With no walls, a shortest route is so many steps by one heading and so many by another."""

from libc.stdint cimport int64_t

from mazepath._kernels.grid.bit_grid cimport NEVER, Grid
from mazepath._kernels.grid.places cimport (
    EAST, NORTH, SOUTH, WEST, col_of, gap, heading_towards, place_t, row_of
)


cdef struct Legs:
    int headings[2]  # first the diagonal or, without diagonals, the upright one
    int64_t steps[2]


cdef inline Legs legs_between(const Grid* grid, place_t start, place_t goal) noexcept nogil:
    cdef int64_t down = row_of(goal) - row_of(start), across = col_of(goal) - col_of(start)
    cdef int upright = SOUTH if down > 0 else NORTH, level = EAST if across > 0 else WEST
    down, across = gap(down, 0), gap(across, 0)
    cdef Legs legs = Legs([upright, level], [down, across])
    if grid.diagonal != NEVER:
        legs.headings[:] = [heading_towards(start, goal), upright if down > across else level]
        legs.steps[:] = [min(down, across), gap(down, across)]
    return legs
