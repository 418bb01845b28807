"""In a classic maze, every other cell of every other row is a wall.

    # # # # #
    # R d R #     That leaves rooms (R) with doors (d) between them,
    # d # # #     and a search need only visit the rooms.
    # R d R #
    # # # # #
"""

from libc.stdint cimport uint16_t, uint8_t

from mazepath._kernels.base.intrinsics cimport published
from mazepath._kernels.grid.bit_grid cimport (
    NEVER, NO_CORNER, Grid, bit_of, bit_step, has_bit, steps_are_one_length
)
from mazepath._kernels.grid.places cimport col_of, place_at, place_t, row_of, step


cdef enum:
    LOOPS_OUT_OF = 10000  # rooms
    MOST_LOOPS_FOR_ROOMS = 4000  # more is open ground, which floods faster

cdef struct RoomPlan:  # one word, so that threads can share it
    uint16_t found  # the maze is classic, and no diagonal step squeezes past a closed room
    uint16_t loops  # for every LOOPS_OUT_OF rooms, if they are all joined
    uint8_t row_parity, col_parity  # of the rooms
    uint16_t surveyed

cdef union SharedPlan:
    RoomPlan plan
    size_t word


cdef inline RoomPlan plan_of(const Grid* grid) noexcept nogil:
    """Return the plan of a map that has been surveyed: see room_survey.pxd."""
    cdef SharedPlan shared
    shared.word = published(&grid.layers.room_plan)
    return shared.plan


cdef inline bint is_room(RoomPlan plan, place_t place) noexcept nogil:
    return row_of(place) & 1 == plan.row_parity and col_of(place) & 1 == plan.col_parity


cdef inline Py_ssize_t rooms_down(const Grid* grid, RoomPlan plan) noexcept nogil:
    return (grid.rows + 1 - plan.row_parity) >> 1


cdef inline place_t cell_of_room(RoomPlan plan, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return place_at(2 * row + plan.row_parity, 2 * col + plan.col_parity)


cdef inline int rooms_at_end(const Grid* grid, place_t end, place_t* rooms) noexcept nogil:
    """Write the room that an end is in, or the open rooms beside its door. Return how many."""
    cdef int heading, count = 0
    if is_room(plan_of(grid), end):
        rooms[0] = end
        return 1
    for heading in range(0, 8, 2):
        if has_bit(grid.open, bit_of(grid, end) + bit_step(grid, heading)):
            rooms[count] = end + step(heading)
            count += 1
    return count


cdef inline bint only_orthogonal(const Grid* grid, RoomPlan plan) noexcept nogil:
    # A classic maze has no open 2x2 square, so no diagonal there misses a corner.
    return grid.diagonal == NEVER or grid.diagonal == NO_CORNER and plan.found


cdef inline bint legal_steps_are_one_length(const Grid* grid, RoomPlan plan) noexcept nogil:
    return steps_are_one_length(grid) or grid.dy == grid.dx and only_orthogonal(grid, plan)
