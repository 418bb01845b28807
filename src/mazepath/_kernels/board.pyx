"""Cut the grid into tiles, or put back those that the last search changed."""

from libc.stdint cimport int32_t

from mazepath._kernels.grid cimport Grid
from mazepath._kernels.poll cimport worked
from mazepath._kernels.search cimport TILES, Plane, begin_filling, can_undo, fill_bytes
from mazepath._kernels.tiles cimport read_eight_tiles, read_tile


cdef inline void clear_marks(Tile* tile) noexcept nogil:
    tile.marks[0] = tile.marks[1] = tile.marks[2] = 0


cdef void restore_tile(const Grid* grid, Board board, Py_ssize_t number) noexcept nogil:
    cdef int down, across
    board.tiles[number].fresh = read_tile(grid, number // board.width, number % board.width)
    for down in range(-1, 2):
        for across in range(-1, 2):
            clear_marks(board.tiles + number + down * board.width + across)


cdef void load_row(const Grid* grid, Py_ssize_t tile_row, Tile* tiles) noexcept nogil:
    cdef uint64_t[8] cells
    cdef Py_ssize_t word, i
    for word in range(grid.pitch >> 3):
        read_eight_tiles(grid, tile_row, word, cells)
        for i in range(8):
            tiles[8 * word + i].fresh = cells[i]
            clear_marks(tiles + 8 * word + i)
    tiles[grid.pitch].fresh = 0
    clear_marks(tiles + grid.pitch)


cdef int reset_board(Search* search, Board* board) except -1 nogil:
    cdef Plane* plane = &search.planes[TILES]
    cdef Py_ssize_t i, height = (search.grid.rows + 7) >> 3, width = search.grid.pitch + 1
    cdef Py_ssize_t margin = width + 1  # as far as the tile north-west of the first
    if can_undo(plane):
        board[0] = Board(<Tile*>plane.data + margin, width)
        for i in range(plane.log.size):
            restore_tile(&search.grid, board[0], <int32_t>plane.log.items[i])
        plane.log.size = 0
        return 0
    begin_filling(plane, (height * width + 2 * margin) * sizeof(Tile), 1 + height * width // 16)
    board[0] = Board(<Tile*>plane.data + margin, width)
    fill_bytes(&search.poll, board.tiles - margin, 0, margin * sizeof(Tile))
    fill_bytes(&search.poll, board.tiles + height * width, 0, margin * sizeof(Tile))
    for i in range(height):
        load_row(&search.grid, i, board.tiles + i * width)
        worked(&search.poll, width)
    plane.filled = True
    return 0
