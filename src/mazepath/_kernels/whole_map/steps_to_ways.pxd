"""Turn a field of steps into one of ways: those that lead to a neighbour one step nearer.

Neighbours differ by one step at most, so the low bits are enough, and a vector holds many cells.
"""

from libc.stdint cimport int32_t, uint8_t
from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport NEVER, Diagonal
from mazepath._kernels.grid.corners cimport Corners, barred, corners_for
from mazepath._kernels.grid.places cimport EAST, NORTH, SOUTH, WEST, col_step
from mazepath._kernels.search.planes cimport plane_memory
from mazepath._kernels.search.workspace cimport Workspace


cdef enum:
    LOW_BITS = 3
    BLOCKED = 0xFF  # a wall, or out of reach
    BARRED = 0x40   # only BLOCKED has this bit


cdef inline void label_row(const int32_t* steps, Py_ssize_t cols, uint8_t* labels) noexcept nogil:
    cdef Py_ssize_t col
    for col in range(cols):
        labels[col] = steps[col] & LOW_BITS | steps[col] >> 31


cdef inline uint8_t way_where(bint condition, int heading) noexcept nogil:
    return -<uint8_t>condition & 1 << heading


cdef inline uint8_t nearer_label(uint8_t label) noexcept nogil:
    """Return the label of a cell one step nearer or, for BLOCKED, one that no cell has."""
    return (label - 1) & LOW_BITS | label & 0x80


cdef inline uint8_t diagonal_way(
    const uint8_t* beside, const uint8_t* here, int heading, Corners corners
) noexcept nogil:
    cdef int across = col_step(heading)
    cdef uint8_t label = beside[across] | barred[uint8_t](corners, beside[0], here[across])
    return way_where(label == nearer_label(here[0]), heading)


cdef inline void compare_rows(
    const uint8_t* above, const uint8_t* here, const uint8_t* below, Py_ssize_t cols, Diagonal rule,
    uint8_t* ways,
) noexcept nogil:
    cdef Corners corners = corners_for(rule, BARRED)
    cdef Py_ssize_t col
    cdef uint8_t nearer
    for col in range(cols):
        nearer = nearer_label(here[col])
        ways[col] = (
            way_where(above[col] == nearer, NORTH) | way_where(here[col + 1] == nearer, EAST)
            | way_where(below[col] == nearer, SOUTH) | way_where(here[col - 1] == nearer, WEST)
        )
    for col in range(0 if rule == NEVER else cols):
        ways[col] |= (
            diagonal_way(above + col, here + col, NORTH + 1, corners)
            | diagonal_way(below + col, here + col, EAST + 1, corners)
            | diagonal_way(below + col, here + col, SOUTH + 1, corners)
            | diagonal_way(above + col, here + col, WEST + 1, corners)
        )


cdef inline int steps_to_ways(Workspace* work, const int32_t* steps, uint8_t* ways) except -1 nogil:
    cdef Py_ssize_t row, rows = work.grid.rows, cols = work.grid.cols
    cdef uint8_t* memory = plane_memory(&work.planes.spare[0], 3 * cols + 4)
    cdef uint8_t* above = memory + 1
    cdef uint8_t* here = above + cols + 1
    cdef uint8_t* below = here + cols + 1
    memset(memory, BLOCKED, 3 * cols + 4)
    label_row(steps, cols, below)
    for row in range(rows):
        worked(&work.poll, 1 + (cols >> 3))
        above, here, below = here, below, above
        if row + 1 < rows:
            label_row(steps + (row + 1) * cols, cols, below)
        else:
            memset(below, BLOCKED, cols)
        compare_rows(above, here, below, cols, work.grid.diagonal, ways + row * cols)
    return 0
