"""Relax a window a row at a time: offers from the row beside in vectors, then a scan along it."""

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
    PAIRS = WINDOW_SIDE >> 1
    ALL_ROWS = (1 << WINDOW_SIDE) - 1

ctypedef fused cost_t:
    uint8_t
    float
    double


cdef void set_up_window(Window* window, const Grid* grid, bint backward) noexcept nogil:
    cdef double share = 0.5 if grid.mean else 1
    cdef int i
    window.dy, window.dx = share * grid.dy, share * grid.dx
    window.diagonal_length = share * grid.diagonal_length
    window.rule, window.mean = grid.diagonal, grid.mean
    window.costs_of_offerers = backward or grid.mean
    for i in range(WINDOW_SIDE * STRIDE + FIRST_CELL):
        window.totals[i], window.costs[i] = NAN, grid.terrain.lowest


cdef inline void copy_in(
    const Window* window, double* local, const cost_t* values, Py_ssize_t cols
) noexcept nogil:
    cdef Py_ssize_t row, col, first = window.first_col, count = window.end_col - first
    cdef double[WINDOW_SIDE] whole_row
    values += (window.top + window.first_row) * cols + window.left + first
    for row in range(window.first_row, window.end_row):
        if count == WINDOW_SIDE:  # a fixed length, through memory that nothing else can alias
            for col in range(WINDOW_SIDE):
                whole_row[col] = values[col]
            memcpy(local + FIRST_CELL + row * STRIDE, whole_row, sizeof(whole_row))
        else:
            for col in range(count):
                local[FIRST_CELL + row * STRIDE + first + col] = values[col]
        values += cols


cdef void load_window(
    Window* window, const Grid* grid, const double* totals, Py_ssize_t tile_row, Py_ssize_t tile_col
) noexcept nogil:
    cdef int i
    window.top, window.left = TILE_SIDE * tile_row - 1, TILE_SIDE * tile_col - 1
    window.first_row, window.end_row = tile_row == 0, min(WINDOW_SIDE, grid.rows - window.top)
    window.first_col, window.end_col = tile_col == 0, min(WINDOW_SIDE, grid.cols - window.left)
    if min(window.end_row - window.first_row, window.end_col - window.first_col) < WINDOW_SIDE:
        for i in range(WINDOW_SIDE * STRIDE):
            window.totals[i] = NAN
    copy_in(window, window.totals, totals, grid.cols)
    if grid.terrain.real != NULL:
        copy_in(window, window.costs, grid.terrain.real, grid.cols)
    elif grid.terrain.single != NULL:
        copy_in(window, window.costs, grid.terrain.single, grid.cols)
    elif grid.terrain.small != NULL:
        copy_in(window, window.costs, grid.terrain.small, grid.cols)


cdef inline Pair offer(
    const Window* window, Py_ssize_t at, Py_ssize_t source, Pair length, bint mean
) noexcept nogil:
    """Return what the two cells at `at` are offered by those `source` further on."""
    cdef Pair cost = pair_load(window.costs + at + source * window.costs_of_offerers)
    if mean:
        cost = pair_add(cost, pair_load(window.costs + at))
    return pair_add(pair_load(window.totals + at + source), pair_times(length, cost))


cdef inline Pair diagonal_offer(
    const Window* window, Py_ssize_t at, Py_ssize_t down, int across, Diagonal rule, bint mean
) noexcept nogil:
    """A mask of ones is a NaN, which is how walls beside the step forbid it."""
    cdef Pair total = offer(window, at, down + across, pair_of(window.diagonal_length), mean)
    cdef Pair a = pair_load(window.totals + at + down), b = pair_load(window.totals + at + across)
    if rule == NO_CORNER:
        return pair_or(total, pair_either_nan(a, b))
    if rule == NO_SQUEEZE:
        return pair_or(total, pair_and(pair_either_nan(a, a), pair_either_nan(b, b)))
    return total


cdef inline bint take_offers(
    Window* window, Py_ssize_t first, Py_ssize_t down, Diagonal rule, bint mean
) noexcept nogil:
    """Improve the row that begins at `first` from the one `down` further on. Say if it changed."""
    cdef Pair old, improved = pair_of(0)
    cdef Pair[PAIRS] best
    cdef Py_ssize_t i, at
    for i in range(PAIRS):
        at = first + 2 * i
        old = pair_load(window.totals + at)
        best[i] = pair_min(offer(window, at, down, pair_of(window.dy), mean), old)
        if rule != NEVER:
            best[i] = pair_min(diagonal_offer(window, at, down, -1, rule, mean), best[i])
            best[i] = pair_min(diagonal_offer(window, at, down, 1, rule, mean), best[i])
        improved = pair_or(improved, pair_less(best[i], old))
    # Storing last spares the loads that overlap two stores a long wait.
    for i in range(PAIRS):
        pair_store(window.totals + first + 2 * i, best[i])
    return pair_bits(improved) != 0


