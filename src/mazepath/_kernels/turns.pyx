"""Among the shortest routes, one that turns least.

Dijkstra's totals show which steps lie on a shortest route. Cast straight rays along such steps,
breadth first: from the start, then from every cell that those rays reached, and so on. Each
generation of rays is one more turn.
"""

from libc.math cimport INFINITY
from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.dijkstra cimport Sweep, dijkstra, is_reached, rounding_slack
from mazepath._kernels.grid cimport (
    Grid, bit_of, cell_cost, exits, index_of, step_length, window_bit
)
from mazepath._kernels.places cimport cell_of, heading_of, step
from mazepath._kernels.poll cimport worked
from mazepath._kernels.search cimport HEADINGS, TOTALS, is_among, plane_memory
from mazepath._kernels.stack cimport Stack, stack_push, stack_reverse


cdef struct Rays:
    # A cell's total is negated once a ray has reached it, and only then is `crossed` valid.
    double* totals
    uint8_t* crossed  # one bit for each heading in which a ray has entered
    Stack* places     # each cell reached, with the heading of its first ray
    Stack* parents    # where in `places` that ray began
    double slack


cdef inline bint is_shortest_step(
    const Search* search, const Rays* rays, place_t cell, int heading
) noexcept nogil:
    cdef const Grid* grid = &search.grid
    cdef place_t ahead = cell + step(heading)
    if not exits(grid, bit_of(grid, cell)) & window_bit(heading) or not is_reached(search, ahead):
        return False
    cdef double here = abs(rays.totals[index_of(grid, cell)])
    cdef double there = abs(rays.totals[index_of(grid, ahead)])
    cdef double cost = step_length(grid, heading) * cell_cost(grid, index_of(grid, ahead))
    return there + cost <= here * (1 + rays.slack)


cdef int cast_ray(
    Search* search, Rays* rays, Py_ssize_t parent, int heading, Ends goals
) except -1 nogil:
    """Return 1 if the ray ends on a goal."""
    cdef place_t cell = cell_of(rays.places.items[parent])
    cdef int64_t index
    while is_shortest_step(search, rays, cell, heading):
        worked(&search.poll, 1)
        cell += step(heading)
        index = index_of(&search.grid, cell)
        if rays.totals[index] >= 0:
            rays.totals[index] = -rays.totals[index]
            rays.crossed[index] = 0
            stack_push(rays.places, cell + heading)
            stack_push(rays.parents, parent)
            if is_among(cell, goals):
                return 1
        if rays.crossed[index] >> heading & 1:
            break
        rays.crossed[index] |= 1 << heading
    return 0


cdef int trace_rays(Search* search, const Rays* rays) except -1 nogil:
    cdef Py_ssize_t ray = rays.places.size - 1
    cdef place_t cell = cell_of(rays.places.items[ray])
    stack_push(&search.route, cell)
    while ray:
        while cell != cell_of(rays.places.items[rays.parents.items[ray]]):
            cell -= step(heading_of(rays.places.items[ray]))
            stack_push(&search.route, cell)
        ray = rays.parents.items[ray]
    stack_reverse(&search.route)
    return 0


cdef int fewest_turns(Search* search, place_t start, Ends goals) except -1 nogil:
    """The start must not be a goal."""
    cdef Py_ssize_t parent = 0, cells = search.grid.rows * search.grid.cols
    cdef Rays rays = Rays(
        <double*>plane_memory(&search.planes[TOTALS], cells * sizeof(double)),
        plane_memory(&search.planes[HEADINGS], cells),
        &search.buckets[0],
        &search.buckets[1],
        rounding_slack(search),
    )
    cdef int heading
    dijkstra(search, goals, Sweep(True, start, INFINITY, True, rays.totals, NULL))
    if not is_reached(search, start):
        return 0
    rays.places.size = rays.parents.size = 0
    stack_push(rays.places, start)
    stack_push(rays.parents, 0)
    rays.totals[index_of(&search.grid, start)] *= -1
    rays.crossed[index_of(&search.grid, start)] = 0xFF
    while True:
        for heading in range(8):
            if cast_ray(search, &rays, parent, heading, goals):
                return trace_rays(search, &rays)
        parent += 1
