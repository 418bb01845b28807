"""Hadlock's least-detour search for orthogonal moves, on 64 cells at a time.

A route's length is the Manhattan distance plus two for each detour (see rounds.pxd).
Neighbours' rounds differ by one at most, so one bit a cell, the round's parity, is enough to
walk back.
"""

from libc.stdint cimport INT64_MAX, int32_t, int64_t, uint64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport (
    Queue, queue_pop, queue_pop_back, queue_push, queue_reserve
)
from mazepath._kernels.base.queue_bursts cimport BURST, Span, pop_span
from mazepath._kernels.base.stack cimport stack_reverse
from mazepath._kernels.families.hadlock.rounds cimport (
    BEFORE, PAST, Target, add_marks, flood_tile, item_for, offer_cells, target_at
)
from mazepath._kernels.grid.bit_grid cimport CENTRE, SIDES, Grid, bit_of, window, window_bit
from mazepath._kernels.grid.places cimport EAST, NORTH, SOUTH, WEST, col_of, gap, place_t, row_of
from mazepath._kernels.grid.tiles cimport (
    shift_all_ways, spill_east, spill_north, spill_south, spill_west
)
from mazepath._kernels.search.descent cimport STRAIGHT_ON, walk_down
from mazepath._kernels.search.goals cimport most_detours
from mazepath._kernels.search.planes cimport note_all
from mazepath._kernels.search.query cimport FEWEST_TURNS, Ends, goal_of, start_of
from mazepath._kernels.search.rays cimport cast_rays
from mazepath._kernels.search.tile_marks cimport (
    Board, Tile, board_of, reset_tile_marks, tile_bit, tile_of, tile_window
)
from mazepath._kernels.search.workspace cimport end_filling

cdef enum:
    # A tile's marks. The first two also name the queues of the tiles that have them.
    WAITING  # where to flood from
    FLOODED  # reached in this round
    ODD      # reached in an odd round

cdef struct Labels:
    Board board
    place_t sink


cdef int flood_tiles(
    Workspace* work, const Target* target, int64_t detours, const uint64_t* watched
) noexcept nogil:
    """Flood some of this round's tiles while the target is set in `watched`. Return how many."""
    cdef Board board = board_of(work)
    cdef Queue waiting = work.queues[WAITING], flooded = work.queues[FLOODED]
    cdef Py_ssize_t number, col
    cdef int across, down, count = 0
    cdef int64_t item
    cdef uint64_t cells
    cdef Tile* tile
    while count < BURST and waiting.size and watched[0] & target.cell:
        count += 1
        # Newest first runs straight across open ground. Once walls have forced a detour, oldest
        # first lets more cells gather in a tile before it is flooded.
        item = queue_pop(&waiting) if detours else queue_pop_back(&waiting)
        number, col = <int32_t>item, item >> 32
        tile = board.tiles + number
        across = (col >= target.tile_col) + (col > target.tile_col)
        down = (number >= target.row_begin) + (number >= target.row_end)
        cells = flood_tile(tile.marks[WAITING], tile.fresh, target, across, down)
        tile.marks[WAITING] = 0
        tile.fresh ^= cells
        tile.marks[ODD] |= cells & -(detours & 1)
        add_marks(&flooded, tile, FLOODED, item, cells)
        if down == BEFORE:
            offer_cells(&waiting, WAITING, board, item + board.width, spill_south(cells))
        elif down == PAST:
            offer_cells(&waiting, WAITING, board, item - board.width, spill_north(cells))
        if across == BEFORE:
            offer_cells(&waiting, WAITING, board, item + item_for(1, 1), spill_east(cells))
        elif across == PAST:
            offer_cells(&waiting, WAITING, board, item - item_for(1, 1), spill_west(cells))
    work.queues[WAITING], work.queues[FLOODED] = waiting, flooded
    return count


cdef inline void take_detours(Workspace* work, Span flooded) noexcept nogil:
    """Offer every neighbour of the last round's cells: only detours can still be fresh."""
    cdef Board board = board_of(work)
    cdef Queue waiting = work.queues[WAITING]
    cdef Py_ssize_t i
    cdef int64_t item
    cdef uint64_t cells
    for i in range(flooded.size):
        item = flooded.items[i]
        cells = board.tiles[<int32_t>item].marks[FLOODED]
        board.tiles[<int32_t>item].marks[FLOODED] = 0
        offer_cells(&waiting, WAITING, board, item, shift_all_ways(cells))
        offer_cells(&waiting, WAITING, board, item + board.width, spill_south(cells))
        offer_cells(&waiting, WAITING, board, item - board.width, spill_north(cells))
        offer_cells(&waiting, WAITING, board, item + item_for(1, 1), spill_east(cells))
        offer_cells(&waiting, WAITING, board, item - item_for(1, 1), spill_west(cells))
    work.queues[WAITING] = waiting


