"""Breadth-first search a room at a time, for orthogonal moves.

A room queues all its doors but the way back, unseen, and only counts as entered when it leaves the
queue. So the loop reads one byte, and has no branch that is hard to predict. A route spreads from
both ends, and the first room that both enter lies on a shortest one. A queue item is

    | for a field, the steps so far: 32 | room | from a goal | the door that it comes in by: 2 |
"""

from libc.stdint cimport INT32_MAX, INT64_MAX, int64_t, uint16_t, uint32_t, uint8_t
from libc.string cimport memmove

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport prefetch
from mazepath._kernels.base.queue cimport (
    Queue, queue_at, queue_clear, queue_pop, queue_push, queue_reserve
)
from mazepath._kernels.base.queue_bursts cimport BURST, Fan, Span, write_four
from mazepath._kernels.base.stack cimport stack_push, stack_reverse, stack_top
from mazepath._kernels.families.rooms.marks cimport (
    DOORS, ENTERED, FROM_GOAL, far_side, reset_room_marks, room_at, room_step, rooms_across
)
from mazepath._kernels.grid.bit_grid cimport Grid, bit_of, bit_step, has_bit
from mazepath._kernels.grid.places cimport place_t, step
from mazepath._kernels.grid.room_plan cimport cell_of_room, is_room, plan_of
from mazepath._kernels.grid.tiles cimport count_bits
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.planes cimport note, note_all, plane_memory
from mazepath._kernels.search.query cimport is_among

cdef enum:
    GOAL_FLAG = 4
    LOOK_AHEAD = 64
    MARGIN = -1  # a room outside the grid
    NEAR_SHARE = 8  # a search for a near goal may enter one room in so many

cdef enum Stop:
    EMPTIED, MET, SPENT

cdef struct Entering:
    # What popping an item does, looked up by its room's byte and its own low three bits.
    Fan onward
    uint16_t room
    uint16_t meets

cdef Entering[256][8] ENTERING


cdef void fill_entering() noexcept nogil:
    cdef int room, arrival, marks, onward
    for room in range(256):
        for arrival in range(8):
            marks, onward = ENTERED | arrival << 4, room & DOORS & ~(1 << (arrival & 3))
            ENTERING[room][arrival] = (
                Entering(Fan(0, 0), room, (room ^ marks) & FROM_GOAL) if room & ENTERED
                else Entering(Fan(4 * onward, count_bits(onward)), room | marks, False)
            )


fill_entering()


cdef inline int64_t item_steps(int64_t steps) noexcept nogil:
    return steps << 32


cdef void fill_door_steps(const Grid* grid, int64_t extra, int64_t* table) noexcept nogil:
    """Write four entries for each set of doors: what to add to an item to pass each door."""
    cdef int doors, door, count
    for doors in range(16):
        count = 0
        for door in range(4):
            table[4 * doors + door] = 0
            table[4 * doors + count] = 8 * room_step(grid, door) + far_side(door) + extra
            count += doors >> door & 1


cdef inline int make_room_behind(Queue* queue, Py_ssize_t extra) except -1 nogil:
    """See that `extra` more items fit behind the last. The items must not wrap, nor will they."""
    if queue.head + queue.size + extra >= queue.capacity:
        queue_reserve(queue, queue.size + 2 * extra)
        memmove(queue.items, queue.items + queue.head, queue.size * sizeof(int64_t))
        queue.head, queue.tail = 0, queue.size
    return 0


cdef inline Py_ssize_t room_of(int64_t item, bint has_steps) noexcept nogil:
    return <uint32_t>item >> 3 if has_steps else item >> 3


cdef inline int enter_rooms(
    Workspace* work, int64_t most, bint has_steps, int32_t* steps
) except -1 nogil:
    """Work the queue, and return the Stop. If the ends have met, that item is at its front.

    `most` bounds the steps if items have them, and otherwise the number of items. A maze's front
    may be only a few rooms, so the loop runs on into the items that it pushes.
    """
    cdef uint8_t* rooms = work.planes.room_marks.data
    cdef Queue* queue = &work.queues[0]
    cdef Py_ssize_t head, tail, stop, room, two_rows = 2 * rooms_across(&work.grid)
    cdef Entering entering
    cdef int64_t[64] table
    cdef int64_t* items
    cdef int64_t item
    fill_door_steps(&work.grid, item_steps(2 * has_steps), table)
    while queue.size:
        if queue_at(queue, 0) >> 32 > most if has_steps else most < 0:
            return SPENT
        make_room_behind(queue, 4 * BURST)
        items, head, tail, stop = queue.items, queue.head, queue.tail, queue.head + BURST
        while head != tail and head != stop:
            item = items[head]
            room = room_of(item, has_steps)
            if tail - head > LOOK_AHEAD:  # a wide front does not fit in the cache
                prefetch(rooms + room_of(items[head + LOOK_AHEAD], has_steps))
                if has_steps:
                    prefetch(steps + room_of(items[head + LOOK_AHEAD], has_steps))
            else:  # a narrow one waits for each row that it comes to
                prefetch(rooms + room + two_rows)
                prefetch(rooms + room - two_rows)
            entering = ENTERING[rooms[room]][item & 7]
            if has_steps:  # a room that is entered again writes to the margin, to spare a branch
                steps[MARGIN if rooms[room] & ENTERED else room] = item >> 32
            elif entering.meets:
                break
            rooms[room] = entering.room
            write_four(items + tail, item & -GOAL_FLAG, table + entering.onward.first)
            head, tail = head + 1, tail + entering.onward.count
        if not has_steps:
            note_all(&work.planes.room_marks.log, Span(items + queue.head, head - queue.head))
            most -= head - queue.head
        worked(&work.poll, head - queue.head)
        queue.head, queue.tail, queue.size = head, tail, tail - head
        if head != tail and head != stop:
            return MET
    return EMPTIED


