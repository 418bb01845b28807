"""Listing, counting, ranking and sampling against plain backtracking and NetworkX."""

from collections import Counter

import networkx as nx
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from tests import reference
from tests.problems import Problem, pick

seeds = given(st.integers(0, 2**32))


def small_problem(seed):
    """Return a maze with few enough routes to list in Python."""
    rng = np.random.default_rng(seed)
    rule = pick(rng, ["never", "never", "no_corner", "no_squeeze", "always"])
    walls = rng.random(rng.integers(1, 8, 2)) < pick(rng, [0, 0.1, 0.3])
    walls[0, 0] = False
    moves = mp.Moves(rule, 1)
    while (spare_loops := reference.step_graph(walls, moves).nnz // 2 - (~walls).sum() - 9) > 0:
        walls[tuple(rng.choice(np.argwhere(~walls), 1 + spare_loops // 5).T)] = True
    return Problem(walls, moves, None, rng)


def as_lists(routes):
    return [list(route) for route in routes]


@seeds
def test_every_function_agrees_with_plain_backtracking(seed):
    walls, moves, _, rng = problem = small_problem(seed)
    start, goal = problem.cells(2)
    query = problem.maze(), start, goal
    routes = list(reference.all_routes(walls.tolist(), moves.diagonal, [start], goal))
    lengths = Counter(len(route) - 1 for route in routes)
    fewest, most = min(lengths, default=0), max(lengths, default=0)
    shortest, longest = ([r for r in routes if len(r) - 1 == steps] for steps in (fewest, most))
    limit = rng.integers(most + 2)

    assert as_lists(mp.all_paths(*query)) == routes
    assert as_lists(mp.all_paths(*query, max_steps=limit)) == [
        r for r in routes if len(r) <= limit + 1
    ]
    assert as_lists(mp.all_shortest_paths(*query)) == shortest
    assert as_lists(mp.all_longest_paths(*query)) == longest
    assert mp.count_paths(*query) == len(routes)
    assert mp.count_shortest_paths(*query) == len(shortest)
    assert list(mp.path_lengths(*query).items()) == sorted(lengths.items())
    samples = as_lists(mp.sample_paths(*query, n=3, seed=seed))
    if routes:
        assert mp.path_summary(*query) == (len(routes), fewest, len(shortest), most, len(longest))
        assert list(mp.longest_path(*query)) in longest
        assert [sample in routes for sample in samples] == [True] * 3
    else:
        assert (mp.path_summary(*query), mp.longest_path(*query), samples) == (None, None, [])


@seeds
def test_routes_are_those_of_networkx(seed):
    walls, moves, _, _ = problem = small_problem(seed)
    start, goal = problem.cells(2)
    graph = nx.from_scipy_sparse_array(reference.step_graph(walls, moves))
    graph = nx.relabel_nodes(graph, lambda flat: divmod(flat, walls.shape[1]))
    expected = sorted(nx.all_simple_paths(graph, start, goal))
    assert sorted(as_lists(mp.all_paths(problem.maze(), start, goal))) == expected
    assert mp.count_paths(problem.maze(), start, goal) == len(expected)
