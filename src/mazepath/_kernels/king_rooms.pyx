"""Breadth-first search for king moves on a lattice, from door to door.

From a door, the doors on either hand are one diagonal step away, and the door opposite is two
steps, through the room. So an item takes the side doors at once, and queues itself again,
flagged, for the opposite one. Doors are cleared as they are taken.

A room's marks are | who took the opposite door: 2 bits | the door first come in by: 2 bits |.
The wave runs from the goal.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.burst cimport BURST, Fan, Span, pop_span, push_fans
from mazepath._kernels.grid cimport bit_of, window, window_bit
from mazepath._kernels.lattice cimport (
    DOORS, FLAG, Visit, far_side, fill_door_steps, is_room, leave_end, reset_rooms, room_at,
    room_step
)
from mazepath._kernels.places cimport step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport queue_clear
from mazepath._kernels.search cimport ROOMS, note, note_all
from mazepath._kernels.stack cimport stack_push

cdef enum:
    # Only rooms on the grid are ever flagged.
    NO_ITEM = FLAG - 8

cdef struct Target:
    # The search ends on an item whose masked bits equal either of these.
    int64_t items[2]
    int64_t mask

cdef Visit[256][8] VISITS


cdef inline int first_door(int room) noexcept nogil:
    return room >> 4 & 3


cdef inline int marks_for(int first, int taker) noexcept nogil:
    """Never zero, since the door opposite the first cannot take itself."""
    return first << 4 | ((taker - far_side(first)) & 3) << 6


cdef inline int way_back(int room, int door) noexcept nogil:
    """Return the door from which `door` was taken."""
    return (door + (room >> 6)) & 3 if door == far_side(first_door(room)) else first_door(room)


cdef Visit visit_for(int arrival, int room):
    cdef int door = arrival & 3, opposite = 1 << far_side(door), marks = room & ~DOORS
    cdef int taken = room & (opposite if arrival & FLAG else DOORS & ~(1 << door | opposite))
    cdef bint comes_again = not marks and room & opposite != 0
    if not marks:
        marks = marks_for(door, door)
    elif taken >> far_side(first_door(room)) & 1:
        marks = marks_for(first_door(room), door)
    cdef int count = bin(taken).count("1")
    return Visit(
        Fan(4 * taken + comes_again * 64 * (1 + door), count + comes_again),
        marks | room & DOORS & ~(taken | 1 << door),
        False,
    )


cdef int entry
for entry in range(8 * 256):
    VISITS[entry >> 3][entry & 7] = visit_for(entry & 7, entry >> 3)


cdef void fill_steps(const Search* search, int64_t* steps) noexcept nogil:
    """After the plain steps comes, for each door in, a copy in which the item comes again."""
    cdef int door, i
    fill_door_steps(&search.grid, steps)
    for door in range(4):
        for i in range(64):
            steps[64 * (1 + door) + i] = steps[i - 1] if i & 3 else FLAG + door


cdef Target aim_at(Search* search, uint8_t* rooms, place_t cell) noexcept nogil:
    cdef Py_ssize_t room = room_at(&search.grid, cell)
    if is_room(search, cell):
        return Target([8 * room, 8 * room], -8)
    cdef unsigned around = window(search.grid.open, search.grid.pitch, bit_of(&search.grid, cell))
    cdef Target target = Target([NO_ITEM, NO_ITEM], -1)
    cdef int door
    for door in range(4):
        if around & window_bit(2 * far_side(door)):
            # Even a door with no room behind it must lead somewhere, so as to be queued.
            room = room_at(&search.grid, cell - step(2 * door))
            note(&search.planes[ROOMS].log, 8 * room)
            rooms[room] |= 1 << door
            target.items[door >> 1] = 8 * (room + room_step(&search.grid, door)) + far_side(door)
    return target


cdef int reach(Search* search, uint8_t* rooms, Target target, int64_t* found) except -1 nogil:
    """Return 1, and the item in `found`, if the wave reaches the target."""
    cdef int64_t[320] steps
    cdef Fan[BURST] fans
    cdef Visit visit
    cdef Span span
    cdef Py_ssize_t i
    cdef int64_t item
    fill_steps(search, steps)
    while search.queues[0].size:
        pop_span(&search.queues[0], BURST, &span)
        note_all(&search.planes[ROOMS].log, span)
        worked(&search.poll, span.size)
        for i in range(span.size):
            item = span.items[i]
            if item & target.mask == target.items[0] or item & target.mask == target.items[1]:
                found[0] = item
                return 1
            visit = VISITS[rooms[item >> 3]][item & 7]
            fans[i], rooms[item >> 3] = visit.onward, visit.room
        push_fans(&search.queues[0], span, -8, fans, steps, 4)
    return 0


cdef int walk_back(Search* search, int64_t item, place_t cell, place_t goal) except -1 nogil:
    """Push the cells from `cell`, the door by which `item` comes in, to the goal."""
    cdef const uint8_t* rooms = search.planes[ROOMS].data
    cdef Py_ssize_t room = item >> 3
    cdef int door = item & 3, onward
    stack_push(&search.route, cell)
    while cell != goal:
        worked(&search.poll, 1)
        room += room_step(&search.grid, door)
        cell += step(2 * door)
        onward = way_back(rooms[room], far_side(door))
        if onward == door or cell == goal:
            stack_push(&search.route, cell)
        if cell != goal:
            door = onward
            cell += step(2 * door)
            stack_push(&search.route, cell)
    return 0


cdef int king_by_rooms(Search* search, place_t start, place_t goal) except -1 nogil:
    """The ends must not be neighbours."""
    cdef uint8_t* rooms = reset_rooms(search)
    cdef int64_t item
    queue_clear(&search.queues[0])
    leave_end(search, goal, 0)
    if not reach(search, rooms, aim_at(search, rooms, start), &item):
        return 0
    if is_room(search, start):
        stack_push(&search.route, start)
        start += step(2 * (item & 3))
    return walk_back(search, item, start, goal)
