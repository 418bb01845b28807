"""Classic mazes are drawn on a lattice: every other cell of every other row is a wall.

    # # # # #
    # R d R #     That leaves rooms (R) with doors (d) between them,
    # d # # #     and a search need only visit the rooms.
    # R d R #
    # # # # #
"""

from libc.stdint cimport uint8_t, uint16_t

from mazepath._kernels.base.interrupts cimport Poll
from mazepath._kernels.grid.bit_grid cimport NEVER, NO_CORNER, Grid, steps_are_one_length
from mazepath._kernels.grid.places cimport col_of, place_t, row_of


cdef struct Lattice:  # one word, so that threads can share it
    uint16_t found      # and no diagonal step squeezes past a closed room
    uint16_t few_loops
    uint8_t row_parity, col_parity  # of the rooms
    uint16_t surveyed


cdef int read_lattice(const Grid* grid, Poll* poll, Lattice* lattice) except -1 nogil


cdef inline bint is_room(Lattice lattice, place_t place) noexcept nogil:
    return row_of(place) & 1 == lattice.row_parity and col_of(place) & 1 == lattice.col_parity


cdef inline bint only_orthogonal(const Grid* grid, Lattice lattice) noexcept nogil:
    # A lattice has no open 2x2 square, so no diagonal there misses a corner.
    return grid.diagonal == NEVER or grid.diagonal == NO_CORNER and lattice.found


cdef inline bint legal_steps_are_one_length(const Grid* grid, Lattice lattice) noexcept nogil:
    return steps_are_one_length(grid) or grid.dy == grid.dx and only_orthogonal(grid, lattice)
