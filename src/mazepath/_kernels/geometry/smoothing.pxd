"""Pull a route tight: keep only the cells at which it has to turn.

From each waypoint, the next is a far cell of the route that is in sight, found by doubling and
then halving, so the work is in proportion to the segment's length. That overshoots the corner that
blocks the view, so the waypoint slides back once the one after it is known. Sight along a route
comes and goes, so each new waypoint also drops those before it that it has made needless.

On terrain a line costs its length inside each cell times that cell's cost, and a cell counts as in
sight only if the line to it costs no more than the line along the route.
"""

from libc.math cimport sqrt
from libc.stdint cimport int32_t, int64_t
from libc.stdlib cimport abs

from mazepath._kernels.base.interrupts cimport Poll, worked
from mazepath._kernels.base.stack cimport Stack, stack_pop, stack_push, stack_top
from mazepath._kernels.base.tolerance cimport sum_slack
from mazepath._kernels.geometry.sight cimport Point, in_sight
from mazepath._kernels.grid.bit_grid cimport (
    NO_CORNER, Grid, bit_at, cell_cost, exits, has_bit, is_inside
)
from mazepath._kernels.grid.places cimport gap, place_at, sign


cdef enum:
    PRECISION = 8  # halving stops within this fraction of a segment's length
    POLLED_EVERY = 256

cdef struct Cell:
    int32_t row, col

cdef struct Total:
    double rounded, lost  # so that a huge cost early in a route does not hide small ones after it

cdef struct Smoothing:
    const Grid* grid
    const Cell* cells
    Py_ssize_t last
    Total* totals  # of the line along the route as far as each cell; NULL if all cells cost alike
    Stack kept
    Poll poll


cdef inline Point point(Cell cell) noexcept nogil:
    return Point(cell.row, cell.col)


cdef inline int64_t cell_bit(const Grid* grid, Cell cell) noexcept nogil:
    return bit_at(grid, cell.row, cell.col)


cdef inline int sees(const Grid* grid, Cell a, Cell b, Poll* poll) except -1 nogil:
    return in_sight(grid, point(a), point(b), poll)


cdef inline bint is_side_step(Cell a, Cell b) noexcept nogil:
    return abs(b.row - a.row) + abs(b.col - a.col) == 1


cdef inline bint is_diagonal_step(const Grid* grid, Cell a, Cell b) noexcept nogil:
    cdef int down = b.row - a.row, across = b.col - a.col
    if abs(down) != 1 or abs(across) != 1:
        return False
    cdef int64_t beside_a = cell_bit(grid, a) + across, beside_b = cell_bit(grid, b) - across
    if has_bit(grid.open, beside_a) & has_bit(grid.open, beside_b):
        return True  # in sight, whatever the rule
    return exits(grid, cell_bit(grid, a)) >> (4 + 3 * down + across) & 1


cdef inline Py_ssize_t sound_cells(
    const Grid* grid, const Cell* cells, Py_ssize_t count, Poll* poll
) except -1 nogil:
    """Return how many cells, from the first, are open and joined by a step or by sight."""
    cdef Py_ssize_t i
    cdef Cell before = cells[0], cell
    for i in range(count):
        cell = cells[i]
        if not is_inside(grid, cell.row, cell.col) or not has_bit(grid.open, cell_bit(grid, cell)):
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


cdef inline double line_cost(const Grid* grid, Cell a, Cell b, Poll* poll) except -1 nogil:
    """Return the cost of a segment, which is measured in units that make every crossing whole."""
    cdef int64_t rows = gap(a.row, b.row), cols = gap(a.col, b.col)
    cdef int64_t per_row = 2 * max(cols, 1), per_col = 2 * max(rows, 1)
    cdef int64_t done = 0, end = per_row * per_col // 2, leaves
    cdef int64_t leaves_row = per_row // 2 if rows else end
    cdef int64_t leaves_col = per_col // 2 if cols else end
    cdef int64_t index = a.row * grid.cols + a.col
    cdef double down = rows * grid.dy, across = cols * grid.dx, cost = 0
    cdef double unit = sqrt(down * down + across * across) / end
    while done < end:
        leaves = min(leaves_row, leaves_col, end)
        cost += cell_cost(grid, index) * ((leaves - done) * unit)
        done = leaves
        if done == leaves_row:
            index += sign(b.row - a.row) * grid.cols
            leaves_row += per_row
        if done == leaves_col:
            index += sign(b.col - a.col)
            leaves_col += per_col
        worked(poll, 1)
    return cost


