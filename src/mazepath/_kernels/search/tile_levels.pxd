"""The level at which a flood on tiles reached each cell, kept small until it is all written out.

A tile keeps its first level, and a byte a cell for how much later each came. The few cells that
come too late for a byte go on a list.
"""

from libc.stdint cimport int32_t, uint64_t, uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit, prefetch, set_bytes64
from mazepath._kernels.base.stack cimport Stack, stack_push
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport NOWHERE, col_of, gap, place_t, row_of
from mazepath._kernels.search.planes cimport plane_memory
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    STRIP = 1024  # cells across

cdef struct TileLevels:
    uint8_t* lateness  # 64 for each tile: 0 if never reached, and otherwise 1 more
    int32_t* firsts    # one more than the first level, or 0
    Stack* late        # a tile, its cells and their level


cdef inline void prefetch_level(const TileLevels* levels, Py_ssize_t tile) noexcept nogil:
    prefetch(levels.lateness + 64 * tile)


cdef inline int record_level(
    TileLevels* levels, Py_ssize_t tile, uint64_t cells, int32_t level
) except -1 nogil:
    cdef int32_t first = levels.firsts[tile] if levels.firsts[tile] else level + 1
    levels.firsts[tile] = first
    if level + 2 - first < 256:
        set_bytes64(levels.lateness + 64 * tile, cells, level + 2 - first)
        return 0
    stack_push(levels.late, tile)
    stack_push(levels.late, cells)
    return stack_push(levels.late, level)


cdef inline int reset_tile_levels(Workspace* work, TileLevels* levels) except -1 nogil:
    """Set up levels with no cell reached, for tiles that are numbered as in tile_marks.pxd."""
    cdef Py_ssize_t count = ((work.grid.rows + 7) >> 3) * (work.grid.pitch + 1)
    cdef uint8_t* memory = plane_memory(&work.planes.spare[0], 63 + count * (64 + sizeof(int32_t)))
    levels.lateness = memory + (-<size_t>memory & 63)  # one cache line a tile
    levels.firsts = <int32_t*>(levels.lateness + 64 * count)
    levels.late = &work.stacks.spare[0]
    levels.late.size = 0
    return fill_bytes(&work.poll, levels.lateness, 0, count * (64 + sizeof(int32_t)))


cdef inline int32_t steps_for(
    place_t origin, Py_ssize_t row, Py_ssize_t col, int32_t level
) noexcept nogil:
    if origin == NOWHERE:
        return level
    return gap(row, row_of(origin)) + gap(col, col_of(origin)) + 2 * level


cdef inline void write_strip(
    const Grid* grid, const TileLevels* levels, place_t origin, Py_ssize_t top, Py_ssize_t left,
    int32_t* out,
) noexcept nogil:
    """Lay a strip of tiles out in rows, and then write each row in one go."""
    cdef Py_ssize_t i, col, tile, count = min(STRIP, grid.cols - left)
    cdef int32_t[STRIP] bases
    cdef uint8_t[8][STRIP] lateness
    cdef int32_t base, late, doubling = -(origin != NOWHERE), across = left - col_of(origin)
    cdef int32_t* cells
    for col in range(0, count, 8):
        tile = (top >> 3) * (grid.pitch + 1) + ((left + col) >> 3)
        base = levels.firsts[tile] - 2
        for i in range(8):
            bases[col + i] = base + ((base + abs(<int>(across + col + i))) & doubling)
        for i in range(8):
            memcpy(&lateness[i][col], levels.lateness + 64 * tile + 8 * i, 8)
    for i in range(min(8, grid.rows - top)):
        base = gap(top + i, row_of(origin)) & doubling
        cells = out + (top + i) * grid.cols + left
        for col in range(count):
            late = lateness[i][col]
            cells[col] = (bases[col] + base + late + (late & doubling)) | -(late == 0)


cdef inline int write_steps(
    Workspace* work, const TileLevels* levels, place_t origin, int32_t* out
) except -1 nogil:
    """Write each cell's level or, given `origin`, its Manhattan distance plus twice its level."""
    cdef Py_ssize_t i, strip, row, col, tile, cols = work.grid.cols, width = work.grid.pitch + 1
    cdef uint64_t late
    for row in range(0, work.grid.rows, 8):
        for strip in range((cols + STRIP - 1) // STRIP):
            worked(&work.poll, min(cols, STRIP))
            write_strip(&work.grid, levels, origin, row, STRIP * strip, out)
    for i in range(0, levels.late.size, 3):
        worked(&work.poll, 8)
        tile, late = levels.late.items[i], levels.late.items[i + 1]
        while late:
            row = 8 * (tile // width) + (lowest_bit(late) >> 3)
            col = 8 * (tile % width) + (lowest_bit(late) & 7)
            out[row * cols + col] = steps_for(origin, row, col, levels.late.items[i + 2])
            late &= late - 1
    return 0
