"""Check a route that came from elsewhere, step by step, and price it as a search would.

All round the map is wall, so a legal step from a cell inside it ends inside it too.
"""

from libc.math cimport INFINITY, isnan
from libc.stdint cimport int32_t, int64_t, uint64_t

from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.grid.bit_grid cimport Grid, bit_at, bit_of, exits, is_inside, is_open
from mazepath._kernels.grid.places cimport place_at, place_t
from mazepath._kernels.route cimport route_cost


ctypedef fused coordinate_t:
    int32_t
    int64_t

cdef enum:
    CELLS_AT_ONCE = 4096


cdef inline bint is_padding(const coordinate_t* cells, Py_ssize_t count) noexcept nogil:
    cdef coordinate_t common = -1
    cdef Py_ssize_t i
    for i in range(2 * count):
        common &= cells[i]
    return common == -1


cdef inline bint walk(
    const Grid* grid, const coordinate_t* cells, Py_ssize_t steps, place_t* places
) noexcept nogil:
    """Write the places that follow the first, and say whether each step is legal."""
    cdef int64_t bit = bit_of(grid, places[0]), row_bits = bit_at(grid, 1, 0)
    cdef uint64_t down, across  # each plus one, and unsigned so that any number may be given
    cdef Py_ssize_t i
    for i in range(1, steps + 1):
        down = <uint64_t>cells[2 * i] - cells[2 * i - 2] + 1
        across = <uint64_t>cells[2 * i + 1] - cells[2 * i - 1] + 1
        if down > 2 or across > 2 or not exits(grid, bit) >> (3 * down + across) & 1:
            return False
        bit = cells[2 * i] * row_bits + cells[2 * i + 1]
        places[i] = place_at(cells[2 * i], cells[2 * i + 1])
    return True


cdef inline double padded_route_cost(
    const Grid* grid, const coordinate_t* cells, Py_ssize_t length, place_t* places, Poll* poll
) except -1 nogil:
    """Return the cost of the cells before the padding, or infinity. `places` is scratch."""
    cdef Py_ssize_t count = length, done = 0, steps
    while count >= 16 and is_padding(cells + 2 * (count - 16), 16):
        count -= 16
    while count and is_padding(cells + 2 * (count - 1), 1):
        count -= 1
    worked(poll, 1 + (length - count) // 16)
    if count == 0 or not is_inside(grid, cells[0], cells[1]):
        return INFINITY
    places[0] = place_at(cells[0], cells[1])
    if not is_open(grid, places[0]):
        return INFINITY
    while done < count - 1:
        steps = min(count - 1 - done, <Py_ssize_t>CELLS_AT_ONCE)
        if not walk(grid, cells + 2 * done, steps, places + done):
            return INFINITY
        done += steps
        worked(poll, steps)
    cdef double cost = route_cost(grid, places, count)
    return INFINITY if isnan(cost) else cost  # only a route that repeats cells can overflow
