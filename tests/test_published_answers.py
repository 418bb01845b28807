"""Answers from outside: textbook programs, OEIS, Graphillion, Moving AI and SciPy."""

import json
import math

import numpy as np
import pytest
from scipy import ndimage

import mazepath as mp
from mazepath.formats.read.scenarios import parse_scenarios
from tests import reference

A007764 = [1, 2, 12, 184, 8512, 1262816, 575780564, 789360053252]
A140518 = [1, 5, 235, 96371, 447544629, 22132498074021, 10621309947362277575]


@pytest.fixture(scope="module")
def examples(data):
    return json.loads((data / "worked-examples.json").read_text())


def maze_of(example):
    walls = [[int(digit) for digit in row] for row in example["grid"]]
    return mp.Maze(walls, **{k: example[k] for k in ("moves", "start", "goal") if k in example})


def test_textbook_searches(examples):
    depth, breadth = examples["depth_first"], examples["breadth_first"]
    assert mp.any_path(maze_of(depth)).cells.tolist() == depth["route"]
    assert mp.shortest_path(maze_of(breadth), method="bfs").cells.tolist() == breadth["route"]


@pytest.mark.parametrize(
    ("key", "listing"),
    [
        ("routes", mp.all_paths),
        ("shortest", mp.all_shortest_paths),
        ("longest", mp.all_longest_paths),
    ],
)
def test_textbook_listings(examples, key, listing):
    for example in examples["all_paths"]:
        assert [route.cells.tolist() for route in listing(maze_of(example))] == example[key]


def test_textbook_counts(examples):
    for example in examples["path_lengths"]:
        lengths = {int(steps): count for steps, count in example["routes_by_steps"].items()}
        assert mp.path_lengths(maze_of(example)) == lengths
        assert mp.count_paths(maze_of(example)) == example["count"]


@pytest.mark.parametrize(("moves", "counts"), [("orthogonal", A007764), ("king", A140518)])
def test_open_grids(moves, counts):
    mazes = [mp.Maze(np.zeros((n, n)), moves=moves) for n in range(1, len(counts) + 1)]
    assert [mp.count_paths(maze) for maze in mazes] == counts


def test_counts_past_64_bits():
    assert mp.count_paths(np.zeros((12, 12))) == 182413291514248049241470885236
    assert mp.count_shortest_paths(np.zeros((301, 201))) == math.comb(500, 200)
    assert mp.path_lengths(np.zeros((2, 300)))[300 + 2 * 70] == math.comb(300, 141)


def test_counting_mazes(data):
    for name, expected in json.loads((data / "counting/expected.json").read_text()).items():
        maze = mp.read(data / "counting" / name).replace(moves=expected["moves"])
        assert mp.count_paths(maze) == expected["count"]
        route = mp.longest_path(maze)
        reference.check_route(route, maze.walls, maze.moves, maze.start, [maze.goal])
        assert route.steps == expected["longest_steps"]


def test_moving_ai_scenarios(data):
    paths = sorted(data.glob("movingai/*.scen"))
    assert paths
    for path in paths:
        maze = mp.read(path.with_suffix("")).replace(moves="octile")
        scenarios = parse_scenarios(path.read_text().splitlines())
        for scenario in scenarios[:: len(scenarios) // 100]:
            route = mp.shortest_path(maze, scenario.start, scenario.goal)
            assert route.cost == pytest.approx(scenario.cost, abs=0.0051)
        reference.check_route(route, maze.walls, maze.moves, scenario.start, [scenario.goal])


def test_every_orthogonal_scenario(data):
    path = data / "movingai/maze512-1-0.map.scen"
    *_, starts, goals, costs = zip(*parse_scenarios(path.read_text().splitlines()), strict=True)
    assert mp.batch.shortest_costs(mp.read(path.with_suffix("")), starts, goals).tolist() == [
        *costs
    ]


@pytest.mark.parametrize(("moves", "structure"), [("orthogonal", None), ("king", np.ones((3, 3)))])
def test_components_match_scipy_ndimage(moves, structure):
    walls = np.random.default_rng(3).random((131, 200)) < 0.55
    labels, count = mp.components(mp.Maze(walls, moves=moves))
    expected, expected_count = ndimage.label(~walls, structure)
    assert count == expected_count
    assert np.array_equal(labels, expected)
