"""What a cell sees: the cells that a line reaches before any wall or node.

A line has two legs, a diagonal one and then a straight one. Without diagonals, the first leg is
up or down and the second across. A `spot` is a cell's bit in the padded grid.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t

from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.bit_grid cimport NEVER, PADDING_ROWS, Grid, bit_of
from mazepath._kernels.grid.places cimport (
    EAST, NORTH, SOUTH, WEST, col_of, gap, heading_towards, place_t, row_of
)
from mazepath._kernels.index.tables cimport Tables


cdef struct Leg:
    int heading
    Py_ssize_t steps


# Replaces what `seen` holds with the places of the nodes in sight. Returns the work done.
cdef Py_ssize_t look_around(
    const Grid* grid, const Tables* tables, place_t cell, Stack* seen
) except -1 nogil
cdef bint sees(const Grid* grid, const Tables* tables, place_t cell, place_t other) noexcept nogil


cdef inline void split_line(const Grid* grid, place_t a, place_t b, Leg* legs) noexcept nogil:
    cdef Py_ssize_t rows = gap(row_of(a), row_of(b)), cols = gap(col_of(a), col_of(b))
    cdef int upright = SOUTH if row_of(b) > row_of(a) else NORTH
    cdef int across = EAST if col_of(b) > col_of(a) else WEST
    if grid.diagonal == NEVER:
        legs[0], legs[1] = Leg(upright, rows), Leg(across, cols)
    else:
        legs[0] = Leg(heading_towards(a, b), min(rows, cols))
        legs[1] = Leg(upright if rows > cols else across, gap(rows, cols))


cdef inline int64_t spot_of(const Grid* grid, place_t cell) noexcept nogil:
    return bit_of(grid, cell) + PADDING_ROWS * 8 * grid.pitch


cdef inline int64_t column_spot_of(const Grid* grid, place_t cell) noexcept nogil:
    """Columns follow each other with one stop between them."""
    return col_of(cell) * (grid.rows + 1) + row_of(cell) + 1


cdef inline bint is_set(const uint64_t* bits, int64_t spot) noexcept nogil:
    return bits[spot >> 6] >> (spot & 63) & 1


cdef inline int count_bits(uint64_t word) noexcept nogil:
    word -= word >> 1 & 0x5555555555555555ULL
    word = (word & 0x3333333333333333ULL) + (word >> 2 & 0x3333333333333333ULL)
    return ((word + (word >> 4)) & 0x0F0F0F0F0F0F0F0FULL) * 0x0101010101010101ULL >> 56


cdef inline int32_t reading_order(const Tables* tables, int64_t spot) noexcept nogil:
    """Return how many nodes come before this spot."""
    cdef uint64_t earlier = tables.node_bits[spot >> 6] & ((<uint64_t>1 << (spot & 63)) - 1)
    return tables.nodes_before[spot >> 6] + count_bits(earlier)
