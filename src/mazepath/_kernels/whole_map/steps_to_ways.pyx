"""Turn a field of steps into one of ways: those that lead to a neighbour one step nearer.

Neighbours differ by one step at most, so the low bits are enough, and a vector holds many cells.
"""

from libc.string cimport memset

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport NEVER, NO_CORNER, NO_SQUEEZE, Diagonal
from mazepath._kernels.grid.places cimport EAST, NORTH, SOUTH, WEST, col_step, row_step
from mazepath._kernels.search.planes cimport Plane, plane_free, plane_memory
from mazepath._kernels.search.workspace cimport scratch

cdef enum:
    LOW_BITS = 3
    BLOCKED = 0xFF  # a wall, or out of reach


cdef void release(void* rows) noexcept nogil:
    plane_free(<Plane*>rows)


cdef void label_row(const int32_t* steps, Py_ssize_t cols, uint8_t* labels) noexcept nogil:
    cdef Py_ssize_t col
    for col in range(cols):
        labels[col] = steps[col] & LOW_BITS | steps[col] >> 31


cdef inline uint8_t way_if(bint condition, int heading) noexcept nogil:
    return -<uint8_t>condition & 1 << heading


cdef inline uint8_t nearer_label(uint8_t label) noexcept nogil:
    """For BLOCKED, this is a label that no cell has."""
    return (label - 1) & LOW_BITS | label & 0x80


cdef void write_straight_ways(
    const uint8_t* above, const uint8_t* here, const uint8_t* below, Py_ssize_t cols, uint8_t* ways
) noexcept nogil:
    cdef Py_ssize_t col
    cdef uint8_t nearer
    for col in range(cols):
        nearer = nearer_label(here[col])
        ways[col] = (
            way_if(above[col] == nearer, NORTH) | way_if(here[col + 1] == nearer, EAST)
            | way_if(below[col] == nearer, SOUTH) | way_if(here[col - 1] == nearer, WEST)
        )


cdef void add_diagonal_ways(
    const uint8_t* beside, const uint8_t* here, Py_ssize_t cols, int heading, Diagonal rule,
    uint8_t* ways,
) noexcept nogil:
    cdef uint8_t walls, way = 1 << heading
    cdef uint8_t walls_allowed = 0 if rule == NO_CORNER else 1 if rule == NO_SQUEEZE else 2
    cdef Py_ssize_t col, across = col_step(heading)
    for col in range(cols):
        walls = (beside[col] >> 7) + (here[col + across] >> 7)
        ways[col] |= way & -<uint8_t>(
            (beside[col + across] == nearer_label(here[col])) & (walls <= walls_allowed)
        )


cdef int steps_to_ways(Workspace* work, const int32_t* steps, uint8_t* ways) except -1 nogil:
    cdef Py_ssize_t row, rows = work.grid.rows, cols = work.grid.cols
    cdef uint8_t* memory = plane_memory(<Plane*>scratch(work, sizeof(Plane), release), 3 * cols + 4)
    cdef uint8_t* above = memory + 1
    cdef uint8_t* here = above + cols + 1
    cdef uint8_t* below = here + cols + 1
    cdef int heading
    memset(memory, BLOCKED, 3 * cols + 4)
    label_row(steps, cols, below)
    for row in range(rows):
        worked(&work.poll, 1 + (cols >> 3))
        above, here, below = here, below, above
        if row + 1 < rows:
            label_row(steps + (row + 1) * cols, cols, below)
        else:
            memset(below, BLOCKED, cols)
        write_straight_ways(above, here, below, cols, ways + row * cols)
        for heading in range(1, 0 if work.grid.diagonal == NEVER else 8, 2):
            add_diagonal_ways(
                above if row_step(heading) < 0 else below, here, cols, heading, work.grid.diagonal,
                ways + row * cols,
            )
    return 0
