"""Recognise a lattice, and read its rooms."""

from libc.stdint cimport uint64_t

from mazepath._kernels.grid cimport ALWAYS, bit_of, has_bit
from mazepath._kernels.intrinsics cimport interleave_bytes, load64
from mazepath._kernels.places cimport place_at, step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport queue_push
from mazepath._kernels.search cimport ROOMS, Lattice, Plane, begin_filling, can_undo
from mazepath._kernels.tiles cimport every_row

cdef enum:
    SAMPLES = 512


cdef int survey_lattice(Search* search) except -1 nogil:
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
        if pillars == 4 or grid.diagonal == ALWAYS and squeezes_below(grid, row):
            break
        worked(&search.poll, grid.pitch >> 3)
    else:
        lattice.found = True
        lattice.row_parity, lattice.col_parity = 1 - (pillars >> 1), 1 - (pillars & 1)
        lattice.sparse = has_few_loops(grid, lattice)
    lattice.surveyed = True
    return 0


cdef bint squeezes_below(const Grid* grid, Py_ssize_t row) noexcept nogil:
    """Say whether a diagonal step between two walls leads from this row to the next."""
    cdef const uint8_t* bits = grid.open + row * grid.pitch
    cdef uint64_t upper, lower, squeezes = 0
    cdef Py_ssize_t byte
    for byte in range(0, grid.pitch, 7):
        upper, lower = load64(bits + byte), load64(bits + grid.pitch + byte)
        squeezes |= (upper ^ lower) & (upper ^ upper >> 1) & (lower ^ lower >> 1)
    return squeezes << 8 != 0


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


cdef inline void read_32_rooms(
    const Search* search, Py_ssize_t room_row, Py_ssize_t word, uint8_t* rooms
) noexcept nogil:
    """A door counts if the room behind it is open too."""
    cdef Py_ssize_t pitch = search.grid.pitch, row = 2 * room_row + search.lattice.row_parity
    cdef const uint8_t* bits = search.grid.open + row * pitch + 8 * word
    cdef uint64_t before = load64(bits - 8), here = load64(bits), after = load64(bits + 8)
    cdef uint64_t north = load64(bits - pitch) & load64(bits - 2 * pitch)
    cdef uint64_t south = load64(bits + pitch) & load64(bits + 2 * pitch)
    cdef uint64_t east = (here >> 1 | after << 63) & (here >> 2 | after << 62)
    cdef uint64_t west = (here << 1 | before >> 63) & (here << 2 | before >> 62)
    cdef uint64_t evens = every_row(0x55)
    cdef int i, parity = search.lattice.col_parity
    cdef uint64_t low = (north >> parity & evens) | (east >> parity & evens) << 1
    cdef uint64_t high = (south >> parity & evens) | (west >> parity & evens) << 1
    # Every fourth room's doors now lie in the same two bits of each byte.
    cdef uint64_t[4] quarters
    for i in range(4):
        quarters[i] = (low >> 2 * i & every_row(3)) | (high >> 2 * i & every_row(3)) << 2
    interleave_bytes(quarters, rooms)


cdef uint8_t* reset_rooms(Search* search) except NULL nogil:
    cdef Plane* plane = &search.planes[ROOMS]
    cdef Py_ssize_t i, word, room, across = rooms_across(&search.grid)
    cdef Py_ssize_t down = (search.grid.rows + 1 - search.lattice.row_parity) >> 1
    if can_undo(plane):
        for i in range(plane.log.size):
            room = plane.log.items[i] >> 3 & -32
            if 0 <= room < down * across:  # a door in the outer wall leads off the grid
                read_32_rooms(search, room // across, room % across >> 5, plane.data + room)
        plane.log.size = 0
        return plane.data
    begin_filling(plane, 1 + down * across, 1 + down * across // 64)
    for i in range(down):
        for word in range(across >> 5):
            read_32_rooms(search, i, word, plane.data + i * across + 32 * word)
        worked(&search.poll, across >> 3)
    plane.filled = True
    return plane.data


cdef void fill_door_steps(const Grid* grid, int64_t* steps) noexcept nogil:
    """Write four entries for each set of doors: what to add to an item to pass each door."""
    cdef int doors, door, count
    for doors in range(16):
        count = 0
        for door in range(4):
            steps[4 * doors + door] = 0
            steps[4 * doors + count] = 8 * room_step(grid, door) + far_side(door)
            count += doors >> door & 1


cdef int leave_end(Search* search, place_t end, int flag) except -1 nogil:
    """Queue the rooms next to an end, which may be a room or a door."""
    cdef const Grid* grid = &search.grid
    cdef int64_t stride, bit = bit_of(grid, end)
    cdef int door, cells_away = 1 + is_room(search, end)
    cdef Py_ssize_t room
    for door in range(4):
        stride = 8 * grid.pitch * row_step(2 * door) + col_step(2 * door)
        if has_bit(grid.open, bit + stride) and has_bit(grid.open, bit + cells_away * stride):
            room = room_at(grid, end + cells_away * step(2 * door))
            queue_push(&search.queues[0], 8 * room + flag + far_side(door))
    return 0


cdef place_t place_of_room(const Search* search, Py_ssize_t room) noexcept nogil:
    cdef Py_ssize_t across = rooms_across(&search.grid)
    return place_at(
        2 * (room // across) + search.lattice.row_parity,
        2 * (room % across) + search.lattice.col_parity,
    )
