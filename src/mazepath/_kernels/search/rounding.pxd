"""When float64 totals can be trusted to choose between routes.

Beside a total of 1e20 a step of 1 adds nothing, so a route could wander at no cost. A step is
faint if it keeps fewer than ten bits in its total. An answer with such a step is worked out
again by exact_dijkstra.pyx.
"""

from libc.math cimport floor

from mazepath._kernels.grid.bit_grid cimport Grid, cheapest_step, dearest_route, is_flat


cdef inline bint sums_are_exact(const Grid* grid, double total) noexcept nogil:
    cdef bint whole = grid.dy == grid.dx == 1 and grid.diagonal_cost in (1, 2)
    return whole and grid.terrain.whole and total < (2.0**52 if grid.mean else 2.0**53)


cdef inline double rounding_slack(const Grid* grid, double total) noexcept nogil:
    """Return the share by which two sums of the same steps, near `total`, may differ."""
    return 0 if sums_are_exact(grid, total) else 1e-13


cdef inline double steps_within(const Grid* grid, double limit) noexcept nogil:
    """Return the most straight steps on a flat grid whose cost, as it is reported, fits."""
    cdef double unit = cheapest_step(grid), steps = floor(limit / unit)
    return steps + ((steps + 1) * unit <= limit) - (steps * unit > limit)


cdef inline bint is_faint(const Grid* grid, double cost, double total) noexcept nogil:
    return cost * 2.0**42 < total and not sums_are_exact(grid, total)


cdef inline bint may_have_faint_steps(const Grid* grid) noexcept nogil:
    return not is_flat(grid) and is_faint(grid, cheapest_step(grid), dearest_route(grid))
