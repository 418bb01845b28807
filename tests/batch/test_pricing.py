"""A batch of padded routes is priced as each is alone."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mazepath as mp
from mazepath.batch.pricing import route_costs
from mazepath.pricing import route_cost

RNG = np.random.default_rng(0)
STACK = RNG.random((150, 9, 70)) < 0.12
TERRAIN = mp.Maze(STACK[0], costs=RNG.uniform(1, 9, (9, 70)))
STARTS, GOALS = RNG.integers((9, 70), size=(2, 150, 2))
KINDS = {"stack": STACK, "one maze": TERRAIN, "list": [TERRAIN.replace(walls=w) for w in STACK]}


class Pickling(ThreadPoolExecutor):
    def submit(self, *arguments):
        return super().submit(*pickle.loads(pickle.dumps(arguments)))


@pytest.mark.parametrize("moves", ["orthogonal", "king", "octile"])
@pytest.mark.parametrize("kind", KINDS)
def test_found_routes_cost_what_they_say(kind, moves):
    mazes = KINDS[kind]
    cells, _ = mp.batch.padded_paths(mazes, STARTS, GOALS, moves=moves)
    routes = mp.batch.shortest_paths(mazes, STARTS, GOALS, moves=moves)
    expected = [route.cost if route else np.inf for route in routes]
    assert np.inf in expected
    assert route_costs(mazes, cells, moves=moves, workers=1).tolist() == expected
    assert route_costs(mazes, cells.astype(np.int64), moves=moves, workers=3).tolist() == expected
    with Pickling(2) as pool:
        assert route_costs(mazes, cells, moves=moves, executor=pool).tolist() == expected


def test_each_route_is_checked_against_its_own_maze():
    cells, steps = mp.batch.padded_paths(STACK[0], STARTS, GOALS)
    routes = [row[: count + 1] for row, count in zip(cells, steps, strict=True)]
    expected = list(map(route_cost, STACK, routes))
    assert 5 < np.isfinite(expected).sum() < 100
    assert route_costs(STACK, cells).tolist() == expected


def test_only_the_end_of_a_row_is_padding():
    cells = np.full((80, 41, 2), -1)
    cells[:, 0] = 0
    cells[np.arange(80), np.arange(80) // 2 + 1, np.arange(80) % 2] = 0
    assert np.isinf(route_costs([[0]], cells)).all()


@pytest.mark.parametrize("wrap", [False, True])
def test_a_list_of_routes_needs_no_padding(wrap):
    maze = mp.Maze([[0, 0, 0, 1, 0, 1]], wrap=wrap)
    routes = mp.batch.shortest_paths(maze, (0, 0), [(0, 2), (0, 4), (0, 0)])
    assert mp.batch.route_costs(maze, routes).tolist() == [2, np.inf, 0]
    assert mp.batch.route_costs(maze, [None, None]).tolist() == [np.inf, np.inf]
    typed = [[(0, 0), (0, 1)], [], [(0, 2**32)]]
    assert mp.batch.route_costs([maze] * 3, typed).tolist() == [1, np.inf, np.inf]


def test_nothing_to_price():
    assert route_costs([], []).shape == route_costs(TERRAIN, np.zeros((0, 5, 2))).shape == (0,)
    assert route_costs(TERRAIN, np.zeros((2, 0, 2), int)).tolist() == [np.inf] * 2


@pytest.mark.parametrize(
    ("cells", "cause"),
    [
        (np.zeros((2, 5, 2)), "150 mazes and 2 routes"),
        (np.zeros((150, 2)), r"shape \(n, L, 2\)"),
        (np.full((150, 1, 2), 0.5), r"cells\[0, 0\] \(0.5, 0.5\)"),
    ],
)
def test_bad_input(cells, cause):
    with pytest.raises(mp.MazeError, match=cause):
        route_costs(STACK, cells)
