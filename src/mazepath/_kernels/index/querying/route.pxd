"""Answer a query for one route from the index: see index/tables.pxd."""

from libc.math cimport INFINITY
from libc.stdint cimport int32_t

from mazepath._kernels.base.interrupts cimport worked
from mazepath._kernels.base.intrinsics cimport prefetch
from mazepath._kernels.base.stack cimport Stack, stack_push, stack_reverse
from mazepath._kernels.grid.bit_grid cimport Grid
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.index.lines cimport sees
from mazepath._kernels.index.querying.climb cimport Climb, climb_from
from mazepath._kernels.index.querying.meeting cimport Meeting, meet
from mazepath._kernels.index.tables cimport Arc, Index, Tables, index_on
from mazepath._kernels.index.trails cimport backwards, walk_line, walk_trails
from mazepath._kernels.index.weights cimport cost_of, is_doubtful, line_weight
from mazepath._kernels.search.choice cimport DECLINED
from mazepath._kernels.search.planes cimport Plane, begin_filling
from mazepath._kernels.search.query cimport COST, Query, goal_of, start_of
from mazepath._kernels.search.workspace cimport Workspace, can_undo, end_filling


cdef inline double* hub_weights(Workspace* work, Py_ssize_t count) except NULL nogil:
    """Return an infinite weight for each hub."""
    cdef Plane* plane = &work.planes.hub_weights
    cdef Py_ssize_t hub
    if not can_undo(work, plane):
        begin_filling(plane, (count + 1) * sizeof(double), 1)
        for hub in range(count):
            (<double*>plane.data)[hub] = INFINITY
        end_filling(work, plane)
    return <double*>plane.data


cdef inline Py_ssize_t entry_for(const Tables* tables, int32_t node, int32_t hub) noexcept nogil:
    """Return where the hub is in the node's label, if it is there at all."""
    cdef Py_ssize_t half, entry = tables.first_hub[node], count = tables.first_hub[node + 1] - entry
    while count > 1:
        half = count >> 1
        entry += half if tables.hubs[entry + half] <= hub else 0
        count -= half
    return entry


cdef inline int32_t best_visit(const Index* index, const Climb* climb, int32_t hub) noexcept nogil:
    """Return the visit from which the hub is nearest."""
    cdef int32_t best = climb.visit_of[hub]
    cdef double weight, least = climb.visits[best].weight
    cdef Py_ssize_t i, entry
    for i in range(1, climb.count + 1):
        if hub < climb.visits[i].node < index.labelled and climb.visits[i].weight < least:
            entry = entry_for(&index.tables, climb.visits[i].node, hub)
            weight = climb.visits[i].weight + index.tables.hub_weights[entry]
            if index.tables.hubs[entry] == hub and weight < least:
                least, best = weight, i
    return best


cdef inline int32_t list_trails(
    const Tables* tables, const Climb* climb, int32_t visit, int32_t hub, Stack* trails
) except -1 nogil:
    """List the trails up to the hub, in order, and return the node where they begin."""
    cdef int32_t node = climb.visits[visit].node
    cdef Arc arc
    trails.size = 0
    while climb.visits[visit].parent:
        stack_push(trails, climb.visits[visit].trail)
        visit = climb.visits[visit].parent
    stack_reverse(trails)
    while node != hub:
        arc = tables.arcs[tables.hub_arcs[entry_for(tables, node, hub)]]
        prefetch(tables.trails + (arc.trail >> 1))
        stack_push(trails, arc.trail)
        node = arc.node
    return climb.visits[visit].node


cdef inline int write_route(
    Workspace* work, const Climb* climbs, const Meeting* meeting, place_t start, place_t goal
) except -1 nogil:
    cdef const Index* index = index_on(&work.grid)
    cdef const Tables* tables = &index.tables
    cdef Stack* trails = &work.stacks.spare[0]
    cdef int32_t node, visit = best_visit(index, &climbs[0], meeting.hub)
    cdef Py_ssize_t i
    stack_push(&work.route, start)
    node = list_trails(tables, &climbs[0], visit, meeting.hub, trails)
    walk_line(work, start, tables.places[node], False)
    stack_reverse(trails)
    walk_trails(work, tables, trails)
    node = list_trails(tables, &climbs[1], meeting.visit, meeting.hub, trails)
    for i in range(trails.size):
        trails.items[i] = backwards(trails.items[i])
    walk_trails(work, tables, trails)
    return walk_line(work, goal, tables.places[node], True)


cdef inline bint needs_cells(Workspace* work, const Query* query, double weight) noexcept nogil:
    """Set the cost if the weight tells it exactly, and say whether the route must be written."""
    cdef const Index* index = index_on(&work.grid)
    if weight >= index.scale.exact_below:
        return True
    work.cost = cost_of(&work.grid, index, weight, start_of(query), goal_of(query))
    return query.output != COST


cdef inline int indexed_route(Workspace* work, const Query* query) except -1 nogil:
    cdef const Grid* grid = &work.grid
    cdef const Index* index = index_on(grid)
    cdef place_t start = start_of(query), goal = goal_of(query)
    if sees(grid, &index.tables, start, goal):
        if needs_cells(work, query, line_weight(grid, index, start, goal)):
            stack_push(&work.route, start)
            walk_line(work, start, goal, False)
        return 0
    cdef Climb[2] climbs
    climb_from(work, &climbs[0], 0, start)
    climb_from(work, &climbs[1], 1, goal)
    cdef Meeting meeting = meet(index, &climbs[0], &climbs[1], hub_weights(work, index.labelled))
    worked(&work.poll, meeting.work)
    if meeting.weight == INFINITY:
        return 0
    if is_doubtful(grid, index, meeting.weight, start, goal):
        return DECLINED
    if needs_cells(work, query, meeting.weight):
        write_route(work, climbs, &meeting, start, goal)
    return 0
