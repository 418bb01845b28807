"""What can be told about the goals of a query without a search."""

from libc.math cimport INFINITY
from libc.stdint cimport INT64_MAX, int64_t

from mazepath._kernels.grid.bit_grid cimport Grid, cheapest_step, dearest_route
from mazepath._kernels.grid.places cimport col_of, gap, open_ground_distance, place_t, row_of
from mazepath._kernels.search.query cimport Query, goal_of, start_of
from mazepath._kernels.search.rounding cimport steps_within


cdef inline place_t nearest_goal(const Grid* grid, const Query* query) noexcept nogil:
    """Return the goal that would be the cheapest with no walls, looking outward row by row."""
    cdef const place_t* goals = query.targets.places
    cdef place_t start = start_of(query), nearest = goals[0]
    cdef Py_ssize_t i, way, middle, low = 0, high = query.targets.count - 1
    cdef double distance, least = INFINITY
    if high == 0:
        return nearest
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if goals[middle] < start else (low, middle)
    for way in range(-1, 2, 2):
        i = low - (way < 0)
        while 0 <= i < query.targets.count and gap(row_of(goals[i]), row_of(start)) < least:
            distance = open_ground_distance(start, goals[i], grid.diagonal_cost)
            if distance < least:
                least, nearest = distance, goals[i]
            i += way
    return nearest


cdef inline bint is_out_of_range(const Grid* grid, const Query* query, place_t goal) noexcept nogil:
    """Say whether the goal is past the limit even with no walls."""
    cdef double steps = open_ground_distance(start_of(query), goal, grid.diagonal_cost)
    return steps * cheapest_step(grid) > query.limit


cdef inline int64_t fewest_steps(place_t a, place_t b) noexcept nogil:
    """Return the steps that a king takes from a to b with no walls."""
    return max(gap(row_of(a), row_of(b)), gap(col_of(a), col_of(b)))


cdef inline int64_t most_steps(const Grid* grid, const Query* query) noexcept nogil:
    """Return the limit in straight steps on a flat grid."""
    if query.limit >= dearest_route(grid):
        return INT64_MAX >> 2
    return <int64_t>steps_within(grid, query.limit)


cdef inline bint is_slanting(place_t a, place_t b) noexcept nogil:
    """Say whether two cells are many rows and many columns apart, and not nearly in line."""
    cdef int64_t rows = gap(row_of(a), row_of(b)), cols = gap(col_of(a), col_of(b))
    return 8 * min(rows, cols) >= max(rows, cols, 512)


cdef inline int64_t orthogonal_steps(const Query* query) noexcept nogil:
    """Return the steps from the start to the one goal, with no walls and no diagonals."""
    return <int64_t>open_ground_distance(start_of(query), goal_of(query), 2)


cdef inline int64_t most_detours(const Grid* grid, const Query* query) noexcept nogil:
    return (most_steps(grid, query) - orthogonal_steps(query)) >> 1
