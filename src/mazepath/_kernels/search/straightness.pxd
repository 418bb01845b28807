"""Of several best ways, take the one that keeps nearest the straight line to the goal.

A cell cannot know where its route began, so it dithers: of the two headings either side of the
goal, it takes each in the share that keeps the slope. The threshold changes with the distance, by
the golden ratio, which spreads the turns evenly along any route.
"""

from libc.stdint cimport int64_t

from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.grid.places cimport gap, sign


cdef enum:
    NO_AIM = 16


cdef inline int aim_at(int64_t down, int64_t across, bint diagonals) noexcept nogil:
    """Return twice the best heading, plus one if the next best is clockwise from it."""
    cdef int64_t rows = gap(down, 0), cols = gap(across, 0)
    cdef int64_t steps = max(rows, cols) if diagonals else rows + cols
    cdef int64_t threshold = (steps * 40503 & 0xFFFF) * steps >> 16
    # For a goal to the north-east, and then mirrored.
    cdef int aim = 4 if cols > threshold else 1
    if diagonals:
        aim = 1 + (cols > threshold) if rows >= cols else 4 - (rows > threshold)
    aim = 9 - aim if down > 0 else aim
    return (1 - aim) & 15 if across < 0 else aim


cdef inline int nearest_heading(int aim, unsigned ways) noexcept nogil:
    """`ways` must not be empty. With NO_AIM, straight steps come before diagonal ones."""
    cdef int heading = aim >> 1, turn = 1 if aim & 1 else -1
    if aim == NO_AIM:
        return lowest_bit(ways & 0x55 if ways & 0x55 else ways)
    while not ways >> heading & 1:
        heading, turn = (heading + turn) & 7, -turn - sign(turn)
    return heading
