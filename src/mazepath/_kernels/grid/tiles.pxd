"""A tile is 8x8 cells in one 64-bit word: row r, column c is bit 8r + c.

     0  1 ...  7
     8  9 ... 15        A shift by 1 moves every cell east or west,
    ...                 and a shift by 8 south or north.
    56 57 ... 63
"""

from libc.stdint cimport uint64_t

from mazepath._kernels.base.intrinsics cimport load64
from mazepath._kernels.grid.bit_grid cimport Grid


cdef inline uint64_t every_row(uint64_t byte) noexcept nogil:
    return byte * 0x0101010101010101ULL


cdef inline int count_bits(uint64_t word) noexcept nogil:
    word -= word >> 1 & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + (word >> 2 & 0x3333333333333333ULL)
    return ((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline uint64_t shift_east(uint64_t cells) noexcept nogil:
    return (cells << 1) & every_row(0xFE)


cdef inline uint64_t shift_west(uint64_t cells) noexcept nogil:
    return (cells >> 1) & every_row(0x7F)


cdef inline uint64_t shift_south(uint64_t cells) noexcept nogil:
    return cells << 8


cdef inline uint64_t shift_north(uint64_t cells) noexcept nogil:
    return cells >> 8


cdef inline uint64_t shift_all_ways(uint64_t cells) noexcept nogil:
    return shift_east(cells) | shift_west(cells) | shift_south(cells) | shift_north(cells)


# Slide cells as far as they go through `free`, in strides of 1, 2 and 4 (Kogge and Stone).
# A step of 1 is east or west, and `free` must then leave out the column that would wrap.

cdef inline uint64_t slide_east(uint64_t cells, uint64_t free) noexcept nogil:
    """Spread east. Adding a cell to its run of free cells sends a carry up to the wall."""
    return cells | free & ~(free + (cells & free))


cdef inline uint64_t fill_higher(uint64_t cells, uint64_t free, int step) noexcept nogil:
    cells |= free & cells << step
    free &= free << step
    cells |= free & cells << 2 * step
    free &= free << 2 * step
    return cells | free & cells << 4 * step


cdef inline uint64_t fill_lower(uint64_t cells, uint64_t free, int step) noexcept nogil:
    cells |= free & cells >> step
    free &= free >> step
    cells |= free & cells >> 2 * step
    free &= free >> 2 * step
    return cells | free & cells >> 4 * step


# Where the cells that shift off one tile land in the next.

cdef inline uint64_t spill_east(uint64_t cells) noexcept nogil:
    return (cells >> 7) & every_row(0x01)


cdef inline uint64_t spill_west(uint64_t cells) noexcept nogil:
    return (cells << 7) & every_row(0x80)


cdef inline uint64_t spill_south(uint64_t cells) noexcept nogil:
    return cells >> 56


cdef inline uint64_t spill_north(uint64_t cells) noexcept nogil:
    return cells << 56


cdef inline uint64_t read_tile(
    const Grid* grid, Py_ssize_t tile_row, Py_ssize_t byte
) noexcept nogil:
    cdef uint64_t cells = 0
    cdef Py_ssize_t i
    for i in range(min(8, grid.rows - 8 * tile_row)):
        cells |= <uint64_t>grid.open[(8 * tile_row + i) * grid.pitch + byte] << 8 * i
    return cells


cdef inline void swap_fields(uint64_t* a, uint64_t* b, int width, uint64_t low) noexcept nogil:
    cdef uint64_t moved = (a[0] >> width ^ b[0]) & low
    a[0] ^= moved << width
    b[0] ^= moved


cdef inline void swap_quarters(uint64_t* words, int width, uint64_t low) noexcept nogil:
    cdef int square, i
    for square in range(32 // width):
        for i in range(2 * width * square, 2 * width * square + width):
            swap_fields(&words[i], &words[i + width], width, low)


cdef inline void transpose_words(uint64_t* words) noexcept nogil:
    """Transpose 64 rows of 64 cells, by swapping opposite quarters of ever smaller squares."""
    swap_quarters(words, 32, 0x00000000FFFFFFFFULL)
    swap_quarters(words, 16, 0x0000FFFF0000FFFFULL)
    swap_quarters(words, 8, 0x00FF00FF00FF00FFULL)
    swap_quarters(words, 4, every_row(0x0F))
    swap_quarters(words, 2, every_row(0x33))
    swap_quarters(words, 1, every_row(0x55))


cdef inline void read_eight_tiles(
    const Grid* grid, Py_ssize_t tile_row, Py_ssize_t word, uint64_t* tiles
) noexcept nogil:
    """Cut eight rows of 64 cells into tiles, by transposing them as an 8x8 matrix of bytes."""
    cdef int i
    for i in range(8):
        # Rows past the last one all read the padding.
        tiles[i] = load64(grid.open + min(8 * tile_row + i, grid.rows) * grid.pitch + 8 * word)
    for i in range(4):
        swap_fields(&tiles[2 * i], &tiles[2 * i + 1], 8, 0x00FF00FF00FF00FFULL)
    for i in range(4):
        swap_fields(&tiles[i + (i & 2)], &tiles[i + (i & 2) + 2], 16, 0x0000FFFF0000FFFFULL)
    for i in range(4):
        swap_fields(&tiles[i], &tiles[i + 4], 32, 0x00000000FFFFFFFFULL)
