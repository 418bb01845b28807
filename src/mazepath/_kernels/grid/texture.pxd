"""What a map is like close up, judged from a sample of its cells."""

from mazepath._kernels.base.intrinsics cimport publish, published
from mazepath._kernels.grid.bit_grid cimport CENTRE, Grid, bit_of, sample_cell, sample_count, window


cdef inline bint is_narrow(const Grid* grid) noexcept nogil:
    """Say whether it is mostly corridors one cell wide, where work on whole tiles is wasted."""
    cdef Py_ssize_t i, floor = 0, roomy = 0
    cdef unsigned cells
    if not published(&grid.layers.narrow):
        for i in range(sample_count(grid)):
            cells = window(grid.open, grid.pitch, bit_of(grid, sample_cell(grid, i)))
            floor += cells & CENTRE != 0
            # The north-west cells of 2x2 squares that are open.
            roomy += cells & cells >> 1 & cells >> 3 & cells >> 4 & 0b011_011 != 0
        publish(&grid.layers.narrow, 1 + (4 * roomy < floor))
    return published(&grid.layers.narrow) == 2


cdef inline bint is_cluttered(const Grid* grid) noexcept nogil:
    """Say whether many open cells face the corner of a wall, where every jump has to stop."""
    cdef Py_ssize_t i, floor = 0, cornered = 0
    cdef unsigned cells
    for i in range(sample_count(grid)):
        cells = window(grid.open, grid.pitch, bit_of(grid, sample_cell(grid, i)))
        floor += cells & CENTRE != 0
        cornered += cells & 0b011_011 == 0b011_010
    return 20 * cornered > floor and not is_narrow(grid)
