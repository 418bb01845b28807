"""Finish a field of ways: see that rounding has not spoilt it, and pick one move for each cell."""

from libc.stdint cimport INT16_MAX, int16_t, int32_t, int8_t, uint16_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport lowest_bit
from mazepath._kernels.families.dijkstra.exact cimport exact_dijkstra
from mazepath._kernels.grid.bit_grid cimport NEVER, Grid, cheapest_step, index_of, spreading_cost
from mazepath._kernels.grid.places cimport (
    NOWHERE, col_of, gap, opposite, place_at, place_t, row_of, step
)
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.query cimport goal_of, origins_of
from mazepath._kernels.search.rounding cimport is_faint, may_have_faint_steps
from mazepath._kernels.search.straightness cimport NO_AIM, aim_at, nearest_heading, offset_t

cdef enum:
    STRETCH = 256  # cells that are picked at once
    # The ways whose heading, in binary, has each digit set.
    ONES = 0b1010_1010
    TWOS = 0b1100_1100
    FOURS = 0b1111_0000

# The move, by whether there are diagonals, the aim and the ways.
cdef int8_t[2][NO_AIM + 1][256] PICKED
cdef int aim, ways
for aim in range(NO_AIM + 1):
    for ways in range(256):
        PICKED[1][aim][ways] = nearest_heading(aim, ways) if ways else -1
        PICKED[0][aim][ways] = PICKED[1][aim][ways] >> 1


cdef int has_faint_way(Workspace* work, const Query* query) except -1 nogil:
    """Say whether a way has a faint step, by the totals that `relaxed_field` has left."""
    cdef const Grid* grid = &work.grid
    cdef const uint8_t* ways = <uint8_t*>query.field
    cdef const double* totals = cell_totals(work)
    cdef double cost, rest, cheapest = cheapest_step(grid)
    cdef Py_ssize_t row, col, index
    cdef place_t back
    cdef int heading
    for row in range(grid.rows):
        worked(&work.poll, grid.cols)
        for col in range(grid.cols):
            index = row * grid.cols + col
            if ways[index] and is_faint(grid, cheapest, totals[index]):
                heading = lowest_bit(ways[index])
                back = place_at(row, col) + step(heading)
                cost = spreading_cost(grid, back, opposite(heading), query.sources.count == 0)
                # Beside a huge step, it is the rest of the way that gets lost.
                rest = totals[index_of(grid, back)]
                if is_faint(grid, min(cost, rest) if rest else cost, totals[index]):
                    return True
    return False


cdef int mend_rounded_ways(Workspace* work, const Query* query) except -1 nogil:
    if may_have_faint_steps(&work.grid) and has_faint_way(work, query):
        work.answered_by = "exact_dijkstra"
        exact_dijkstra(
            work, origins_of(query), query.sources.count == 0, NOWHERE, <uint8_t*>query.field
        )
    return 0


cdef inline bint has_ties(const uint8_t* ways, int count) noexcept nogil:
    cdef uint8_t ties = 0
    cdef int i
    for i in range(count):
        ties |= ways[i] & (ways[i] - 1)
    return ties != 0


cdef inline void pick_only_ways(uint8_t* cells, int count, bint diagonals) noexcept nogil:
    """Read off the number of each byte's one bit, which needs no table and so runs in vectors."""
    # Without diagonals, a move's number is half its heading.
    cdef uint8_t way, ones = ONES if diagonals else TWOS, twos = TWOS if diagonals else FOURS
    cdef uint8_t fours = FOURS if diagonals else 0
    cdef int i
    for i in range(count):
        way = cells[i]
        cells[i] = (way & ones != 0) + 2 * (way & twos != 0) + 4 * (way & fours != 0) - (way == 0)


cdef inline void pick_aiming(
    uint8_t* cells, int count, offset_t down, offset_t across, bint diagonals
) noexcept nogil:
    cdef uint16_t[STRETCH] entries
    cdef int i
    cdef const int8_t* picked = &PICKED[diagonals][0][0]
    for i in range(count):
        entries[i] = aim_at(down, across, diagonals) << 8 | cells[i]
        across -= 1
    for i in range(count):
        cells[i] = picked[entries[i]]


cdef void pick_towards(
    const Grid* grid, uint8_t* cells, Py_ssize_t first, Py_ssize_t count, place_t goal
) noexcept nogil:
    cdef Py_ssize_t in_row, row = first // grid.cols, col = first % grid.cols
    cdef int32_t down, across
    while count:
        in_row = min(count, grid.cols - col)
        down, across = row_of(goal) - row, col_of(goal) - col
        # Constants and short offsets let the compiler make a tight loop for each.
        if gap(down, 0) + gap(across, 0) > INT16_MAX - STRETCH:
            pick_aiming(cells, in_row, down, across, grid.diagonal != NEVER)
        elif grid.diagonal != NEVER:
            pick_aiming(cells, in_row, <int16_t>down, <int16_t>across, True)
        else:
            pick_aiming(cells, in_row, <int16_t>down, <int16_t>across, False)
        cells, count, row, col = cells + in_row, count - in_row, row + 1, 0


cdef int pick_moves(Workspace* work, const Query* query) except -1 nogil:
    cdef Py_ssize_t first = 0, size = work.grid.rows * work.grid.cols
    cdef bint diagonals = work.grid.diagonal != NEVER
    cdef uint8_t* cells
    cdef int i, count
    while first < size:
        cells, count = <uint8_t*>query.field + first, min(STRETCH, size - first)
        worked(&work.poll, 1 + (count >> 2))
        if not has_ties(cells, count):
            pick_only_ways(cells, count, diagonals)
        elif query.targets.count == 1:
            pick_towards(&work.grid, cells, first, count, goal_of(query))
        else:
            for i in range(count):
                cells[i] = PICKED[diagonals][<int>NO_AIM][cells[i]]
        first += count
    return 0
