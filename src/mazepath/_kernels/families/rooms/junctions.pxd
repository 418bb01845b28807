"""What is left of a maze once it is filled: junctions, and corridors that join them.

Each room gets a code of two bits (see vectors/doors.pxd), and a byte holds a square of 2x2 rooms.
A `site` is a room with one of four headings, clockwise from north:

    | square: 28 | row in it: 1 | column in it: 1 | heading: 2 |
"""

from libc.stdint cimport UINT32_MAX, int32_t, uint32_t, uint64_t, uint8_t
from libc.string cimport memset

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.families.rooms.filling cimport Doors, EndRooms, door_row, slab_at
from mazepath._kernels.grid.places cimport col_of, place_t, row_of
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.planes cimport growing_memory, plane_memory
from mazepath._kernels.search.workspace cimport Workspace
from mazepath._kernels.vectors.loops cimport vector_loops


cdef enum:
    STOP = 2  # the code of a junction, an end or a dead end
    SITES_A_BUCKET = 256  # those in the squares of a word of doors

cdef struct Corridor:
    uint32_t to  # four times a junction, plus the door that it comes in by
    uint32_t rooms
    uint32_t first  # of its moves in the walkers' log
    int32_t moves  # negative if they were walked from the other end

cdef struct Junction:
    uint32_t site, next_in_bucket
    uint32_t distance  # in rooms, to the goal
    uint8_t unwalked  # a bit for each door
    uint8_t door_to_goal
    Corridor corridors[4]

cdef struct Skeleton:
    uint8_t* squares
    Py_ssize_t pitch  # squares in a row
    uint32_t* buckets
    Junction* junctions  # the ends' rooms too. The first stands for all dead ends.
    Py_ssize_t count
    const uint8_t* log


cdef inline uint32_t site_at(Py_ssize_t pitch, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return 16 * ((row >> 1) * pitch + (col >> 1)) + 8 * (row & 1) + 4 * (col & 1)


cdef inline uint32_t junction_at(const Skeleton* skeleton, uint32_t site) noexcept nogil:
    cdef uint32_t number = skeleton.buckets[site // SITES_A_BUCKET]
    while number and skeleton.junctions[number].site != site:
        number = skeleton.junctions[number].next_in_bucket
    return number


cdef inline uint32_t junction_in(const Skeleton* skeleton, place_t room) noexcept nogil:
    return junction_at(skeleton, site_at(skeleton.pitch, row_of(room) >> 1, col_of(room) >> 1))


cdef inline int add_junction(
    Workspace* work, Skeleton* skeleton, uint32_t site, unsigned doors
) except -1 nogil:
    cdef Py_ssize_t size = (skeleton.count + 1) * sizeof(Junction)
    cdef uint32_t* bucket = skeleton.buckets + site // SITES_A_BUCKET
    skeleton.junctions = <Junction*>growing_memory(&work.planes.spare[3], size)
    cdef Junction* junction = skeleton.junctions + skeleton.count
    memset(junction, 0, sizeof(Junction))
    junction.site, junction.unwalked = site, doors
    junction.distance = UINT32_MAX if skeleton.count else 0
    junction.next_in_bucket, bucket[0] = bucket[0], skeleton.count
    skeleton.count += 1
    return 0


cdef inline unsigned doors_round(const uint64_t* word, uint64_t below, int bit) noexcept nogil:
    """Return a bit for each door, clockwise from north, of the room at this even bit of a word."""
    cdef uint64_t east = word[0] >> 2 | word[1] << 62
    return (
        (word[0] >> bit >> 1 & 1) | (east >> bit & 1) << 1 | (below >> bit & 2) << 1
        | (word[0] >> bit & 1) << 3
    )


cdef inline int code_row(
    Workspace* work, const Doors* doors, const EndRooms* ends, Skeleton* skeleton, Py_ssize_t row,
    uint64_t* codes, uint64_t* forks,
) except -1 nogil:
    """Write the codes of a row of rooms, and add its junctions."""
    cdef const uint64_t* here = door_row(doors, row)
    cdef const uint64_t* below = door_row(doors, row + 1)
    cdef bint has_junctions = vector_loops.code_rooms(here, below, doors.words, codes, forks)
    cdef Py_ssize_t i, word
    cdef int bit
    for i in range(ends.count):
        if row_of(ends.cells[i]) >> 1 == row:
            word, bit, has_junctions = col_of(ends.cells[i]) >> 6, col_of(ends.cells[i]) & 62, True
            forks[word] |= <uint64_t>1 << bit
            codes[word] = codes[word] & ~(<uint64_t>3 << bit) | <uint64_t>STOP << bit
    for word in range(doors.words if has_junctions else 0):
        while forks[word]:
            bit = lowest_bit(forks[word])
            forks[word] &= forks[word] - 1
            add_junction(
                work, skeleton, site_at(skeleton.pitch, row, 32 * word + (bit >> 1)),
                doors_round(here + word, below[word], bit),
            )
    return worked(&work.poll, doors.words)


cdef inline int find_junctions(
    Workspace* work, const Doors* doors, const EndRooms* ends, Py_ssize_t most, Skeleton* skeleton
) except -1 nogil:
    """Code the rooms and list the junctions, or decline if there are more than `most`."""
    cdef Py_ssize_t pair, words = doors.words, pairs = (doors.rows + 1) >> 1
    cdef uint64_t* codes = slab_at(doors, doors.slabs) + 4 * words  # past the row of no doors
    cdef uint64_t* forks = codes + 2 * words
    skeleton.pitch, skeleton.count = 16 * words, 0
    skeleton.squares = plane_memory(&work.planes.spare[1], pairs * skeleton.pitch)
    skeleton.buckets = <uint32_t*>plane_memory(&work.planes.spare[2], 4 * pairs * words)
    fill_bytes(&work.poll, skeleton.buckets, 0, 4 * pairs * words)
    plane_memory(&work.planes.spare[3], most // 4 * sizeof(Junction))
    add_junction(work, skeleton, 0, 0)
    for pair in range(pairs):
        code_row(work, doors, ends, skeleton, 2 * pair, codes, forks)
        code_row(work, doors, ends, skeleton, 2 * pair + 1, codes + words, forks)
        vector_loops.pair_codes(codes, words, skeleton.squares + pair * skeleton.pitch)
        if skeleton.count > most:
            return DECLINED
    return 0
