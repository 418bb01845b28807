import math

import numpy as np
import pytest

import mazepath as mp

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


@pytest.mark.parametrize("options", [{}, {"fewest_turns": True}])
def test_costs_too_small_to_change_a_total_still_lead_to_the_goal(options):
    costs = np.full((9, 9), 1e-300)
    costs[-1, -1] = 1e200
    maze = mp.Maze(np.zeros((9, 9)), costs=costs)
    assert mp.shortest_path(maze, **options).cost == 1e200
    field, cell = mp.next_moves(maze), (0, 0)
    for _ in range(81):
        cell = cell if field[cell] < 0 else tuple(cell + maze.moves.offsets[field[cell]])
    assert cell == (8, 8)


def test_out_is_filled_and_returned():
    out = np.full((2, 3), 7, np.int32)
    assert mp.distances(OPEN, limit=1.5, out=out) is out
    assert out.tolist() == [[0, 1, -1], [1, -1, -1]]
