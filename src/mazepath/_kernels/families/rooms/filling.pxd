"""Fill the dead ends of a classic maze, by shutting each door that is its room's only one.

The rows of rooms are cut into 64 strips, and slab i holds row i of every strip:

    maze        strip 0: a b c      slab 0: a d ...     Once a slab's bits are transposed, each bit
                strip 1: d e f      slab 1: b e ...     of a word belongs to another strip. A room's
                ...                 slab 2: c f ...     neighbours are the same bit of other words.

So no shifts are needed, and one pass follows a dead end for as long as it runs the way that the
pass does. vectors/doors.pxd has the layout of a word, and the loops.
"""

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport Grid, row_words
from mazepath._kernels.grid.places cimport col_of, place_t, row_of
from mazepath._kernels.grid.room_plan cimport RoomPlan, plan_of, rooms_down
from mazepath._kernels.search.planes cimport plane_memory
from mazepath._kernels.search.workspace cimport Workspace
from mazepath._kernels.vectors.loops cimport WORDS_A_VECTOR, vector_loops


cdef enum:
    PASSES = 20  # more would cost more than walking the dead ends that are left
    MOST_END_ROOMS = 4  # two ends, each in a door

cdef struct Doors:
    uint64_t* bits  # the slabs, and then a spare one
    Py_ssize_t rows, slabs, words

cdef struct EndRooms:
    place_t cells[MOST_END_ROOMS]
    int starts, count  # the start's come first

cdef struct Loan:
    uint64_t* word
    uint64_t doors


cdef inline uint64_t* slab_at(const Doors* doors, Py_ssize_t slab) noexcept nogil:
    return doors.bits + slab * 64 * doors.words


cdef inline uint64_t* door_row(const Doors* doors, uint32_t row) noexcept nogil:
    """Return the doors of a row of rooms. Past the last strip it is the spare slab."""
    cdef uint32_t slabs = doors.slabs
    if row >= 64 * slabs:
        return slab_at(doors, slabs)
    return slab_at(doors, row % slabs) + row // slabs * doors.words


cdef inline int read_all_doors(Workspace* work, Doors* doors) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef RoomPlan plan = plan_of(grid)
    cdef Py_ssize_t row, count, used = (grid.cols + 63 - plan.col_parity) >> 6
    cdef uint64_t* out
    doors.rows, doors.words = rooms_down(grid, plan), (used + WORDS_A_VECTOR - 1) & -WORDS_A_VECTOR
    doors.slabs = (doors.rows + 63) >> 6
    cdef uint8_t* memory = plane_memory(
        &work.planes.spare[0], 64 + (doors.slabs + 1) * 64 * doors.words * sizeof(uint64_t)
    )
    doors.bits = <uint64_t*>(memory + (-<size_t>memory & 63))
    for row in range(64 * doors.slabs):
        out, count = door_row(doors, row), used if row < doors.rows else 0
        if count:
            vector_loops.read_doors(
                row_words(grid, 2 * row + plan.row_parity), grid.pitch >> 3, plan.col_parity, out,
                count,
            )
        if count < doors.words:
            memset(out + count, 0, (doors.words - count) * sizeof(uint64_t))
        worked(&work.poll, doors.words)
    return 0


cdef inline Loan lend_door(const Doors* doors, Py_ssize_t row, Py_ssize_t bit) noexcept nogil:
    cdef uint64_t* word = door_row(doors, row) + (bit >> 6)
    cdef Loan loan = Loan(word, ~word[0] & <uint64_t>1 << (bit & 63))
    word[0] |= loan.doors
    return loan


cdef inline void lend_ring(const Doors* doors, place_t room, Loan* loans) noexcept nogil:
    """Open the four doors of a square of rooms that has this one, as a loop is never filled."""
    cdef Py_ssize_t row = max(row_of(room) >> 1, 1), west = 2 * max(col_of(room) >> 1, 1)
    loans[0], loans[1] = lend_door(doors, row - 1, west), lend_door(doors, row, west)
    loans[2], loans[3] = lend_door(doors, row, west - 1), lend_door(doors, row, west + 1)


cdef inline int transpose_slabs(Workspace* work, const Doors* doors) except -1 nogil:
    cdef Py_ssize_t slab
    for slab in range(doors.slabs):
        vector_loops.transpose_slab(slab_at(doors, slab), doors.words)
        worked(&work.poll, 16 * doors.words)
    return 0


cdef inline int fill_once(Workspace* work, const Doors* doors, bint backwards) except -1 nogil:
    """Make a pass. The last slab's south doors are the first's north doors, one strip on."""
    cdef uint64_t* first = doors.bits
    cdef uint64_t* spare = slab_at(doors, doors.slabs)
    cdef Py_ssize_t i, room, north, words = doors.words
    for room in range(32):
        north = (2 * room + 1) * words
        for i in range(north, north + words):
            spare[i] = first[i] >> 1
    for i in range(doors.slabs):
        # The spare slab's west doors are not used, so they serve as scratch.
        vector_loops.fill_slab(
            slab_at(doors, doors.slabs - 1 - i if backwards else i), words, spare, backwards
        )
        worked(&work.poll, 8 * words)
    for room in range(32):
        north = (2 * room + 1) * words
        for i in range(north, north + words):
            first[i] &= spare[i] << 1
    return 0


cdef inline int fill_dead_ends(Workspace* work, const EndRooms* ends, Doors* doors) except -1 nogil:
    """Read the doors, and shut most of those that lie on no loop, nor between the ends."""
    cdef Loan[4 * MOST_END_ROOMS] loans
    cdef int i
    read_all_doors(work, doors)
    for i in range(ends.count):
        lend_ring(doors, ends.cells[i], loans + 4 * i)
    transpose_slabs(work, doors)
    for i in range(PASSES):
        fill_once(work, doors, i & 1)
    transpose_slabs(work, doors)
    for i in range(4 * ends.count):
        loans[i].word[0] &= ~loans[i].doors
    memset(slab_at(doors, doors.slabs), 0, (doors.words + 1) * sizeof(uint64_t))
    return 0
