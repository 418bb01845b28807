"""The cell of a region that is nearest to a point, in a straight line that heeds the spacing.

A few points look outward along rows of bits, no further than the nearest cell so far. Once that
has taken as long as a pass over the region, the rest share a sweep down the rows. It keeps each
column's nearest cell above and below. A point further east never has its nearest cell further west,
so each point searches only the columns between those of two points that went before it.
"""

from libc.math cimport INFINITY
from libc.stdint cimport UINT64_MAX, int32_t, int64_t, uint64_t, uint8_t

from mazepath._kernels.base.filling cimport fill_bytes
from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.base.intrinsics cimport highest_bit, load64, lowest_bit
from mazepath._kernels.base.stack cimport Stack, stack_push
from mazepath._kernels.base.tolerance cimport tie_slack
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport NOWHERE, col_of, gap, place_at, place_t, row_of


cdef struct Region:
    const uint8_t* bits  # laid out like the grid's
    bint inverted  # its cells are the open ones that are clear in `bits`, not those that are set
    Py_ssize_t top, bottom, left, right  # none lies outside these rows and columns

cdef struct Nearest:
    double squared  # distance, in column widths
    place_t cell  # the first in reading order of those that tie, or NOWHERE
    Stack* ties  # or NULL: all of them, some perhaps more than once

cdef struct Gauge:
    const Grid* grid
    Region region
    Poll* poll
    double aspect  # a row's height, in column widths
    double tie  # distances whose squares differ by no more than this factor are equal


cdef inline Gauge gauge_for(const Grid* grid, Region region, Poll* poll) noexcept nogil:
    # Past these bounds a ratio orders all distances alike, but its square could overflow.
    cdef double aspect = min(max(grid.dy / grid.dx, 1e-12), 1e12)
    return Gauge(grid, region, poll, aspect, 1 + tie_slack(aspect == 1))


cdef inline int64_t sweep_work(const Region* region) noexcept nogil:
    return (region.bottom - region.top + 1) * (region.right - region.left + 1)


cdef inline uint64_t region_word(const Gauge* gauge, Py_ssize_t row, Py_ssize_t col) noexcept nogil:
    cdef Py_ssize_t byte = row * gauge.grid.pitch + 8 * (col >> 6)
    cdef uint64_t cells = load64(gauge.region.bits + byte)
    return cells ^ load64(gauge.grid.open + byte) if gauge.region.inverted else cells


cdef inline double squared_gap(
    const Gauge* gauge, Py_ssize_t row, Py_ssize_t col, place_t point
) noexcept nogil:
    cdef double rise = (row - row_of(point)) * gauge.aspect, run = col - col_of(point)
    return rise * rise + run * run


cdef inline int consider(
    const Gauge* gauge, Nearest* nearest, Py_ssize_t row, Py_ssize_t col, place_t point
) except -1 nogil:
    cdef double squared = squared_gap(gauge, row, col, point)
    if squared > nearest.squared * gauge.tie:
        return 0
    if squared * gauge.tie < nearest.squared:
        nearest.squared, nearest.cell = squared, place_at(row, col)
        if nearest.ties != NULL:
            nearest.ties.size = 0
    nearest.cell = min(nearest.cell, place_at(row, col))
    return 0 if nearest.ties == NULL else stack_push(nearest.ties, place_at(row, col))


cdef inline int look_along(
    const Gauge* gauge, Nearest* nearest, place_t point, Py_ssize_t row, bint east
) except -1 nogil:
    """Consider the first cell of the region on one side of the point's column."""
    cdef Py_ssize_t col = min(max(col_of(point), gauge.region.left), gauge.region.right)
    cdef uint64_t cells
    while gauge.region.left <= col <= gauge.region.right and (
        squared_gap(gauge, row, col, point) <= nearest.squared * gauge.tie
    ):
        worked(gauge.poll, 1)
        cells = region_word(gauge, row, col)
        cells &= UINT64_MAX << (col & 63) if east else UINT64_MAX >> (63 - (col & 63))
        if cells:
            col = (col & -64) + (lowest_bit(cells) if east else highest_bit(cells))
            return consider(gauge, nearest, row, col, point)
        col = (col | 63) + 1 if east else (col & -64) - 1
    return 0


