"""Hadlock's least-detour search for orthogonal moves, on 64 cells at a time.

A route's length is the Manhattan distance plus two for each detour, a step away from its
target. Round k floods, with shifts, all that can be reached with k detours: steps towards the
target stay in this round, and the others wait for the next. The search runs from the goal to
the start. Neighbours' rounds differ by one at most, so one bit a cell, the round's parity, is
enough to walk back.
"""

from libc.stdint cimport int64_t, uint64_t

from mazepath._kernels.board cimport Board, Tile, reset_board, tile_bit, tile_of
from mazepath._kernels.burst cimport BURST
from mazepath._kernels.grid cimport is_open
from mazepath._kernels.places cimport col_of, col_step, gap, place_at, row_of, row_step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport (
    Queue, queue_clear, queue_pop, queue_pop_back, queue_push, queue_push_if, queue_reserve
)
from mazepath._kernels.search cimport TILES, Log, note
from mazepath._kernels.stack cimport stack_push, stack_reserve
from mazepath._kernels.tiles cimport (
    every_row, fill_higher, fill_lower, shift_east, shift_north, shift_south, shift_west,
    spill_east, spill_north, spill_south, spill_west
)


cdef enum:
    BEFORE, LEVEL, PAST

cdef enum:
    # A tile's marks 0 and 1 are where to flood from in the next even and the next odd round.
    ODD = 2  # the cells reached in odd rounds

cdef struct Target:
    Py_ssize_t tile, tile_col, row_begin, row_end
    uint64_t cell
    # The cells that a step in each direction enters without a detour, for tiles before the
    # target's, level with it and past it.
    uint64_t east[3]
    uint64_t west[3]
    uint64_t south[3]
    uint64_t north[3]


cdef inline int64_t item_for(Py_ssize_t tile, Py_ssize_t tile_col) noexcept nogil:
    """A queue item carries its tile's column, so that nothing needs dividing."""
    return tile + tile_col * (<int64_t>1 << 32)


cdef Target aim_at(Board board, place_t place) noexcept nogil:
    cdef Py_ssize_t row = row_of(place), col = col_of(place)
    cdef uint64_t everything = every_row(0xFF)
    cdef Target target
    target.tile = tile_of(board, row, col)
    target.tile_col = col >> 3
    target.row_begin = target.tile - target.tile_col
    target.row_end = target.row_begin + board.width
    target.cell = tile_bit(row, col)
    target.east[:] = [shift_east(everything), every_row(0xFF >> (7 - (col & 7)) & 0xFE), 0]
    target.west[:] = [0, every_row(0xFF << (col & 7) & 0x7F), shift_west(everything)]
    target.south[:] = [everything, everything >> 8 * (7 - (row & 7)), 0]
    target.north[:] = [0, everything << 8 * (row & 7), everything]
    return target


cdef inline uint64_t flood(
    uint64_t cells, uint64_t fresh, const Target* target, int across, int down
) noexcept nogil:
    """Spread `cells` over the fresh cells of their tile, by steps towards the target."""
    cdef uint64_t east = fresh & target.east[across], west = fresh & target.west[across]
    cdef uint64_t south = fresh & target.south[down], north = fresh & target.north[down]
    while True:
        if across != PAST:
            cells = fill_higher(cells, east, 1)
        if across != BEFORE:
            cells = fill_lower(cells, west, 1)
        if down != PAST:
            cells = fill_higher(cells, south, 8)
        if down != BEFORE:
            cells = fill_lower(cells, north, 8)
        if not (cells << 1 & east | cells >> 1 & west) & ~cells:
            return cells


cdef inline void offer(
    Queue* queue, int parity, Tile* tile, int64_t item, uint64_t cells
) noexcept nogil:
    cdef uint64_t waiting = tile.marks[parity]
    cells &= tile.fresh
    tile.marks[parity] = waiting | cells
    queue_push_if(queue, item, (waiting == 0) & (cells != 0))


