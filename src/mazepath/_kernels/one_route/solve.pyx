"""The way in to the searches for one route."""

from mazepath._kernels.base.stack cimport Stack, stack_free, stack_init
from mazepath._kernels.one_route.choose cimport find_best
from mazepath._kernels.one_route.closest cimport closest_route
from mazepath._kernels.route cimport new_route, route_cost, take_cells
from mazepath._kernels.search.query cimport MapQuery
from mazepath._kernels.search.workspace cimport WorkspaceOwner, borrow, give_back, new_workspace


cdef double answer(Workspace* work, const Query* query) except? -2 nogil:
    """Return the cost, or UNREACHABLE. Unless only the cost is wanted, set `work.route` too."""
    if query.closest:
        closest_route(work, query)
    else:
        find_best(work, query)
    if work.route.size == 0:
        return UNREACHABLE
    return route_cost(&work.grid, work.route.items, work.route.size)


def find_route(MapQuery query not None):
    cdef WorkspaceOwner owner = borrow(query.map)
    cdef Workspace* work = &owner.work
    cdef double cost
    with nogil:
        cost = answer(work, &query.query)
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
