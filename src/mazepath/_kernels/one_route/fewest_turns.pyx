"""Among the shortest routes, one that turns least.

Dijkstra's totals show which steps lie on a shortest route. Cast straight rays along such steps,
breadth first: from the start, then from every cell that those rays reached, and so on. Each
generation of rays is one more turn.
"""

from libc.stdint cimport int64_t, uint8_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.stack cimport Stack, stack_free, stack_push, stack_reverse
from mazepath._kernels.grid.bit_grid cimport Grid, bit_of, exits, index_of, step_cost, window_bit
from mazepath._kernels.grid.places cimport cell_of, heading_of, place_t, step
from mazepath._kernels.search.cell_values cimport cell_totals
from mazepath._kernels.search.dijkstra cimport Spread, dijkstra, is_reached
from mazepath._kernels.search.planes cimport Plane, plane_free, plane_memory
from mazepath._kernels.search.query cimport Ends, is_among, start_of
from mazepath._kernels.search.rounding cimport rounding_slack
from mazepath._kernels.search.workspace cimport scratch

cdef struct Rays:
    # A cell's total is negated once a ray has reached it, and only then is `crossed` valid.
    double* totals
    const uint8_t* unseen
    Plane crossed  # for each cell, a bit for each heading in which a ray has entered
    Stack places   # each cell reached, with the heading of its first ray
    Stack parents  # where in `places` that ray began
    double slack


cdef void release(void* rays) noexcept nogil:
    plane_free(&(<Rays*>rays).crossed)
    stack_free(&(<Rays*>rays).places)
    stack_free(&(<Rays*>rays).parents)


cdef inline bint is_shortest_step(
    const Workspace* work, const Rays* rays, place_t cell, int heading
) noexcept nogil:
    cdef const Grid* grid = &work.grid
    cdef place_t ahead = cell + step(heading)
    if not exits(grid, bit_of(grid, cell)) & window_bit(heading):
        return False
    if not is_reached(grid, rays.unseen, ahead):
        return False
    cdef double here = abs(rays.totals[index_of(grid, cell)])
    cdef double there = abs(rays.totals[index_of(grid, ahead)])
    cdef double cost = step_cost(grid, cell, heading)
    return there + cost <= here * (1 + rays.slack)


cdef int cast_ray(
    Workspace* work, Rays* rays, Py_ssize_t parent, int heading, Ends goals
) except -1 nogil:
    """Return 1 if the ray ends on a goal."""
    cdef place_t cell = cell_of(rays.places.items[parent])
    cdef int64_t index
    while is_shortest_step(work, rays, cell, heading):
        worked(&work.poll, 1)
        cell += step(heading)
        index = index_of(&work.grid, cell)
        if rays.totals[index] >= 0:
            rays.totals[index] = -rays.totals[index]
            rays.crossed.data[index] = 0
            stack_push(&rays.places, cell + heading)
            stack_push(&rays.parents, parent)
            if is_among(cell, goals):
                return 1
        if rays.crossed.data[index] >> heading & 1:
            break
        rays.crossed.data[index] |= 1 << heading
    return 0


cdef int trace_rays(Workspace* work, const Rays* rays) except -1 nogil:
    cdef Py_ssize_t ray = rays.places.size - 1
    cdef place_t cell = cell_of(rays.places.items[ray])
    stack_push(&work.route, cell)
    while ray:
        while cell != cell_of(rays.places.items[rays.parents.items[ray]]):
            cell -= step(heading_of(rays.places.items[ray]))
            stack_push(&work.route, cell)
        ray = rays.parents.items[ray]
    stack_reverse(&work.route)
    return 0


cdef int fewest_turns(Workspace* work, const Query* query) except -1 nogil:
    cdef Rays* rays = <Rays*>scratch(work, sizeof(Rays), release)
    cdef place_t start = start_of(query)
    cdef Ends goals = query.targets
    cdef Py_ssize_t parent = 0
    cdef int heading
    plane_memory(&rays.crossed, work.grid.rows * work.grid.cols)
    rays.totals = cell_totals(work)
    cdef Spread spread = Spread(True, start, query.limit, True, rays.totals, NULL, NULL)
    rays.unseen = dijkstra(work, goals, spread)
    if not is_reached(&work.grid, rays.unseen, start):
        return 0
    rays.slack = rounding_slack(&work.grid, rays.totals[index_of(&work.grid, start)])
    rays.places.size = rays.parents.size = 0
    stack_push(&rays.places, start)
    stack_push(&rays.parents, 0)
    rays.totals[index_of(&work.grid, start)] *= -1
    rays.crossed.data[index_of(&work.grid, start)] = 0xFF
    while True:
        for heading in range(8):
            if cast_ray(work, rays, parent, heading, goals):
                return trace_rays(work, rays)
        parent += 1
