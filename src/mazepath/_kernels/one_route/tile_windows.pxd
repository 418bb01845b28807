"""Read the 3x3 window (see grid/bit_grid.pxd) round a cell from tiles."""

from libc.stdint cimport uint8_t, uint64_t

from mazepath._kernels.grid.places cimport col_of, place_t, row_of
from mazepath._kernels.search.tile_marks cimport Board, Tile, tile_of


cdef inline unsigned tile_window(Board board, const uint64_t* word, place_t cell) noexcept nogil:
    """`word` is the first tile's `fresh`, or one of its marks, and is read in every tile."""
    cdef Py_ssize_t i, row, col = col_of(cell) - 1
    cdef const uint8_t* west
    cdef unsigned cells = 0
    for i in range(3):
        row = row_of(cell) - 1 + i
        west = <uint8_t*>word + tile_of(board, row, col) * <Py_ssize_t>sizeof(Tile) + (row & 7)
        cells |= ((west[0] | west[sizeof(Tile)] << 8) >> (col & 7) & 7) << 3 * i
    return cells