cdef int end_round(Workspace* work, bint is_last) except -1 nogil:
    cdef Span flooded
    while work.queues[FLOODED].size:
        pop_span(&work.queues[FLOODED], BURST, &flooded)
        note_all(&work.planes.tile_marks.log, flooded)
        worked(&work.poll, flooded.size)
        if not is_last:
            queue_reserve(&work.queues[WAITING], 5 * BURST + 1)
            take_detours(work, flooded)
    return 0


cdef inline int flood_burst(
    Workspace* work, const Target* target, int64_t detours, const uint64_t* watched
) except -1 nogil:
    worked(&work.poll, BURST)
    queue_reserve(&work.queues[WAITING], 2 * BURST + 1)
    queue_reserve(&work.queues[FLOODED], BURST + 1)
    return flood_tiles(work, target, detours, watched)


cdef int64_t flood_rounds(
    Workspace* work, place_t source, place_t sink, int64_t last_round, int64_t floods, bint* reached
) except -1 nogil:
    """Flood until the sink is reached, nothing is left, or `floods` are used. Return the round."""
    cdef Board board = board_of(work)
    cdef Target target = target_at(board, sink)
    cdef Py_ssize_t first = tile_of(board, row_of(source), col_of(source))
    cdef int64_t detours = 0
    # The log lags a round behind, so an interrupted search cannot be undone.
    work.planes.tile_marks.filled_for = 0
    reached[0] = False
    queue_push(&work.queues[WAITING], item_for(first, col_of(source) >> 3))
    board.tiles[first].marks[WAITING] = tile_bit(row_of(source), col_of(source))
    while work.queues[WAITING].size and not reached[0] and floods > 0:
        floods -= flood_burst(work, &target, detours, &board.tiles[target.tile].fresh)
        reached[0] = not board.tiles[target.tile].fresh & target.cell
        if work.queues[WAITING].size == 0 and not reached[0] and detours < last_round:
            end_round(work, False)
            detours += 1
    end_round(work, True)
    end_filling(work, &work.planes.tile_marks)
    return detours


cdef int finish_round(Workspace* work, place_t sink, int64_t detours) except -1 nogil:
    """Flood the rest of the round in which the sink was reached."""
    cdef Target target = target_at(board_of(work), sink)
    work.planes.tile_marks.filled_for = 0
    while work.queues[WAITING].size:
        flood_burst(work, &target, detours, &target.cell)
    end_round(work, True)
    end_filling(work, &work.planes.tile_marks)
    return 0


cdef inline unsigned earlier_cells(
    const Grid* grid, const void* labels, place_t cell, unsigned headings
) noexcept nogil:
    """Return the steps back: to the round before if they near the sink, else to the same round."""
    cdef Board board = (<Labels*>labels).board
    cdef place_t sink = (<Labels*>labels).sink
    cdef unsigned odd = tile_window(board, &board.tiles.marks[ODD], cell)
    cdef unsigned same_round = odd if odd & CENTRE else ~odd
    cdef unsigned nearer = (
        (row_of(sink) < row_of(cell)) * window_bit(NORTH)
        | (row_of(sink) > row_of(cell)) * window_bit(SOUTH)
        | (col_of(sink) < col_of(cell)) * window_bit(WEST)
        | (col_of(sink) > col_of(cell)) * window_bit(EAST)
    )
    cdef unsigned reached = window(grid.open, grid.pitch, bit_of(grid, cell)) & SIDES
    reached &= ~tile_window(board, &board.tiles.fresh, cell)
    return grid.heading_bits[reached & (same_round ^ nearer)] & headings


cdef int hadlock_tiles(Workspace* work, const Query* query) except -1 nogil:
    cdef place_t start = start_of(query), goal = goal_of(query)
    cdef place_t[2] ends = [goal, start]
    cdef int64_t[2] rounds = [0, 0]
    cdef int64_t detours, area = gap(row_of(start), row_of(goal)) * gap(col_of(start), col_of(goal))
    cdef int64_t trial = area << query.shrink >> 13, last = most_detours(&work.grid, query)
    cdef bint reached, wants_all_ties = query.preference == FEWEST_TURNS
    cdef int side
    # A detour near the sink costs a flood of the whole map, and one near the source next to
    # nothing. So on a long query, see first which end is the harder to leave.
    for side in range(2 if trial >= BURST // 4 and not wants_all_ties else 0):
        reset_tile_marks(work)
        rounds[side] = flood_rounds(work, ends[side], ends[1 - side], last, trial, &reached)
        if work.queues[WAITING].size == 0 and not reached:
            return 0
    side = rounds[1] > rounds[0]
    reset_tile_marks(work)
    detours = flood_rounds(work, ends[side], ends[1 - side], last, INT64_MAX, &reached)
    if not reached:
        return 0
    cdef Labels labels = Labels(board_of(work), ends[1 - side])
    if wants_all_ties:
        finish_round(work, start, detours)
        return cast_rays(work, query, earlier_cells, &labels)
    walk_down(work, labels.sink, Ends(&ends[side], 1), earlier_cells, &labels, STRAIGHT_ON)
    if side:
        stack_reverse(&work.route)
    return 0
