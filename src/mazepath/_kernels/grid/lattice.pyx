"""Recognise a lattice."""

from libc.stdint cimport uint64_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport load64, publish, published
from mazepath._kernels.grid.bit_grid cimport ALWAYS, has_bit, sample_cell, sample_count
from mazepath._kernels.grid.tiles cimport every_row

cdef union Shared:
    Lattice lattice
    size_t word


cdef int read_lattice(const Grid* grid, Poll* poll, Lattice* lattice) except -1 nogil:
    cdef Shared shared
    shared.word = published(&grid.layers.lattice)
    if not shared.word:
        survey(grid, &shared.lattice, poll)
        publish(&grid.layers.lattice, shared.word)
    lattice[0] = shared.lattice
    return 0


cdef int survey(const Grid* grid, Lattice* lattice, Poll* poll) except -1 nogil:
    cdef uint64_t[2] opened = [0, 0]
    cdef Py_ssize_t row, word
    cdef int pillars = 0  # the first parity of row and column at which every cell is a wall
    lattice.surveyed = True
    for row in range(grid.rows):
        for word in range(grid.pitch >> 3):
            opened[row & 1] |= load64(grid.open + row * grid.pitch + 8 * word)
        while pillars < 4 and opened[pillars >> 1] & every_row(0x55) << (pillars & 1):
            pillars += 1
        if pillars == 4 or grid.diagonal == ALWAYS and squeezes_below(grid, row):
            return 0
        worked(poll, grid.pitch >> 3)
    lattice.found = True
    lattice.row_parity, lattice.col_parity = 1 - (pillars >> 1), 1 - (pillars & 1)
    lattice.few_loops = has_few_loops(grid, lattice)
    return 0


cdef bint squeezes_below(const Grid* grid, Py_ssize_t row) noexcept nogil:
    """Say whether a diagonal step between two walls leads from this row to the next."""
    cdef const uint8_t* bits = grid.open + row * grid.pitch
    cdef uint64_t upper, lower, squeezes = 0
    cdef Py_ssize_t byte
    for byte in range(0, grid.pitch, 7):
        upper, lower = load64(bits + byte), load64(bits + grid.pitch + byte)
        squeezes |= (upper ^ lower) & (upper ^ upper >> 1) & (lower ^ lower >> 1)
    return squeezes << 8 != 0


cdef bint has_few_loops(const Grid* grid, const Lattice* lattice) noexcept nogil:
    """A perfect maze has a door a room. Near two it is open ground, which floods faster."""
    cdef Py_ssize_t i, row, col, rooms = 0, doors = 0, stride = 8 * grid.pitch
    for i in range(sample_count(grid)):
        row = (row_of(sample_cell(grid, i)) & -2) + lattice.row_parity
        col = (col_of(sample_cell(grid, i)) & -2) + lattice.col_parity
        rooms += has_bit(grid.open, row * stride + col)
        doors += has_bit(grid.open, row * stride + col - 1)
        doors += has_bit(grid.open, (row - 1) * stride + col)
    return 10 * doors <= 14 * rooms
