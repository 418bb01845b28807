"""What a map is like close up, judged from a sample of its cells."""

from mazepath._kernels.base.intrinsics cimport publish, published
from mazepath._kernels.grid.bit_grid cimport CENTRE, Grid, bit_of, sample_cell, sample_count, window


cdef enum:
    # Parts of a window (see bit_grid.pxd).
    NORTH_WEST_SQUARE = 0b000_011_011
    NORTH_WEST_CELL = 0b000_000_001

cdef enum Texture:
    CORRIDORS = 1  # mostly one cell wide, where work on whole tiles is wasted
    CLUTTER        # many open cells face the corner of a wall, where every jump has to stop
    OPEN_GROUND


cdef inline Texture sampled_texture(const Grid* grid) noexcept nogil:
    cdef Py_ssize_t i, floor = 0, roomy = 0, cornered = 0
    cdef unsigned cells
    for i in range(sample_count(grid)):
        cells = window(grid.open, grid.pitch, bit_of(grid, sample_cell(grid, i)))
        floor += cells & CENTRE != 0
        # The north-west cells of 2x2 squares that are open.
        roomy += cells & cells >> 1 & cells >> 3 & cells >> 4 & NORTH_WEST_SQUARE != 0
        cornered += cells & NORTH_WEST_SQUARE == NORTH_WEST_SQUARE - NORTH_WEST_CELL
    return CORRIDORS if 4 * roomy < floor else CLUTTER if 20 * cornered > floor else OPEN_GROUND


cdef inline Texture texture_of(const Grid* grid) noexcept nogil:
    if not published(&grid.layers.texture):
        publish(&grid.layers.texture, sampled_texture(grid))
    return <Texture>published(&grid.layers.texture)
