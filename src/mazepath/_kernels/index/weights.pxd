# cython: cdivision=True
"""The weights of an index, and the costs that they stand for.

On a flat map, steps weigh two whole numbers whose ratio orders routes just as the diagonal's
length does (see prepared/scale.py). Sums are then exact, and each tells how many of its steps were
diagonal. On terrain, a step weighs the sum of its two cells, which is the same both ways.
"""

from libc.stdint cimport int64_t

from mazepath._kernels.grid.bit_grid cimport (
    Grid, cell_cost, cheapest_step, has_terrain, index_of
)
from mazepath._kernels.grid.places cimport col_of, gap, place_t, row_of
from mazepath._kernels.index.tables cimport Index


cdef inline double least_weight(
    const Grid* grid, const Index* index, place_t a, place_t b
) noexcept nogil:
    """Return the weight between two cells if there were no walls, and only the lowest cost."""
    cdef int64_t rows = gap(row_of(a), row_of(b)), cols = gap(col_of(a), col_of(b))
    cdef int64_t diagonals = min(rows, cols), straights = max(rows, cols) - diagonals
    cdef double weight = straights * index.scale.straight + diagonals * index.scale.diagonal
    return 2 * grid.terrain.lowest * weight if has_terrain(grid) else weight


cdef inline double line_weight(
    const Grid* grid, const Index* index, place_t a, place_t b
) noexcept nogil:
    """Return the weight between two cells that see each other."""
    if has_terrain(grid):
        return cell_cost(grid, index_of(grid, a)) + cell_cost(grid, index_of(grid, b))
    return least_weight(grid, index, a, b)


cdef inline double cost_of(
    const Grid* grid, const Index* index, double weight, place_t start, place_t goal
) noexcept nogil:
    """Return the cost of a route of this weight: below `exact_below`, to the last bit."""
    if has_terrain(grid):
        if not grid.mean:
            weight += cell_cost(grid, index_of(grid, goal)) - cell_cost(grid, index_of(grid, start))
        return 0.5 * weight * grid.dx
    cdef int64_t straight = index.scale.straight, whole, diagonals
    if straight == 1 or weight >= index.scale.exact_below:
        return cheapest_step(grid) * (weight / straight)
    whole = <int64_t>weight
    diagonals = whole % straight * index.scale.inverse % straight
    return cheapest_step(grid) * (
        (whole - diagonals * index.scale.diagonal) // straight + diagonals * grid.diagonal_cost
    )
