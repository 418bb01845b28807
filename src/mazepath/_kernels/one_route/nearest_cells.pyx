"""The cells of a region that are nearest to any goal, in a straight line.

Look outward from each goal along rows of bits, no further than the nearest cell found so far.
"""

from libc.stdint cimport INT64_MAX, UINT64_MAX, int64_t, uint64_t
from libc.stdlib cimport qsort

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport highest_bit, load64, lowest_bit
from mazepath._kernels.base.stack cimport stack_push
from mazepath._kernels.grid.places cimport (
    EAST, NORTH, SOUTH, col_of, gap, place_at, place_t, row_of, sign, step
)
from mazepath._kernels.search.query cimport is_among

cdef struct Nearest:
    Stack* cells
    int64_t least  # their squared distance


cdef inline int64_t squared(int64_t number) noexcept nogil:
    return number * number


cdef inline int consider(Nearest* nearest, place_t cell, place_t goal) except -1 nogil:
    cdef int64_t down = row_of(cell) - row_of(goal), across = col_of(cell) - col_of(goal)
    cdef int64_t distance = squared(down) + squared(across)
    if distance < nearest.least:
        nearest.least, nearest.cells.size = distance, 0
    return stack_push(nearest.cells, cell) if distance == nearest.least else 0


cdef inline int look_along(
    Workspace* work, const Region* region, Nearest* nearest, place_t goal, Py_ssize_t row, bint east
) except -1 nogil:
    """Consider the first cell of the region on one side of the goal's column."""
    cdef Py_ssize_t byte, col = min(max(col_of(goal), region.left), region.right)
    cdef int64_t room = nearest.least - squared(row - row_of(goal))
    cdef uint64_t cells
    while region.left <= col <= region.right and squared(col - col_of(goal)) <= room:
        worked(&work.poll, 1)
        byte = row * work.grid.pitch + 8 * (col >> 6)
        cells = load64(region.fresh + byte)
        if region.reached:
            cells ^= load64(work.grid.open + byte)
        cells &= UINT64_MAX << (col & 63) if east else UINT64_MAX >> (63 - (col & 63))
        if cells:
            col = (col & -64) + (lowest_bit(cells) if east else highest_bit(cells))
            return consider(nearest, place_at(row, col), goal)
        col = (col | 63) + 1 if east else (col & -64) - 1
    return 0


cdef int look_round(
    Workspace* work, const Region* region, Nearest* nearest, place_t goal
) except -1 nogil:
    cdef Py_ssize_t row, side, first = min(max(row_of(goal), region.top), region.bottom)
    cdef Py_ssize_t offset, furthest = max(first - region.top, region.bottom - first)
    for offset in range(furthest + 1):
        worked(&work.poll, 1)
        if squared(gap(first, row_of(goal)) + offset) > nearest.least:
            break
        for side in range(2 if offset else 1):
            row = first - offset if side else first + offset
            if region.top <= row <= region.bottom:
                look_along(work, region, nearest, goal, row, True)
                look_along(work, region, nearest, goal, row, False)
    return 0


cdef inline bint is_surrounded(Ends goals, Py_ssize_t i) noexcept nogil:
    """Any other cell is nearer to one of the four goals round such a goal."""
    cdef place_t goal = goals.places[i]
    return (
        0 < i < goals.count - 1
        and goals.places[i + 1] - goals.places[i - 1] == 2 * step(EAST)
        and is_among(goal + step(NORTH), goals)
        and is_among(goal + step(SOUTH), goals)
    )


cdef int compare_places(const void* a, const void* b) noexcept nogil:
    return sign((<place_t*>a)[0] - (<place_t*>b)[0])


cdef int nearest_cells(
    Workspace* work, const Region* region, Ends goals, Stack* cells
) except -1 nogil:
    """Fill `cells` with all that tie, sorted and distinct. No goal may be in the region."""
    cdef Nearest nearest = Nearest(cells, INT64_MAX)
    cdef Py_ssize_t i, count = 0
    cells.size = 0
    for i in range(goals.count):
        worked(&work.poll, 1)
        if not is_surrounded(goals, i):
            look_round(work, region, &nearest, goals.places[i])
            if cells.size == 0:
                return 0  # the region is empty
    qsort(cells.items, cells.size, sizeof(place_t), compare_places)
    for i in range(cells.size):
        if i == 0 or cells.items[i] != cells.items[count - 1]:
            cells.items[count] = cells.items[i]
            count += 1
    cells.size = count
    return 0
