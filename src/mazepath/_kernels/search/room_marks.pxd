"""Scratch for searches that go from room to room of a lattice (see grid/lattice.pxd).

Each room is one byte: its doors in the low four bits, clockwise from north, and the kernel's
marks in the high four. A queue item is | room number | a flag | the door it comes in by: 2 bits |.
"""

from libc.stdint cimport int64_t, uint8_t, uint16_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport Queue
from mazepath._kernels.base.queue_bursts cimport BURST, Fan, Span, pop_span, push_fans
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.lattice cimport Lattice
from mazepath._kernels.grid.places cimport col_of, col_step, place_t, row_of, row_step
from mazepath._kernels.search.planes cimport Plane, note_all
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    DOORS = 0x0F
    FLAG = 4
    NO_ITEM = FLAG - 8  # only rooms on the grid are ever flagged

cdef struct RoomMarks:
    Lattice lattice
    Plane rooms  # note an item in its log to change that item's room
    Queue queue

cdef struct Visit:
    # What popping an item does, looked up by its room's byte and its own low three bits.
    Fan onward
    uint16_t room
    uint16_t ends_search

cdef struct Sought:
    # In place of `ends_search`: the search ends on an item whose masked bits equal one of these.
    int64_t items[2]
    int64_t mask


cdef RoomMarks* reset_room_marks(Workspace* work) except NULL nogil
cdef void fill_door_steps(const Grid* grid, int64_t* steps) noexcept nogil
cdef int leave_end(const Grid* grid, RoomMarks* marks, place_t end, int flag) except -1 nogil
cdef place_t place_of_room(const Grid* grid, Lattice lattice, Py_ssize_t room) noexcept nogil


cdef inline Py_ssize_t rooms_across(const Grid* grid) noexcept nogil:
    return 4 * grid.pitch


cdef inline Py_ssize_t room_at(const Grid* grid, place_t place) noexcept nogil:
    return (row_of(place) >> 1) * rooms_across(grid) + (col_of(place) >> 1)


cdef inline Py_ssize_t room_step(const Grid* grid, int door) noexcept nogil:
    return row_step(2 * door) * rooms_across(grid) + col_step(2 * door)


cdef inline int far_side(int door) noexcept nogil:
    return door ^ 2


cdef inline bint is_sought(const Sought* sought, int64_t item) noexcept nogil:
    return item & sought.mask == sought.items[0] or item & sought.mask == sought.items[1]


cdef inline void unpop(Queue* queue, Span last_popped) noexcept nogil:
    if last_popped.size:
        queue.head = last_popped.items - queue.items
        queue.size += last_popped.size


cdef inline int visit_rooms(
    Workspace* work, RoomMarks* marks, const Visit* visits, const int64_t* steps,
    int64_t kept_bits, const Sought* sought, int64_t* last,
) except -1 nogil:
    """Work the queue. Return 1, with the item in `last`, if one ends the search.

    The items after it stay queued.
    """
    cdef uint8_t* rooms = marks.rooms.data
    cdef Fan[BURST] fans
    cdef Visit visit
    cdef Span span
    cdef Py_ssize_t i
    cdef int64_t item
    while marks.queue.size:
        pop_span(&marks.queue, BURST, &span)
        note_all(&marks.rooms.log, span)
        worked(&work.poll, span.size)
        for i in range(span.size):
            item = span.items[i]
            visit = visits[8 * <Py_ssize_t>rooms[item >> 3] + (item & 7)]
            if sought == NULL and visit.ends_search or sought != NULL and is_sought(sought, item):
                last[0] = item
                unpop(&marks.queue, Span(span.items + i + 1, span.size - i - 1))
                return 1
            fans[i] = visit.onward
            rooms[item >> 3] = visit.room
        push_fans(&marks.queue, span, kept_bits, fans, steps, 4)
    return 0
