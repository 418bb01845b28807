"""Cheapest costs for any terrain and moves, a 16x16 tile at a time.

Take the tile that holds the least new total, relax it and the ring round it until nothing changes
(see offers.pxd), and queue the tiles whose cells in the ring improved. That does several
times the arithmetic of Dijkstra's algorithm, but in vectors and with few branches, and its fixed
point is the same to the bit. Totals are set lazily, so a short query touches few tiles. Towards
one cell, tiles are taken in the order of A*.
"""

from libc.math cimport NAN
from libc.string cimport memcpy, memset

from mazepath._kernels.base.calendar_queue cimport heap_pop, heap_push
from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.heap cimport Entry
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport load32, lowest_bit, prefetch
from mazepath._kernels.families.relaxation.offers cimport relax_patch
from mazepath._kernels.families.relaxation.patch cimport (
    FIRST_CELL, PATCH_SIDE, STRIDE, TILE_SIDE, load_patch, set_up_patch
)
from mazepath._kernels.grid.bit_grid cimport NEVER, cheapest_step
from mazepath._kernels.grid.places cimport NOWHERE, open_ground_distance, place_at
from mazepath._kernels.search.planes cimport Plane, begin_filling, note
from mazepath._kernels.search.workspace cimport can_undo, end_filling

cdef enum:
    TOTALS_A_CACHE_LINE = 8

cdef double[16][4] UNREACHED = [
    [INFINITY if cells >> i & 1 else NAN for i in range(4)] for cells in range(16)
]

cdef struct Change:
    double key
    unsigned rows


cdef int reset_tiles(Workspace* work, Relaxation* run) except -1 nogil:
    cdef Py_ssize_t i
    run.tiles_down, run.tiles_across = (work.grid.rows + 15) >> 4, (work.grid.cols + 15) >> 4
    cdef Py_ssize_t count = run.tiles_down * run.tiles_across
    cdef Plane* states = &work.planes.tile_states
    run.log, run.queue, run.tiles = &states.log, &work.calendar, <TileState*>states.data
    run.queue.heap_size = 0
    if can_undo(work, states):
        for i in range(states.log.size):
            memset(run.tiles + states.log.items[i], 0, sizeof(TileState))
        states.log.size = 0
        return 0
    begin_filling(states, count * sizeof(TileState), 16 + (count >> 3))
    run.tiles = <TileState*>states.data
    fill_bytes(&work.poll, run.tiles, 0, count * sizeof(TileState))
    end_filling(work, states)
    return 0


cdef void set_tile(
    Relaxation* run, const Grid* grid, Py_ssize_t tile_row, Py_ssize_t tile_col
) noexcept nogil:
    cdef Py_ssize_t row, i, number = tile_row * run.tiles_across + tile_col
    cdef Py_ssize_t left = TILE_SIDE * tile_col, count = min(TILE_SIDE, grid.cols - left)
    cdef unsigned cells
    cdef double* totals
    if run.tiles[number].is_set:
        return
    run.tiles[number].is_set = True
    note(run.log, number)
    for row in range(TILE_SIDE * tile_row, min(TILE_SIDE * (tile_row + 1), grid.rows)):
        cells = load32(grid.open + row * grid.pitch + 2 * tile_col)
        totals = run.totals + row * grid.cols + left
        if count == TILE_SIDE:
            for i in range(4):
                memcpy(totals + 4 * i, UNREACHED[cells >> 4 * i & 15], 4 * sizeof(double))
        else:
            for i in range(count):
                totals[i] = UNREACHED[cells >> i & 1][0]


cdef void set_ring(
    Relaxation* run, const Grid* grid, Py_ssize_t tile_row, Py_ssize_t tile_col
) noexcept nogil:
    cdef Py_ssize_t row, col
    for row in range(max(tile_row - 1, 0), min(tile_row + 2, run.tiles_down)):
        for col in range(max(tile_col - 1, 0), min(tile_col + 2, run.tiles_across)):
            set_tile(run, grid, row, col)


cdef inline double estimate(
    const Relaxation* run, const Grid* grid, Py_ssize_t tile_row, Py_ssize_t tile_col
) noexcept nogil:
    """Return less than any way from this tile to the guide can cost, rounding and all."""
    if run.guide == NOWHERE:
        return 0
    cdef Py_ssize_t top = TILE_SIDE * tile_row, left = TILE_SIDE * tile_col
    cdef place_t nearest = place_at(
        min(max(row_of(run.guide), top), top + TILE_SIDE - 1),
        min(max(col_of(run.guide), left), left + TILE_SIDE - 1),
    )
    cdef double steps = open_ground_distance(nearest, run.guide, grid.diagonal_cost)
    # With the whole estimate, plains would tie, and be relaxed many times over in no useful order.
    # Orthogonal moves have the widest ties.
    return (0.9 if grid.diagonal == NEVER else 0.97) * cheapest_step(grid) * steps


