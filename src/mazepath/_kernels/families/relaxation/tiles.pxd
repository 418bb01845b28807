from libc.math cimport INFINITY
from libc.stdint cimport uint16_t, uint8_t

from mazepath._kernels.base.calendar_queue cimport Calendar
from mazepath._kernels.families.relaxation.patch cimport Patch
from mazepath._kernels.grid.bit_grid cimport Grid, index_of
from mazepath._kernels.grid.places cimport col_of, place_t, row_of
from mazepath._kernels.search.planes cimport Log
from mazepath._kernels.search.query cimport Ends
from mazepath._kernels.search.workspace cimport Workspace


cdef struct TileState:
    double key      # the least total written into it since it was last relaxed, plus an estimate
    uint16_t rows   # that were written so; none if it is not queued
    uint8_t is_set  # its totals have been written
    uint8_t ring_is_set

cdef struct Relaxation:
    double* totals  # by index, and valid in tiles that are set: see patch.pxd
    TileState* tiles
    Py_ssize_t tiles_down, tiles_across
    place_t guide  # the one cell whose total is wanted, or NOWHERE
    Log* log  # of the tiles that are set
    Calendar* queue
    Patch patch


# Spreads from the origins until totals up to `limit` are final or, sooner, those of all the cells
# in `until`. With one such cell, only totals on the cheapest routes to it need be final.
# If `backward`, totals are costs to the origins, not from them. `run` needs only its `totals` set.
cdef int relax_tiles(
    Workspace* work, Ends origins, bint backward, Ends until, double limit, Relaxation* run
) except -1 nogil


cdef inline TileState* tile_at(
    const Relaxation* run, Py_ssize_t row, Py_ssize_t col
) noexcept nogil:
    return run.tiles + (row >> 4) * run.tiles_across + (col >> 4)


cdef inline double total_at(const Relaxation* run, const Grid* grid, place_t cell) noexcept nogil:
    if tile_at(run, row_of(cell), col_of(cell)).is_set:
        return run.totals[index_of(grid, cell)]
    return INFINITY
