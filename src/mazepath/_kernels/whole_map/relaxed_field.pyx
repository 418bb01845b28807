"""Fields of costs or of ways, for any terrain and move rule, by tile relaxation."""

from libc.float cimport DBL_MAX
from libc.stdint cimport uint8_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport Grid, dearest_route
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.float_patch cimport TILE_SIDE, load_patch, write_ways
from mazepath._kernels.search.query cimport COSTS, Ends, origins_of
from mazepath._kernels.search.rounding cimport rounding_slack
from mazepath._kernels.search.tile_relaxation cimport Relaxation, relax_tiles, tile_at


cdef int mark_unreached(Workspace* work, const Relaxation* run, double limit) except -1 nogil:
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


cdef int relaxed_field(Workspace* work, const Query* query) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef bint backward = query.sources.count == 0
    cdef Ends until = Ends(NULL, 0) if backward else query.targets
    cdef double* totals = <double*>query.field if query.output == COSTS else cell_totals(work)
    cdef Relaxation* run = relax_tiles(
        work, origins_of(query), backward, until, query.limit, totals
    )
    cdef Py_ssize_t row, col
    if query.output == COSTS:
        return mark_unreached(work, run, min(query.limit, DBL_MAX))
    fill_bytes(&work.poll, query.field, 0, grid.rows * grid.cols)
    cdef double slack = rounding_slack(grid, dearest_route(grid))
    for row in range(run.tiles_down):
        for col in range(run.tiles_across):
            if run.tiles[row * run.tiles_across + col].ring_is_set:
                worked(&work.poll, 64)
                load_patch(&run.patch, grid, totals, row, col)
                write_ways(&run.patch, grid, slack, <uint8_t*>query.field)
    return 0
