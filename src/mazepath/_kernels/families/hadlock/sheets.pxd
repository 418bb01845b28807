"""The ground of field.pxd: the whole map, cut into sheets of 64 columns by 16 rows.

The cuts begin at the origin, and each quadrant is mirrored so that its rows and its bits count
away from there. Along each axis, the sheets from the origin on come first, and then those before:

    rank   4   3 | 0   1   2        So a sheet is numbered after its two inner neighbours, unless
          <-- <--|--> --> -->       it holds the origin's own row or column.
"""

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.grid.bit_grid cimport Grid, row_words
from mazepath._kernels.grid.places cimport col_of, place_t, row_of
from mazepath._kernels.search.planes cimport plane_memory
from mazepath._kernels.search.workspace cimport Workspace
from mazepath._kernels.vectors.loops cimport vector_loops
from mazepath._kernels.vectors.sheet cimport SHEET_ROWS, Sheet


cdef struct Axis:
    Py_ssize_t origin, side, cut  # in cells
    Py_ssize_t onward, count  # in sheets

cdef struct Sheets:
    Axis down, across
    Py_ssize_t count
    Sheet* items  # numbered down each strip. One more, which is all wall, lies past every edge.
    uint64_t* waiting  # a bit for each
    # Cells that came too late for a sheet's digits: | round: 32 | sheet | row: 4 |, and their bits.
    Stack* late


cdef inline Axis axis_from(Py_ssize_t origin, Py_ssize_t side, Py_ssize_t cut) noexcept nogil:
    cdef Py_ssize_t onward = (side - origin + cut - 1) // cut
    return Axis(origin, side, cut, onward, onward + (origin + cut - 1) // cut)


cdef inline bint is_mirrored(const Axis* axis, Py_ssize_t rank) noexcept nogil:
    return rank >= axis.onward


cdef inline bint is_innermost(const Axis* axis, Py_ssize_t rank) noexcept nogil:
    return rank == 0 or rank == axis.onward


cdef inline Py_ssize_t coordinate(const Axis* axis, Py_ssize_t rank, Py_ssize_t i) noexcept nogil:
    """Return the map's row or column for a sheet's i-th."""
    if is_mirrored(axis, rank):
        return axis.origin - 1 - (rank - axis.onward) * axis.cut - i
    return axis.origin + rank * axis.cut + i


cdef inline Py_ssize_t cells_on_map(const Axis* axis, Py_ssize_t rank) noexcept nogil:
    cdef Py_ssize_t first = coordinate(axis, rank, 0)
    return min(axis.cut, first + 1 if is_mirrored(axis, rank) else axis.side - first)


cdef inline Py_ssize_t inner_rank(const Axis* axis, Py_ssize_t rank) noexcept nogil:
    """Return `count` if there is none."""
    return axis.onward - rank if is_innermost(axis, rank) else rank - 1


cdef inline Py_ssize_t outer_rank(const Axis* axis, Py_ssize_t rank) noexcept nogil:
    return axis.count if rank + 1 == axis.onward else rank + 1


cdef inline Py_ssize_t number_of(
    const Sheets* sheets, Py_ssize_t band, Py_ssize_t strip
) noexcept nogil:
    if band == sheets.down.count or strip == sheets.across.count:
        return sheets.count
    return strip * sheets.down.count + band


cdef inline void read_sheet(
    const Grid* grid, const Sheets* sheets, Py_ssize_t band, Py_ssize_t strip
) noexcept nogil:
    cdef Sheet* sheet = sheets.items + number_of(sheets, band, strip)
    cdef const Axis* down = &sheets.down
    cdef const Axis* across = &sheets.across
    cdef bint mirrored = is_mirrored(across, strip)
    cdef Py_ssize_t i, left = coordinate(across, strip, 63 * mirrored)
    cdef Py_ssize_t spare = 64 - cells_on_map(across, strip)
    cdef uint64_t on_map = <uint64_t>-1 << spare if mirrored else <uint64_t>-1 >> spare
    cdef const uint64_t* word
    memset(sheet, 0, sizeof(Sheet))
    for i in range(cells_on_map(down, band)):
        word = row_words(grid, coordinate(down, band, i)) + (left >> 6)
        sheet.open[i] = (word[0] >> (left & 63) | word[1] << 1 << (~left & 63)) & on_map
    if mirrored:
        vector_loops.order_steps(sheet.open, NULL, SHEET_ROWS, 0, True)
    sheet.above = number_of(sheets, inner_rank(down, band), strip)
    sheet.below = number_of(sheets, outer_rank(down, band), strip)
    sheet.inner = number_of(sheets, band, inner_rank(across, strip))
    sheet.outer = number_of(sheets, band, outer_rank(across, strip))
    sheet.above_row = 0 if is_innermost(down, band) else SHEET_ROWS - 1
    sheet.inner_bit = 0 if is_innermost(across, strip) else 63


cdef inline int read_sheets(Workspace* work, Sheets* sheets, place_t origin) except -1 nogil:
    sheets.down = axis_from(row_of(origin), work.grid.rows, SHEET_ROWS)
    sheets.across = axis_from(col_of(origin), work.grid.cols, 64)
    sheets.count = sheets.down.count * sheets.across.count
    cdef Py_ssize_t band, strip, bitmap = 8 * (sheets.count // 64 + 1)
    cdef uint8_t* memory = plane_memory(
        &work.planes.spare[0], bitmap + (sheets.count + 1) * sizeof(Sheet)
    )
    sheets.waiting, sheets.items = <uint64_t*>memset(memory, 0, bitmap), <Sheet*>(memory + bitmap)
    sheets.late = &work.stacks.spare[0]
    sheets.late.size = 0
    memset(sheets.items + sheets.count, 0, sizeof(Sheet))
    for band in range(sheets.down.count):
        for strip in range(sheets.across.count):
            worked(&work.poll, 16)
            read_sheet(&work.grid, sheets, band, strip)
    return 0
