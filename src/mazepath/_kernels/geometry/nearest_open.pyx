"""The open cell nearest to a point, from boxes round it that double until they hold the answer."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t, int64_t, uint64_t

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.intrinsics cimport highest_bit, lowest_bit
from mazepath._kernels.geometry.sight cimport Point
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.grid_map cimport GridMap


cdef struct Nearest:
    Point cell
    double squared  # distance, in column widths


cdef int64_t nearest_in_row(
    const Grid* grid, int64_t row, int64_t col, int64_t reach
) noexcept nogil:
    """Return the nearest open column, or -1. One that is more than `reach` away may be missed."""
    cdef const uint64_t* words = <const uint64_t*>(grid.open + row * grid.pitch)
    cdef int64_t word = col >> 6, left = -1, right
    cdef uint64_t cells = words[word] & ~<uint64_t>0 >> (63 - (col & 63))
    while not cells and word > max(col - reach, 0) >> 6:
        word -= 1
        cells = words[word]
    if cells:
        left = 64 * word + highest_bit(cells)
    word = col >> 6
    cells = words[word] & ~<uint64_t>0 << (col & 63)
    while not cells and word < min(col + reach, grid.cols - 1) >> 6:
        word += 1
        cells = words[word]
    if not cells:
        return left
    right = 64 * word + lowest_bit(cells)
    return left if left >= 0 and col - left <= right - col else right


cdef int find_nearest(const Grid* grid, Point centre, Nearest* best, Poll* poll) except -1 nogil:
    cdef double aspect = grid.dy / grid.dx, radius = min(aspect, 1.0), rise, run
    cdef int64_t height, reach, row, col
    while True:
        height = <int64_t>min(radius / aspect + 1, <double>grid.rows)
        reach = <int64_t>min(radius + 1, <double>grid.cols)
        best.squared = INFINITY
        for row in range(max(centre.row - height, 0), min(centre.row + height + 1, grid.rows)):
            col = nearest_in_row(grid, row, centre.col, reach)
            rise, run = (row - centre.row) * aspect, col - centre.col
            if col >= 0 and rise * rise + run * run < best.squared:
                best[0] = Nearest(Point(row, col), rise * rise + run * run)
            worked(poll, 1 + (reach >> 6))
        if best.squared <= radius * radius or (height == grid.rows and reach == grid.cols):
            return best.squared < INFINITY
        radius *= 2


def fill_nearest_open(
    GridMap grid_map not None, const int64_t[:, ::1] cells not None, int32_t[:, ::1] out not None
):
    """Return False if the map has no open cell."""
    cdef Poll poll = new_poll()
    cdef Nearest best
    cdef Py_ssize_t i
    with nogil:
        for i in range(cells.shape[0]):
            if not find_nearest(&grid_map.grid, Point(cells[i, 0], cells[i, 1]), &best, &poll):
                with gil:
                    return False
            out[i, 0], out[i, 1] = best.cell.row, best.cell.col
    return True
