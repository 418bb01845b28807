"""Relax a patch a row at a time: offers from the row beside in vectors, then a scan along it."""

from mazepath._kernels.base.intrinsics cimport highest_bit, lowest_bit
from mazepath._kernels.base.pairs cimport (
    Pair, pair_add, pair_and, pair_bits, pair_either_nan, pair_less, pair_load, pair_min, pair_of,
    pair_or, pair_store, pair_times
)
from mazepath._kernels.families.relaxation.patch cimport FIRST_CELL, PATCH_SIDE, STRIDE, Patch
from mazepath._kernels.grid.bit_grid cimport ALWAYS, NEVER, NO_CORNER, NO_SQUEEZE, Diagonal


cdef enum:
    PAIRS = PATCH_SIDE >> 1
    ALL_ROWS = (1 << PATCH_SIDE) - 1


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
    """Return a diagonal's offer, or a mask of ones, which is a NaN, if walls beside it bar it."""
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


cdef inline unsigned relax_patch(Patch* patch, unsigned changed) noexcept nogil:
    """Relax from the rows that have changed, a bit each, and return all that have in the end."""
    return relax_rows(patch, changed, True) if patch.mean else relax_rows(patch, changed, False)
