"""Scratch for floods on tiles (see grid/tiles.pxd): rows of pitch + 1, between rows of walls."""

from libc.stdint cimport int32_t, uint64_t, uint8_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport queue_clear
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport col_of, place_t, row_of
from mazepath._kernels.grid.tiles cimport read_eight_tiles, read_tile
from mazepath._kernels.search.planes cimport Plane, begin_filling
from mazepath._kernels.search.workspace cimport Workspace, can_undo, end_filling


cdef struct Tile:
    uint64_t fresh     # open, and not yet reached
    uint64_t marks[3]  # each kernel's own; they start empty

cdef struct Board:
    Tile* tiles
    Py_ssize_t width


cdef inline Board board_of(const Workspace* work) noexcept nogil:
    # The margin reaches as far as the tile north-west of the first.
    return Board(<Tile*>work.planes.tile_marks.data + work.grid.pitch + 2, work.grid.pitch + 1)


cdef inline Py_ssize_t tile_of(Board board, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (row >> 3) * board.width + (col >> 3)


cdef inline uint64_t tile_bit(Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return <uint64_t>1 << (8 * (row & 7) + (col & 7))


cdef inline void clear_marks(Tile* tile) noexcept nogil:
    tile.marks[0] = tile.marks[1] = tile.marks[2] = 0


cdef inline void restore_tile(const Grid* grid, Board board, Py_ssize_t number) noexcept nogil:
    cdef int down, across
    board.tiles[number].fresh = read_tile(grid, number // board.width, number % board.width)
    for down in range(-1, 2):
        for across in range(-1, 2):
            clear_marks(board.tiles + number + down * board.width + across)


cdef inline void load_row(const Grid* grid, Py_ssize_t tile_row, Tile* tiles) noexcept nogil:
    cdef uint64_t[8] cells
    cdef Py_ssize_t word, i
    for word in range(grid.pitch >> 3):
        read_eight_tiles(grid, tile_row, word, cells)
        for i in range(8):
            tiles[8 * word + i].fresh = cells[i]
            clear_marks(tiles + 8 * word + i)
    tiles[grid.pitch].fresh = 0
    clear_marks(tiles + grid.pitch)


cdef inline int reset_tile_marks(Workspace* work) except -1 nogil:
    """Cut the grid into tiles, or put back those that the last search changed. Empty the queues.

    To change a tile, or the marks of the eight round it, note in the plane's log an item whose
    low 32 bits are its number.
    """
    cdef Plane* plane = &work.planes.tile_marks
    cdef Py_ssize_t i, height = (work.grid.rows + 7) >> 3, width = work.grid.pitch + 1
    cdef Py_ssize_t margin = (width + 1) * sizeof(Tile)
    queue_clear(&work.queues[0])
    queue_clear(&work.queues[1])
    if can_undo(work, plane):
        for i in range(plane.log.size):
            restore_tile(&work.grid, board_of(work), <int32_t>plane.log.items[i])
        plane.log.size = 0
        return 0
    begin_filling(plane, height * width * sizeof(Tile) + 2 * margin, 1 + height * width // 16)
    fill_bytes(&work.poll, plane.data, 0, margin)
    fill_bytes(&work.poll, board_of(work).tiles + height * width, 0, margin)
    for i in range(height):
        load_row(&work.grid, i, board_of(work).tiles + i * width)
        worked(&work.poll, width)
    end_filling(work, plane)
    return 0


cdef inline unsigned tile_window(Board board, const uint64_t* word, place_t cell) noexcept nogil:
    """Read the window round a cell, from the part of each tile that `word` is of the first."""
    cdef Py_ssize_t i, row, col = col_of(cell) - 1
    cdef const uint8_t* west
    cdef unsigned cells = 0
    for i in range(3):
        row = row_of(cell) - 1 + i
        west = <uint8_t*>word + tile_of(board, row, col) * <Py_ssize_t>sizeof(Tile) + (row & 7)
        cells |= ((west[0] | west[sizeof(Tile)] << 8) >> (col & 7) & 7) << 3 * i
    return cells
