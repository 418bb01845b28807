"""Count the shortest routes: pass counts down the distance labels, one level at a time."""

from libc.stdint cimport int32_t, int64_t, uint64_t
from libc.string cimport memset

from mazepath._kernels.base.big_counts cimport add_limbs, needs_another_limb
from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_push, stack_reserve
from mazepath._kernels.grid.bit_grid cimport Grid, exit_headings, index_of, take_heading
from mazepath._kernels.grid.places cimport place_t, step
from mazepath._kernels.search.query cimport MapQuery, start_of

cdef struct Level:
    Stack cells
    Stack counts
    Py_ssize_t limbs
    int32_t distance
    # Cells are numbered as they are met, and their labels overwritten with -2 - number.
    int64_t first_number


cdef inline uint64_t* count_at(const Level* level, Py_ssize_t position) noexcept nogil:
    return <uint64_t*>level.counts.items + position * level.limbs


cdef int add_cell(Level* level, place_t cell) except -1 nogil:
    stack_reserve(&level.counts, level.limbs)
    memset(count_at(level, level.cells.size), 0, level.limbs * sizeof(uint64_t))
    level.counts.size += level.limbs
    return stack_push(&level.cells, cell)


cdef int descend(
    const Grid* grid, int32_t* labels, const Level* upper, Level* lower, Poll* poll
) except -1 nogil:
    cdef Py_ssize_t i, position
    cdef unsigned choices
    cdef place_t ahead
    cdef int32_t* label
    lower.cells.size = lower.counts.size = 0
    lower.distance, lower.first_number = upper.distance - 1, upper.first_number + upper.cells.size
    lower.limbs = upper.limbs
    for i in range(upper.cells.size):
        if needs_another_limb(count_at(upper, i)[upper.limbs - 1]):
            lower.limbs = upper.limbs + 1
    for i in range(upper.cells.size):
        worked(poll, upper.limbs)
        choices = exit_headings(grid, upper.cells.items[i])
        while choices:
            ahead = upper.cells.items[i] + step(take_heading(&choices))
            label = labels + index_of(grid, ahead)
            if label[0] == lower.distance:
                label[0] = -2 - (lower.first_number + lower.cells.size)
                add_cell(lower, ahead)
            position = -2 - <int64_t>label[0] - lower.first_number
            if position >= 0:
                add_limbs(count_at(lower, position), count_at(upper, i), upper.limbs)
    return 0


def count_shortest(MapQuery query not None, int32_t[:, ::1] labels not None):
    """`labels` are the steps to the goal, which must be in reach. They get overwritten."""
    cdef Level[2] levels
    cdef Level* upper = &levels[0]
    cdef Level* lower = &levels[1]
    cdef Poll poll = new_poll()
    cdef place_t origin = start_of(&query.query)
    memset(levels, 0, sizeof(levels))
    upper.limbs, upper.distance = 1, (&labels[0, 0])[index_of(&query.map.grid, origin)]
    try:
        with nogil:
            add_cell(upper, origin)
            count_at(upper, 0)[0] = 1
            while upper.distance:
                descend(&query.map.grid, &labels[0, 0], upper, lower, &poll)
                upper, lower = lower, upper
        return int.from_bytes((<char*>upper.counts.items)[: 8 * upper.limbs], "little")
    finally:
        for i in range(2):
            stack_free(&levels[i].cells)
            stack_free(&levels[i].counts)
