from libc.string cimport memcpy

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.stack cimport stack_free
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport NOWHERE, col_of, gap, row_of
from mazepath._kernels.search.planes cimport plane_free, plane_memory
from mazepath._kernels.search.workspace cimport scratch

cdef enum:
    STRIP = 1024  # cells across


cdef void release(void* levels) noexcept nogil:
    plane_free(&(<TileLevels*>levels).memory)
    stack_free(&(<TileLevels*>levels).late)


cdef TileLevels* reset_tile_levels(Workspace* work) except NULL nogil:
    """Tiles are numbered as in search/tile_marks.pxd."""
    cdef TileLevels* levels = <TileLevels*>scratch(work, sizeof(TileLevels), release)
    cdef Py_ssize_t count = ((work.grid.rows + 7) >> 3) * (work.grid.pitch + 1)
    cdef uint8_t* memory = plane_memory(&levels.memory, 63 + count * (64 + sizeof(int32_t)))
    levels.lateness = memory + (-<size_t>memory & 63)  # one cache line a tile
    levels.firsts = <int32_t*>(levels.lateness + 64 * count)
    levels.late.size = 0
    fill_bytes(&work.poll, levels.lateness, 0, count * (64 + sizeof(int32_t)))
    return levels


cdef inline int32_t steps_for(
    place_t origin, Py_ssize_t row, Py_ssize_t col, int32_t level
) noexcept nogil:
    if origin == NOWHERE:
        return level
    return gap(row, row_of(origin)) + gap(col, col_of(origin)) + 2 * level


cdef void write_strip(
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


cdef int write_steps(
    Workspace* work, const TileLevels* levels, place_t origin, int32_t* out
) except -1 nogil:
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