cdef inline int fill_totals(Smoothing* job) except -1 nogil:
    cdef Total total = Total(0, 0)
    cdef double cost, before
    cdef Py_ssize_t i
    job.totals[0] = total
    for i in range(job.last):
        cost = line_cost(job.grid, job.cells[i], job.cells[i + 1], &job.poll)
        before, total.rounded = total.rounded, total.rounded + cost
        total.lost += (max(before, cost) - total.rounded) + min(before, cost)
        job.totals[i + 1] = total
    return 0


cdef inline int may_cut(Smoothing* job, Py_ssize_t first, Py_ssize_t last) except -1 nogil:
    """Say whether one segment may replace the route between two of its indices."""
    if not sees(job.grid, job.cells[first], job.cells[last], &job.poll):
        return False
    if job.totals == NULL:
        return True
    cdef Total before = job.totals[first], after = job.totals[last]
    cdef double along = (after.rounded - before.rounded) + (after.lost - before.lost)
    along *= 1 + sum_slack()
    return line_cost(job.grid, job.cells[first], job.cells[last], &job.poll) <= along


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


cdef inline Py_ssize_t far_in_sight(Smoothing* job, Py_ssize_t first) except -1 nogil:
    """Return how many steps on from this index there is a far cell in its sight, or 1."""
    cdef Py_ssize_t most = job.last - first, hidden = most + 1
    cdef Py_ssize_t seen = straight_run(job.grid, job.cells + first, most)
    cdef Py_ssize_t tried = seen + 1  # in a corridor, this is the only try
    while seen < most and hidden > most:
        if may_cut(job, first, first + tried):
            seen, tried = tried, min(2 * tried, most)
        else:
            hidden = tried
    while hidden - seen > 1 + seen // PRECISION:
        tried = (seen + hidden) // 2
        if may_cut(job, first, first + tried):
            seen = tried
        else:
            hidden = tried
    return seen


cdef inline double distance(Cell a, Cell b) noexcept nogil:
    cdef double down = b.row - a.row, across = b.col - a.col
    return sqrt(down * down + across * across)


cdef inline double length_by(Cell before, Cell middle, Cell after) noexcept nogil:
    return distance(before, middle) + distance(middle, after)


cdef inline Py_ssize_t slid_back(
    Smoothing* job, Py_ssize_t before, Py_ssize_t middle, Py_ssize_t after
) except -1 nogil:
    """Return an earlier index for the middle waypoint that is a shorter way, or else its own."""
    cdef const Cell* cells = job.cells
    cdef Py_ssize_t near_enough = 1 + (middle - before) // PRECISION
    cdef Py_ssize_t seen = middle, hidden = before, tried = middle - near_enough
    while seen - hidden > near_enough:
        if may_cut(job, tried, after):
            seen = tried
        else:
            hidden = tried
        tried = (seen + hidden) // 2
    if seen == middle or (
        length_by(cells[before], cells[seen], cells[after])
        >= length_by(cells[before], cells[middle], cells[after])
    ):
        return middle
    return seen if may_cut(job, before, seen) else middle


cdef inline int keep(Smoothing* job, Py_ssize_t index) except -1 nogil:
    cdef Stack* kept = &job.kept
    while kept.size > 1 and may_cut(job, kept.items[kept.size - 2], index):
        stack_pop(kept)
    if cell_bit(job.grid, job.cells[stack_top(kept)]) != cell_bit(job.grid, job.cells[index]):
        stack_push(kept, index)
    return worked(&job.poll, 1)


cdef inline int pull_tight(Smoothing* job) except -1 nogil:
    """Fill `job.kept` with the waypoints' places."""
    cdef Stack* kept = &job.kept
    cdef Py_ssize_t reached = 0, earlier, i
    if job.totals != NULL:
        fill_totals(job)
    stack_push(kept, 0)
    while reached < job.last:
        if reached == 0 and may_cut(job, 0, job.last):
            reached = job.last
        else:
            reached += far_in_sight(job, reached)
        if kept.size > 1:
            i = kept.size - 1
            earlier = slid_back(job, kept.items[i - 1], kept.items[i], reached)
            if earlier < kept.items[i]:
                stack_pop(kept)
                keep(job, earlier)
        keep(job, reached)
    for i in range(kept.size):
        kept.items[i] = place_at(job.cells[kept.items[i]].row, job.cells[kept.items[i]].col)
    return 0
