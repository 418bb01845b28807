"""Hadlock's least-detour search for orthogonal moves, on 64 cells at a time.

A route's length is the Manhattan distance plus two for each detour, a step away from its
target. Round k floods, with shifts, all that can be reached with k detours: steps towards the
target stay in this round, and the others wait for the next. The search runs from the goal to
the start. Neighbours' rounds differ by one at most, so one bit a cell, the round's parity, is
enough to walk back.
"""

from libc.stdint cimport int64_t, uint64_t

from mazepath._kernels.grid cimport Grid, bit_of, has_bit
from mazepath._kernels.places cimport col_of, col_step, gap, place_at, row_of, row_step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.queue cimport (
    Queue, queue_clear, queue_pop, queue_pop_back, queue_push, queue_push_if, queue_reserve
)
from mazepath._kernels.search cimport (
    BURST, TILES, Log, Plane, begin_filling, can_undo, fill_bytes, note
)
from mazepath._kernels.stack cimport stack_push, stack_reserve
from mazepath._kernels.tiles cimport (
    every_row, read_eight_tiles, shift_east, shift_north, shift_south, shift_west, spill_east,
    spill_north, spill_south, spill_west
)


cdef struct Tile:
    uint64_t fresh       # open, and not yet reached
    uint64_t odd         # reached in an odd round
    uint64_t waiting[2]  # where to flood from, in the next even and the next odd round

cdef struct Board:
    # Rows of pitch + 1 tiles, with a row of walls above and below. A queue item is a tile's
    # number, with its column in the upper half so that nothing needs dividing.
    Tile* tiles
    Py_ssize_t width

cdef struct Target:
    Py_ssize_t tile, tile_col, row_begin, row_end
    uint64_t cell
    # The cells that a step in each direction enters without a detour, for tiles before the
    # target's, level with it and past it.
    uint64_t east[3]
    uint64_t west[3]
    uint64_t south[3]
    uint64_t north[3]


