"""Relax a patch a row at a time: offers from the row beside in vectors, then a scan along it."""

from libc.float cimport DBL_EPSILON
from libc.math cimport NAN
from libc.string cimport memcpy

from mazepath._kernels.base.intrinsics cimport highest_bit, lowest_bit
from mazepath._kernels.base.pairs cimport (
    Pair, pair_add, pair_and, pair_bits, pair_either_nan, pair_less, pair_load, pair_min, pair_of,
    pair_or, pair_store, pair_times
)
from mazepath._kernels.grid.bit_grid cimport ALWAYS, NEVER, NO_CORNER, NO_SQUEEZE
from mazepath._kernels.grid.places cimport EAST, NORTH, SOUTH, WEST, col_step, row_step

cdef enum:
    PAIRS = PATCH_SIDE >> 1
    ALL_ROWS = (1 << PATCH_SIDE) - 1

ctypedef fused cost_t:
    uint8_t
    float
    double


cdef void set_up_patch(Patch* patch, const Grid* grid, bint backward) noexcept nogil:
    cdef double share = 0.5 if grid.mean else 1
    cdef int i
    patch.dy, patch.dx = share * grid.dy, share * grid.dx
    patch.diagonal_length = share * grid.diagonal_length
    patch.rule, patch.mean = grid.diagonal, grid.mean
    patch.costs_of_offerers = backward or grid.mean
    for i in range(PATCH_SIDE * STRIDE + FIRST_CELL):
        patch.totals[i], patch.costs[i] = NAN, grid.terrain.lowest


cdef inline void copy_in(
    const Patch* patch, double* local, const cost_t* values, Py_ssize_t cols
) noexcept nogil:
    cdef Py_ssize_t row, col, first = patch.first_col, count = patch.end_col - first
    cdef double[PATCH_SIDE] whole_row
    values += (patch.top + patch.first_row) * cols + patch.left + first
    for row in range(patch.first_row, patch.end_row):
        if count == PATCH_SIDE:  # a fixed length, through memory that nothing else can alias
            for col in range(PATCH_SIDE):
                whole_row[col] = values[col]
            memcpy(local + FIRST_CELL + row * STRIDE, whole_row, sizeof(whole_row))
        else:
            for col in range(count):
                local[FIRST_CELL + row * STRIDE + first + col] = values[col]
        values += cols


cdef void load_patch(
    Patch* patch, const Grid* grid, const double* totals, Py_ssize_t tile_row, Py_ssize_t tile_col
) noexcept nogil:
    cdef int i
    patch.top, patch.left = TILE_SIDE * tile_row - 1, TILE_SIDE * tile_col - 1
    patch.first_row, patch.end_row = tile_row == 0, min(PATCH_SIDE, grid.rows - patch.top)
    patch.first_col, patch.end_col = tile_col == 0, min(PATCH_SIDE, grid.cols - patch.left)
    if min(patch.end_row - patch.first_row, patch.end_col - patch.first_col) < PATCH_SIDE:
        for i in range(PATCH_SIDE * STRIDE):
            patch.totals[i] = NAN
    copy_in(patch, patch.totals, totals, grid.cols)
    if grid.terrain.real != NULL:
        copy_in(patch, patch.costs, grid.terrain.real, grid.cols)
    elif grid.terrain.single != NULL:
        copy_in(patch, patch.costs, grid.terrain.single, grid.cols)
    elif grid.terrain.small != NULL:
        copy_in(patch, patch.costs, grid.terrain.small, grid.cols)


cdef inline Pair offer(
    const Patch* patch, Py_ssize_t at, Py_ssize_t source, Pair length, bint mean
) noexcept nogil:
    """Return what the two cells at `at` are offered by those `source` further on."""
    cdef Pair cost = pair_load(patch.costs + at + source * patch.costs_of_offerers)
    if mean:
        cost = pair_add(cost, pair_load(patch.costs + at))
    return pair_add(pair_load(patch.totals + at + source), pair_times(length, cost))


cdef inline Pair diagonal_offer(
    const Patch* patch, Py_ssize_t at, Py_ssize_t down, int across, Diagonal rule, bint mean
) noexcept nogil:
    """A mask of ones is a NaN, which is how walls beside the step forbid it."""
    cdef Pair total = offer(patch, at, down + across, pair_of(patch.diagonal_length), mean)
    cdef Pair a = pair_load(patch.totals + at + down), b = pair_load(patch.totals + at + across)
    if rule == NO_CORNER:
        return pair_or(total, pair_either_nan(a, b))
    if rule == NO_SQUEEZE:
        return pair_or(total, pair_and(pair_either_nan(a, a), pair_either_nan(b, b)))
    return total


cdef inline bint take_offers(
    Patch* patch, Py_ssize_t first, Py_ssize_t down, Diagonal rule, bint mean
) noexcept nogil:
    """Improve the row that begins at `first` from the one `down` further on. Say if it changed."""
    cdef Pair old, improved = pair_of(0)
    cdef Pair[PAIRS] best
    cdef Py_ssize_t i, at
    for i in range(PAIRS):
        at = first + 2 * i
        old = pair_load(patch.totals + at)
        best[i] = pair_min(offer(patch, at, down, pair_of(patch.dy), mean), old)
        if rule != NEVER:
            best[i] = pair_min(diagonal_offer(patch, at, down, -1, rule, mean), best[i])
            best[i] = pair_min(diagonal_offer(patch, at, down, 1, rule, mean), best[i])
        improved = pair_or(improved, pair_less(best[i], old))
    # Storing last spares the loads that overlap two stores a long wait.
    for i in range(PAIRS):
        pair_store(patch.totals + first + 2 * i, best[i])
    return pair_bits(improved) != 0


