"""Breadth-first search from both ends, a room at a time, for orthogonal moves on a lattice.

A room's marks are | entered | from the goal | the way back: 2 bits |, and an item's flag says
that it comes from the goal. A room queues all its doors but the way back, unseen, and only
counts as entered when it leaves the queue. So the loop reads one byte, and has no branch that
is hard to predict. The first room that both ends enter lies on a shortest route.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.burst cimport BURST, Fan, Span, pop_span, push_fans
from mazepath._kernels.lattice cimport (
    DOORS, FLAG, Visit, fill_door_steps, is_room, leave_end, place_of_room, reset_rooms, room_at,
    room_step
)
from mazepath._kernels.places cimport step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport queue_clear
from mazepath._kernels.search cimport ROOMS, note, note_all
from mazepath._kernels.stack cimport stack_push, stack_reverse

cdef enum:
    FROM_GOAL = 0x40
    ENTERED = 0x80
    NO_MEETING = -1

cdef Visit[256][8] VISITS


cdef Visit visit_for(int arrival, int room):
    cdef int marks = ENTERED | arrival << 4, onward = room & DOORS & ~(1 << (arrival & 3))
    if room & ENTERED:
        return Visit(Fan(0, 0), room, (room ^ marks) & FROM_GOAL)
    cdef int count = bin(onward).count("1")
    return Visit(Fan(4 * onward, count), room | marks, False)


cdef int entry
for entry in range(8 * 256):
    VISITS[entry >> 3][entry & 7] = visit_for(entry & 7, entry >> 3)


cdef int64_t find_meeting(Search* search, uint8_t* rooms) except -2 nogil:
    """Return the first item that finds its room entered from the other end."""
    cdef int64_t[64] steps
    cdef Fan[BURST] fans
    cdef const Visit* visit
    cdef Span span
    cdef Py_ssize_t i
    cdef int64_t item
    fill_door_steps(&search.grid, steps)
    while search.queues[0].size:
        pop_span(&search.queues[0], BURST, &span)
        note_all(&search.planes[ROOMS].log, span)
        worked(&search.poll, span.size)
        for i in range(span.size):
            item = span.items[i]
            visit = &VISITS[rooms[item >> 3]][item & 7]
            if visit.ends_search:
                return item
            fans[i] = visit.onward
            rooms[item >> 3] = visit.room
        push_fans(&search.queues[0], span, -FLAG, fans, steps, 4)
    return NO_MEETING


cdef int walk_back(Search* search, Py_ssize_t room, int door, place_t end) except -1 nogil:
    """Push the cells from beside `room`, through `door`, all the way back to `end`."""
    cdef const uint8_t* rooms = search.planes[ROOMS].data
    cdef place_t cell = place_of_room(search, room)
    cdef place_t[4] cell_steps
    cdef Py_ssize_t[4] room_steps
    cdef int i
    for i in range(4):
        cell_steps[i], room_steps[i] = step(2 * i), room_step(&search.grid, i)
    while cell != end:
        worked(&search.poll, 1)
        cell += cell_steps[door]
        stack_push(&search.route, cell)
        if cell != end:
            cell += cell_steps[door]
            stack_push(&search.route, cell)
            room += room_steps[door]
            door = rooms[room] >> 4 & 3
    return 0


cdef int set_out(Search* search, uint8_t* rooms, place_t end, bint is_goal) except -1 nogil:
    if is_room(search, end):
        note(&search.planes[ROOMS].log, 8 * room_at(&search.grid, end))
        rooms[room_at(&search.grid, end)] |= ENTERED | is_goal * FROM_GOAL
    return leave_end(search, end, is_goal * FLAG)


cdef int room_by_room(Search* search, place_t start, place_t goal) except -1 nogil:
    """The ends must differ."""
    cdef uint8_t* rooms = reset_rooms(search)
    cdef place_t[2] ends = [start, goal]
    cdef int[2] way_back
    # The rooms beside a door are that end's level 0, and must come before any level 1.
    cdef int side = is_room(search, start)
    queue_clear(&search.queues[0])
    set_out(search, rooms, ends[side], side)
    set_out(search, rooms, ends[1 - side], 1 - side)
    cdef int64_t meeting = find_meeting(search, rooms)
    if meeting == NO_MEETING:
        return 0
    side = meeting & FLAG != 0
    way_back[side], way_back[1 - side] = meeting & 3, rooms[meeting >> 3] >> 4 & 3
    stack_push(&search.route, place_of_room(search, meeting >> 3))
    walk_back(search, meeting >> 3, way_back[0], start)
    stack_reverse(&search.route)
    return walk_back(search, meeting >> 3, way_back[1], goal)
