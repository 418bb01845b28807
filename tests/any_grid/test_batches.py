"""A batch gives what the single calls give, on threads and on an executor."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest

import mazepath as mp
from tests.any_grid.reference import open_cells, random_options


@pytest.fixture(scope="module")
def processes():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        yield pool


def check_batches(given, mazes, starts, goals, **how):
    problems = list(zip(mazes, starts, goals, strict=True))
    for limit in None, 4:
        routes = [mp.shortest_path(*problem, limit=limit) for problem in problems]
        assert mp.batch.shortest_paths(given, starts, goals, limit=limit, **how) == routes
        costs = mp.batch.shortest_costs(given, starts, goals, limit=limit, **how)
        assert costs.tolist() == pytest.approx([route.cost if route else -1 for route in routes])
        cells, steps = mp.batch.padded_paths(given, starts, goals, limit=limit, **how)
        assert steps.tolist() == [route.steps if route else -1 for route in routes]
        priced = mp.batch.route_costs(given, cells, **how)
        assert priced.tolist() == pytest.approx(np.where(costs < 0, np.inf, costs))
    for options in {}, {"limit": 3, "reverse": True, "fill": np.inf}, {"fill": 99}:
        fields = mp.batch.distances(given, starts, **options, **how)
        for field, (maze, start, _) in zip(fields, problems, strict=True):
            np.testing.assert_array_equal(field, mp.distances(maze, start, **options), strict=True)
    moves = [mp.next_moves(maze, goal) for maze, _, goal in problems]
    assert all(map(np.array_equal, mp.batch.next_moves(given, goals, **how), moves))


@pytest.mark.parametrize("seed", range(24))
def test_one_maze_and_a_list(seed, processes):
    options = random_options(rng := np.random.default_rng(seed))
    maze, (starts, goals) = mp.Maze(**options), (open_cells(rng, options["walls"], 6) for _ in "ab")
    how = [{"workers": 1}, {"workers": 3}, {"executor": processes}][seed % 3]
    check_batches([maze] * 6 if seed % 2 else maze, [maze] * 6, starts, goals, **how)
    for sources, targets in (starts, goals[:2]), (starts[:2], goals), (starts[:2], goals[:2]):
        expected = [[mp.distances(maze, a)[b] for b in targets] for a in sources]
        np.testing.assert_allclose(
            mp.batch.distance_matrix(maze, sources, targets, **how), expected
        )


@pytest.mark.parametrize("moves", ["orthogonal", "octile", "hex", mp.Stencil([(0, 1), (1, 1)])])
def test_a_bare_3d_array_is_a_stack(moves, processes):
    stack = np.random.default_rng(0).random((5, 4, 6)) < 0.2
    stack[:, 0, 0] = stack[:, 2, 3] = False
    mazes = [mp.Maze(walls, moves=moves) for walls in stack]
    for how in {"workers": 2}, {"executor": processes}:
        check_batches(stack, mazes, [(0, 0)] * 5, [(2, 3)] * 5, moves=moves, **how)


@pytest.mark.parametrize("wrap", [False, (True, False)])
def test_ends_on_walls_and_own_goals(wrap):
    maze = mp.Maze([[0, 0, 0, 1, 0]], wrap=wrap, goal=[(0, 2), (0, 4)])
    starts = [(0, 0), (0, 3), (0, 4)]
    assert mp.batch.shortest_costs(maze, starts).tolist() == [2, -2, 0]
    assert mp.batch.shortest_costs(maze, (0, 0), starts).tolist() == [0, -2, -1]
    assert mp.batch.shortest_paths(maze, (0, 0), (0, 3), closest=True)[0][-1] == (0, 2)
    assert mp.batch.distances(maze, (0, 3), fill=7).tolist() == [[[7] * 5]]
    assert np.array_equal(mp.batch.next_moves(maze)[0], mp.next_moves(maze))
    routes = [[(0, 0), (0, 1), (-1, -1)], [(0, 0), (-1, -1), (0, 1)], [(0, 0), (0, 0), (0, 1)]]
    assert mp.batch.route_costs(maze, routes).tolist() == [1, np.inf, np.inf]
