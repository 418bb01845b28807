"""Means, spacing, and the options of distances."""

import math
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from tests import reference
from tests.problems import random_problem

OPEN = np.zeros((2, 3))


@pytest.mark.parametrize("spacing", [(1, 1), (30, 30), (2, 5), (9, 0.5)])
def test_costs_equal_scikit_image_s(spacing):
    graph = pytest.importorskip("skimage.graph")
    rng = np.random.default_rng(1)
    costs = np.where(rng.random((70, 45)) < 0.1, np.inf, rng.uniform(0.1, 9, (70, 45)))
    costs[3, 4] = costs[60, 40] = 1
    moves = mp.Moves("always", math.sqrt(2))
    maze = mp.Maze(np.isinf(costs), costs=costs, moves=moves, step_cost="mean", spacing=spacing)
    expected, _ = graph.MCP_Geometric(costs, sampling=spacing).find_costs([(3, 4)])
    np.testing.assert_allclose(mp.distances(maze, (3, 4), fill=np.inf), expected, rtol=1e-13)
    assert mp.shortest_path(maze, (3, 4), (60, 40)).cost == pytest.approx(expected[60, 40], 1e-13)


@given(st.integers(0, 2**32))
def test_reversed_distances_are_costs_to_the_sources(seed):
    walls, moves, costs, _ = problem = random_problem(seed, terrain=0.6)
    sources = problem.cells(2)
    expected = reference.distances(walls, moves, sources, costs, backward=True)
    found = mp.distances(problem.maze(), sources, reverse=True, fill=np.nan)
    np.testing.assert_allclose(found, np.where(expected < 0, np.nan, expected), rtol=1e-12)


def test_only_a_float_fill_changes_the_dtype():
    for fill, dtype in (0, "int32"), (2**31 - 1, "int32"), (-1.0, "float64"), (np.inf, "float64"):
        found = mp.distances([[0, 0, 1, 0]], fill=fill)
        assert (found.tolist(), found.dtype) == ([[0, 1, fill, fill]], dtype)


def test_spacing_scales_every_length():
    maze = mp.Maze(OPEN, spacing=0.1)
    assert mp.distances(maze, limit=0.2).tolist() == [[0, 0.1, 0.2], [0.1, 0.2, -1]]
    assert mp.batch.shortest_costs(maze.replace(spacing=(5, 2))).tolist() == [9]
    assert {route.cost for route in mp.all_paths(maze.replace(spacing=(5, 2)))} == {9, 19}
    assert mp.clearance(maze).max() == 0.1
    assert mp.path_lengths(maze) == {3: 3, 5: 1}


def test_the_geometry_is_kept(tmp_path):
    maze = mp.Maze(OPEN, step_cost="mean", spacing=(2, 3), origin=(1, -2, 0.5))
    mp.write(tmp_path / "maze.npz", maze)
    stored = pickle.loads(pickle.dumps(maze)), mp.read(tmp_path / "maze.npz")
    for twin in *stored, maze.replace(walls=OPEN.T), maze.replace():
        assert (twin.step_cost, twin.spacing, twin.origin) == ("mean", (2, 3), (1, -2, 0.5))


@pytest.mark.parametrize(
    ("name", "value"),
    [
        *[("spacing", value) for value in (0, -1, np.nan, np.inf, (1, 2, 3), "1", True, None)],
        *[("origin", value) for value in ((0, 0), (0, 0, np.nan), 0)],
        ("step_cost", "average"),
    ],
)
def test_bad_geometry_is_named(name, value):
    with pytest.raises(mp.MazeError, match=name):
        mp.Maze(OPEN, **{name: value})


@pytest.mark.parametrize("fill", [None, "0", 2**31, 10**400])
def test_a_bad_fill_is_named(fill):
    with pytest.raises(mp.MazeError, match="fill"):
        mp.distances(OPEN, fill=fill)
