"""Run a chosen kernel, or each one that is able to answer."""

from collections import Counter
from unittest import mock

import numpy as np

import mazepath as mp
from mazepath._kernels.one_route.choose import route_kernels
from mazepath._kernels.one_route.solve import find_route
from mazepath._kernels.search.query import NO_CELLS
from mazepath._kernels.whole_map.choose import field_kernels, fill_into
from mazepath.maze import query_on
from mazepath.whole_map import distance_type

# How often each kernel, when forced, has answered by itself.
ANSWERS = Counter()
# Budgets and thresholds are halved so often that small mazes cross them.
SHRUNK = 4


def routes_by_every_kernel(maze, start, goals, limit=None, fewest_turns=False):
    """Yield the public answer, and then each kernel's, with whole budgets and with shrunk ones."""
    yield mp.shortest_path(maze, start, goals, limit=limit, fewest_turns=fewest_turns)
    query = query_on(maze, start, goals)
    query.set_route_options("fewest_turns" if fewest_turns else "cheapest", False)
    if limit is not None:
        query.set_limit(limit)
    kernels = route_kernels(query)
    for halvings in 0, SHRUNK:
        query.shrink(halvings)
        for kernel in kernels:
            query.force(kernel)
            yield find_route(query)
            ANSWERS[kernel] += query.answered_by == kernel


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
        assert query.answered_by in (kernel, "exact_dijkstra")
        ANSWERS[kernel] += query.answered_by == kernel
        yield out


def solved(maze, start=None, goal=None, *, limit=None, fewest_turns=False, closest=False):
    """Return the query, which then tells the kernel that answered it and the work done."""
    query = query_on(maze, start, goal, "goal" if closest else None)
    query.set_route_options("fewest_turns" if fewest_turns else "cheapest", closest)
    if limit is not None:
        query.set_limit(limit)
    find_route(query)
    return query


def closest_routes(maze, start, goals):
    """Yield the public answer, and one found with shrunk budgets."""
    yield mp.shortest_path(maze, start, goals, closest=True)
    query = query_on(maze, start, goals, "goal")
    query.set_route_options("cheapest", True)
    query.shrink(2 * SHRUNK)
    yield find_route(query)


def indexed(maze, **options):
    """Prepare a maze, and keep its index even if searching would be quicker."""
    with mock.patch("mazepath.prepared.interface.pays", return_value=True):
        return mp.prepare(maze, **options)
