"""A sheet of 64 columns by 16 rows, as the loops see it: see families/hadlock/sheets.pxd."""

from libc.stdint cimport int32_t, uint64_t


cdef enum:
    SHEET_ROWS = 16
    DIGITS = 8

cdef struct Sheet:
    uint64_t open[SHEET_ROWS]
    uint64_t seen[SHEET_ROWS + 1]  # the last stays empty
    int32_t above, below, inner, outer  # the numbers of its neighbours
    int32_t above_row, inner_bit  # that touch it
    int32_t first_round  # in which it played
    int32_t lateness  # 1 if it last played in that round, 2 if in the next, and so on
    # Bit planes of each cell's lateness, in Gray's code, so that a round changes only one.
    uint64_t digits[DIGITS][SHEET_ROWS]

cdef struct Printing:  # where a sheet lies in a field
    Py_ssize_t rows, cols, stride
    bint mirrored
    int32_t first  # the steps to its innermost cell, at a lateness of 0
