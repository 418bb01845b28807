"""A breadth-first flood for king moves, on 64 cells at a time.

Its front has straight sides, so one shift advances a whole row or column of a tile. A tile's
three marks hold the cells whose distance is 0, 1 and 2 modulo 3. They are both the front, where
still fresh, and labels to walk back by.
"""

from libc.stdint cimport int64_t, uint64_t

from mazepath._kernels.base.queue cimport Queue, queue_push, queue_push_if
from mazepath._kernels.base.queue_bursts cimport Span
from mazepath._kernels.grid.places cimport col_of, row_of
from mazepath._kernels.grid.tiles cimport (
    shift_east, shift_north, shift_south, shift_west, spill_east, spill_north, spill_south,
    spill_west
)
from mazepath._kernels.search.planes cimport note
from mazepath._kernels.search.query cimport Ends
from mazepath._kernels.search.tile_marks cimport (
    Board, Tile, board_of, reset_tile_marks, tile_bit, tile_of
)
from mazepath._kernels.search.workspace cimport Workspace


cdef struct KingLevel:
    Tile* tiles
    Py_ssize_t width
    int now, next  # which marks


cdef inline void offer_to_tile(
    Queue* queue, KingLevel level, int64_t number, uint64_t cells
) noexcept nogil:
    cdef Tile* tile = level.tiles + number
    cdef uint64_t offered = tile.marks[level.next]
    cells &= tile.fresh & ~tile.marks[level.now]
    tile.marks[level.next] = offered | cells
    queue_push_if(queue, number, (offered & tile.fresh == 0) & (cells != 0))


cdef inline void offer_column(
    Queue* queue, KingLevel level, int64_t number, uint64_t cells
) noexcept nogil:
    """Offer cells, with those north and south of them, to a tile and the two in its column."""
    offer_to_tile(queue, level, number, cells | shift_north(cells) | shift_south(cells))
    if spill_north(cells):
        offer_to_tile(queue, level, number - level.width, spill_north(cells))
    if spill_south(cells):
        offer_to_tile(queue, level, number + level.width, spill_south(cells))


cdef inline void spread_tiles(Queue* shared, KingLevel level, Span numbers) noexcept nogil:
    cdef Queue queue = shared[0]
    cdef Py_ssize_t i
    cdef int64_t number
    cdef uint64_t front
    for i in range(numbers.size):
        number = numbers.items[i]
        front = level.tiles[number].marks[level.now] & level.tiles[number].fresh
        level.tiles[number].fresh ^= front
        offer_column(&queue, level, number, front | shift_east(front) | shift_west(front))
        if spill_east(front):
            offer_column(&queue, level, number + 1, spill_east(front))
        if spill_west(front):
            offer_column(&queue, level, number - 1, spill_west(front))
    shared[0] = queue


cdef inline KingLevel king_level(Board board, int64_t distance) noexcept nogil:
    return KingLevel(board.tiles, board.width, distance % 3, (distance + 1) % 3)


cdef inline int start_king_flood(Workspace* work, Ends origins) except -1 nogil:
    reset_tile_marks(work)
    cdef Board board = board_of(work)
    cdef Py_ssize_t i, row, col
    for i in range(origins.count):
        row, col = row_of(origins.places[i]), col_of(origins.places[i])
        note(&work.planes.tile_marks.log, tile_of(board, row, col))
        if not board.tiles[tile_of(board, row, col)].marks[0]:
            queue_push(&work.queues[0], tile_of(board, row, col))
        board.tiles[tile_of(board, row, col)].marks[0] |= tile_bit(row, col)
    return 0
