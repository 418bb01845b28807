"""The way in to the searches for one route."""

from libc.math cimport INFINITY

from mazepath._kernels.base.stack cimport Stack, stack_free, stack_init, stack_push
from mazepath._kernels.grid.bit_grid cimport cheapest_step
from mazepath._kernels.grid.places cimport place_t
from mazepath._kernels.one_route.choose cimport find_best
from mazepath._kernels.one_route.closest cimport closest_route
from mazepath._kernels.route cimport new_route, route_cost, take_cells
from mazepath._kernels.search.goals cimport fewest_steps
from mazepath._kernels.search.query cimport ROUTE, Ends, MapQuery, start_of
from mazepath._kernels.search.workspace cimport WorkspaceOwner, borrow, give_back, new_workspace


cdef int find_within_limit(Workspace* work, const Query* query) except -1 nogil:
    """Leave out the goals beyond range, round each of which a search would spread."""
    cdef Stack* goals = &work.stacks.goals
    cdef Query near = query[0]
    cdef place_t goal
    cdef Py_ssize_t i
    goals.size = work.route.size = 0
    work.answered_by = NULL
    for i in range(query.targets.count):
        goal = query.targets.places[i]
        if fewest_steps(start_of(query), goal) * cheapest_step(&work.grid) <= near.limit:
            stack_push(goals, goal)
    if query.forced == NULL:  # a forced kernel may need the goals that it was chosen for
        near.targets = Ends(goals.items, goals.size)
    return find_best(work, &near) if goals.size else 0


cdef double answer(Workspace* work, const Query* query) except? -2 nogil:
    """Return the cost, or UNREACHABLE. Unless only the cost is wanted, set `work.route` too."""
    cdef Query with_cells
    if query.targets.count == 1 and query.limit == INFINITY and not query.closest:
        work.cost = UNREACHABLE
        find_best(work, query)
        if work.cost != UNREACHABLE:
            return work.cost
    else:
        # These may run several kernels, and compare their routes.
        with_cells = query[0]
        with_cells.output = ROUTE
        if query.closest:
            closest_route(work, &with_cells)
        elif query.limit < INFINITY:
            find_within_limit(work, &with_cells)
        else:
            find_best(work, &with_cells)
    if work.route.size == 0:
        return UNREACHABLE
    cdef double cost = route_cost(&work.grid, work.route.items, work.route.size)
    if cost > query.limit:
        work.route.size = 0
        return UNREACHABLE
    return cost


def find_route(MapQuery query not None):
    cdef WorkspaceOwner owner = borrow(query.map)
    cdef Workspace* work = &owner.work
    cdef double cost
    try:
        with nogil:
            cost = answer(work, &query.query)
    except KeyboardInterrupt:
        give_back(query.map, owner)  # to free gigabytes now would hold up the interrupt
        raise
    query.report(work)
    cdef Py_ssize_t size = work.route.size
    found = new_route(take_cells(&work.route), 0, size, cost) if size else None
    give_back(query.map, owner)
    return found


def visiting_order(MapQuery query not None):
    """Return each cell as it joins a textbook search's stack or queue, and again as it leaves."""
    cdef WorkspaceOwner owner = new_workspace(query.map)
    cdef Query watched = query.query
    cdef Stack visits
    stack_init(&visits)
    watched.visits = &visits
    try:
        with nogil:
            answer(&owner.work, &watched)
        return take_cells(&visits)
    finally:
        stack_free(&visits)
