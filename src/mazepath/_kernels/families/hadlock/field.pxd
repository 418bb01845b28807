"""Steps from one cell, for orthogonal moves, by Hadlock's rounds (see rounds.pxd).

A cell's steps are its Manhattan distance from the origin, plus twice its round. Even and odd
rounds each have a queue, and a mark in each tile for the cells that wait to be flooded.

Flooding rows by carries, as routes do, is twice as fast among scattered walls. But it is up to
three times slower in mazes with wide corridors, where most rounds gain only a cell in each row.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport Queue, queue_push, queue_reserve
from mazepath._kernels.base.queue_bursts cimport BURST, Span, pop_span
from mazepath._kernels.families.hadlock.rounds cimport (
    BEFORE, LEVEL, PAST, Target, flood_tile, item_for, offer_cells, target_at
)
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.grid.tiles cimport (
    shift_all_ways, spill_east, spill_north, spill_south, spill_west
)
from mazepath._kernels.search.query cimport Query, origins_of
from mazepath._kernels.search.tile_levels cimport (
    TileLevels, prefetch_level, record_level, reset_tile_levels, write_steps
)
from mazepath._kernels.search.tile_marks cimport Board, Tile, board_of, reset_tile_marks
from mazepath._kernels.search.unreachable cimport drop_steps_past_limit
from mazepath._kernels.search.workspace cimport Workspace


cdef struct Rounds:
    Queue now, next
    int parity  # of this round


cdef inline Target away_from(Board board, place_t origin) noexcept nogil:
    cdef Target target = target_at(board, origin)
    target.east[LEVEL] ^= target.east[BEFORE]
    target.west[LEVEL] ^= target.west[PAST]
    target.south[LEVEL] ^= target.south[BEFORE]
    target.north[LEVEL] ^= target.north[PAST]
    return target


cdef inline void offer_step(
    Rounds* rounds, bint is_free, Board board, int64_t item, uint64_t cells
) noexcept nogil:
    if is_free:
        offer_cells(&rounds.now, rounds.parity, board, item, cells)
    else:
        offer_cells(&rounds.next, 1 - rounds.parity, board, item, cells)


cdef inline int flood_outwards(
    Workspace* work, TileLevels* levels, const Target* origin, Span items, int32_t detours
) except -1 nogil:
    cdef int parity = detours & 1, across, down
    cdef Rounds rounds = Rounds(work.queues[parity], work.queues[1 - parity], parity)
    cdef Board board = board_of(work)
    cdef Py_ssize_t i, number, col
    cdef int64_t item
    cdef uint64_t cells
    cdef Tile* tile
    for i in range(items.size):
        prefetch_level(levels, <int32_t>items.items[i])
    for i in range(items.size):
        item = items.items[i]
        number, col = <int32_t>item, item >> 32
        tile = board.tiles + number
        across = (col <= origin.tile_col) + (col < origin.tile_col)
        down = (number < origin.row_end) + (number < origin.row_begin)
        cells = flood_tile(tile.marks[parity] & tile.fresh, tile.fresh, origin, across, down)
        tile.marks[parity] = 0
        tile.fresh ^= cells
        record_level(levels, number, cells, detours)
        offer_step(&rounds, False, board, item, shift_all_ways(cells))
        offer_step(&rounds, down != PAST, board, item + board.width, spill_south(cells))
        offer_step(&rounds, down != BEFORE, board, item - board.width, spill_north(cells))
        offer_step(&rounds, across != PAST, board, item + item_for(1, 1), spill_east(cells))
        offer_step(&rounds, across != BEFORE, board, item - item_for(1, 1), spill_west(cells))
    work.queues[parity], work.queues[1 - parity] = rounds.now, rounds.next
    return 0


cdef inline int hadlock_steps(Workspace* work, const Query* query) except -1 nogil:
    reset_tile_marks(work)
    cdef TileLevels levels
    reset_tile_levels(work, &levels)
    cdef place_t cell = origins_of(query).places[0]
    cdef Target origin = away_from(board_of(work), cell)
    cdef int32_t detours = 0
    cdef Span items
    work.planes.tile_marks.filled_for = 0  # too many will change to note them
    queue_push(&work.queues[0], item_for(origin.tile, origin.tile_col))
    board_of(work).tiles[origin.tile].marks[0] = origin.cell
    while work.queues[detours & 1].size and 2.0 * detours <= query.limit:
        while work.queues[detours & 1].size:
            pop_span(&work.queues[detours & 1], BURST, &items)
            queue_reserve(&work.queues[1 - (detours & 1)], 3 * BURST + 1)
            worked(&work.poll, items.size)
            flood_outwards(work, &levels, &origin, items, detours)
        detours += 1
    write_steps(work, &levels, cell, <int32_t*>query.field)
    return drop_steps_past_limit(work, query)
