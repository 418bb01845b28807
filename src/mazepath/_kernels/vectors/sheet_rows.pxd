"""Begin a round in a sheet, and write its steps into a field: see families/hadlock/field.pxd."""

from libc.stdint cimport int32_t, uint64_t, uint8_t

from mazepath._kernels.base.intrinsics cimport lowest_bit, swap_bytes
from mazepath._kernels.base.processor cimport Unshared, leave_vectors
from mazepath._kernels.grid.tiles cimport every_row, swap_fields
from mazepath._kernels.vectors.loops cimport WORDS_A_VECTOR
from mazepath._kernels.vectors.sheet cimport DIGITS, SHEET_ROWS, Printing, Sheet


cdef inline void flip_unseen(Unshared digit, const uint64_t* seen, Py_ssize_t rows) noexcept nogil:
    cdef Py_ssize_t row
    for row in range(rows):
        digit[row] ^= ~seen[row]


cdef inline void enter_sheet(
    Sheet* sheet, const Sheet* inner, const Sheet* outer, unsigned changed, Py_ssize_t rows,
    Unshared entered,
) noexcept nogil:
    """List the cells that are seen, or one step from those of this sheet and the two beside it.

    Flip the `changed` digits of all that are unseen. `rows` is given, as gcc would unroll a fixed
    count instead of using vectors.
    """
    cdef uint64_t old
    cdef Py_ssize_t row
    cdef int inner_bit = sheet.inner_bit
    rows &= -WORDS_A_VECTOR
    for row in range(rows):
        old = sheet.seen[row]
        entered[row] = sheet.open[row] & (
            old | old >> 1 | sheet.seen[row + 1] | outer.seen[row] << 63
            | inner.seen[row] >> inner_bit & 1
        )
    while changed:
        flip_unseen(sheet.digits[lowest_bit(changed)], sheet.seen, rows)
        changed &= changed - 1
    leave_vectors()


cdef inline void swap_planes(uint64_t* planes, int apart, int width, uint64_t low) noexcept nogil:
    """Swap fields of bits between each pair of planes that lie so far apart."""
    cdef int pair, row
    cdef uint64_t* first
    for pair in range(DIGITS // 2):
        first = planes + SHEET_ROWS * (pair + (pair & -apart))
        for row in range(SHEET_ROWS):
            swap_fields(first + row, first + SHEET_ROWS * apart + row, width, low)


cdef inline void digits_to_bytes(
    const uint64_t* digits, const uint64_t* seen, uint64_t* planes
) noexcept nogil:
    """Undo Gray's code, and transpose, so that plane i has columns 8i to 8i + 7 as bytes."""
    cdef int digit, row
    cdef uint64_t binary
    for row in range(SHEET_ROWS):
        binary = 0
        for digit in range(DIGITS - 1, -1, -1):
            binary ^= digits[digit * SHEET_ROWS + row]
            planes[digit * SHEET_ROWS + row] = binary & seen[row]
    swap_planes(planes, 1, 1, every_row(0x55))
    swap_planes(planes, 2, 2, every_row(0x33))
    swap_planes(planes, 4, 4, every_row(0x0F))
    swap_planes(planes, 1, 8, 0x00FF00FF00FF00FFULL)
    swap_planes(planes, 2, 16, 0x0000FFFF0000FFFFULL)
    swap_planes(planes, 4, 32, 0x00000000FFFFFFFFULL)


cdef inline void print_row(
    const uint8_t* lateness, int32_t first, int32_t change, int count, int32_t* out
) noexcept nogil:
    cdef int i
    for i in range(count):
        out[i] = (first + 2 * lateness[i]) | -(lateness[i] == 0)
        first += change


cdef inline void print_sheet(
    const Sheet* sheet, const Printing* printing, int32_t* out
) noexcept nogil:
    """Write the steps to each cell. `out` is the sheet's innermost."""
    cdef uint64_t[DIGITS * SHEET_ROWS] planes
    cdef uint64_t[SHEET_ROWS][8] lateness
    cdef int row, i, cols = printing.cols
    digits_to_bytes(sheet.digits[0], sheet.seen, planes)
    for row in range(SHEET_ROWS):
        for i in range(8):
            if printing.mirrored:
                lateness[row][7 - i] = swap_bytes(planes[i * SHEET_ROWS + row])
            else:
                lateness[row][i] = planes[i * SHEET_ROWS + row]
    for row in range(printing.rows):
        if printing.mirrored:
            print_row(
                <uint8_t*>lateness[row] + 64 - cols, printing.first + row + cols - 1, -1, cols,
                out + 1 - cols,
            )
        else:
            print_row(<uint8_t*>lateness[row], printing.first + row, 1, cols, out)
        out += printing.stride
    leave_vectors()