cdef inline bint take_offers_by_rule(
    Patch* patch, Py_ssize_t first, Py_ssize_t down, bint mean
) noexcept nogil:
    # Constants let the compiler make a tight loop for each rule.
    if patch.rule == NEVER:
        return take_offers(patch, first, down, NEVER, mean)
    if patch.rule == ALWAYS:
        return take_offers(patch, first, down, ALWAYS, mean)
    if patch.rule == NO_CORNER:
        return take_offers(patch, first, down, NO_CORNER, mean)
    return take_offers(patch, first, down, NO_SQUEEZE, mean)


cdef inline void scan_row(Patch* patch, Py_ssize_t first, bint mean) noexcept nogil:
    """Carry totals along a row from both ends. The two chains of additions overlap in time."""
    cdef double* totals = patch.totals + first
    cdef const double* costs = patch.costs + first
    cdef const double* eastward = costs - patch.costs_of_offerers
    cdef const double* westward = costs + patch.costs_of_offerers
    cdef double dx = patch.dx, east = totals[0], west = totals[PATCH_SIDE - 1]
    cdef int i, j
    for i in range(1, PATCH_SIDE):
        j = PATCH_SIDE - 1 - i
        east += dx * (eastward[i] + costs[i] if mean else eastward[i])
        east = totals[i] = east if east < totals[i] else totals[i]
        west += dx * (westward[j] + costs[j] if mean else westward[j])
        west = totals[j] = west if west < totals[j] else totals[j]


cdef inline unsigned relax_rows(Patch* patch, unsigned changed, bint mean) noexcept nogil:
    """Go down the rows that the one above may improve, then up, and so on."""
    cdef unsigned unscanned = changed, ahead = changed << 1, behind = changed >> 1, row_bit
    cdef Py_ssize_t row, first, source = -STRIDE
    cdef bint improved
    ahead |= unscanned
    while (ahead | behind) & ALL_ROWS:
        while ahead & ALL_ROWS:
            row = lowest_bit(ahead & ALL_ROWS) if source < 0 else highest_bit(ahead & ALL_ROWS)
            row_bit, first = 1u << row, FIRST_CELL + row * STRIDE
            ahead ^= row_bit
            improved = first + source > 0 and take_offers_by_rule(patch, first, source, mean)
            if improved or unscanned & row_bit:
                scan_row(patch, first, mean)
                changed |= row_bit
                ahead |= row_bit << 1 if source < 0 else row_bit >> 1
                behind |= row_bit >> 1 if source < 0 else row_bit << 1
        unscanned, ahead, behind, source = 0, behind, 0, -source
    return changed


cdef unsigned relax_patch(Patch* patch, unsigned changed) noexcept nogil:
    return relax_rows(patch, changed, True) if patch.mean else relax_rows(patch, changed, False)


cdef inline Pair way_if(Pair total, Pair bound, int heading) noexcept nogil:
    return pair_and(pair_less(total, bound), pair_of(1 << heading))


cdef inline Pair ways_beside(
    const Patch* patch, Py_ssize_t at, int heading, Pair bound
) noexcept nogil:
    """Return the ways to the row above or below, as sums of powers of two."""
    cdef Py_ssize_t down = STRIDE * row_step(heading)
    cdef Pair total = offer(patch, at, down, pair_of(patch.dy), patch.mean)
    cdef Pair ways = way_if(total, bound, heading)
    cdef int turn, diagonal
    if patch.rule != NEVER:
        for turn in range(-1, 2, 2):
            diagonal = (heading + turn) & 7
            total = diagonal_offer(patch, at, down, col_step(diagonal), patch.rule, patch.mean)
            ways = pair_add(ways, way_if(total, bound, diagonal))
    return ways


cdef void write_ways(
    const Patch* patch, const Grid* grid, double slack, uint8_t* ways
) noexcept nogil:
    cdef Pair bound, found, dx = pair_of(patch.dx), margin = pair_of(1 + max(slack, DBL_EPSILON))
    cdef Py_ssize_t row, col, at, count = min(TILE_SIDE, patch.end_col - 1)
    cdef double[TILE_SIDE] sums
    cdef uint8_t[TILE_SIDE] row_of_ways
    for row in range(1, min(1 + TILE_SIDE, patch.end_row)):
        for col in range(0, TILE_SIDE, 2):
            at = FIRST_CELL + row * STRIDE + 1 + col
            # Adding the least float lifts even a subnormal total, which no margin can.
            bound = pair_add(pair_times(pair_load(patch.totals + at), margin), pair_of(5e-324))
            found = ways_beside(patch, at, NORTH, bound)
            found = pair_add(found, ways_beside(patch, at, SOUTH, bound))
            found = pair_add(found, way_if(offer(patch, at, 1, dx, patch.mean), bound, EAST))
            found = pair_add(found, way_if(offer(patch, at, -1, dx, patch.mean), bound, WEST))
            pair_store(sums + col, found)
        for col in range(TILE_SIDE):
            row_of_ways[col] = <int>sums[col]
        memcpy(ways + (patch.top + row) * grid.cols + patch.left + 1, row_of_ways, count)
