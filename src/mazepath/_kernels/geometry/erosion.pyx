"""Where a disc or a square fits: the open cells eroded by it, 64 at a time.

A row of the result is the AND of the rows under the shape, each narrowed by the shape's width
there. Narrowing adds up, so the widest row goes in first and every narrowing is shared.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcpy

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_init, stack_push
from mazepath._kernels.base.tolerance cimport is_whole, widened
from mazepath._kernels.grid.bit_grid cimport PADDING_ROWS, Grid
from mazepath._kernels.grid.grid_map cimport GridMap


cdef inline uint64_t* begin_row(const Grid* grid, uint8_t* out, Py_ssize_t row) noexcept nogil:
    cdef Py_ssize_t offset = row * grid.pitch
    return <uint64_t*>memcpy(out + offset, grid.open + offset, grid.pitch)


cdef inline int require_row(
    const Grid* grid, uint64_t* fits, Py_ssize_t row, Poll* poll
) except -1 nogil:
    cdef const uint64_t* cells = <const uint64_t*>(grid.open + row * grid.pitch)
    cdef Py_ssize_t i, words = grid.pitch >> 3
    for i in range(words):
        fits[i] &= cells[i]
    return worked(poll, words)


cdef inline int require_beside(
    const Grid* grid, uint64_t* fits, Py_ssize_t reach, bint both_sides, Poll* poll
) except -1 nogil:
    """Keep the cells that have `reach` more to their right, and perhaps to their left too."""
    cdef Py_ssize_t i, shift, done = 0, last = (grid.pitch >> 3) - 1
    while done < reach:
        shift = min(done + 1, reach - done, 63)
        for i in range(last):
            fits[i] &= fits[i] >> shift | fits[i + 1] << (64 - shift)
        fits[last] &= fits[last] >> shift
        if both_sides:
            for i in range(last, 0, -1):
                fits[i] &= fits[i] << shift | fits[i - 1] >> (64 - shift)
            fits[0] &= fits[0] << shift
        done += shift
        worked(poll, last + 1)
    return 0


cdef inline bint in_disc(
    const Grid* grid, double radius, double down, double across
) noexcept nogil:
    cdef double rise = down * grid.dy, run = across * grid.dx
    cdef double distance = sqrt(rise * rise + run * run)
    cdef bint is_exact = is_whole(grid.dy) and is_whole(grid.dx) and is_whole(distance)
    return distance <= widened(radius, is_exact)


cdef int measure_disc(const Grid* grid, double radius, Stack* reaches, Poll* poll) except -1 nogil:
    """List how far the disc reaches to either side, in each row from its middle down."""
    cdef Py_ssize_t reach = <Py_ssize_t>min(widened(radius, False) / grid.dx + 1, <double>grid.cols)
    while reaches.size <= grid.rows and in_disc(grid, radius, reaches.size, 0):
        while not in_disc(grid, radius, reaches.size, reach):
            reach -= 1
            worked(poll, 1)
        stack_push(reaches, reach)
        worked(poll, 1)
    return stack_push(reaches, 0)


def fit_disc(GridMap grid_map not None, double radius, uint8_t[:, ::1] bits not None):
    """`bits` are padded rows, all wall so far."""
    cdef const Grid* grid = &grid_map.grid
    cdef Poll poll = new_poll()
    cdef Py_ssize_t row, away, height
    cdef uint64_t* fits
    cdef Stack reaches
    stack_init(&reaches)
    try:
        with nogil:
            measure_disc(grid, radius, &reaches, &poll)
            height = reaches.size - 2
            for row in range(height, grid.rows - height):
                fits = begin_row(grid, &bits[PADDING_ROWS, 0], row)
                for away in range(height + 1):
                    require_row(grid, fits, row - away, &poll)
                    require_row(grid, fits, row + away, &poll)
                    require_beside(
                        grid, fits, reaches.items[away] - reaches.items[away + 1], True, &poll
                    )
    finally:
        stack_free(&reaches)


def fit_square(GridMap grid_map not None, Py_ssize_t size, uint8_t[:, ::1] bits not None):
    """`bits` are padded rows, all wall so far."""
    cdef const Grid* grid = &grid_map.grid
    cdef Poll poll = new_poll()
    cdef Py_ssize_t row, below
    cdef uint64_t* fits
    with nogil:
        for row in range(grid.rows - size + 1):
            fits = begin_row(grid, &bits[PADDING_ROWS, 0], row)
            for below in range(row, row + size):
                require_row(grid, fits, below, &poll)
            require_beside(grid, fits, min(size - 1, grid.cols), False, &poll)
