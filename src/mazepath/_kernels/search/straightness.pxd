"""Of several best ways, take the one that keeps nearest the straight line to the goal.

A cell cannot know where its route began, so it dithers: of the two headings either side of the
goal, it takes each in the share that keeps the slope. The threshold changes with the distance, by
the golden ratio, which spreads the turns evenly along any route.
"""

from libc.stdint cimport int32_t, uint16_t, uint32_t
from libc.stdlib cimport abs

from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.grid.places cimport sign


cdef enum:
    NO_AIM = 16
    GOLDEN_SHARE = 40503  # 0.618..., out of 65536


cdef inline int aim_at(int32_t down, int32_t across, bint diagonals) noexcept nogil:
    """Return twice the best heading, plus one if the next best is clockwise from it.

    It has no branch and no wide integer, so that a loop over it runs in vectors.
    """
    cdef int32_t rows = abs(down), cols = abs(across)
    cdef int32_t steps = max(rows, cols) if diagonals else rows + cols
    cdef float share = <uint16_t>(<uint32_t>steps * GOLDEN_SHARE) * <float>(1.0 / 65536)
    cdef bint turns = <float>(min(rows, cols) if diagonals else cols) > share * <float>steps
    # For a goal to the north-east, and then mirrored.
    cdef int aim = (1 + turns if rows >= cols else 4 - turns) if diagonals else 1 + 3 * turns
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
