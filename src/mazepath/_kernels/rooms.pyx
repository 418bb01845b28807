"""Breadth-first search from both ends, a room at a time, for mazes drawn on a lattice.

    # # # # #     In a classic maze every other cell of every other row is a wall. That leaves
    # R d R #     rooms (R) with doors (d) between them, and a search need only visit the rooms.
    # d # # #     A room is one byte:  | entered | from which end | way back: 2 | doors: 4 |
    # R d R #
    # # # # #     A queue item is      | room number | from which end | way back: 2 |

A room queues all its doors but the way back, unseen, and only counts as entered when it leaves
the queue. So the loop reads one byte and has no branch that is hard to predict. Both ends share
the queue, and the first room that both enter lies on a shortest route.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from mazepath._kernels.grid cimport Grid, has_bit
from mazepath._kernels.intrinsics cimport load64, store32
from mazepath._kernels.places cimport col_of, col_step, place_at, row_of, row_step, step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport (
    Queue, queue_clear, queue_pop, queue_push, queue_push_fan, queue_reserve
)
from mazepath._kernels.search cimport (
    BURST, ROOMS, Lattice, Log, Plane, begin_filling, can_undo, note
)
from mazepath._kernels.stack cimport stack_push, stack_reverse
from mazepath._kernels.tiles cimport every_row

cdef enum:
    DOORS = 0x0F
    FROM_GOAL = 0x40
    ENTERED = 0x80
    NO_MEETING = -1
    SAMPLES = 512

cdef struct DoorFans:
    # For each set of doors: how many there are, and what to add to an item to pass each.
    uint8_t count[16]
    int64_t steps[16][4]

# Spreads the four bit pairs of a byte over four bytes.
cdef uint32_t[256] PAIRS_TO_BYTES = [
    sum((byte >> 2 * pair & 3) << 8 * pair for pair in range(4)) for byte in range(256)
]


cdef int survey_lattice(Search* search) except -1 nogil:
    """Find out whether the grid is a lattice, and one with few loops."""
    cdef const Grid* grid = &search.grid
    cdef Lattice* lattice = &search.lattice
    cdef uint64_t[2] opened = [0, 0]
    cdef Py_ssize_t row, word
    cdef int pillars = 0  # the first parity of row and column at which every cell is a wall
    lattice.found = lattice.sparse = False
    for row in range(grid.rows):
        for word in range(grid.pitch >> 3):
            opened[row & 1] |= load64(grid.open + row * grid.pitch + 8 * word)
        while pillars < 4 and opened[pillars >> 1] & every_row(0x55) << (pillars & 1):
            pillars += 1
        if pillars == 4:
            break
        worked(&search.poll, grid.pitch >> 3)
    else:
        lattice.found = True
        lattice.row_parity, lattice.col_parity = 1 - (pillars >> 1), 1 - (pillars & 1)
        lattice.sparse = has_few_loops(grid, lattice)
    lattice.surveyed = True
    return 0


cdef bint has_few_loops(const Grid* grid, const Lattice* lattice) noexcept nogil:
    """A perfect maze has a door a room. Near two it is open ground, which floods faster."""
    cdef Py_ssize_t i, row, col, rooms = 0, doors = 0, stride = 8 * grid.pitch
    for i in range(min(SAMPLES, grid.rows * grid.cols // 16)):
        # Multiples of two irrational numbers scatter the samples evenly.
        row = ((i * 40503 & 0xFFFF) * grid.rows >> 16 & -2) + lattice.row_parity
        col = ((i * 27146 & 0xFFFF) * grid.cols >> 16 & -2) + lattice.col_parity
        rooms += has_bit(grid.open, row * stride + col)
        doors += has_bit(grid.open, row * stride + col - 1)
        doors += has_bit(grid.open, (row - 1) * stride + col)
    return 10 * doors <= 14 * rooms


cdef inline Py_ssize_t rooms_across(const Grid* grid) noexcept nogil:
    return 4 * grid.pitch


cdef inline Py_ssize_t room_at(const Grid* grid, place_t place) noexcept nogil:
    return (row_of(place) >> 1) * rooms_across(grid) + (col_of(place) >> 1)


cdef void read_doors(const Grid* grid, Py_ssize_t row, int parity, uint8_t* rooms) noexcept nogil:
    """Fill a row of rooms. A door counts if the room behind it is open too."""
    cdef Py_ssize_t word, pitch = grid.pitch
    cdef uint64_t here, before = 0, after, north, east, south, west, first_pairs, second_pairs
    cdef uint64_t evens = every_row(0x55)
    cdef const uint8_t* bits
    cdef int i
    for word in range(pitch >> 3):
        bits = grid.open + row * pitch + 8 * word
        here, after = load64(bits), load64(bits + 8)
        north = load64(bits - pitch) & load64(bits - 2 * pitch)
        south = load64(bits + pitch) & load64(bits + 2 * pitch)
        east = (here >> 1 | after << 63) & (here >> 2 | after << 62)
        west = (here << 1 | before >> 63) & (here << 2 | before >> 62)
        first_pairs = (north >> parity & evens) | (east >> parity & evens) << 1
        second_pairs = (south >> parity & evens) | (west >> parity & evens) << 1
        for i in range(8):
            store32(
                rooms + 32 * word + 4 * i,
                PAIRS_TO_BYTES[first_pairs >> 8 * i & 255]
                | PAIRS_TO_BYTES[second_pairs >> 8 * i & 255] << 2,
            )
        before = here


cdef int reset_rooms(Search* search) except -1 nogil:
    cdef Plane* plane = &search.planes[ROOMS]
    cdef const Lattice* lattice = &search.lattice
    cdef Py_ssize_t i, across = rooms_across(&search.grid)
    cdef Py_ssize_t down = (search.grid.rows + 1 - lattice.row_parity) >> 1
    if can_undo(plane):
        for i in range(plane.log.size):
            plane.data[plane.log.items[i]] &= DOORS
        plane.log.size = 0
        return 0
    begin_filling(plane, 1 + down * across, 1 + down * across // 32)
    for i in range(down):
        read_doors(
            &search.grid, 2 * i + lattice.row_parity, lattice.col_parity, plane.data + i * across
        )
        worked(&search.poll, across >> 3)
    plane.filled = True
    return 0


cdef inline Py_ssize_t room_step(const Grid* grid, int door) noexcept nogil:
    return row_step(2 * door) * rooms_across(grid) + col_step(2 * door)


cdef void fill_fans(const Grid* grid, DoorFans* fans) noexcept nogil:
    cdef int doors, door
    for doors in range(16):
        fans.count[doors] = 0
        for door in range(4):
            fans.steps[doors][door] = 0
            fans.steps[doors][fans.count[doors]] = 8 * room_step(grid, door) + (door ^ 2)
            fans.count[doors] += doors >> door & 1


cdef inline bint is_room(const Lattice* lattice, place_t place) noexcept nogil:
    return row_of(place) & 1 == lattice.row_parity and col_of(place) & 1 == lattice.col_parity


cdef int leave_end(Search* search, const DoorFans* fans, place_t end, int side) except -1 nogil:
    """Queue the rooms next to an end, which may be a room or a door."""
    cdef const Grid* grid = &search.grid
    cdef Plane* plane = &search.planes[ROOMS]
    cdef Py_ssize_t room, row, col
    cdef int door
    if is_room(&search.lattice, end):
        room = room_at(grid, end)
        door = plane.data[room]
        note(&plane.log, room)
        plane.data[room] |= ENTERED | side * FROM_GOAL
        queue_reserve(&search.queues[0], 4)
        queue_push_fan(&search.queues[0], 8 * room + 4 * side, fans.steps[door], fans.count[door])
        return 0
    for door in range(4):
        row, col = row_of(end) + row_step(2 * door), col_of(end) + col_step(2 * door)
        if has_bit(grid.open, 8 * row * grid.pitch + col):
            room = room_at(grid, place_at(row, col))
            queue_push(&search.queues[0], 8 * room + 4 * side + (door ^ 2))
    return 0


cdef int64_t enter_burst(Search* search, const DoorFans* fans) noexcept nogil:
    """Enter some rooms. Return the item that finds its room entered from the other end."""
    cdef uint8_t* rooms = search.planes[ROOMS].data
    cdef Log log = search.planes[ROOMS].log
    cdef Queue queue = search.queues[0]
    cdef int64_t item, meeting = NO_MEETING
    cdef unsigned room, mark, if_new, doors
    cdef int _
    for _ in range(BURST):
        if queue.size == 0:
            break
        item = queue_pop(&queue)
        room = rooms[item >> 3]
        mark = ENTERED | (item & 7) << 4
        if (room ^ mark) & (ENTERED | FROM_GOAL) == FROM_GOAL:
            meeting = item
            break
        if_new = (room >> 7) - 1
        rooms[item >> 3] = room | mark & if_new
        note(&log, item >> 3)
        doors = room & ~(1u << (item & 3)) & if_new
        queue_push_fan(&queue, item & -4, fans.steps[doors], fans.count[doors])
    search.queues[0] = queue
    search.planes[ROOMS].log.size = log.size
    return meeting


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


cdef inline place_t place_of_room(const Search* search, Py_ssize_t room) noexcept nogil:
    cdef Py_ssize_t across = rooms_across(&search.grid)
    return place_at(
        2 * (room // across) + search.lattice.row_parity,
        2 * (room % across) + search.lattice.col_parity,
    )


cdef int room_by_room(Search* search, place_t start, place_t goal) except -1 nogil:
    """The ends must differ."""
    cdef place_t[2] ends = [start, goal]
    cdef int[2] way_back
    cdef DoorFans fans
    cdef int64_t meeting = NO_MEETING
    # The rooms beside a door are that end's level 0, and must come before any level 1.
    cdef int side = is_room(&search.lattice, start)
    reset_rooms(search)
    fill_fans(&search.grid, &fans)
    queue_clear(&search.queues[0])
    leave_end(search, &fans, ends[side], side)
    leave_end(search, &fans, ends[1 - side], 1 - side)
    while meeting == NO_MEETING:
        if search.queues[0].size == 0:
            return 0
        worked(&search.poll, BURST)
        queue_reserve(&search.queues[0], 4 * BURST)
        meeting = enter_burst(search, &fans)
    side = meeting >> 2 & 1
    way_back[side] = meeting & 3
    way_back[1 - side] = search.planes[ROOMS].data[meeting >> 3] >> 4 & 3
    stack_push(&search.route, place_of_room(search, meeting >> 3))
    walk_back(search, meeting >> 3, way_back[0], start)
    stack_reverse(&search.route)
    return walk_back(search, meeting >> 3, way_back[1], goal)
