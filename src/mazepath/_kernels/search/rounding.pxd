"""When float64 totals can be trusted: the tolerances of base/tolerance.pxd, applied to a map.

Beside a total of 1e20 a step of 1 adds nothing, so a route could wander at no cost. Such a step is
faint, and an answer that has one is worked out again by exact_dijkstra.
"""

from libc.math cimport floor

from mazepath._kernels.base.tolerance cimport is_lost_in, is_whole, tie_slack, widened
from mazepath._kernels.grid.bit_grid cimport NEVER, Grid, cheapest_step, dearest_route, is_flat


cdef inline bint steps_cost_whole_numbers(const Grid* grid) noexcept nogil:
    if grid.diagonal != NEVER and not (grid.dy == grid.dx and is_whole(grid.diagonal_cost)):
        return False
    if is_flat(grid):
        return is_whole(cheapest_step(grid))
    return grid.terrain.whole and is_whole(grid.dy) and is_whole(grid.dx)


cdef inline bint sums_are_exact(const Grid* grid, double total) noexcept nogil:
    return total < (2.0**52 if grid.mean else 2.0**53) and steps_cost_whole_numbers(grid)


cdef inline double widened_limit(const Grid* grid, double limit) noexcept nogil:
    """Return what a Query holds for a user's limit. Kernels compare totals with that exactly."""
    return widened(limit, sums_are_exact(grid, limit))


cdef inline double rounding_slack(const Grid* grid, double total) noexcept nogil:
    """Return the share by which two sums of the same steps, near `total`, may differ."""
    return tie_slack(sums_are_exact(grid, total))


cdef inline double steps_within(const Grid* grid, double limit) noexcept nogil:
    """Return the most straight steps on a flat grid whose cost, as it is reported, fits."""
    cdef double unit = cheapest_step(grid), steps = floor(limit / unit)
    return steps + ((steps + 1) * unit <= limit) - (steps * unit > limit)


cdef inline bint is_faint(const Grid* grid, double cost, double total) noexcept nogil:
    return is_lost_in(cost, total) and not sums_are_exact(grid, total)


cdef inline bint may_have_faint_steps(const Grid* grid) noexcept nogil:
    return not is_flat(grid) and is_faint(grid, cheapest_step(grid), dearest_route(grid))
