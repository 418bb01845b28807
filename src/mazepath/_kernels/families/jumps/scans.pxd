"""Scan a line of a bit plane, 56 cells at a time, for the next jump point.

    beside:  # # . .     A jump point (J) is where a wall beside the line ends: the cell
    line:    > . J .     after the wall can be reached no sooner than by turning at J.

Where diagonals cut corners (`cuts` is 1), the turn comes one cell sooner, so the lines beside are
read one cell further on.
Both scans stop at `last` and count it as a jump point, unless a wall comes first.
"""

from libc.stdint cimport uint64_t, uint8_t

from mazepath._kernels.base.intrinsics cimport highest_bit, load64, lowest_bit


cdef enum:
    DEAD_END = -1


cdef inline Py_ssize_t scan_up(
    const uint8_t* line, Py_ssize_t pitch, Py_ssize_t position, Py_ssize_t last, int cuts
) noexcept nogil:
    cdef const uint8_t* here = line + (position >> 3)
    cdef const uint8_t* beside = line + ((position + cuts) >> 3)
    cdef uint64_t cells, left, right, stops
    # After the shifts, `position` is bit 0.
    cdef int shift = position & 7, side_shift = (position + cuts) & 7, ahead
    while position < last:
        cells = load64(here) >> shift
        left, right = load64(beside - pitch) >> side_shift, load64(beside + pitch) >> side_shift
        stops = (~cells | left & ~(left << 1) | right & ~(right << 1)) & 0x01FFFFFFFFFFFFFEULL
        if stops:
            ahead = lowest_bit(stops)
            if position + ahead > last:
                break
            return position + ahead if cells >> ahead & 1 else DEAD_END
        position, here, beside = position + 56, here + 7, beside + 7
    return last


cdef inline Py_ssize_t scan_down(
    const uint8_t* line, Py_ssize_t pitch, Py_ssize_t position, Py_ssize_t last, int cuts
) noexcept nogil:
    cdef const uint8_t* here = line + (position >> 3) - 7
    cdef const uint8_t* beside = line + ((position - cuts) >> 3) - 7
    cdef uint64_t cells, left, right, stops
    # After the shifts, `position` is bit 63.
    cdef int shift = 7 - (position & 7), side_shift = 7 - ((position - cuts) & 7), ahead
    while position > last:
        cells = load64(here) << shift
        left, right = load64(beside - pitch) << side_shift, load64(beside + pitch) << side_shift
        stops = (~cells | left & ~(left >> 1) | right & ~(right >> 1)) & 0x7FFFFFFFFFFFFF80ULL
        if stops:
            ahead = 63 - highest_bit(stops)
            if position - ahead < last:
                break
            return position - ahead if cells << ahead >> 63 else DEAD_END
        position, here, beside = position - 56, here - 7, beside - 7
    return last
