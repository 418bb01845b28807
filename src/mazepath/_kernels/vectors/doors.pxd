"""Loops over the doors of a classic maze, for families/rooms/filling.pxd and junctions.pxd.

A word of doors holds 32 rooms of a row, each as two bits:

    bit    63   62  ...  3    2    1    0
          | N31  W31 ... | N1   W1 | N0   W0 |     W is the west door, and N the north one

A door counts only if the rooms on both sides of it are open.
"""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.processor cimport Unshared, leave_vectors
from mazepath._kernels.grid.tiles cimport every_row, swap_fields
from mazepath._kernels.vectors.loops cimport WORDS_A_VECTOR


cdef inline uint64_t even_bits(uint64_t word) noexcept nogil:
    return word & every_row(0x55)


cdef inline uint64_t doors_of(const uint64_t* cells, Py_ssize_t words, int parity) noexcept nogil:
    """Return the doors of the rooms in a word of the grid, whose rows are `words` long."""
    cdef uint64_t here = cells[0], before = (cells - 1)[0]
    cdef uint64_t west = here & (here << 1 | before >> 63) & (here << 2 | before >> 62)
    cdef uint64_t north = here & (cells - words)[0] & (cells - 2 * words)[0]
    return even_bits(west >> parity) | even_bits(north >> parity) << 1


cdef inline void read_doors(
    const uint64_t* row, Py_ssize_t words, int parity, uint64_t* doors, Py_ssize_t count
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        doors[i] = doors_of(row + i, words, parity)
    leave_vectors()


cdef inline uint64_t doors_and_closed_rooms(
    const uint64_t* cells, Py_ssize_t words, int parity
) noexcept nogil:
    """Count those of a word of the grid, by adding them up in ever wider fields."""
    cdef uint64_t sums = doors_of(cells, words, parity)
    sums += even_bits(~cells[0] >> parity) - even_bits(sums >> 1)
    sums = (sums & every_row(0x33)) + (sums >> 2 & every_row(0x33))
    sums = (sums + (sums >> 4)) & every_row(0x0F)
    sums += sums >> 8
    sums += sums >> 16
    return (sums + (sums >> 32)) & 0xFF


cdef inline Py_ssize_t doors_less_rooms(
    const uint64_t* row, Py_ssize_t words, int parity, Py_ssize_t room_rows
) noexcept nogil:
    cdef uint64_t total = 0
    cdef Py_ssize_t i, nth
    for nth in range(room_rows):
        for i in range(2 * nth * words, (2 * nth + 1) * words):
            total += doors_and_closed_rooms(row + i, words, parity)
    leave_vectors()
    return total - 32 * words * room_rows


cdef inline void swap_runs(
    Unshared a, Unshared b, Py_ssize_t count, int width, uint64_t low
) noexcept nogil:
    cdef Py_ssize_t i
    for i in range(count):
        swap_fields(a + i, b + i, width, low)


cdef inline void swap_slab_quarters(
    uint64_t* slab, Py_ssize_t words, int width, uint64_t low
) noexcept nogil:
    cdef Py_ssize_t square, run = width * words
    for square in range(32 // width):
        swap_runs(slab + 2 * square * run, slab + (2 * square + 1) * run, run, width, low)


cdef inline void transpose_slab(uint64_t* slab, Py_ssize_t words) noexcept nogil:
    """Transpose the bits in each column of 64 rows of words."""
    swap_slab_quarters(slab, words, 32, 0x00000000FFFFFFFFULL)
    swap_slab_quarters(slab, words, 16, 0x0000FFFF0000FFFFULL)
    swap_slab_quarters(slab, words, 8, 0x00FF00FF00FF00FFULL)
    swap_slab_quarters(slab, words, 4, every_row(0x0F))
    swap_slab_quarters(slab, words, 2, every_row(0x33))
    swap_slab_quarters(slab, words, 1, every_row(0x55))
    leave_vectors()


cdef inline void shut_lone_doors(
    Unshared west, Unshared north, Unshared east, Unshared south, Py_ssize_t words
) noexcept nogil:
    cdef uint64_t w, n, e, s
    cdef Py_ssize_t i
    for i in range(words):
        w, n, e, s = west[i], north[i], east[i], south[i]
        west[i], east[i] = w & (e | (n | s)), e & (w | (n | s))
        north[i], south[i] = n & (s | (w | e)), s & (n | (w | e))


cdef inline void fill_slab(
    uint64_t* slab, Py_ssize_t words, uint64_t* east, bint backwards
) noexcept nogil:
    """Shut each door that is its room's only one, in a transposed slab. `east` is scratch.

    Rows 2j and 2j + 1 have the west and north doors of each word's j-th room.
    """
    cdef uint64_t* west
    cdef Py_ssize_t i, room
    words &= -WORDS_A_VECTOR  # as it is already, but the compiler can then leave out a remainder
    # The last room's east door belongs to the next word.
    memcpy(east, slab + 1, words * sizeof(uint64_t))
    east[words - 1] = 0
    for i in range(32):
        room = 31 - i if backwards else i
        west = slab + 2 * room * words
        shut_lone_doors(
            west, west + words, west + 2 * words if room < 31 else east, west + 65 * words, words
        )
    for i in range(1, words):
        slab[i] &= east[i - 1]
    leave_vectors()


cdef inline bint code_rooms(
    const uint64_t* doors, const uint64_t* below, Py_ssize_t words, uint64_t* codes, uint64_t* forks
) noexcept nogil:
    """Write each room's code, and a bit for each with three doors or four. Say if any has.

    A code is what to XOR with a walker's heading, in quarter turns: 0 to go straight on, and
    1 or 3 round a bend. A room that has not just two doors gets 2, which stands for a stop.
    """
    cdef uint64_t west, north, east, south, fork, bend, stop, any_fork = 0
    cdef Unshared own_codes = codes, own_forks = forks
    cdef Py_ssize_t i
    for i in range(words & -WORDS_A_VECTOR):
        west, north, south = doors[i], doors[i] >> 1, below[i] >> 1
        east = doors[i] >> 2 | doors[i + 1] << 62
        fork = even_bits(north & south & (west | east) | west & east & (north | south))
        bend, stop = (north ^ south) & (west ^ east), (north ^ south ^ west ^ east) | fork
        own_codes[i] = even_bits(bend) | even_bits(stop | bend & (north ^ west)) << 1
        own_forks[i] = fork
        any_fork |= fork
    leave_vectors()
    return any_fork != 0


cdef inline void pair_codes(
    const uint64_t* codes, Py_ssize_t words, uint8_t* squares
) noexcept nogil:
    """Turn two rows of codes into a byte for each 2x2 rooms, with the upper row in the low half."""
    cdef const uint8_t* upper = <const uint8_t*>codes
    cdef const uint8_t* lower = <const uint8_t*>(codes + words)
    cdef uint8_t above, under
    cdef Py_ssize_t i
    for i in range(8 * (words & -WORDS_A_VECTOR)):
        above, under = upper[i], lower[i]
        squares[2 * i], squares[2 * i + 1] = above & 0x0F | under << 4, above >> 4 | under & 0xF0
    leave_vectors()
