"""Connected components, by runs of open cells.

Number the runs of each row, join those that touch in the row above, then give each cell the
number of its set. Sets are rooted at their first run, which numbers them in reading order.
"""

from libc.stdint cimport int32_t, uint8_t, uint64_t
from libc.stdlib cimport free

from mazepath._kernels.base.disjoint_sets cimport join_sets
from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.intrinsics cimport load64, lowest_bit
from mazepath._kernels.base.memory cimport resized
from mazepath._kernels.grid.bit_grid cimport ALWAYS, Grid
from mazepath._kernels.grid.grid_map cimport GridMap

# For each byte: how many of its bits are set up to each position, and each bit as a mask.
cdef int32_t[256][8] RUNNING_COUNTS = [
    [(byte & (2 << i) - 1).bit_count() for i in range(8)] for byte in range(256)
]
cdef int32_t[256][8] MASKS = [[-(byte >> i & 1) for i in range(8)] for byte in range(256)]


cdef inline uint64_t cells_at(const uint8_t* row, Py_ssize_t word) noexcept nogil:
    return load64(row + 8 * word)


cdef inline uint64_t cells_to_the_west(const uint8_t* row, Py_ssize_t word) noexcept nogil:
    return load64(row + 8 * word) << 1 | row[8 * word - 1] >> 7


cdef int32_t number_runs(
    const uint8_t* row, Py_ssize_t cols, int32_t runs, int32_t* labels
) noexcept nogil:
    """Label each open cell with its run, counting on from `runs`, and return the new count."""
    cdef Py_ssize_t byte
    cdef uint8_t cells, firsts
    cdef int i
    for byte in range((cols + 7) >> 3):
        cells = row[byte]
        firsts = cells & ~(cells << 1 | row[byte - 1] >> 7)
        if 8 * byte + 8 <= cols:
            for i in range(8):
                labels[8 * byte + i] = (runs + RUNNING_COUNTS[firsts][i]) & MASKS[cells][i]
        else:
            for i in range(cols & 7):
                labels[8 * byte + i] = (runs + RUNNING_COUNTS[firsts][i]) & MASKS[cells][i]
        runs += RUNNING_COUNTS[firsts][7]
    return runs


cdef inline void join_pairs(
    int32_t* parents, uint64_t pairs, const int32_t* upper, const int32_t* lower
) noexcept nogil:
    while pairs:
        join_sets(parents, upper[lowest_bit(pairs)], lower[lowest_bit(pairs)])
        pairs &= pairs - 1


cdef void join_to_row_above(
    const Grid* grid, const uint8_t* row, const int32_t* labels, int32_t* parents
) noexcept nogil:
    cdef uint64_t here, west, north, north_west
    cdef const int32_t* upper
    cdef const int32_t* lower
    cdef Py_ssize_t word
    for word in range(grid.pitch >> 3):
        here, west = cells_at(row, word), cells_to_the_west(row, word)
        north = cells_at(row - grid.pitch, word)
        north_west = cells_to_the_west(row - grid.pitch, word)
        upper, lower = labels - grid.cols + 64 * word, labels + 64 * word
        join_pairs(parents, here & north & ~(west & north_west), upper, lower)
        # Under the other rules a diagonal has an open side, so it joins nothing new.
        if grid.diagonal == ALWAYS:
            join_pairs(parents, here & north_west & ~(west | north), upper - 1, lower)
            join_pairs(parents, west & north & ~(here | north_west), upper, lower - 1)


cdef int32_t label_all(const Grid* grid, int32_t* labels, int32_t* parents) except -1 nogil:
    cdef Poll poll = new_poll()
    cdef Py_ssize_t row, i
    cdef int32_t run, runs = 0, before, count = 0
    parents[0] = 0
    for row in range(grid.rows):
        before = runs
        runs = number_runs(grid.open + row * grid.pitch, grid.cols, runs, labels + row * grid.cols)
        for run in range(before + 1, runs + 1):
            parents[run] = run
        join_to_row_above(grid, grid.open + row * grid.pitch, labels + row * grid.cols, parents)
        worked(&poll, grid.cols)
    # A parent comes before its children, so one pass can replace both by their labels.
    for i in range(1, <Py_ssize_t>runs + 1):
        count += parents[i] == i
        parents[i] = count if parents[i] == i else parents[parents[i]]
        worked(&poll, 1)
    for row in range(grid.rows):
        for i in range(row * grid.cols, (row + 1) * grid.cols):
            labels[i] = parents[labels[i]]
        worked(&poll, grid.cols)
    return count


def label_components(GridMap grid_map not None, int32_t[:, ::1] labels not None):
    cdef const Grid* grid = &grid_map.grid
    cdef Py_ssize_t most_runs = grid.rows * ((grid.cols + 1) >> 1)
    cdef int32_t* parents = <int32_t*>resized(NULL, most_runs + 1, sizeof(int32_t))
    cdef int32_t count
    try:
        with nogil:
            count = label_all(grid, &labels[0, 0], parents)
        return count
    finally:
        free(parents)
