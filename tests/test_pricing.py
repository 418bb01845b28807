"""Routes from elsewhere are checked step by step, and cost just what a search says they do."""

import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from mazepath.pricing import route_cost
from tests import reference
from tests.problems import random_problem

SEEDS = st.integers(0, 2**32)
WALLS = [[0, 0, 0], [0, 1, 0]]


@given(SEEDS, st.sampled_from([mp.shortest_path, mp.any_path]))
def test_a_found_route_costs_exactly_what_it_says(seed, find):
    problem = random_problem(seed, terrain=0.6)
    maze, (start, goal) = problem.maze(), problem.cells(2)
    route = find(maze, start, goal) or mp.shortest_path(maze, start, goal, closest=True)
    assert route_cost(maze, route) == route_cost(maze, list(route)) == route.cost


@given(SEEDS)
def test_every_beginning_of_a_random_walk(seed):
    walls, moves, costs, rng = problem = random_problem(seed, sides=[1, 2, 5, 63, 64, 65])
    steps = rng.choice([*moves.offsets] * 5 + [(1, 1), (-1, 1), (0, 0), (0, 2), (-2, 1)], 8)
    walk = np.cumsum([*problem.cells(1), *steps], axis=0)
    maze, expected = problem.maze(), 0
    for size, (a, b) in enumerate(itertools.pairwise(map(tuple, walk)), 2):
        if expected < math.inf and b in reference.neighbours(walls, moves.diagonal, a):
            expected += reference.prices(costs, moves, a, b)[0]
        else:
            expected = math.inf
        assert route_cost(maze, walk[:size]) == pytest.approx(expected, rel=1e-13)


@pytest.mark.parametrize("size", [4096, 4097, 4098, 8194])
def test_the_last_step_of_a_long_route_is_checked(size):
    walls, cells = np.zeros((size, 1)), np.argwhere(np.ones((size, 1)))
    assert route_cost(walls, cells) == size - 1
    walls[-1] = 1
    assert route_cost(walls, cells) == math.inf


@pytest.mark.parametrize(
    "cells",
    [
        [],
        [(1, 1)],
        [(2, 0)],
        [(-1, 0), (0, 0)],
        [(0, 0), (-1, -1)],
        [(0, 0), (2**32, 1)],
        [(0, 0), (-(2**63), 1)],
        [(0, 0), (2.0**32, 1)],
        np.array([(0, 0), (2**64 - 1, 2**64 - 1)], np.uint64),
    ],
)
def test_what_is_no_route_costs_infinity(cells):
    assert route_cost(WALLS, cells) == math.inf


def test_a_total_past_the_range_of_floats_is_infinity():
    assert route_cost(mp.Maze([[0, 0]], costs=[[1e307, 2e307]]), [(0, 0), (0, 1)] * 20) == math.inf


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i4", "u4", "i8", "u8", "f2", "f8"])
def test_any_type_and_layout(dtype):
    cells = np.array([(0, 0, 0, 1), (0, 1, 2, 2)], dtype).T
    assert route_cost(WALLS, cells) == 3
    assert route_cost(WALLS, cells[:1]) == 0


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (None, "none was found"),
        ((0, 0), r"shape \(n, 2\)"),
        ([(0, 0, 0)], r"shape \(n, 2\)"),
        ([(False, True)], "not bool"),
        ([(0, 0), (0,)], "ragged"),
        ([(0, 0), (0, 0.5)], r"cells\[1\] \(0.0, 0.5\) is not a cell"),
        ([(0, math.nan)], "not a cell"),
    ],
)
def test_bad_input(cells, cause):
    with pytest.raises(mp.MazeError, match=cause):
        route_cost(WALLS, cells)