cdef inline bint take_offers_by_rule(
    Window* window, Py_ssize_t first, Py_ssize_t down, bint mean
) noexcept nogil:
    # Constants let the compiler make a tight loop for each rule.
    if window.rule == NEVER:
        return take_offers(window, first, down, NEVER, mean)
    if window.rule == ALWAYS:
        return take_offers(window, first, down, ALWAYS, mean)
    if window.rule == NO_CORNER:
        return take_offers(window, first, down, NO_CORNER, mean)
    return take_offers(window, first, down, NO_SQUEEZE, mean)


cdef inline void scan_row(Window* window, Py_ssize_t first, bint mean) noexcept nogil:
    """Carry totals along a row from both ends. The two chains of additions overlap in time."""
    cdef double* totals = window.totals + first
    cdef const double* costs = window.costs + first
    cdef const double* eastward = costs - window.costs_of_offerers
    cdef const double* westward = costs + window.costs_of_offerers
    cdef double dx = window.dx, east = totals[0], west = totals[WINDOW_SIDE - 1]
    cdef int i, j
    for i in range(1, WINDOW_SIDE):
        j = WINDOW_SIDE - 1 - i
        east += dx * (eastward[i] + costs[i] if mean else eastward[i])
        east = totals[i] = east if east < totals[i] else totals[i]
        west += dx * (westward[j] + costs[j] if mean else westward[j])
        west = totals[j] = west if west < totals[j] else totals[j]


cdef inline unsigned relax_rows(Window* window, unsigned changed, bint mean) noexcept nogil:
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
            improved = first + source > 0 and take_offers_by_rule(window, first, source, mean)
            if improved or unscanned & row_bit:
                scan_row(window, first, mean)
                changed |= row_bit
                ahead |= row_bit << 1 if source < 0 else row_bit >> 1
                behind |= row_bit >> 1 if source < 0 else row_bit << 1
        unscanned, ahead, behind, source = 0, behind, 0, -source
    return changed


cdef unsigned relax_window(Window* window, unsigned changed) noexcept nogil:
    return relax_rows(window, changed, True) if window.mean else relax_rows(window, changed, False)


cdef inline Pair way_if(Pair total, Pair bound, int heading) noexcept nogil:
    return pair_and(pair_less(total, bound), pair_of(1 << heading))


cdef inline Pair ways_beside(
    const Window* window, Py_ssize_t at, int heading, Pair bound
) noexcept nogil:
    """Return the ways to the row above or below, as sums of powers of two."""
    cdef Py_ssize_t down = STRIDE * row_step(heading)
    cdef Pair total = offer(window, at, down, pair_of(window.dy), window.mean)
    cdef Pair ways = way_if(total, bound, heading)
    cdef int turn, diagonal
    if window.rule != NEVER:
        for turn in range(-1, 2, 2):
            diagonal = (heading + turn) & 7
            total = diagonal_offer(window, at, down, col_step(diagonal), window.rule, window.mean)
            ways = pair_add(ways, way_if(total, bound, diagonal))
    return ways


cdef void write_ways(
    const Window* window, const Grid* grid, double slack, uint8_t* ways
) noexcept nogil:
    cdef Pair bound, found, dx = pair_of(window.dx), margin = pair_of(1 + max(slack, DBL_EPSILON))
    cdef Py_ssize_t row, col, at, count = min(TILE_SIDE, window.end_col - 1)
    cdef double[TILE_SIDE] sums
    cdef uint8_t[TILE_SIDE] row_of_ways
    for row in range(1, min(1 + TILE_SIDE, window.end_row)):
        for col in range(0, TILE_SIDE, 2):
            at = FIRST_CELL + row * STRIDE + 1 + col
            bound = pair_times(pair_load(window.totals + at), margin)
            found = ways_beside(window, at, NORTH, bound)
            found = pair_add(found, ways_beside(window, at, SOUTH, bound))
            found = pair_add(found, way_if(offer(window, at, 1, dx, window.mean), bound, EAST))
            found = pair_add(found, way_if(offer(window, at, -1, dx, window.mean), bound, WEST))
            pair_store(sums + col, found)
        for col in range(TILE_SIDE):
            row_of_ways[col] = <int>sums[col]
        memcpy(ways + (window.top + row) * grid.cols + window.left + 1, row_of_ways, count)