cdef int leave_ends(Workspace* work, Ends ends, bint from_rooms, int64_t extra) except -1 nogil:
    """Queue the rooms next to those of the ends that are rooms, or else to those that are doors."""
    cdef const Grid* grid = &work.grid
    cdef int door, cells_away = 1 + from_rooms
    cdef int64_t bit, stride
    cdef Py_ssize_t i, room
    for i in range(ends.count):
        worked(&work.poll, 1)
        if is_room(plan_of(grid), ends.places[i]) != from_rooms:
            continue
        if from_rooms:
            room = room_at(grid, ends.places[i])
            note(&work.planes.room_marks.log, 8 * room)
            work.planes.room_marks.data[room] |= ENTERED | (FROM_GOAL if extra & GOAL_FLAG else 0)
        for door in range(4):
            bit, stride = bit_of(grid, ends.places[i]), bit_step(grid, 2 * door)
            if has_bit(grid.open, bit + stride) and has_bit(grid.open, bit + cells_away * stride):
                room = room_at(grid, ends.places[i] + cells_away * step(2 * door))
                queue_push(&work.queues[0], 8 * room + far_side(door) + extra)
    return 0


cdef const int32_t* measure_rooms(Workspace* work, Ends origins, double limit) except NULL nogil:
    """Return the steps to each room, with a row of margin above and below."""
    cdef const Grid* grid = &work.grid
    cdef Py_ssize_t i, size = (grid.rows // 2 + 3) * rooms_across(grid) * sizeof(int32_t)
    cdef int32_t* steps = <int32_t*>plane_memory(&work.planes.spare[0], size) + rooms_across(grid)
    fill_bytes(&work.poll, work.planes.spare[0].data, UNENTERED & 0xFF, size)
    reset_room_marks(work)
    work.planes.room_marks.filled_for = 0  # too many will change to note them
    queue_clear(&work.queues[0])
    leave_ends(work, origins, False, item_steps(1))
    leave_ends(work, origins, True, item_steps(2))
    for i in range(origins.count):
        if is_room(plan_of(grid), origins.places[i]):
            steps[room_at(grid, origins.places[i])] = 0
    enter_rooms(work, <int64_t>min(limit, INT32_MAX), True, steps)
    steps[MARGIN] = UNENTERED
    return steps


cdef inline int retrace_rooms(
    Workspace* work, Py_ssize_t room, int door, Ends ends
) except -1 nogil:
    """Push the cells from beside the route's last, which is `room`, all the way back to an end."""
    cdef const uint8_t* rooms = work.planes.room_marks.data
    cdef place_t cell = stack_top(&work.route)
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


cdef Py_ssize_t join_ends(Workspace* work, const Query* query, int64_t meeting) except -1 nogil:
    """Make the route through an item whose room the other end has entered. Return its size."""
    cdef Py_ssize_t room = meeting >> 3, across = rooms_across(&work.grid)
    cdef int side = meeting & GOAL_FLAG != 0
    cdef int[2] doors_back
    doors_back[side], doors_back[1 - side] = meeting & 3, work.planes.room_marks.data[room] >> 4 & 3
    work.route.size = 0
    stack_push(&work.route, cell_of_room(plan_of(&work.grid), room // across, room % across))
    retrace_rooms(work, room, doors_back[0], query.sources)
    stack_reverse(&work.route)
    retrace_rooms(work, room, doors_back[1], query.targets)
    return work.route.size


cdef int search_rooms(Workspace* work, const Query* query, int64_t budget) except -1 nogil:
    cdef Queue* queue = &work.queues[0]
    cdef Py_ssize_t i
    cdef int from_rooms
    reset_room_marks(work)
    queue_clear(queue)
    # The rooms beside a door are that end's level 0, and must come before any level 1.
    for from_rooms in range(2):
        leave_ends(work, query.sources, from_rooms, 0)
        leave_ends(work, query.targets, from_rooms, GOAL_FLAG)
    cdef int stop = enter_rooms(work, budget, False, NULL)
    if stop != MET:
        return DECLINED if stop == SPENT else 0
    cdef int64_t item, meeting = queue_pop(queue)
    cdef Py_ssize_t shortest = join_ends(work, query, meeting)
    # Goals on doors are half a room out of step with those on rooms, so another item of the same
    # level may give a route that is one step shorter.
    for i in range(queue.size if query.targets.count > 1 else 0):
        item = queue_at(queue, i)
        if ENTERING[work.planes.room_marks.data[item >> 3]][item & 7].meets:
            if join_ends(work, query, item) < shortest:
                shortest, meeting = work.route.size, item
    if work.route.size > shortest:
        join_ends(work, query, meeting)
    return 0


cdef int rooms_route(Workspace* work, const Query* query) except -1 nogil:
    return search_rooms(work, query, INT64_MAX)


cdef int near_rooms_route(Workspace* work, const Query* query) except -1 nogil:
    """Search for about as long as it would take to fill the dead ends, and then decline."""
    return search_rooms(work, query, work.grid.rows * work.grid.cols // (4 * NEAR_SHARE))
