"""A patch is a local copy of the totals and costs of one 16x16 tile, and of the ring round it.

    . . r r r ... r r r     Totals are infinite until a cell is reached. On walls, beyond the map
    . . r t t ... t t r     and in the padding (.) they are NaN, which neither takes an offer nor
    . . r t t ... t t r     makes one. So no loop tests for walls, and their costs may be anything.
    . . r r r ... r r r
"""

from libc.stdint cimport uint8_t

from mazepath._kernels.grid.bit_grid cimport Diagonal, Grid


cdef enum:
    TILE_SIDE = 16
    PATCH_SIDE = 18
    STRIDE = 20
    FIRST_CELL = 2

cdef struct Patch:
    double totals[PATCH_SIDE * STRIDE + FIRST_CELL]
    double costs[PATCH_SIDE * STRIDE + FIRST_CELL]
    double dy, dx, diagonal_length  # halved if `mean`
    Diagonal rule
    bint mean
    bint costs_of_offerers  # a step is priced by the cell that offers it, or by both if `mean`
    # Where the first cell lies on the map, and which of the rows and columns are inside it.
    Py_ssize_t top, left, first_row, end_row, first_col, end_col


cdef void set_up_patch(Patch* patch, const Grid* grid, bint backward) noexcept nogil
cdef void load_patch(
    Patch* patch, const Grid* grid, const double* totals, Py_ssize_t tile_row, Py_ssize_t tile_col
) noexcept nogil
# Takes a bit for each row that has changed, and returns all that have once nothing more does.
cdef unsigned relax_patch(Patch* patch, unsigned changed) noexcept nogil
# Writes the tile's best ways back, counting offers within the share `slack` of a total.
cdef void write_ways(
    const Patch* patch, const Grid* grid, double slack, uint8_t* ways
) noexcept nogil
