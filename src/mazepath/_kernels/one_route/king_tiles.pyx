"""Breadth-first search for king moves, on 64 cells at a time.

A king's flood has straight sides, so one shift advances a whole row or column of a tile. A
tile's three marks hold the cells whose distance is 0, 1 and 2 modulo 3. They are both the
front, where still fresh, and the labels to walk back by. The flood runs from the goals.
"""

from libc.stdint cimport int64_t, uint64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport Queue, queue_push, queue_push_if
from mazepath._kernels.base.queue_bursts cimport Span, pop_span
from mazepath._kernels.base.stack cimport stack_push, stack_reserve
from mazepath._kernels.grid.places cimport col_of, col_step, place_at, place_t, row_of, row_step
from mazepath._kernels.grid.tiles cimport (
    shift_east, shift_north, shift_south, shift_west, spill_east, spill_north, spill_south,
    spill_west
)
from mazepath._kernels.search.planes cimport note, note_all
from mazepath._kernels.search.query cimport Ends, start_of
from mazepath._kernels.search.tile_marks cimport (
    Board, Tile, TileMarks, reset_tile_marks, tile_bit, tile_of
)

cdef struct Level:
    Tile* tiles
    Py_ssize_t width
    int now, next  # which marks


cdef inline void offer(Queue* queue, Level level, int64_t number, uint64_t cells) noexcept nogil:
    cdef Tile* tile = level.tiles + number
    cdef uint64_t offered = tile.marks[level.next]
    cells &= tile.fresh & ~tile.marks[level.now]
    tile.marks[level.next] = offered | cells
    queue_push_if(queue, number, (offered & tile.fresh == 0) & (cells != 0))


cdef inline void offer_column(
    Queue* queue, Level level, int64_t number, uint64_t cells
) noexcept nogil:
    """Offer cells, with those north and south of them, to a tile and the two in its column."""
    offer(queue, level, number, cells | shift_north(cells) | shift_south(cells))
    if spill_north(cells):
        offer(queue, level, number - level.width, spill_north(cells))
    if spill_south(cells):
        offer(queue, level, number + level.width, spill_south(cells))


cdef void spread_tiles(Queue* shared, Level level, Span numbers) noexcept nogil:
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


cdef inline bint is_marked(Board board, Py_ssize_t row, Py_ssize_t col, int mark) noexcept nogil:
    return board.tiles[tile_of(board, row, col)].marks[mark] & tile_bit(row, col) != 0


cdef int walk_back(Workspace* work, Board board, place_t start, int64_t distance) except -1 nogil:
    cdef Py_ssize_t row = row_of(start), col = col_of(start)
    cdef int heading = 0
    stack_reserve(&work.route, distance + 1)
    stack_push(&work.route, start)
    while distance:
        worked(&work.poll, 1)
        distance -= 1
        while not is_marked(board, row + row_step(heading), col + col_step(heading), distance % 3):
            heading = (heading + 1) & 7
        row, col = row + row_step(heading), col + col_step(heading)
        stack_push(&work.route, place_at(row, col))
    return 0


cdef int king_tiles(Workspace* work, const Query* query) except -1 nogil:
    cdef place_t start = start_of(query)
    cdef Ends goals = query.targets
    cdef TileMarks* marks = reset_tile_marks(work)
    cdef Queue* queue = &marks.queues[0]
    cdef Py_ssize_t i, row, col, left
    cdef int64_t distance = 0
    cdef Span numbers
    cdef Board board = marks.board
    for i in range(goals.count):
        row, col = row_of(goals.places[i]), col_of(goals.places[i])
        note(&marks.plane.log, tile_of(board, row, col))
        queue_push(queue, tile_of(board, row, col))
        board.tiles[tile_of(board, row, col)].marks[0] |= tile_bit(row, col)
    while not is_marked(board, row_of(start), col_of(start), distance % 3):
        left = queue.size
        if left == 0:
            return 0
        while left:
            pop_span(queue, left, &numbers)
            left -= numbers.size
            note_all(&marks.plane.log, numbers)
            worked(&work.poll, numbers.size)
            spread_tiles(
                queue, Level(board.tiles, board.width, distance % 3, (distance + 1) % 3), numbers
            )
        distance += 1
    return walk_back(work, board, start, distance)
