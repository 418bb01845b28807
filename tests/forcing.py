"""Run a chosen kernel, or each one that is able to answer."""

import numpy as np

import mazepath as mp
from mazepath._kernels.one_route.choose import route_kernels
from mazepath._kernels.one_route.solve import find_route
from mazepath._kernels.search.query import NO_CELLS
from mazepath._kernels.whole_map.choose import field_kernels, fill_into
from mazepath.maze import query_on
from mazepath.whole_map import distance_type


def routes_by_every_kernel(maze, start, goals, limit=None, fewest_turns=False):
    """Yield the public answer, and then each kernel's."""
    yield mp.shortest_path(maze, start, goals, limit=limit, fewest_turns=fewest_turns)
    query = query_on(maze, start, goals)
    query.set_route_options("fewest_turns" if fewest_turns else "cheapest", False)
    if limit is not None:
        query.set_limit(limit)
    for kernel in route_kernels(query):
        query.force(kernel)
        yield find_route(query)


def distances_by_every_kernel(maze, sources, limit=None):
    yield mp.distances(maze, sources, limit=limit)
    query = query_on(maze, sources, NO_CELLS, name="source")
    if limit is not None:
        query.set_limit(limit)
    yield from _fields(query, distance_type(query.map.even_step_cost))


def moves_by_every_kernel(maze, goals):
    yield mp.next_moves(maze, goals)
    yield from _fields(query_on(maze, NO_CELLS, goals), np.int8)


def _fields(query, dtype):
    for kernel in field_kernels(query, np.empty(0, dtype)):
        out = np.full(query.map.shape, 77, dtype)
        query.force(kernel)
        fill_into(query, out)
        yield out


def solved(maze, start=None, goal=None, *, limit=None, fewest_turns=False, closest=False):
    """Return the query, which then tells the kernel that answered it and the work done."""
    query = query_on(maze, start, goal, "goal" if closest else None)
    query.set_route_options("fewest_turns" if fewest_turns else "cheapest", closest)
    if limit is not None:
        query.set_limit(limit)
    find_route(query)
    return query
