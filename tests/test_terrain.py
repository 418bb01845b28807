import itertools
import math
from fractions import Fraction

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from mazepath.maze import map_of
from tests import reference
from tests.problems import random_problem

OPEN = np.zeros((2, 3))


@pytest.mark.parametrize("dtype", ["u1", "i2", ">i8", "f2", "f4", ">f8", np.longdouble])
def test_a_step_costs_the_cell_it_enters(dtype):
    maze = mp.Maze(OPEN, costs=np.array([[50, 9, 1], [2, 2, 3]], dtype, order="F"))
    assert mp.distances(maze).tolist() == [[0, 9, 8], [2, 4, 7]]
    assert mp.shortest_path(maze).cost == 7
    assert mp.shortest_path(maze, (1, 2), (0, 0)).cost == 54


@pytest.mark.parametrize("cost", [0, -1, np.nan, -np.inf])
def test_bad_costs_are_refused_only_on_open_cells(cost):
    costs = [[1, 2, 1], [1, cost, 1]]
    with pytest.raises(mp.MazeError, match=r"cost at \(1, 1\)"):
        mp.Maze(OPEN, costs=costs)
    assert mp.shortest_path(mp.Maze([[0, 0, 0], [0, 1, 0]], costs=costs)).cost == 4


def test_an_infinite_cost_is_a_wall_for_as_long_as_the_costs_last():
    maze = mp.Maze(OPEN, moves="octile", costs=[[1, np.inf, 1], [1, 1, 1]])
    assert mp.shortest_path(maze, (0, 0), (0, 2)).cost == 4
    assert mp.components(maze)[0][0, 1] == 0
    assert not maze.replace(costs=None).walls.any()


@pytest.mark.parametrize("cols", [1, 63, 64, 65, 130])
@pytest.mark.parametrize("dtype", ["u1", "i2", "i8", "f4", "f8"])
def test_the_survey_sees_every_open_cell_and_no_wall(cols, dtype):
    walls, costs = np.zeros((3, cols), bool), np.full((3, cols), 7, dtype)
    walls[1], costs[1], costs[0, -1], costs[2, -1] = True, 0, 2, 200
    terrain = map_of(mp.Maze(walls, costs=costs)).terrain
    assert (terrain.lowest, terrain.highest, terrain.whole) == (2, 200, True)
    costs[2, -1] = 0
    with pytest.raises(mp.MazeError, match=rf"cost at \(2, {cols - 1}\) is 0"):
        mp.Maze(walls, costs=costs)


def test_costs_of_another_shape_are_refused():
    with pytest.raises(mp.MazeError, match=r"shape \(3, 2\)"):
        mp.Maze(OPEN, costs=np.ones((3, 2)))


def test_distances_are_int32_only_where_every_step_costs_one():
    def dtype(**options):
        return mp.distances(mp.Maze(OPEN, **options)).dtype

    assert dtype() == dtype(moves="king") == dtype(costs=OPEN + 1) == np.int32
    assert dtype(moves="octile") == dtype(costs=OPEN + 2) == np.float64


def test_totals_neither_overflow_nor_drift():
    line = np.zeros((1, 100_001))
    assert mp.shortest_path(mp.Maze(line, costs=line.astype("u4") + 2**31)).cost == 2**31 * 10**5
    costs = np.resize([0.1, 0.7], line.shape)
    assert mp.shortest_path(mp.Maze(line, costs=costs)).cost == math.fsum(costs[0, 1:])
    for huge in np.full((2, 3), 1e308), np.full((2, 3), 2**53 + 1):
        with pytest.raises(mp.LimitError):
            mp.Maze(OPEN, costs=huge)


@pytest.mark.parametrize("huge", [1e15, 1e16, 1e20, 1e300])
def test_a_huge_cost_does_not_hide_the_small_ones(huge):
    costs = np.ones((50, 50))
    costs[-1, -1] = huge
    maze = mp.Maze(np.zeros((50, 50)), costs=costs)
    assert mp.shortest_path(maze).steps == 98
    assert mp.shortest_path(maze.replace(moves="octile"), (0, 0), (49, 49)).steps == 50
    assert set(mp.next_moves(maze).ravel()) == {-1, 1, 2}
    avoiding = mp.shortest_path(maze, goal=(49, 48), fewest_turns=True)
    assert (avoiding.cost, reference.turns(avoiding)) == (97, 1)


@given(st.integers(0, 2**32))
def test_routes_and_moves_are_best_in_exact_arithmetic(seed):
    walls, moves, _, rng = problem = random_problem(seed, [1, 2, 5, 8, 9, 17])
    scales = 2.0 ** rng.choice([-900, -70, 0, 0, 60, 130, 800], 3)
    costs = rng.integers(1, 9, walls.shape) * rng.choice(scales, walls.shape)
    moves = mp.Moves(moves.diagonal, round(2 * moves.diagonal_cost) / 2)
    maze, (start, goal) = mp.Maze(walls, moves=moves, costs=costs), problem.cells(2)
    graph = nx.from_scipy_sparse_array(
        reference.step_graph(walls, moves, costs), create_using=nx.DiGraph
    )
    graph = nx.relabel_nodes(graph, lambda index: divmod(int(index), walls.shape[1]))
    price = {(a, b): Fraction(cost) for a, b, cost in graph.edges(data="weight")}
    nx.set_edge_attributes(graph, price, "weight")
    left = nx.shortest_path_length(graph, target=goal, weight="weight")
    route, field = mp.shortest_path(maze, start, goal), mp.next_moves(maze, goal)
    assert (route is None) == (start not in left)
    assert not route or sum(map(price.get, itertools.pairwise(route))) == left[start]
    for cell in left.keys() - {goal}:
        ahead = tuple((cell + moves.offsets[field[cell]]).tolist())
        assert price[cell, ahead] + left[ahead] == left[cell]


def test_fewest_turns_keeps_its_ties_among_huge_costs():
    walls = np.random.default_rng(0).random((30, 30)) < 0.15
    walls[:2, :2] = walls[-2:, -2:] = False
    plain = mp.shortest_path(walls, fewest_turns=True)
    for cost in 1e18 + 128, 3e18 / 7:
        costs = np.full(walls.shape, cost)
        costs[0, 0] *= 2
        route = mp.shortest_path(mp.Maze(walls, costs=costs), fewest_turns=True)
        assert (route.steps, reference.turns(route)) == (plain.steps, reference.turns(plain))


def test_fewest_turns_refuses_ties_that_it_cannot_see():
    maze = mp.Maze(OPEN, costs=[[1, 1, 1], [1, 1, 1e20]])
    with pytest.raises(mp.LimitError, match="a step is lost in a far larger total"):
        mp.shortest_path(maze, fewest_turns=True)


def test_out_is_filled_and_returned():
    out = np.full((2, 3), 7, np.int32)
    assert mp.distances(OPEN, limit=1.5, out=out) is out
    assert out.tolist() == [[0, 1, -1], [1, -1, -1]]
