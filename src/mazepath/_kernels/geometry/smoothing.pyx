"""Pull a route tight: keep only the cells at which it has to turn.

From each waypoint, the next is a far cell of the route that is in sight, found by doubling and
then halving, so the work is in proportion to the segment's length. That overshoots the corner that
blocks the view, so the waypoint slides back once the one after it is known. Sight along a route
comes and goes, so each new waypoint also drops those before it that it has made needless.
"""

from cpython.buffer cimport PyBUF_SIMPLE, PyBuffer_Release, PyObject_GetBuffer
from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs

from mazepath._kernels.base.interrupts cimport Poll, new_poll, worked
from mazepath._kernels.base.stack cimport (
    Stack, stack_free, stack_init, stack_pop, stack_push, stack_top
)
from mazepath._kernels.geometry.sight cimport Point, in_sight
from mazepath._kernels.grid.bit_grid cimport NO_CORNER, Grid, exits, has_bit, is_inside
from mazepath._kernels.grid.grid_map cimport GridMap
from mazepath._kernels.grid.places cimport place_at
from mazepath._kernels.route cimport take_cells

from mazepath.errors import MazeError

cdef enum:
    PRECISION = 8  # halving stops within this fraction of a segment's length
    POLLED_EVERY = 256

cdef struct Cell:
    int32_t row, col


cdef inline Point point(Cell cell) noexcept nogil:
    return Point(cell.row, cell.col)


cdef inline int64_t bit_at(const Grid* grid, Cell cell) noexcept nogil:
    return cell.row * (8 * grid.pitch) + cell.col


cdef int sees(const Grid* grid, Cell a, Cell b, Poll* poll) except -1 nogil:
    return in_sight(grid, point(a), point(b), poll)


cdef inline bint is_side_step(Cell a, Cell b) noexcept nogil:
    return abs(b.row - a.row) + abs(b.col - a.col) == 1


cdef inline bint is_diagonal_step(const Grid* grid, Cell a, Cell b) noexcept nogil:
    cdef int down = b.row - a.row, across = b.col - a.col
    if abs(down) != 1 or abs(across) != 1:
        return False
    if has_bit(grid.open, bit_at(grid, a) + across) & has_bit(grid.open, bit_at(grid, b) - across):
        return True  # in sight, whatever the rule
    return exits(grid, bit_at(grid, a)) >> (4 + 3 * down + across) & 1


cdef Py_ssize_t sound_cells(
    const Grid* grid, const Cell* cells, Py_ssize_t count, Poll* poll
) except -1 nogil:
    """Return how many cells, from the first, are open and joined by a step or by sight."""
    cdef Py_ssize_t i
    cdef Cell before = cells[0], cell
    for i in range(count):
        cell = cells[i]
        if not is_inside(grid, cell.row, cell.col) or not has_bit(grid.open, bit_at(grid, cell)):
            return i
        if not (
            is_side_step(before, cell)
            or is_diagonal_step(grid, before, cell)
            or sees(grid, before, cell, poll)
        ):
            return i
        before = cell
        if i % POLLED_EVERY == 0:
            worked(poll, POLLED_EVERY)
    return count


cdef inline Py_ssize_t straight_run(
    const Grid* grid, const Cell* cells, Py_ssize_t last
) noexcept nogil:
    """Return how many steps repeat the first, if that leaves no doubt of sight, or else 1."""
    cdef Py_ssize_t steps = 1
    cdef int down = cells[1].row - cells[0].row, across = cells[1].col - cells[0].col
    if down and across and grid.diagonal > NO_CORNER:
        return 1
    while (
        steps < last
        and cells[steps + 1].row - cells[steps].row == down
        and cells[steps + 1].col - cells[steps].col == across
    ):
        steps += 1
    return steps


cdef Py_ssize_t far_in_sight(
    const Grid* grid, const Cell* cells, Py_ssize_t last, Poll* poll
) except -1 nogil:
    """Return the index of a far cell in sight of the first, or 1."""
    cdef Py_ssize_t seen = straight_run(grid, cells, last), hidden = last + 1
    cdef Py_ssize_t tried = seen + 1  # in a corridor, this is the only try
    while seen < last and hidden > last:
        if sees(grid, cells[0], cells[tried], poll):
            seen, tried = tried, min(2 * tried, last)
        else:
            hidden = tried
    while hidden - seen > 1 + seen // PRECISION:
        tried = (seen + hidden) // 2
        if sees(grid, cells[0], cells[tried], poll):
            seen = tried
        else:
            hidden = tried
    return seen


