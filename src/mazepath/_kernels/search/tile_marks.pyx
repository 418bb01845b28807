"""Cut the grid into tiles, or put back those that the last search changed."""

from libc.stdint cimport int32_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport queue_clear, queue_free
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.tiles cimport read_eight_tiles, read_tile
from mazepath._kernels.search.planes cimport begin_filling, can_undo, end_filling, plane_free
from mazepath._kernels.search.workspace cimport scratch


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


cdef void release(void* marks) noexcept nogil:
    plane_free(&(<TileMarks*>marks).plane)
    queue_free(&(<TileMarks*>marks).queues[0])
    queue_free(&(<TileMarks*>marks).queues[1])


cdef TileMarks* reset_tile_marks(Workspace* work) except NULL nogil:
    cdef TileMarks* marks = <TileMarks*>scratch(work, sizeof(TileMarks), release)
    cdef Plane* plane = &marks.plane
    cdef Board* board = &marks.board
    cdef Py_ssize_t i, height = (work.grid.rows + 7) >> 3, width = work.grid.pitch + 1
    cdef Py_ssize_t margin = width + 1  # as far as the tile north-west of the first
    queue_clear(&marks.queues[0])
    queue_clear(&marks.queues[1])
    if can_undo(work, plane):
        for i in range(plane.log.size):
            restore_tile(&work.grid, board[0], <int32_t>plane.log.items[i])
        plane.log.size = 0
        return marks
    begin_filling(plane, (height * width + 2 * margin) * sizeof(Tile), 1 + height * width // 16)
    board[0] = Board(<Tile*>plane.data + margin, width)
    fill_bytes(&work.poll, board.tiles - margin, 0, margin * sizeof(Tile))
    fill_bytes(&work.poll, board.tiles + height * width, 0, margin * sizeof(Tile))
    for i in range(height):
        load_row(&work.grid, i, board.tiles + i * width)
        worked(&work.poll, width)
    end_filling(work, plane)
    return marks
