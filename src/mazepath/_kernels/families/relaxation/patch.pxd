"""A patch is a local copy of the totals and costs of one 16x16 tile, and of the ring round it.

    . . r r r ... r r r     Totals are infinite until a cell is reached. On walls, beyond the map
    . . r t t ... t t r     and in the padding (.) they are NaN, which neither takes an offer nor
    . . r t t ... t t r     makes one. So no loop tests for walls, and their costs may be anything.
    . . r r r ... r r r
"""

from libc.math cimport NAN
from libc.stdint cimport uint8_t
from libc.string cimport memcpy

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


ctypedef fused cost_t:
    uint8_t
    float
    double


cdef inline void set_up_patch(Patch* patch, const Grid* grid, bint backward) noexcept nogil:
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


cdef inline void load_patch(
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
