"""Scan a line of a bit plane, 55 cells at a time, for the next jump point.

    beside:  # # . .     A jump point (J) is where a wall beside the line ends: the cell
    line:    > . J .     after the wall can be reached no sooner than by turning at J.

Where diagonals cut corners (`cuts` is 1), the turn comes one cell sooner.
Both scans stop at `last` and count it as a jump point, unless a wall comes first.
"""

from libc.stdint cimport uint8_t, uint64_t

from mazepath._kernels.base.intrinsics cimport highest_bit, load64, lowest_bit


cdef enum:
    DEAD_END = -1


cdef inline Py_ssize_t scan_up(
    const uint8_t* line, Py_ssize_t pitch, Py_ssize_t position, Py_ssize_t last, int cuts
) noexcept nogil:
    cdef const uint8_t* here
    cdef uint64_t cells, left, right, stops
    cdef int shift, ahead
    while position < last:
        here, shift = line + (position >> 3), position & 7  # making `position` bit 0
        cells = load64(here) >> shift
        left, right = load64(here - pitch) >> shift, load64(here + pitch) >> shift
        stops = (left & ~(left << 1) | right & ~(right << 1)) >> cuts
        stops = (stops | ~cells) & 0x00FFFFFFFFFFFFFEULL
        if stops:
            ahead = lowest_bit(stops)
            if position + ahead > last:
                break
            return position + ahead if cells >> ahead & 1 else DEAD_END
        position += 55
    return last


cdef inline Py_ssize_t scan_down(
    const uint8_t* line, Py_ssize_t pitch, Py_ssize_t position, Py_ssize_t last, int cuts
) noexcept nogil:
    cdef const uint8_t* here
    cdef uint64_t cells, left, right, stops
    cdef int shift, ahead
    while position > last:
        here, shift = line + (position >> 3) - 7, 7 - (position & 7)  # making `position` bit 63
        cells = load64(here) << shift
        left, right = load64(here - pitch) << shift, load64(here + pitch) << shift
        stops = (left & ~(left >> 1) | right & ~(right >> 1)) << cuts
        stops = (stops | ~cells) & 0x7FFFFFFFFFFFFF00ULL
        if stops:
            ahead = 63 - highest_bit(stops)
            if position - ahead < last:
                break
            return position - ahead if cells << ahead >> 63 else DEAD_END
        position -= 55
    return last