cdef inline Py_ssize_t tile_of(Board board, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return (row >> 3) * board.width + (col >> 3)


cdef inline uint64_t tile_bit(Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    return <uint64_t>1 << (8 * (row & 7) + (col & 7))


cdef inline int64_t item_for(Py_ssize_t tile, Py_ssize_t tile_col) noexcept nogil:
    return tile + tile_col * (<int64_t>1 << 32)


cdef inline void load_tiles(
    const Grid* grid, Board board, Py_ssize_t tile_row, Py_ssize_t word
) noexcept nogil:
    cdef Tile* tiles = board.tiles + tile_row * board.width + 8 * word
    cdef uint64_t[8] cells
    cdef int i
    read_eight_tiles(grid, tile_row, word, cells)
    for i in range(8):
        tiles[i].fresh = cells[i]
        tiles[i].odd = tiles[i].waiting[0] = tiles[i].waiting[1] = 0


cdef int reset_board(Search* search, Board* board) except -1 nogil:
    cdef Plane* plane = &search.planes[TILES]
    cdef const Grid* grid = &search.grid
    cdef Py_ssize_t i, tile, word, height = (grid.rows + 7) >> 3, width = grid.pitch + 1
    cdef bint undo = can_undo(plane)
    if not undo:
        begin_filling(plane, (height + 2) * width * sizeof(Tile), 1 + height * width // 32)
    board[0] = Board(<Tile*>plane.data + width, width)
    if undo:
        for i in range(plane.log.size):
            tile = plane.log.items[i]
            load_tiles(grid, board[0], tile // width, tile % width >> 3)
            clear_waiting(board.tiles + tile, width)
        plane.log.size = 0
        return 0
    fill_bytes(&search.poll, board.tiles - width, 0, width * sizeof(Tile))
    fill_bytes(&search.poll, board.tiles + height * width, 0, width * sizeof(Tile))
    for i in range(height):
        for word in range(grid.pitch >> 3):
            load_tiles(grid, board[0], i, word)
        board.tiles[i * width + grid.pitch] = (board.tiles - 1)[0]
        worked(&search.poll, width)
    plane.filled = True
    return 0


cdef inline void clear_waiting(Tile* tile, Py_ssize_t width) noexcept nogil:
    """Forget what a tile offered to its neighbours."""
    cdef int parity
    for parity in range(2):
        (tile + 1).waiting[parity] = (tile - 1).waiting[parity] = 0
        (tile + width).waiting[parity] = (tile - width).waiting[parity] = 0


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
    uint64_t cells, uint64_t east, uint64_t west, uint64_t south, uint64_t north
) noexcept nogil:
    """Spread `cells` within a tile, into the cells that each direction may enter."""
    cdef uint64_t before
    cdef int _
    while True:
        # Testing less often costs less than the branches it saves mispredicting.
        for _ in range(4):
            before = cells
            cells |= (
                (cells << 1 & east | cells >> 1 & west) | (cells << 8 & south | cells >> 8 & north)
            )
        if cells == before:
            return cells


cdef inline void offer(
    Queue* queue, int parity, Tile* tile, int64_t item, uint64_t cells
) noexcept nogil:
    cdef uint64_t waiting = tile.waiting[parity]
    cells &= tile.fresh
    tile.waiting[parity] = waiting | cells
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
        cells = flood(
            tile.waiting[parity] & fresh,
            fresh & target.east[across],
            fresh & target.west[across],
            fresh & target.south[down],
            fresh & target.north[down],
        )
        tile.waiting[parity] = 0
        tile.fresh = fresh ^ cells
        tile.odd |= cells & -<int64_t>parity
        if number == target.tile and cells & target.cell:
            reached = True
            break
        offer(
            &later, 1 - parity, tile, item,
            shift_east(cells) | shift_west(cells) | shift_south(cells) | shift_north(cells),
        )
        if down == 0:
            offer(&now, parity, tile + width, item + width, spill_south(cells))
        else:
            offer(&later, 1 - parity, tile + width, item + width, spill_south(cells))
        if down == 2:
            offer(&now, parity, tile - width, item - width, spill_north(cells))
        else:
            offer(&later, 1 - parity, tile - width, item - width, spill_north(cells))
        if across == 0:
            offer(&now, parity, tile + 1, item + sideways, spill_east(cells))
        else:
            offer(&later, 1 - parity, tile + 1, item + sideways, spill_east(cells))
        if across == 2:
            offer(&now, parity, tile - 1, item - sideways, spill_west(cells))
        else:
            offer(&later, 1 - parity, tile - 1, item - sideways, spill_west(cells))
    search.queues[parity], search.queues[1 - parity] = now, later
    search.planes[TILES].log.size = log.size
    return reached


cdef int walk_back(
    Search* search, Board board, place_t start, place_t goal, int64_t detours
) except -1 nogil:
    cdef Py_ssize_t row = row_of(start), col = col_of(start), next_row, next_col, _
    cdef Py_ssize_t steps = gap(row, row_of(goal)) + gap(col, col_of(goal)) + 2 * detours
    cdef Py_ssize_t distance = 0, next_distance
    cdef const Tile* tile
    cdef uint64_t cell
    cdef int heading = 0, turn, attempt
    cdef bint was_detour
    stack_reserve(&search.route, steps + 1)
    stack_push(&search.route, start)
    for _ in range(steps):
        worked(&search.poll, 1)
        for attempt in range(4):
            turn = (heading + 2 * attempt) & 7
            next_row, next_col = row + row_step(turn), col + col_step(turn)
            if not has_bit(search.grid.open, next_row * search.grid.pitch * 8 + next_col):
                continue
            tile, cell = board.tiles + tile_of(board, next_row, next_col), tile_bit(next_row, next_col)
            next_distance = gap(next_row, row_of(start)) + gap(next_col, col_of(start))
            was_detour = next_distance < distance
            if not tile.fresh & cell and (tile.odd & cell != 0) == (detours - was_detour) & 1:
                break
        row, col, heading, distance = next_row, next_col, turn, next_distance
        detours -= was_detour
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
    board.tiles[first].waiting[0] = tile_bit(row_of(goal), col_of(goal))
    while search.queues[detours & 1].size:
        worked(&search.poll, BURST)
        queue_reserve(&search.queues[0], 5 * BURST)
        queue_reserve(&search.queues[1], 5 * BURST)
        if flood_burst(search, board, &target, detours):
            return walk_back(search, board, start, goal, detours)
        detours += search.queues[detours & 1].size == 0
    return 0
