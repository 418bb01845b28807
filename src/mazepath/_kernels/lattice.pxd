"""Classic mazes are drawn on a lattice: every other cell of every other row is a wall.

    # # # # #     That leaves rooms (R) with doors (d) between them, and a search need only
    # R d R #     visit the rooms. Each is one byte: its doors in the low four bits, clockwise
    # d # # #     from north, and the kernel's marks in the high four.
    # R d R #
    # # # # #     A queue item is | room number | a flag | the door it comes in by: 2 bits |
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t

from mazepath._kernels.burst cimport Fan
from mazepath._kernels.grid cimport Grid
from mazepath._kernels.places cimport col_of, col_step, place_t, row_of, row_step
from mazepath._kernels.search cimport Search


cdef enum:
    DOORS = 0x0F
    FLAG = 4

cdef struct Visit:
    # What popping an item does, looked up by the item's low three bits and its room's byte.
    Fan onward
    uint16_t room
    uint16_t ends_search


cdef int survey_lattice(Search* search) except -1 nogil
# Note an item in the ROOMS log to change its room.
cdef uint8_t* reset_rooms(Search* search) except NULL nogil
cdef void fill_door_steps(const Grid* grid, int64_t* steps) noexcept nogil
cdef int leave_end(Search* search, place_t end, int flag) except -1 nogil
cdef place_t place_of_room(const Search* search, Py_ssize_t room) noexcept nogil


cdef inline Py_ssize_t rooms_across(const Grid* grid) noexcept nogil:
    return 4 * grid.pitch


cdef inline Py_ssize_t room_at(const Grid* grid, place_t place) noexcept nogil:
    return (row_of(place) >> 1) * rooms_across(grid) + (col_of(place) >> 1)


cdef inline Py_ssize_t room_step(const Grid* grid, int door) noexcept nogil:
    return row_step(2 * door) * rooms_across(grid) + col_step(2 * door)


cdef inline int far_side(int door) noexcept nogil:
    return door ^ 2


cdef inline bint is_room(const Search* search, place_t place) noexcept nogil:
    return (
        row_of(place) & 1 == search.lattice.row_parity
        and col_of(place) & 1 == search.lattice.col_parity
    )
