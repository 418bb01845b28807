"""Fewest turns (see rays.pyx) on a flat grid whose diagonals are the longer steps.

Jump point search finds the exact cost of each jump point with little queueing. The runs between
them are then walked again, to write the cost of every cell that could lie on a shortest route.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.grid.bit_grid cimport (
    Grid, bit_of, cheapest_step, exits, flip_bit, has_bit, index_of, take_heading, window_bit
)
from mazepath._kernels.grid.places cimport (
    cell_of, col_step, open_ground_distance, place_t, row_step, step
)
from mazepath._kernels.one_route.jump_nodes cimport Node, Nodes
from mazepath._kernels.one_route.jump_points cimport headings_on, settle_ties
from mazepath._kernels.one_route.turns_on_totals cimport Totals, cast_rays_on_totals
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.flood cimport fresh_cells
from mazepath._kernels.search.planes cimport Plane, note, plane_free
from mazepath._kernels.search.query cimport start_of
from mazepath._kernels.search.workspace cimport scratch

# Neighbours' totals are summed along different runs, so they round further apart than Dijkstra's.
cdef double SLACK = 1e-11

cdef struct Painter:
    Workspace* work
    Plane* plane
    uint8_t* unseen
    double* totals
    place_t start
    double unit, bound  # the cost of a straight step, and the length of the route in those


cdef void release(void* plane) noexcept nogil:
    plane_free(<Plane*>plane)


cdef inline bint paint(const Painter* painter, place_t cell, double length) noexcept nogil:
    """Return whether the cell is worth a total, and this is the best yet."""
    cdef const Grid* grid = &painter.work.grid
    cdef int64_t bit = bit_of(grid, cell), index = index_of(grid, cell)
    if length + open_ground_distance(cell, painter.start, grid.diagonal_cost) > painter.bound:
        return False
    if has_bit(painter.unseen, bit):
        note(&painter.plane.log, cell)
        flip_bit(painter.unseen, bit)
    elif length * painter.unit * (1 + SLACK) >= painter.totals[index]:
        return False
    painter.totals[index] = length * painter.unit
    return True


cdef int paint_straight(
    const Painter* painter, place_t cell, int heading, double length
) except -1 nogil:
    cdef const Grid* grid = &painter.work.grid
    cdef place_t stride = step(heading)
    cdef Py_ssize_t steps = 1
    cdef int64_t bit = bit_of(grid, cell)
    cdef int64_t bit_stride = row_step(heading) * 8 * grid.pitch + col_step(heading)
    while has_bit(grid.open, bit + steps * bit_stride) and paint(
        painter, cell + steps * stride, length + steps
    ):
        steps += 1
    return worked(&painter.work.poll, steps)


cdef int paint_diagonal(
    const Painter* painter, place_t cell, int heading, double length
) except -1 nogil:
    cdef const Grid* grid = &painter.work.grid
    while exits(grid, bit_of(grid, cell)) & window_bit(heading):
        cell, length = cell + step(heading), length + grid.diagonal_cost
        if not paint(painter, cell, length):
            break
        paint_straight(painter, cell, heading - 1, length)
        paint_straight(painter, cell, (heading + 1) & 7, length)
    return 0


cdef int paint_runs(const Painter* painter, const Node* nodes, Py_ssize_t number) except -1 nogil:
    cdef unsigned headings = headings_on(&painter.work.grid, nodes, number)
    cdef int heading
    while headings:
        heading = take_heading(&headings)
        if heading & 1:
            paint_diagonal(painter, cell_of(nodes[number].place), heading, nodes[number].total)
        else:
            paint_straight(painter, cell_of(nodes[number].place), heading, nodes[number].total)
    return 0


cdef int jump_turns(Workspace* work, const Query* query) except -1 nogil:
    cdef Plane* plane = <Plane*>scratch(work, sizeof(Plane), release)
    cdef Py_ssize_t number
    cdef double bound
    cdef const Nodes* nodes = settle_ties(work, query, SLACK, &bound)
    if bound == 0:
        return 0
    cdef uint8_t* unseen = fresh_cells(work, plane)
    cdef double* totals = cell_totals(work)
    cdef Painter painter = Painter(
        work, plane, unseen, totals, start_of(query), cheapest_step(&work.grid), bound
    )
    # The jump points come first, so that runs stop at them.
    for number in range(nodes.size):
        worked(&work.poll, 1)
        paint(&painter, cell_of(nodes.items[number].place), nodes.items[number].total)
    for number in range(nodes.size):
        worked(&work.poll, 1)
        if nodes.items[number].expanded:
            paint_runs(&painter, nodes.items, number)
    return cast_rays_on_totals(work, query, Totals(totals, unseen, SLACK))
