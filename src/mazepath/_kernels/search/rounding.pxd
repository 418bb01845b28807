"""When float64 totals can be trusted to choose between routes.

Beside a total of 1e20 a step of 1 adds nothing, so a route could wander at no cost. A step is
faint if it keeps fewer than ten bits in its total. An answer with such a step is worked out
again by exact_dijkstra.pyx.
"""

from mazepath._kernels.grid.bit_grid cimport Grid, cheapest_step, dearest_route, has_terrain


cdef inline bint sums_are_exact(const Grid* grid, double total) noexcept nogil:
    cdef bint whole = grid.terrain.whole and (grid.diagonal_cost == 1 or grid.diagonal_cost == 2)
    return whole and total < 2.0**53


cdef inline double rounding_slack(const Grid* grid, double total) noexcept nogil:
    """Return the share by which two sums of the same steps, near `total`, may differ."""
    return 0 if sums_are_exact(grid, total) else 1e-13


cdef inline bint is_faint(const Grid* grid, double cost, double total) noexcept nogil:
    return cost * 2.0**42 < total and not sums_are_exact(grid, total)


cdef inline bint may_have_faint_steps(const Grid* grid) noexcept nogil:
    return has_terrain(grid) and is_faint(grid, cheapest_step(grid), dearest_route(grid))
