"""Sight and smoothing, against a reference that tests the segment against each wall in turn."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from tests.problems import random_problem

SEEDS = st.integers(0, 2**32)


def in_sight(walls, a, b):
    """A segment misses a square if an axis or its own line separates them."""
    (top, left), (bottom, right) = np.minimum(a, b), np.maximum(a, b)
    squares = np.argwhere(walls[top : bottom + 1, left : right + 1]) + np.array([top, left])
    down, across = np.subtract(b, a)
    off_line = (squares - a) @ (across, -down)
    return bool((2 * abs(off_line) > abs(down) + abs(across)).all())


def length(cells):
    return np.hypot(*np.diff(cells, axis=0).T).sum()


def check_waypoints(maze, route):
    cells, waypoints, walls = [tuple(cell) for cell in route], mp.smooth(maze, route), maze.walls
    assert waypoints.dtype == np.int32
    kept, steps = [tuple(cell) for cell in waypoints.tolist()], set(itertools.pairwise(cells))
    assert (kept[0], kept[-1]) == (cells[0], cells[-1])
    remaining = iter(cells)
    assert all(cell in remaining for cell in kept)
    assert all((a, b) in steps or in_sight(walls, a, b) for a, b in itertools.pairwise(kept))
    for a, b in zip(kept, kept[2:], strict=False):
        assert (a, b) not in steps
        assert not in_sight(walls, a, b)
    assert length(kept) <= length(cells) + 1e-9
    return waypoints


@given(SEEDS)
def test_sight(seed):
    problem = random_problem(seed)
    a, b = problem.rng.integers(problem.walls.shape, size=(2, 30, 2))
    b[:15] = np.clip(a[:15] + problem.rng.integers(-4, 5, (15, 2)), 0, b.max(axis=0))
    expected = [in_sight(problem.walls, *pair) for pair in zip(a, b, strict=True)]
    assert mp.line_of_sight(problem.maze(), a, b).tolist() == expected
    assert mp.line_of_sight(problem.maze(), b[0], a[0]) is expected[0]


@pytest.mark.parametrize("shape", [(9, 9), (3, 200), (70, 5)])
def test_every_line_past_one_wall(shape):
    rng, cells = np.random.default_rng(1), np.argwhere(np.ones(shape))
    for wall, eye in rng.integers(shape, size=(6, 2, 2)):
        walls = np.zeros(shape, bool)
        walls[tuple(wall)] = True
        expected = [in_sight(walls, eye, cell) for cell in cells]
        assert mp.line_of_sight(walls, eye, cells).tolist() == expected


def test_a_corner_and_an_infinite_cost_block_sight():
    assert not mp.line_of_sight([[0, 1], [0, 0]], (0, 0), (1, 1))
    assert not mp.line_of_sight(mp.Maze([[0, 0, 0]], costs=[[1, np.inf, 1]]), (0, 0), (0, 2))


@given(SEEDS, st.sampled_from([mp.shortest_path, mp.any_path]))
def test_waypoints_keep_their_promises(seed, find):
    problem = random_problem(seed, terrain=0)
    maze, (start, goal) = problem.maze(), problem.cells(2)
    route = find(maze, start, goal) or mp.shortest_path(maze, start, goal, closest=True)
    waypoints = check_waypoints(maze, route)
    check_waypoints(maze, waypoints.tolist())


@given(SEEDS)
def test_routes_joined_end_to_end(seed):
    problem = random_problem(seed, sides=[3, 5, 9, 17], terrain=0)
    maze, (start, goal) = problem.maze(), problem.cells(2)
    there = mp.shortest_path(maze, start, goal, closest=True).cells
    check_waypoints(maze, np.concatenate([there, there[::-1], there]).tolist())


def test_a_right_angle_round_a_pillar_is_cut():
    walls = np.zeros((101, 101), bool)
    walls[48:53, 48:53] = True
    route = [(0, col) for col in range(100)] + [(row, 100) for row in range(101)]
    assert length(check_waypoints(mp.Maze(walls), route)) < 160


def test_a_waypoint_does_not_overshoot_the_wall_that_it_goes_round():
    walls = np.zeros((41, 81), bool)
    walls[:40, 40] = True
    down = [(row, 39) for row in range(40)]
    route = down + [(40, col) for col in range(39, 81)] + [(row, 80) for row in range(39, -1, -1)]
    assert length(check_waypoints(mp.Maze(walls), route)) < 105  # of 121


def test_a_step_that_cuts_a_corner_is_kept():
    maze = mp.Maze(1 - np.eye(3), moves="king")
    assert mp.smooth(maze, mp.shortest_path(maze)).tolist() == [[0, 0], [1, 1], [2, 2]]


def test_even_costs_are_allowed():
    maze = mp.Maze([[0, 0, 0]], costs=[[3, 3, 3]], spacing=(1, 2))
    assert mp.smooth(maze, mp.shortest_path(maze)).tolist() == [[0, 0], [0, 2]]


def line_cost(maze, cells):
    """Cut each segment at every border between cells, and price each piece by its middle."""
    total = 0
    for a, b in itertools.pairwise(np.asarray(cells)):
        borders = [(np.arange(size) + 0.5) / size for size in abs(b - a) if size]
        cuts = np.unique(np.concatenate([[0, 1], *borders]))
        middles = np.rint(a + np.outer(cuts[1:] + cuts[:-1], b - a) / 2).astype(int)
        total += np.hypot(*(b - a) * maze.spacing) * (np.diff(cuts) @ maze.costs[*middles.T])
    return total


@given(SEEDS, st.sampled_from([mp.shortest_path, mp.any_path]))
def test_on_terrain_just_the_short_cuts_that_cost_no_more_are_taken(seed, find):
    problem = random_problem(seed, sides=[1, 3, 8, 17], terrain=1)
    maze, (start, goal) = problem.maze(), problem.cells(2)
    cells = list(find(maze, start, goal) or mp.shortest_path(maze, start, goal, closest=True))
    kept = [cells.index(tuple(cell)) for cell in mp.smooth(maze, cells).tolist()]
    assert kept == sorted({0, *kept, len(cells) - 1})

    def share_of_cost(i, j):
        if not in_sight(problem.walls, cells[i], cells[j]):
            return np.inf
        return line_cost(maze, [cells[i], cells[j]]) / line_cost(maze, cells[i : j + 1])

    assert all(j == i + 1 or share_of_cost(i, j) < 1 + 1e-11 for i, j in itertools.pairwise(kept))
    assert all(share_of_cost(i, j) > 1 for i, j in zip(kept, kept[2:], strict=False))


@pytest.mark.parametrize(
    ("spacing", "swamp", "count"), [(1, 1.8, 2), (1, 1.9, 3), ((1, 9), 1.8, 3)]
)
def test_a_swamp_is_crossed_only_if_that_is_cheaper(spacing, swamp, count):
    maze = mp.Maze(np.zeros((3, 3)), costs=np.pad([[swamp]], 1, constant_values=1), spacing=spacing)
    assert len(mp.smooth(maze, [(0, 0), (0, 2), (2, 2)])) == count


def test_a_huge_cost_does_not_hide_the_small_ones_after_it():
    costs = np.ones((3, 4))
    costs[0, 0] = 1e30
    maze = mp.Maze([[0, 0, 0, 0], [1, 1, 0, 0], [1, 1, 0, 0]], costs=costs)
    route = [(0, 0), (0, 1), (0, 2), (1, 2), (2, 2), (2, 3)]
    assert mp.smooth(maze, route).tolist() == [[0, 0], [0, 2], [2, 3]]


WALLS = [[0, 1, 0], [0, 0, 0]]


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mp.smooth(WALLS, None), "none was found"),
        (lambda: mp.smooth(WALLS, np.zeros((0, 2), int)), "empty"),
        (lambda: mp.smooth(WALLS, [(0, 0), (0, 1), (0, 2)]), r"route\[1\] \(0, 1\) is on a wall"),
        (lambda: mp.smooth(WALLS, [(0, 0), (1, 1)]), "neither a step"),
        (lambda: mp.smooth(WALLS, [(0, 0), (2**32, 0)]), "outside"),
        (lambda: mp.smooth([[0, 0]], mp.shortest_path([[0] * 70])), r"\(0, 2\) is outside"),
        (lambda: mp.line_of_sight(WALLS, (0, 0), (-1, 0)), r"b \(-1, 0\) is outside"),
        (lambda: mp.line_of_sight(WALLS, (0.5, 0), (0, 0)), "whole numbers"),
        (lambda: mp.line_of_sight(WALLS, [(0, 0)] * 2, [(0, 0)] * 3), "a has 2 cells and b has 3"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(mp.MazeError, match=cause):
        call()
