"""Read the rooms of a lattice, or put back those that the last search changed."""

from libc.stdint cimport uint64_t

from mazepath._kernels.base.intrinsics cimport interleave_bytes, load64
from mazepath._kernels.base.queue cimport queue_clear, queue_free, queue_push
from mazepath._kernels.grid.bit_grid cimport bit_of, has_bit
from mazepath._kernels.grid.lattice cimport is_room, read_lattice
from mazepath._kernels.grid.places cimport place_at, step
from mazepath._kernels.grid.tiles cimport every_row
from mazepath._kernels.search.planes cimport begin_filling, can_undo, end_filling, plane_free
from mazepath._kernels.search.workspace cimport scratch


cdef inline void read_32_rooms(
    const Grid* grid, Lattice lattice, Py_ssize_t room_row, Py_ssize_t word, uint8_t* rooms
) noexcept nogil:
    """A door counts if the room behind it is open too."""
    cdef Py_ssize_t pitch = grid.pitch, row = 2 * room_row + lattice.row_parity
    cdef const uint8_t* bits = grid.open + row * pitch + 8 * word
    cdef uint64_t before = load64(bits - 8), here = load64(bits), after = load64(bits + 8)
    cdef uint64_t north = load64(bits - pitch) & load64(bits - 2 * pitch)
    cdef uint64_t south = load64(bits + pitch) & load64(bits + 2 * pitch)
    cdef uint64_t east = (here >> 1 | after << 63) & (here >> 2 | after << 62)
    cdef uint64_t west = (here << 1 | before >> 63) & (here << 2 | before >> 62)
    cdef uint64_t evens = every_row(0x55)
    cdef int i, parity = lattice.col_parity
    cdef uint64_t low = (north >> parity & evens) | (east >> parity & evens) << 1
    cdef uint64_t high = (south >> parity & evens) | (west >> parity & evens) << 1
    # Every fourth room's doors now lie in the same two bits of each byte.
    cdef uint64_t[4] quarters
    for i in range(4):
        quarters[i] = (low >> 2 * i & every_row(3)) | (high >> 2 * i & every_row(3)) << 2
    interleave_bytes(quarters, rooms)


cdef void release(void* marks) noexcept nogil:
    plane_free(&(<RoomMarks*>marks).rooms)
    queue_free(&(<RoomMarks*>marks).queue)


cdef RoomMarks* reset_room_marks(Workspace* work) except NULL nogil:
    cdef RoomMarks* marks = <RoomMarks*>scratch(work, sizeof(RoomMarks), release)
    cdef const Grid* grid = &work.grid
    cdef Plane* plane = &marks.rooms
    read_lattice(grid, &work.poll, &marks.lattice)
    queue_clear(&marks.queue)
    cdef Lattice lattice = marks.lattice
    cdef Py_ssize_t i, word, room, across = rooms_across(grid)
    cdef Py_ssize_t down = (grid.rows + 1 - lattice.row_parity) >> 1
    if can_undo(work, plane):
        for i in range(plane.log.size):
            room = plane.log.items[i] >> 3 & -32
            if 0 <= room < down * across:  # a door in the outer wall leads off the grid
                read_32_rooms(grid, lattice, room // across, room % across >> 5, plane.data + room)
        plane.log.size = 0
        return marks
    begin_filling(plane, 1 + down * across, 1 + down * across // 64)
    for i in range(down):
        for word in range(across >> 5):
            read_32_rooms(grid, lattice, i, word, plane.data + i * across + 32 * word)
        worked(&work.poll, across >> 3)
    end_filling(work, plane)
    return marks


cdef void fill_door_steps(const Grid* grid, int64_t* steps) noexcept nogil:
    """Write four entries for each set of doors: what to add to an item to pass each door."""
    cdef int doors, door, count
    for doors in range(16):
        count = 0
        for door in range(4):
            steps[4 * doors + door] = 0
            steps[4 * doors + count] = 8 * room_step(grid, door) + far_side(door)
            count += doors >> door & 1


cdef int leave_end(const Grid* grid, RoomMarks* marks, place_t end, int flag) except -1 nogil:
    """Queue the rooms next to an end, which may be a room or a door."""
    cdef int64_t stride, bit = bit_of(grid, end)
    cdef int door, cells_away = 1 + is_room(marks.lattice, end)
    cdef Py_ssize_t room
    for door in range(4):
        stride = 8 * grid.pitch * row_step(2 * door) + col_step(2 * door)
        if has_bit(grid.open, bit + stride) and has_bit(grid.open, bit + cells_away * stride):
            room = room_at(grid, end + cells_away * step(2 * door))
            queue_push(&marks.queue, 8 * room + flag + far_side(door))
    return 0


cdef place_t place_of_room(const Grid* grid, Lattice lattice, Py_ssize_t room) noexcept nogil:
    cdef Py_ssize_t across = rooms_across(grid)
    return place_at(
        2 * (room // across) + lattice.row_parity,
        2 * (room % across) + lattice.col_parity,
    )
