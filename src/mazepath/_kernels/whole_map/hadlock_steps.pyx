"""Steps from one cell, for orthogonal moves, by Hadlock's rounds (see search/hadlock.pxd).

A cell's steps are its Manhattan distance from the origin, plus twice its round.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport Queue, queue_push, queue_reserve
from mazepath._kernels.base.queue_bursts cimport BURST, Span, pop_span
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.grid.tiles cimport spill_east, spill_north, spill_south, spill_west
from mazepath._kernels.search.hadlock cimport (
    BEFORE, FLOODED, LEVEL, PAST, WAITING, Target, add_marks, flood_tile, item_for, offer_cells,
    take_detours, target_at
)
from mazepath._kernels.search.query cimport origins_of
from mazepath._kernels.search.tile_marks cimport Board, Tile, TileMarks, reset_tile_marks
from mazepath._kernels.whole_map.tile_levels cimport (
    TileLevels, record_level, reset_tile_levels, write_steps
)
from mazepath._kernels.whole_map.unreachable cimport drop_steps_past_limit


cdef Target away_from(Board board, place_t origin) noexcept nogil:
    cdef Target target = target_at(board, origin)
    target.east[LEVEL] ^= target.east[BEFORE]
    target.west[LEVEL] ^= target.west[PAST]
    target.south[LEVEL] ^= target.south[BEFORE]
    target.north[LEVEL] ^= target.north[PAST]
    return target


cdef void flood_outwards(TileMarks* marks, const Target* origin, Span items) noexcept nogil:
    cdef Queue waiting = marks.queues[WAITING], flooded = marks.queues[FLOODED]
    cdef Board board = marks.board
    cdef Py_ssize_t i, number, col
    cdef int across, down
    cdef int64_t item
    cdef uint64_t cells
    cdef Tile* tile
    for i in range(items.size):
        item = items.items[i]
        number, col = <int32_t>item, item >> 32
        tile = board.tiles + number
        across = (col <= origin.tile_col) + (col < origin.tile_col)
        down = (number < origin.row_end) + (number < origin.row_begin)
        cells = flood_tile(tile.marks[WAITING], tile.fresh, origin, across, down)
        tile.marks[WAITING] = 0
        tile.fresh ^= cells
        add_marks(&flooded, tile, FLOODED, item, cells)
        if down != PAST:
            offer_cells(&waiting, board, item + board.width, spill_south(cells))
        if down != BEFORE:
            offer_cells(&waiting, board, item - board.width, spill_north(cells))
        if across != PAST:
            offer_cells(&waiting, board, item + item_for(1, 1), spill_east(cells))
        if across != BEFORE:
            offer_cells(&waiting, board, item - item_for(1, 1), spill_west(cells))
    marks.queues[WAITING], marks.queues[FLOODED] = waiting, flooded


cdef int hadlock_steps(Workspace* work, const Query* query) except -1 nogil:
    cdef TileMarks* marks = reset_tile_marks(work)
    cdef TileLevels* levels = reset_tile_levels(work)
    cdef place_t cell = origins_of(query).places[0]
    cdef Target origin = away_from(marks.board, cell)
    cdef Py_ssize_t i, number
    cdef int32_t detours = 0
    cdef Span items
    marks.plane.filled_for = 0  # too many will change to note them
    queue_push(&marks.queues[WAITING], item_for(origin.tile, origin.tile_col))
    marks.board.tiles[origin.tile].marks[WAITING] = origin.cell
    while marks.queues[WAITING].size and 2.0 * detours <= query.limit:
        while marks.queues[WAITING].size:
            pop_span(&marks.queues[WAITING], BURST, &items)
            queue_reserve(&marks.queues[FLOODED], BURST + 1)
            worked(&work.poll, items.size)
            flood_outwards(marks, &origin, items)
        while marks.queues[FLOODED].size:
            pop_span(&marks.queues[FLOODED], BURST, &items)
            queue_reserve(&marks.queues[WAITING], 5 * BURST + 1)
            worked(&work.poll, items.size)
            for i in range(items.size):
                number = <int32_t>items.items[i]
                record_level(levels, number, marks.board.tiles[number].marks[FLOODED], detours)
            take_detours(marks, items)
        detours += 1
    write_steps(work, levels, cell, <int32_t*>query.field)
    return drop_steps_past_limit(work, query)
