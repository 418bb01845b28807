"""A byte for each room: its doors in the low four bits, clockwise from north, and a search's marks.

    | entered | from a goal | the door that it was entered by: 2 bits | W | S | E | N |
"""

from libc.stdint cimport uint64_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport interleave_bytes, load64
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport col_of, col_step, place_t, row_of, row_step
from mazepath._kernels.grid.room_plan cimport RoomPlan, plan_of, rooms_down
from mazepath._kernels.grid.tiles cimport every_row
from mazepath._kernels.search.planes cimport Plane, begin_filling
from mazepath._kernels.search.workspace cimport Workspace, can_undo, end_filling


cdef enum:
    DOORS = 0x0F
    FROM_GOAL = 0x40
    ENTERED = 0x80


cdef inline Py_ssize_t rooms_across(const Grid* grid) noexcept nogil:
    return 4 * grid.pitch


cdef inline Py_ssize_t room_at(const Grid* grid, place_t place) noexcept nogil:
    return (row_of(place) >> 1) * rooms_across(grid) + (col_of(place) >> 1)


cdef inline Py_ssize_t room_step(const Grid* grid, int door) noexcept nogil:
    return row_step(2 * door) * rooms_across(grid) + col_step(2 * door)


cdef inline int far_side(int door) noexcept nogil:
    return door ^ 2


cdef inline void read_32_rooms(
    const Grid* grid, RoomPlan plan, Py_ssize_t room_row, Py_ssize_t word, uint8_t* rooms
) noexcept nogil:
    """Write a byte for each room in a word. A door counts if the room behind it is open too."""
    cdef Py_ssize_t pitch = grid.pitch, row = 2 * room_row + plan.row_parity
    cdef const uint8_t* bits = grid.open + row * pitch + 8 * word
    cdef uint64_t before = load64(bits - 8), here = load64(bits), after = load64(bits + 8)
    cdef uint64_t north = load64(bits - pitch) & load64(bits - 2 * pitch)
    cdef uint64_t south = load64(bits + pitch) & load64(bits + 2 * pitch)
    cdef uint64_t east = (here >> 1 | after << 63) & (here >> 2 | after << 62)
    cdef uint64_t west = (here << 1 | before >> 63) & (here << 2 | before >> 62)
    cdef uint64_t evens = every_row(0x55)
    cdef int i, parity = plan.col_parity
    cdef uint64_t low = (north >> parity & evens) | (east >> parity & evens) << 1
    cdef uint64_t high = (south >> parity & evens) | (west >> parity & evens) << 1
    # Every fourth room's doors now lie in the same two bits of each byte.
    cdef uint64_t[4] quarters
    for i in range(4):
        quarters[i] = (low >> 2 * i & every_row(3)) | (high >> 2 * i & every_row(3)) << 2
    interleave_bytes(quarters, rooms)


cdef inline int reset_room_marks(Workspace* work) except -1 nogil:
    """Read the rooms, or put back those that the last search noted as eight times their number."""
    cdef const Grid* grid = &work.grid
    cdef Plane* plane = &work.planes.room_marks
    cdef RoomPlan plan = plan_of(grid)
    cdef Py_ssize_t i, word, room, across = rooms_across(grid), down = rooms_down(grid, plan)
    if can_undo(work, plane):
        for i in range(plane.log.size):
            room = plane.log.items[i] >> 3 & -32
            read_32_rooms(grid, plan, room // across, room % across >> 5, plane.data + room)
        plane.log.size = 0
        return 0
    begin_filling(plane, 1 + down * across, 1 + down * across // 64)
    for i in range(down):
        for word in range(across >> 5):
            read_32_rooms(grid, plan, i, word, plane.data + i * across + 32 * word)
        worked(&work.poll, across >> 3)
    end_filling(work, plane)
    return 0
