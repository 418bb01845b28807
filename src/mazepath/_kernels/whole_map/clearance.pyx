"""The exact Euclidean distance from every cell to the nearest wall.

A sweep down and a sweep up give each cell its `height`: the squared distance to the nearest wall
in its own column. Along a row, the squared clearance at x is then the least of the parabolas
(x - column)² + height[column]. Most cells of a maze are settled by the few columns beside them,
with no branch. Each stretch of the others takes the lower envelope of its parabolas (Maurer, Qi
and Raghavan, 2003). Lengths are in column widths until the last step.
"""

from libc.math cimport sqrt
from libc.stdint cimport uint8_t
from libc.stdlib cimport free

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.memory cimport resized

cdef enum:
    NEAR = 4  # columns either side that every cell tries
    SETTLED = (NEAR + 1) * (NEAR + 1)  # no other column can beat a squared distance up to this

cdef struct Parabola:
    double column, height

# Each bit of each byte, as a factor.
cdef double[256][8] IS_OPEN = [[byte >> i & 1 for i in range(8)] for byte in range(256)]


cdef void count_open(
    const uint8_t* row, Py_ssize_t cols, const double* before, double* counts
) noexcept nogil:
    """Lengthen each column's run of open cells by this row, or end it at a wall."""
    cdef Py_ssize_t byte, col
    cdef double[8] longer
    cdef int i
    for byte in range(cols >> 3):
        for i in range(8):
            longer[i] = (before[8 * byte + i] + 1) * IS_OPEN[row[byte]][i]
        for i in range(8):
            counts[8 * byte + i] = longer[i]
    for col in range(cols & ~7, cols):
        counts[col] = (before[col] + 1) * IS_OPEN[row[col >> 3]][col & 7]


cdef void try_near_columns(const double* heights, Py_ssize_t cols, double* squares) noexcept nogil:
    cdef Py_ssize_t col, away
    cdef double least
    for col in range(cols):
        least = heights[col]
        for away in range(1, NEAR + 1):
            least = min(least, min(heights[col - away], heights[col + away]) + away * away)
        squares[col] = least


cdef inline double value_at(Parabola parabola, double column) noexcept nogil:
    return (column - parabola.column) * (column - parabola.column) + parabola.height


cdef inline bint is_hidden(Parabola left, Parabola middle, Parabola right) noexcept nogil:
    """Say whether the middle parabola is nowhere below both of the others."""
    cdef double before = middle.column - left.column, after = right.column - middle.column
    return (
        (before + after) * (middle.height - before * after)
        >= after * left.height + before * right.height
    )


cdef int settle_stretch(
    const double* heights,
    Py_ssize_t first,
    Py_ssize_t stop,
    Parabola* envelope,
    double* squares,
    Poll* poll,
) except -1 nogil:
    """The cells either side are settled, and nearest columns never cross: that bounds the rest."""
    cdef Py_ssize_t col, count = 0, lowest = 0
    cdef Parabola parabola
    for col in range(first - NEAR - 1, stop + NEAR + 1):
        parabola = Parabola(col, heights[col])
        while count > 1 and is_hidden(envelope[count - 2], envelope[count - 1], parabola):
            count -= 1
        envelope[count] = parabola
        count += 1
    worked(poll, stop - first)
    for col in range(first, stop):
        while (
            lowest + 1 < count
            and value_at(envelope[lowest + 1], col) <= value_at(envelope[lowest], col)
        ):
            lowest += 1
        squares[col] = value_at(envelope[lowest], col)
    return worked(poll, stop - first)


cdef int finish_row(
    const double* heights, Py_ssize_t cols, double dx, Parabola* envelope, double* row, Poll* poll
) except -1 nogil:
    cdef Py_ssize_t col, first, stop = 0
    try_near_columns(heights, cols, row)
    while stop < cols:
        first = stop
        while first < cols and row[first] <= SETTLED:
            first += 1
        stop = first
        while stop < cols and row[stop] > SETTLED:
            stop += 1
        if first < stop:
            settle_stretch(heights, first, stop, envelope, row, poll)
    for col in range(cols):
        row[col] = sqrt(row[col]) * dx
    return worked(poll, cols)


def fill_clearance(
    const uint8_t[:, ::1] bits not None, double dy, double dx, double[:, ::1] out not None
):
    """`bits` are a maze's padded rows, and (dy, dx) is the size of a cell."""
    cdef Py_ssize_t rows = out.shape[0], cols = out.shape[1], row, col
    cdef Py_ssize_t padding = (bits.shape[0] - rows) // 2, width = cols + 2 * (NEAR + 1)
    cdef Poll poll = new_poll()
    cdef double rise, aspect = dy / dx
    # One block: the runs below this row, its heights with walls either side, and an envelope.
    cdef double* below = <double*>resized(NULL, 4 * width, sizeof(double))
    cdef double* heights = below + width + NEAR + 1
    cdef Parabola* envelope = <Parabola*>(below + 2 * width)
    cdef double* cells
    try:
        with nogil:
            for col in range(2 * width):
                below[col] = 0
            for row in range(rows):
                cells = &out[row, 0]
                count_open(&bits[padding + row, 0], cols, cells - cols if row else below, cells)
                worked(&poll, cols)
            for row in range(rows - 1, -1, -1):
                cells = &out[row, 0]
                count_open(&bits[padding + row, 0], cols, below, below)
                for col in range(cols):
                    rise = min(cells[col], below[col]) * aspect
                    heights[col] = rise * rise
                finish_row(heights, cols, dx, envelope, cells, &poll)
    finally:
        free(below)