cdef inline int look_round(const Gauge* gauge, Nearest* nearest, place_t point) except -1 nogil:
    """Consider every cell that could be as near to the point as the nearest so far."""
    cdef const Region* region = &gauge.region
    cdef Py_ssize_t row, side, first = min(max(row_of(point), region.top), region.bottom)
    cdef Py_ssize_t offset, furthest = max(first - region.top, region.bottom - first)
    for offset in range(furthest + 1):
        worked(gauge.poll, 1)
        row = row_of(point) + gap(first, row_of(point)) + offset
        if squared_gap(gauge, row, col_of(point), point) > nearest.squared * gauge.tie:
            break
        for side in range(2 if offset else 1):
            row = first - offset if side else first + offset
            if region.top <= row <= region.bottom:
                look_along(gauge, nearest, point, row, True)
                look_along(gauge, nearest, point, row, False)
    return 0


cdef inline int move_down(
    const Gauge* gauge, Py_ssize_t row, int32_t* above, int32_t* below
) except -1 nogil:
    """Find each column's last cell above this row, or -1, and its first from here on."""
    cdef Py_ssize_t col, at, first
    for col in range(gauge.region.left, gauge.region.right + 1):
        at = first = below[col]
        while at < row and at <= gauge.region.bottom:
            if at >= gauge.region.top:
                above[col] = at
            at = max(at + 1, gauge.region.top)
            while at <= gauge.region.bottom and not region_word(gauge, at, col) >> (col & 63) & 1:
                at += 1
        below[col] = at
        worked(gauge.poll, 1 + (at - first) // 4)
    return 0


cdef inline int scan_columns(
    const Gauge* gauge, Nearest* nearest, place_t point, Py_ssize_t left, Py_ssize_t right,
    const int32_t* above, const int32_t* below,
) except -1 nogil:
    cdef Py_ssize_t col
    for col in range(left, right + 1):
        if above[col] >= 0:
            consider(gauge, nearest, above[col], col, point)
        if below[col] <= gauge.region.bottom:
            consider(gauge, nearest, below[col], col, point)
    return worked(gauge.poll, 1 + right - left)


cdef inline int sweep_nearest(
    const Gauge* gauge, const place_t* points, Py_ssize_t count, place_t* found, Nearest* overall,
    int32_t* columns,
) except -1 nogil:
    """Write each point's nearest cell, and let `overall` consider them with all their ties.

    The points are sorted and distinct, the region has a cell, and `columns` has room for two rows.
    """
    cdef int32_t* below = columns + gauge.grid.cols
    cdef Py_ssize_t i, stride, left, right, begin, end = 0
    cdef Nearest own
    fill_bytes(gauge.poll, columns, -1, 2 * gauge.grid.cols * sizeof(int32_t))
    while end < count:
        begin = end
        while end < count and row_of(points[end]) == row_of(points[begin]):
            end += 1
        move_down(gauge, row_of(points[begin]), columns, below)
        stride = <Py_ssize_t>1 << highest_bit(end - begin)
        while stride:
            i = begin + stride - 1
            while i < end:
                left = col_of(found[i - stride]) if i - stride >= begin else gauge.region.left
                right = col_of(found[i + stride]) if i + stride < end else gauge.region.right
                left, right = min(left, right), max(left, right)  # as rounded ties may cross
                own = Nearest(INFINITY, NOWHERE, NULL)
                scan_columns(gauge, &own, points[i], left, right, columns, below)
                if own.squared <= overall.squared * gauge.tie:
                    scan_columns(gauge, overall, points[i], left, right, columns, below)
                found[i] = own.cell
                i += 2 * stride
            stride >>= 1
    return 0
