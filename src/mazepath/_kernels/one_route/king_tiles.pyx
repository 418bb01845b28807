"""A route for king moves, by a flood on tiles from the goals (see search/king_flood.pxd)."""

from libc.stdint cimport int64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport Queue
from mazepath._kernels.base.queue_bursts cimport Span, pop_span
from mazepath._kernels.base.stack cimport stack_push, stack_reserve
from mazepath._kernels.grid.places cimport col_of, col_step, place_at, place_t, row_of, row_step
from mazepath._kernels.search.king_flood cimport king_level, spread_tiles, start_king_flood
from mazepath._kernels.search.planes cimport note_all
from mazepath._kernels.search.query cimport start_of
from mazepath._kernels.search.tile_marks cimport Board, TileMarks, tile_bit, tile_of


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
    cdef TileMarks* marks = start_king_flood(work, query.targets)
    cdef Queue* queue = &marks.queues[0]
    cdef Py_ssize_t left
    cdef int64_t distance = 0
    cdef Span numbers
    cdef Board board = marks.board
    while not is_marked(board, row_of(start), col_of(start), distance % 3):
        left = queue.size
        if left == 0:
            return 0
        while left:
            pop_span(queue, left, &numbers)
            left -= numbers.size
            note_all(&marks.plane.log, numbers)
            worked(&work.poll, numbers.size)
            spread_tiles(queue, king_level(board, distance), numbers)
        distance += 1
    return walk_back(work, board, start, distance)
