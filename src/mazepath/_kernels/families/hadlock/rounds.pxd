"""Hadlock's rounds on tiles, for orthogonal moves.

Some steps are free, and the rest are detours. Round k floods, with shifts, all that can be reached
with k detours: free steps stay in this round, and the others wait for the next. For a route, the
free steps are those towards its far end. For a field, they are those away from its origin.
"""

from libc.stdint cimport int32_t, int64_t, uint64_t

from mazepath._kernels.base.queue cimport Queue, queue_push_if
from mazepath._kernels.grid.places cimport col_of, place_t, row_of
from mazepath._kernels.grid.tiles cimport every_row, fill_higher, fill_lower, shift_east, shift_west
from mazepath._kernels.search.tile_marks cimport Board, Tile, tile_bit, tile_of


cdef enum:
    # Where a tile lies, going the way that steps east or south are free.
    BEFORE, LEVEL, PAST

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
    """Return a tile's queue item, which carries its column so that nothing needs dividing."""
    return tile + tile_col * (<int64_t>1 << 32)


cdef inline Target target_at(Board board, place_t place) noexcept nogil:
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


cdef inline uint64_t flood_tile(
    uint64_t cells, uint64_t fresh, const Target* target, int across, int down
) noexcept nogil:
    """Spread `cells` over the fresh cells of their tile, by free steps."""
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


cdef inline void add_marks(
    Queue* queue, Tile* tile, int mark, int64_t item, uint64_t cells
) noexcept nogil:
    """Queue the tile if these are the first cells with this mark."""
    cdef uint64_t before = tile.marks[mark]
    tile.marks[mark] = before | cells
    queue_push_if(queue, item, (before == 0) & (cells != 0))


cdef inline void offer_cells(
    Queue* queue, int mark, Board board, int64_t item, uint64_t cells
) noexcept nogil:
    cdef Tile* tile = board.tiles + <int32_t>item
    add_marks(queue, tile, mark, item, cells & tile.fresh)
