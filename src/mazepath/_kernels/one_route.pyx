"""Python's way in to the searches for one route."""

from mazepath._kernels.breadth_first cimport breadth_first
from mazepath._kernels.closest cimport closest_cells
from mazepath._kernels.depth_first cimport depth_first
from mazepath._kernels.ends cimport ends_from, place_from
from mazepath._kernels.grid cimport PackedGrid
from mazepath._kernels.places cimport place_t
from mazepath._kernels.route cimport new_route, route_cost, take_cells
from mazepath._kernels.search cimport Ends, Search, Workspace, borrow, give_back, is_among
from mazepath._kernels.shortest cimport find_shortest
from mazepath._kernels.stack cimport Stack, stack_free, stack_init
from mazepath._kernels.turns cimport fewest_turns

cdef enum Method:
    AUTO, BFS, DFS, FEWEST_TURNS

cdef dict METHODS = {"auto": AUTO, "bfs": BFS, "dfs": DFS, "fewest_turns": FEWEST_TURNS}


cdef int run(Search* search, Method method, place_t start, Ends goals) except -1 nogil:
    search.route.size = 0
    if method == BFS:
        return breadth_first(search, start, goals)
    if method == DFS:
        return depth_first(search, start, goals)
    if method == FEWEST_TURNS and not is_among(start, goals):
        return fewest_turns(search, start, goals)
    return find_shortest(search, start, goals)


def find_route(PackedGrid packed not None, str method, tuple start, tuple goals):
    cdef Workspace workspace = borrow(packed)
    cdef Search* search = &workspace.search
    cdef Method chosen = METHODS[method]
    cdef place_t origin = place_from(start)
    cdef Ends ends = ends_from(goals, &search.ends)
    cdef double cost
    with nogil:
        run(search, chosen, origin, ends)
        cost = route_cost(&search.grid, search.route.items, search.route.size)
    cdef Py_ssize_t size = search.route.size
    found = new_route(take_cells(&search.route), 0, size, cost) if size else None
    give_back(packed, workspace)
    return found


def find_closest(PackedGrid packed not None, tuple start, tuple goals):
    """Return the reachable cells that are nearest to the unreachable `goals`."""
    cdef Workspace workspace = borrow(packed)
    cdef Search* search = &workspace.search
    cdef place_t origin = place_from(start)
    cdef Ends ends = ends_from(goals, &search.ends)
    with nogil:
        closest_cells(search, origin, ends, &search.route)
    cells = take_cells(&search.route)
    give_back(packed, workspace)
    return cells


def visiting_order(PackedGrid packed not None, str method, tuple start, tuple goals):
    """Return the cells in the order that "bfs" or "dfs" enters them."""
    cdef Workspace workspace = Workspace()
    cdef Search* search = &workspace.search
    cdef Method chosen = METHODS[method]
    cdef place_t origin = place_from(start)
    cdef Ends ends = ends_from(goals, &search.ends)
    cdef Stack visits
    stack_init(&visits)
    search.grid, search.visits = packed.grid, &visits
    try:
        with nogil:
            run(search, chosen, origin, ends)
        return take_cells(&visits)
    finally:
        stack_free(&visits)
