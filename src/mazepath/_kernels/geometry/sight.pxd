# cython: cdivision=True
"""Whether the segment between two centres touches a wall, in exact integer arithmetic.

In each row the segment touches one span of cells, which is tested a word at a time. Where it
passes through a corner, the spans overlap by two cells, so all four round that corner count.
"""

from libc.stdint cimport int64_t, uint8_t, uint32_t

from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.base.intrinsics cimport load64
from mazepath._kernels.grid.bit_grid cimport Grid


cdef enum:
    LOADED_CELLS = 56  # one load holds at least this many, wherever in a byte they begin

cdef struct Point:
    int64_t row, col


cdef inline bint span_is_open(const uint8_t* row, int64_t first, int64_t last) noexcept nogil:
    while last - first >= LOADED_CELLS:
        if ~(load64(row + (first >> 3)) >> (first & 7)) << (64 - LOADED_CELLS):
            return False
        first += LOADED_CELLS
    return not ~(load64(row + (first >> 3)) >> (first & 7)) << (63 - (last - first))


cdef inline int in_sight(const Grid* grid, Point a, Point b, Poll* poll) except -1 nogil:
    if a.col > b.col:
        a, b = b, a
    cdef int64_t rows = max(b.row - a.row, a.row - b.row), cols = b.col - a.col
    cdef Py_ssize_t next_row = grid.pitch if b.row > a.row else -grid.pitch
    cdef const uint8_t* row = grid.open + a.row * grid.pitch
    cdef int64_t first = a.col, last, part, whole_gain, part_gain, unit = 2 * rows, _
    worked(poll, 1 + rows + (cols >> 6))
    if rows:
        # The segment leaves each row `part / unit` of the way across column `last`.
        whole_gain = <uint32_t>cols // <uint32_t>rows  # 64-bit division is slow on older x86
        part_gain = 2 * (cols - whole_gain * rows)
        last = a.col + ((whole_gain + 1) >> 1)
        part = cols + rows - unit * (last - a.col)
        for _ in range(rows):
            if not span_is_open(row, first, last):
                return False
            row += next_row
            first = last - (part == 0)
            part += part_gain
            last += whole_gain + (part >= unit)
            part -= unit if part >= unit else 0
    return span_is_open(row, first, b.col)
