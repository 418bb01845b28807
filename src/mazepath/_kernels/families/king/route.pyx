"""A route for king moves, by a flood on tiles from the goals (see levels.pxd).

Given a bound on the route's length, it drops the tiles too far from the start to lie on such a
route. A tight bound leaves a small share of the map, so a long query tries one first. If that
flood dies out, how far it got tells how much slack the second will need. A third has no bound.
"""

from libc.stdint cimport INT64_MAX, int64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport Queue
from mazepath._kernels.base.queue_bursts cimport Span, pop_span
from mazepath._kernels.families.king.levels cimport (
    KingLevel, king_level, spread_tiles, start_king_flood
)
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport col_of, place_at, place_t, row_of
from mazepath._kernels.search.descent cimport STRAIGHT_ON, descend
from mazepath._kernels.search.goals cimport fewest_steps, most_steps, nearest_goal
from mazepath._kernels.search.planes cimport note_all
from mazepath._kernels.search.query cimport start_of
from mazepath._kernels.search.tile_marks cimport (
    Board, Tile, board_of, tile_bit, tile_of, tile_window
)

cdef enum:
    LONG_QUERY = 128  # steps
    DROP_EVERY = 4  # levels: a front takes eight to cross a tile


cdef void drop_far_tiles(
    KingLevel level, Span numbers, place_t start, int64_t reach
) noexcept nogil:
    """Clear the front of each tile that has no cell within `reach` steps of the start."""
    cdef Py_ssize_t i, row, col
    cdef Tile* tile
    for i in range(numbers.size):
        tile = level.tiles + numbers.items[i]
        row, col = 8 * (numbers.items[i] // level.width), 8 * (numbers.items[i] % level.width)
        if fewest_steps(place_at(row + 4, col + 4), start) > reach + 4:
            tile.fresh &= ~tile.marks[level.now]


cdef inline bint is_marked(Board board, Py_ssize_t row, Py_ssize_t col, int mark) noexcept nogil:
    return board.tiles[tile_of(board, row, col)].marks[mark] & tile_bit(row, col) != 0


cdef inline bint has_reached(Board board, place_t cell, int64_t distance) noexcept nogil:
    return is_marked(board, row_of(cell), col_of(cell), distance % 3)


cdef int64_t flood(Workspace* work, place_t start, int64_t bound) except -1 nogil:
    """Return the distance at which it reaches the start, or dies out, or meets `bound`."""
    cdef Queue* queue = &work.queues[0]
    cdef Py_ssize_t left, longest_side = max(work.grid.rows, work.grid.cols)
    cdef int64_t distance = 0
    cdef Span numbers
    cdef KingLevel level
    cdef Board board = board_of(work)
    while queue.size and distance < bound and not has_reached(board, start, distance):
        left, level = queue.size, king_level(board, distance)
        while left:
            pop_span(queue, left, &numbers)
            left -= numbers.size
            note_all(&work.planes.tile_marks.log, numbers)
            worked(&work.poll, numbers.size)
            if distance % DROP_EVERY == 0 and bound - distance < longest_side:
                drop_far_tiles(level, numbers, start, bound - distance)
            spread_tiles(queue, level, numbers)
        distance += 1
    return distance


cdef inline int64_t first_bound(int64_t least) noexcept nogil:
    """Allow for scattered walls all the way, and for a tile's width round one obstacle."""
    return least + least // 64 + 8


cdef inline int64_t second_bound(int64_t least, int64_t first, int64_t got_to) noexcept nogil:
    """Allow half as much slack again as the first flood's rate of loss calls for."""
    cdef double slack = max(1.5 * (first - least) * first / max(got_to, 1), least / 8.0)
    # A looser bound would drop too few tiles to be worth the risk of failing.
    return least + <int64_t>slack if slack <= least / 2.0 else INT64_MAX


cdef int64_t mark_distances(Workspace* work, const Query* query) except -1 nogil:
    """Mark every cell of every shortest route. Return their length, or 0 if there is none."""
    cdef place_t start = start_of(query)
    cdef int64_t distance, most = most_steps(&work.grid, query)
    cdef int64_t least = fewest_steps(start, nearest_goal(&work.grid, query))
    cdef int64_t first = first_bound(least)
    cdef int64_t bound = first if least >= LONG_QUERY >> query.shrink else most
    while True:
        start_king_flood(work, query.targets)
        distance = flood(work, start, min(bound, most))
        if has_reached(board_of(work), start, distance):
            return distance
        if bound >= most:
            return 0
        bound = second_bound(least, first, distance) if bound == first else most


cdef inline unsigned lower_marks(
    const Grid* grid, const void* labels, place_t cell, unsigned headings
) noexcept nogil:
    cdef Board board = (<Board*>labels)[0]
    cdef Py_ssize_t row = row_of(cell), col = col_of(cell)
    cdef int mark = 2 * is_marked(board, row, col, 0) + is_marked(board, row, col, 2)  # one less
    return grid.heading_bits[tile_window(board, &board.tiles.marks[mark], cell)] & headings


cdef int king_tiles(Workspace* work, const Query* query) except -1 nogil:
    if not mark_distances(work, query):
        return 0
    cdef Board board = board_of(work)
    return descend(work, query, lower_marks, &board, STRAIGHT_ON)
