"""A field of steps in a classic maze, for orthogonal moves.

Only rooms are measured (see search.pyx). A door is one step past its nearer room.
"""

from libc.stdint cimport int32_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.families.rooms.marks cimport rooms_across
from mazepath._kernels.families.rooms.search cimport UNENTERED, measure_rooms
from mazepath._kernels.grid.bit_grid cimport Grid, has_bit, index_of
from mazepath._kernels.grid.room_plan cimport RoomPlan, plan_of
from mazepath._kernels.search.query cimport Ends, Query, origins_of
from mazepath._kernels.search.unreachable cimport drop_steps_past_limit
from mazepath._kernels.search.workspace cimport Workspace


cdef inline void write_walls(const uint8_t* bits, Py_ssize_t cols, int32_t* out) noexcept nogil:
    """Write -1 for a wall and 0 for an open cell."""
    cdef int32_t[8] masks = [1, 2, 4, 8, 16, 32, 64, 128]
    cdef int32_t cells
    cdef Py_ssize_t byte, i
    for byte in range(cols >> 3):
        cells = bits[byte]
        for i in range(8):
            out[8 * byte + i] = -(cells & masks[i] == 0)
    for i in range(cols & -8, cols):
        out[i] = has_bit(bits, i) - 1


cdef inline int32_t if_entered(int32_t steps) noexcept nogil:
    return steps | -(steps >= UNENTERED)


cdef inline int32_t door_between(int32_t a, int32_t b) noexcept nogil:
    return if_entered(min(a, b) + 1)


cdef inline void spread_row(
    const Grid* grid, RoomPlan plan, const int32_t* steps, Py_ssize_t row, int32_t* out
) noexcept nogil:
    """Add the steps to a row that `write_walls` has begun."""
    cdef const int32_t* below = steps + ((row + 1 - plan.row_parity) >> 1) * rooms_across(grid)
    cdef const int32_t* above = below - rooms_across(grid)
    cdef Py_ssize_t i, pairs = (grid.cols - plan.col_parity) >> 1
    cdef bint has_rooms = row & 1 == plan.row_parity
    cdef int32_t door
    if plan.col_parity:
        out[0] |= door_between(below[0], below[0])
        out += 1
    if has_rooms:
        for i in range(pairs):
            door = door_between(below[i], below[i + 1])
            out[2 * i], out[2 * i + 1] = out[2 * i] | if_entered(below[i]), out[2 * i + 1] | door
    else:
        for i in range(pairs):
            out[2 * i], out[2 * i + 1] = out[2 * i] | door_between(above[i], below[i]), -1
    if (grid.cols - plan.col_parity) & 1:
        out[2 * pairs] |= (
            if_entered(below[pairs]) if has_rooms else door_between(above[pairs], below[pairs])
        )


cdef inline int rooms_field(Workspace* work, const Query* query) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef Ends origins = origins_of(query)
    cdef const int32_t* steps = measure_rooms(work, origins, query.limit)
    cdef int32_t* out = <int32_t*>query.field
    cdef Py_ssize_t row, i
    for row in range(grid.rows):
        worked(&work.poll, 1 + (grid.cols >> 3))
        write_walls(grid.open + row * grid.pitch, grid.cols, out + row * grid.cols)
        spread_row(grid, plan_of(grid), steps, row, out + row * grid.cols)
    for i in range(origins.count):
        out[index_of(grid, origins.places[i])] = 0
    return drop_steps_past_limit(work, query)
