"""Breadth-first search from both ends, a room at a time, for orthogonal moves on a lattice.

A room's marks are | entered | from the goal | the way back: 2 bits |, and an item's flag says
that it comes from the goal. A room queues all its doors but the way back, unseen, and only
counts as entered when it leaves the queue. So the loop reads one byte, and has no branch that
is hard to predict. The first room that both ends enter lies on a shortest route.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport queue_at
from mazepath._kernels.base.queue_bursts cimport Fan
from mazepath._kernels.base.stack cimport stack_push, stack_reverse
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.lattice cimport is_room
from mazepath._kernels.grid.places cimport place_t, step
from mazepath._kernels.search.planes cimport note
from mazepath._kernels.search.query cimport Ends, is_among
from mazepath._kernels.search.room_marks cimport (
    DOORS, FLAG, RoomMarks, Visit, fill_door_steps, leave_end, place_of_room, reset_room_marks,
    room_at, room_step, visit_rooms
)

cdef enum:
    FROM_GOAL = 0x40
    ENTERED = 0x80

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


cdef inline int walk_back(
    Workspace* work, const RoomMarks* marks, Py_ssize_t room, int door, Ends ends
) except -1 nogil:
    """Push the cells from beside `room`, through `door`, all the way back to one of `ends`."""
    cdef const uint8_t* rooms = marks.rooms.data
    cdef place_t cell = place_of_room(&work.grid, marks.lattice, room)
    cdef place_t[4] cell_steps
    cdef Py_ssize_t[4] room_steps
    cdef int i
    for i in range(4):
        cell_steps[i], room_steps[i] = step(2 * i), room_step(&work.grid, i)
    while not is_among(cell, ends):
        worked(&work.poll, 1)
        cell += cell_steps[door]
        stack_push(&work.route, cell)
        if is_among(cell, ends):
            break
        cell += cell_steps[door]
        stack_push(&work.route, cell)
        room += room_steps[door]
        door = rooms[room] >> 4 & 3
    return 0


cdef inline int set_out(
    const Grid* grid, RoomMarks* marks, Ends ends, bint from_rooms, bint are_goals
) except -1 nogil:
    """Leave those of the ends that are rooms, or else those that are doors."""
    cdef Py_ssize_t i
    cdef place_t end
    for i in range(ends.count):
        end = ends.places[i]
        if is_room(marks.lattice, end) != from_rooms:
            continue
        if from_rooms:
            note(&marks.rooms.log, 8 * room_at(grid, end))
            marks.rooms.data[room_at(grid, end)] |= ENTERED | are_goals * FROM_GOAL
        leave_end(grid, marks, end, are_goals * FLAG)
    return 0


cdef Py_ssize_t join_ends(
    Workspace* work, const RoomMarks* marks, const Query* query, int64_t meeting
) except -1 nogil:
    """Make the route through an item whose room the other end has entered. Return its size."""
    cdef int[2] doors_back
    cdef int side = meeting & FLAG != 0
    doors_back[side], doors_back[1 - side] = meeting & 3, marks.rooms.data[meeting >> 3] >> 4 & 3
    work.route.size = 0
    stack_push(&work.route, place_of_room(&work.grid, marks.lattice, meeting >> 3))
    walk_back(work, marks, meeting >> 3, doors_back[0], query.sources)
    stack_reverse(&work.route)
    walk_back(work, marks, meeting >> 3, doors_back[1], query.targets)
    return work.route.size


cdef int rooms_orthogonal(Workspace* work, const Query* query) except -1 nogil:
    cdef RoomMarks* marks = reset_room_marks(work)
    cdef int64_t[64] steps
    cdef int64_t item, meeting
    cdef Py_ssize_t i, shortest
    cdef int from_rooms
    # The rooms beside a door are that end's level 0, and must come before any level 1.
    for from_rooms in range(2):
        set_out(&work.grid, marks, query.sources, from_rooms, False)
        set_out(&work.grid, marks, query.targets, from_rooms, True)
    fill_door_steps(&work.grid, steps)
    if not visit_rooms(work, marks, &VISITS[0][0], steps, -FLAG, NULL, &meeting):
        return 0
    shortest = join_ends(work, marks, query, meeting)
    if query.targets.count == 1:
        return 0
    # Goals on doors are half a room out of step with those on rooms, so another item of the same
    # level may give a route that is one step shorter.
    for i in range(marks.queue.size):
        item = queue_at(&marks.queue, i)
        if VISITS[marks.rooms.data[item >> 3]][item & 7].ends_search:
            if join_ends(work, marks, query, item) < shortest:
                shortest, meeting = work.route.size, item
    if work.route.size > shortest:
        join_ends(work, marks, query, meeting)
    return 0