cdef inline double distance(Cell a, Cell b) noexcept nogil:
    cdef double down = b.row - a.row, across = b.col - a.col
    return sqrt(down * down + across * across)


cdef inline double length_by(Cell before, Cell middle, Cell after) noexcept nogil:
    return distance(before, middle) + distance(middle, after)


cdef Py_ssize_t slid_back(
    const Grid* grid,
    const Cell* cells,
    Py_ssize_t before,
    Py_ssize_t middle,
    Py_ssize_t after,
    Poll* poll,
) except -1 nogil:
    """Return an earlier index for the middle waypoint that is a shorter way, or else its own."""
    cdef Py_ssize_t near_enough = 1 + (middle - before) // PRECISION
    cdef Py_ssize_t seen = middle, hidden = before, tried = middle - near_enough
    while seen - hidden > near_enough:
        if sees(grid, cells[tried], cells[after], poll):
            seen = tried
        else:
            hidden = tried
        tried = (seen + hidden) // 2
    if seen == middle or (
        length_by(cells[before], cells[seen], cells[after])
        >= length_by(cells[before], cells[middle], cells[after])
    ):
        return middle
    return seen if sees(grid, cells[before], cells[seen], poll) else middle


cdef int keep(
    const Grid* grid, const Cell* cells, Py_ssize_t index, Stack* kept, Poll* poll
) except -1 nogil:
    while kept.size > 1 and sees(grid, cells[kept.items[kept.size - 2]], cells[index], poll):
        stack_pop(kept)
    if bit_at(grid, cells[stack_top(kept)]) != bit_at(grid, cells[index]):
        stack_push(kept, index)
    return worked(poll, 1)


cdef int pull_tight(
    const Grid* grid, const Cell* cells, Py_ssize_t last, Stack* kept, Poll* poll
) except -1 nogil:
    """Fill `kept` with the waypoints' places."""
    cdef Py_ssize_t reached = 0, earlier, i
    stack_push(kept, 0)
    while reached < last:
        if reached == 0 and sees(grid, cells[0], cells[last], poll):
            reached = last
        else:
            reached += far_in_sight(grid, cells + reached, last - reached, poll)
        if kept.size > 1:
            i = kept.size - 1
            earlier = slid_back(grid, cells, kept.items[i - 1], kept.items[i], reached, poll)
            if earlier < kept.items[i]:
                stack_pop(kept)
                keep(grid, cells, earlier, kept, poll)
        keep(grid, cells, reached, kept, poll)
    for i in range(kept.size):
        kept.items[i] = place_at(cells[kept.items[i]].row, cells[kept.items[i]].col)
    return 0


cdef refuse(const Grid* grid, const Cell* cells, Py_ssize_t i):
    if not is_inside(grid, cells[i].row, cells[i].col):
        problem = f"is outside the maze of shape {(grid.rows, grid.cols)}"
    elif not has_bit(grid.open, bit_at(grid, cells[i])):
        problem = "is on a wall"
    else:
        problem = f"is neither a step from {(cells[i - 1].row, cells[i - 1].col)} nor in its sight"
    raise MazeError(
        f"route[{i}] {(cells[i].row, cells[i].col)} {problem}: give a route through this maze"
    )


def waypoints_of(GridMap grid_map not None, route):
    """`route` is a C-contiguous int32 array of one or more cells."""
    cdef const Grid* grid = &grid_map.grid
    cdef Poll poll = new_poll()
    cdef Stack kept
    stack_init(&kept)
    # A plain buffer, because a memoryview would cost more than smoothing a short route.
    cdef Py_buffer view
    PyObject_GetBuffer(route, &view, PyBUF_SIMPLE)
    cdef const Cell* cells = <const Cell*>view.buf
    cdef Py_ssize_t count = view.len // sizeof(Cell), sound
    try:
        with nogil:
            sound = sound_cells(grid, cells, count, &poll)
            if sound == count:
                pull_tight(grid, cells, count - 1, &kept, &poll)
        if sound < count:
            refuse(grid, cells, sound)
        return take_cells(&kept)
    finally:
        stack_free(&kept)
        PyBuffer_Release(&view)