cdef bint flood_burst(
    Search* search, Board board, const Target* target, int64_t detours
) noexcept nogil:
    """Flood some of this round's tiles, and say whether the target was reached."""
    cdef int parity = detours & 1, across, down
    cdef Queue now = search.queues[parity], later = search.queues[1 - parity]
    cdef Log log = search.planes[TILES].log
    cdef Py_ssize_t _, number, col, width = board.width
    cdef int64_t item, sideways = item_for(1, 1)
    cdef uint64_t cells, fresh
    cdef bint reached = False
    cdef Tile* tile
    for _ in range(BURST):
        if now.size == 0:
            break
        # Newest first runs straight across open ground. Once walls have forced a detour, oldest
        # first lets more cells gather in a tile before it is flooded.
        item = queue_pop(&now) if detours else queue_pop_back(&now)
        number, col = item & 0xFFFFFFFFLL, item >> 32
        tile = board.tiles + number
        note(&log, number)
        fresh = tile.fresh
        across = (col >= target.tile_col) + (col > target.tile_col)
        down = (number >= target.row_begin) + (number >= target.row_end)
        cells = flood(tile.marks[parity] & fresh, fresh, target, across, down)
        tile.marks[parity] = 0
        tile.fresh = fresh ^ cells
        tile.marks[ODD] |= cells & -<int64_t>parity
        if number == target.tile and cells & target.cell:
            reached = True
            break
        offer(
            &later, 1 - parity, tile, item,
            shift_east(cells) | shift_west(cells) | shift_south(cells) | shift_north(cells),
        )
        if down == BEFORE:
            offer(&now, parity, tile + width, item + width, spill_south(cells))
        else:
            offer(&later, 1 - parity, tile + width, item + width, spill_south(cells))
        if down == PAST:
            offer(&now, parity, tile - width, item - width, spill_north(cells))
        else:
            offer(&later, 1 - parity, tile - width, item - width, spill_north(cells))
        if across == BEFORE:
            offer(&now, parity, tile + 1, item + sideways, spill_east(cells))
        else:
            offer(&later, 1 - parity, tile + 1, item + sideways, spill_east(cells))
        if across == PAST:
            offer(&now, parity, tile - 1, item - sideways, spill_west(cells))
        else:
            offer(&later, 1 - parity, tile - 1, item - sideways, spill_west(cells))
    search.queues[parity], search.queues[1 - parity] = now, later
    search.planes[TILES].log.size = log.size
    return reached


cdef inline bint was_reached(
    const Search* search, Board board, Py_ssize_t row, Py_ssize_t col, int64_t detours
) noexcept nogil:
    """Say whether a cell was reached in a round of this one's parity."""
    cdef const Tile* tile = board.tiles + tile_of(board, row, col)
    cdef uint64_t in_round = tile.marks[ODD] if detours & 1 else ~(tile.marks[ODD] | tile.fresh)
    return in_round & tile_bit(row, col) and is_open(&search.grid, place_at(row, col))


cdef int walk_back(
    Search* search, Board board, place_t start, place_t goal, int64_t detours
) except -1 nogil:
    cdef Py_ssize_t row = row_of(start), col = col_of(start), down, across, _
    cdef Py_ssize_t steps = gap(row, row_of(goal)) + gap(col, col_of(goal)) + 2 * detours
    cdef int heading = 0
    cdef bint was_detour
    stack_reserve(&search.route, steps + 1)
    stack_push(&search.route, start)
    for _ in range(steps):
        worked(&search.poll, 1)
        while True:
            down, across = row_step(heading), col_step(heading)
            was_detour = down * (row - row_of(start)) + across * (col - col_of(start)) < 0
            if min(row + down, col + across) >= 0 and was_reached(
                search, board, row + down, col + across, detours - was_detour
            ):
                break
            heading = (heading + 2) & 7
        row, col, detours = row + down, col + across, detours - was_detour
        stack_push(&search.route, place_at(row, col))
    return 0


cdef int least_detours(Search* search, place_t start, place_t goal) except -1 nogil:
    cdef Board board
    reset_board(search, &board)
    cdef Target target = aim_at(board, start)
    cdef Py_ssize_t first = tile_of(board, row_of(goal), col_of(goal))
    cdef int64_t detours = 0
    queue_clear(&search.queues[0])
    queue_clear(&search.queues[1])
    queue_push(&search.queues[0], item_for(first, col_of(goal) >> 3))
    note(&search.planes[TILES].log, first)
    board.tiles[first].marks[0] = tile_bit(row_of(goal), col_of(goal))
    while search.queues[detours & 1].size:
        worked(&search.poll, BURST)
        queue_reserve(&search.queues[0], 5 * BURST)
        queue_reserve(&search.queues[1], 5 * BURST)
        if flood_burst(search, board, &target, detours):
            return walk_back(search, board, start, goal, detours)
        detours += search.queues[detours & 1].size == 0
    return 0