cdef inline int wake(
    Relaxation* run, const Grid* grid, Py_ssize_t tile_row, Py_ssize_t tile_col, Change change
) except -1 nogil:
    cdef Py_ssize_t number = tile_row * run.tiles_across + tile_col
    cdef TileState* tile = run.tiles + number
    change.key += estimate(run, grid, tile_row, tile_col)
    if not tile.rows or change.key < tile.key:
        tile.key = change.key
        heap_push(run.queue, Entry(change.key, number))
    tile.rows |= change.rows
    return 0


cdef inline void compare(Change* change, double new, double old, Py_ssize_t row) noexcept nogil:
    if new < old:
        change.key = min(change.key, new)
        change.rows |= 1u << (row & 15)


cdef int store_patch(
    Relaxation* run, const Grid* grid, Py_ssize_t tile_row, Py_ssize_t tile_col, unsigned changed
) except -1 nogil:
    """Write back the changed rows, and wake the tiles whose cells in the ring improved."""
    cdef const Patch* patch = &run.patch
    cdef Py_ssize_t row, col, side, first = patch.first_col, end = patch.end_col
    cdef Change[9] changes
    cdef const double* new
    cdef double* old
    for side in range(9):
        changes[side] = Change(INFINITY, 0)
    changed &= (1u << patch.end_row) - (1u << patch.first_row)
    while changed:
        row = lowest_bit(changed)
        changed &= changed - 1
        new = patch.totals + FIRST_CELL + row * STRIDE
        old = run.totals + (patch.top + row) * grid.cols + patch.left + first
        side = 1 + 3 * ((row > 0) + (row > TILE_SIDE))
        if first == 0:
            compare(&changes[side - 1], new[0], old[0], row - 1)
        if end == PATCH_SIDE:
            compare(&changes[side + 1], new[end - 1], old[end - 1 - first], row - 1)
        if side != 4:
            for col in range(1, min(end, 1 + TILE_SIDE)):
                compare(&changes[side], new[col], old[col - first], row - 1)
        if end - first == PATCH_SIDE:
            memcpy(old, new, PATCH_SIDE * sizeof(double))
        else:
            memcpy(old, new + first, (end - first) * sizeof(double))
    for side in range(9):
        if changes[side].rows:
            wake(run, grid, tile_row + side // 3 - 1, tile_col + side % 3 - 1, changes[side])
    return 0


cdef inline void prefetch_tile(
    const Relaxation* run, const Grid* grid, Py_ssize_t number
) noexcept nogil:
    cdef Py_ssize_t row, index, i, top = TILE_SIDE * (number // run.tiles_across)
    cdef Py_ssize_t left = TILE_SIDE * (number % run.tiles_across)
    for row in range(top, min(top + TILE_SIDE, grid.rows)):
        index = row * grid.cols + left
        for i in range(1 + TILE_SIDE // TOTALS_A_CACHE_LINE):
            prefetch(run.totals + index + i * TOTALS_A_CACHE_LINE)
            if grid.terrain.real != NULL:
                prefetch(grid.terrain.real + index + i * TOTALS_A_CACHE_LINE)


cdef int relax_tiles(
    Workspace* work, Ends origins, bint backward, Ends until, double limit, Relaxation* run
) except -1 nogil:
    cdef double* totals = run.totals
    cdef const Grid* grid = &work.grid
    cdef Py_ssize_t i, row, col, final = 0
    cdef TileState* tile
    cdef unsigned changed
    cdef Entry least
    run.guide = until.places[0] if until.count == 1 else NOWHERE
    reset_tiles(work, run)
    set_up_patch(&run.patch, grid, backward)
    for i in range(origins.count):
        worked(&work.poll, 4)
        row, col = row_of(origins.places[i]), col_of(origins.places[i])
        set_tile(run, grid, row >> 4, col >> 4)
        totals[row * grid.cols + col] = 0
        wake(run, grid, row >> 4, col >> 4, Change(0, 1u << (row & 15)))
    while run.queue.heap_size:
        least = heap_pop(run.queue)
        tile = run.tiles + least.item
        if not tile.rows or tile.key != least.key:
            continue
        while final < until.count and total_at(run, grid, until.places[final]) < least.key:
            final += 1
        if least.key > limit or 0 < final == until.count:
            break
        worked(&work.poll, TILE_SIDE * TILE_SIDE)
        row, col = least.item // run.tiles_across, least.item % run.tiles_across
        if not tile.ring_is_set:
            set_ring(run, grid, row, col)
            tile.ring_is_set = True
        changed, tile.rows = tile.rows << 1, 0
        load_patch(&run.patch, grid, totals, row, col)
        if run.queue.heap_size:
            prefetch_tile(run, grid, run.queue.heap[0].item)
        store_patch(run, grid, row, col, relax_patch(&run.patch, changed))
    return 0
