"""Write the field of steps, once the rounds of field.pxd have been played."""

from libc.stdint cimport int32_t, uint32_t, uint64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.base.stack cimport Stack
from mazepath._kernels.families.hadlock.sheets cimport (
    Sheets, cells_on_map, coordinate, is_mirrored, number_of
)
from mazepath._kernels.grid.places cimport gap
from mazepath._kernels.search.workspace cimport Workspace
from mazepath._kernels.vectors.loops cimport vector_loops
from mazepath._kernels.vectors.sheet cimport SHEET_ROWS, Printing, Sheet


cdef inline int32_t steps_to(
    const Sheets* sheets, Py_ssize_t row, Py_ssize_t col, int32_t detours
) noexcept nogil:
    return gap(row, sheets.down.origin) + gap(col, sheets.across.origin) + 2 * detours


cdef inline int print_sheets(Workspace* work, const Sheets* sheets, int32_t* out) except -1 nogil:
    cdef Py_ssize_t band, strip, row, col, cols = work.grid.cols
    cdef const Sheet* sheet
    cdef Printing printing
    for band in range(sheets.down.count):
        row, printing.rows = coordinate(&sheets.down, band, 0), cells_on_map(&sheets.down, band)
        printing.stride = -cols if is_mirrored(&sheets.down, band) else cols
        for strip in range(sheets.across.count):
            worked(&work.poll, 64)
            sheet = sheets.items + number_of(sheets, band, strip)
            col = coordinate(&sheets.across, strip, 0)
            printing.cols = cells_on_map(&sheets.across, strip)
            printing.mirrored = is_mirrored(&sheets.across, strip)
            printing.first = steps_to(sheets, row, col, sheet.first_round - 1)
            vector_loops.print_sheet(sheet, &printing, out + row * cols + col)
    return 0


cdef inline int print_late_cells(
    Workspace* work, const Sheets* sheets, int32_t* out
) except -1 nogil:
    cdef const Stack* late = sheets.late
    cdef Py_ssize_t i, number, row, col
    cdef uint64_t cells
    for i in range(0, late.size, 2):
        worked(&work.poll, 8)
        number, cells = <uint32_t>late.items[i] // SHEET_ROWS, late.items[i + 1]
        row = coordinate(&sheets.down, number % sheets.down.count, late.items[i] % SHEET_ROWS)
        while cells:
            col = coordinate(&sheets.across, number // sheets.down.count, lowest_bit(cells))
            out[row * work.grid.cols + col] = steps_to(sheets, row, col, late.items[i] >> 32)
            cells &= cells - 1
    return 0
