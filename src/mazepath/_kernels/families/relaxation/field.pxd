"""Fields of costs or of ways, for any terrain and move rule, by tile relaxation."""

from libc.float cimport DBL_MAX
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.pairs cimport (
    Pair, pair_add, pair_and, pair_less, pair_load, pair_of, pair_store, pair_times
)
from mazepath._kernels.base.tolerance cimport tie_factor
from mazepath._kernels.families.relaxation.offers cimport diagonal_offer, offer
from mazepath._kernels.families.relaxation.patch cimport (
    FIRST_CELL, STRIDE, TILE_SIDE, Patch, load_patch
)
from mazepath._kernels.families.relaxation.tiles cimport Relaxation, relax_tiles, tile_at
from mazepath._kernels.grid.bit_grid cimport NEVER, Grid, dearest_route
from mazepath._kernels.grid.places cimport EAST, NORTH, SOUTH, WEST, col_step, row_step
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.query cimport COSTS, Ends, Query, origins_of
from mazepath._kernels.search.rounding cimport rounding_slack
from mazepath._kernels.search.workspace cimport Workspace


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


cdef inline void write_ways(
    const Patch* patch, const Grid* grid, double slack, uint8_t* ways
) noexcept nogil:
    """Write the tile's best ways back, counting offers within the share `slack` of a total."""
    cdef Pair bound, found, dx = pair_of(patch.dx), margin = pair_of(tie_factor(slack))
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


cdef inline int mark_unreached(
    Workspace* work, const Relaxation* run, double limit
) except -1 nogil:
    cdef Py_ssize_t row, left, col, cols = work.grid.cols
    cdef double* totals
    for row in range(work.grid.rows):
        worked(&work.poll, 1 + (cols >> 3))
        totals = run.totals + row * cols
        for left in range(0, cols, 16):
            if tile_at(run, row, left).is_set:
                for col in range(left, min(left + TILE_SIDE, cols)):
                    totals[col] = totals[col] if totals[col] <= limit else -1
            else:
                for col in range(left, min(left + TILE_SIDE, cols)):
                    totals[col] = -1
    return 0


cdef inline int relaxed_field(Workspace* work, const Query* query) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef bint backward = query.sources.count == 0
    cdef Ends until = Ends(NULL, 0) if backward else query.targets
    cdef double* totals = <double*>query.field if query.output == COSTS else cell_totals(work)
    cdef Py_ssize_t row, col
    cdef Relaxation run
    run.totals = totals
    relax_tiles(work, origins_of(query), backward, until, query.limit, &run)
    if query.output == COSTS:
        return mark_unreached(work, &run, min(query.limit, DBL_MAX))
    fill_bytes(&work.poll, query.field, 0, grid.rows * grid.cols)
    cdef double slack = rounding_slack(grid, dearest_route(grid))
    for row in range(run.tiles_down):
        for col in range(run.tiles_across):
            if run.tiles[row * run.tiles_across + col].ring_is_set:
                worked(&work.poll, 64)
                load_patch(&run.patch, grid, totals, row, col)
                write_ways(&run.patch, grid, slack, <uint8_t*>query.field)
    return 0
