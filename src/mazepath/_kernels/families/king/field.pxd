"""Steps for king moves, by a flood on tiles (see levels.pxd)."""

from libc.stdint cimport int32_t, uint64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.queue cimport Queue
from mazepath._kernels.base.queue_bursts cimport Span, pop_span
from mazepath._kernels.families.king.levels cimport (
    KingLevel, king_level, spread_tiles, start_king_flood
)
from mazepath._kernels.grid.places cimport NOWHERE
from mazepath._kernels.search.query cimport Query, origins_of
from mazepath._kernels.search.tile_levels cimport (
    TileLevels, record_level, reset_tile_levels, write_steps
)
from mazepath._kernels.search.tile_marks cimport Tile, board_of
from mazepath._kernels.search.workspace cimport Workspace


cdef inline int king_steps(Workspace* work, const Query* query) except -1 nogil:
    start_king_flood(work, origins_of(query))
    cdef TileLevels levels
    reset_tile_levels(work, &levels)
    cdef Queue* queue = &work.queues[0]
    cdef Py_ssize_t i, left
    cdef int32_t distance = 0
    cdef const Tile* tile
    cdef uint64_t front
    cdef KingLevel level
    cdef Span numbers
    work.planes.tile_marks.filled_for = 0  # too many will change to note them
    while queue.size and distance <= query.limit:
        left, level = queue.size, king_level(board_of(work), distance)
        while left:
            pop_span(queue, left, &numbers)
            left -= numbers.size
            worked(&work.poll, numbers.size)
            for i in range(numbers.size):
                tile = level.tiles + numbers.items[i]
                front = tile.marks[level.now] & tile.fresh
                record_level(&levels, numbers.items[i], front, distance)
            spread_tiles(queue, level, numbers)
        distance += 1
    return write_steps(work, &levels, NOWHERE, <int32_t*>query.field)
