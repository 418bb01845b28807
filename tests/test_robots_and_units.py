"""World coordinates, inflating, the nearest open cell and following a field."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import minimum_filter

import mazepath as mp
from tests.problems import random_problem

SEEDS = st.integers(0, 2**32)
SIDES = st.sampled_from([1, 2, 7, 8, 9, 30, 63, 64, 65, 128, 200])
SPACINGS = st.sampled_from([(1, 1), (0.05, 0.05), (1, 2), (8, 0.25)])


@st.composite
def scattered(draw, shares=(0, 0.0005, 0.01, 0.1)):
    shape, share = (draw(SIDES), draw(SIDES)), draw(st.sampled_from(shares))
    return np.random.default_rng(draw(SEEDS)).random(shape) < share


def test_world_coordinates():
    maze = mp.Maze(np.zeros((3, 5)), spacing=(2, 1), origin=(10, 20, 0))
    assert maze.to_world([(2, 0), (0, 4)]).tolist() == [[10.5, 21], [14.5, 25]]
    assert maze.to_cells([(10, 20), (14.99, 25.99), (11, 22)]).tolist() == [[2, 0], [0, 4], [1, 1]]
    turned = maze.replace(origin=(10, 20, math.pi / 2))
    assert turned.to_world((0, 4)) == pytest.approx((5, 24.5))
    assert turned.to_cells((5.1, 24.4)) == (0, 4)


@given(SPACINGS, st.floats(-1e6, 1e6), st.floats(-7, 7))
def test_a_cell_holds_its_centre(spacing, x, yaw):
    maze = mp.Maze(np.zeros((4, 9)), spacing=spacing, origin=(x, -x / 3, yaw))
    cells = np.argwhere(~maze.walls)
    assert np.array_equal(maze.to_cells(maze.to_world(cells)), cells)


@pytest.mark.parametrize("side", [0.01, 0.05, 0.1, 30])
@pytest.mark.parametrize("corner", [(0, 0), (-12.5, 100.3), (500000, 4649776), (-2e7, 9999999.7)])
def test_a_point_typed_on_a_cell_s_corner_is_in_that_cell(corner, side):
    maze = mp.Maze(np.zeros((200, 200)), spacing=side, origin=(*corner, 0))
    typed = np.array([[round(axis + side * i, 2) for axis in corner] for i in range(200)])
    assert maze.to_cells(typed).tolist() == [[199 - i, i] for i in range(200)]
    assert maze.to_cells(typed[1:] - 1e-6).tolist() == [[199 - i, i] for i in range(199)]


@given(scattered(), SPACINGS, SEEDS)
def test_a_radius_closes_the_cells_with_no_more_clearance(walls, spacing, seed):
    maze, rng = mp.Maze(walls, spacing=spacing), np.random.default_rng(seed)
    clearance = mp.clearance(maze)
    on_the_line, widest = rng.choice(clearance.ravel()), clearance.max()
    for radius in 0, on_the_line, widest * (1 - 2e-9), rng.random() * widest, math.inf:
        assert np.array_equal(mp.inflate(maze, radius).walls, clearance <= radius * (1 + 1e-12))


@pytest.mark.parametrize(
    ("side", "radius", "cells"),
    [(0.05, 0.3, 6), (0.05, 0.25, 5), (0.05, 0.2999999, 5), (0.1, 0.7, 7), (1, 6 - 1e-12, 5)],
)
def test_a_radius_of_a_whole_number_of_cells(side, radius, cells):
    inflated = mp.inflate(mp.Maze(np.zeros((31, 31)), spacing=side), radius)
    assert inflated.walls[15].sum() == inflated.walls[:, 15].sum() == 2 * cells


def test_a_robot_between_close_walls_is_not_moved_through_one():
    walls = np.zeros((60, 80), bool)
    walls[:, [29, 40]] = True
    with pytest.raises(mp.MazeError, match=r"no room .* start \(30, 38\)"):
        mp.inflate(mp.Maze(walls, spacing=0.05, start=(30, 38), goal=(30, 60)), 0.3)


@given(scattered(), st.sampled_from([1, 2, 3, 8, 63, 64, 65, 128, 130, 201]))
def test_a_size_closes_the_cells_where_a_square_does_not_fit(walls, size):
    fits = minimum_filter(~walls, size, mode="constant", origin=-(size // 2))
    assert np.array_equal(mp.inflate(walls, size=size).walls, ~fits)


def test_inflating_keeps_the_rest():
    costs = np.arange(1.0, 82).reshape(9, 9)
    costs[2, 2] = np.inf
    options = {"step_cost": "mean", "spacing": (2, 2), "origin": (1, 2, 3)}
    options |= {"moves": mp.Moves("always", 1.5), "start": (4, 4), "goal": ((5, 5), (6, 6))}
    inflated = mp.inflate(mp.Maze(np.zeros((9, 9)), costs=costs, **options), 2)
    assert {name: getattr(inflated, name) for name in options} == options
    assert np.array_equal(inflated.costs, costs)
    assert inflated.walls[2, 3]


def test_ends_move_off_new_walls_but_not_through_old_ones():
    walls = np.zeros((9, 12), bool)
    walls[:, 10] = True
    maze = mp.Maze(walls, start=(0, 0), goal=[(4, 11), (8, 5)])
    inflated = mp.inflate(maze, 2)
    assert (inflated.start, inflated.goal) == ((2, 2), (6, 5))
    with pytest.raises(mp.MazeError, match=r"no room .* goal \(4, 11\)"):
        mp.inflate(maze.replace(goal=(4, 11)), 2)
    assert mp.inflate(maze, size=10**30).start is None


def test_an_end_is_not_pulled_out_of_a_long_narrow_passage():
    walls = np.ones((5, 30), bool)
    walls[:, :5] = walls[2] = False
    with pytest.raises(mp.MazeError, match="no room"):
        mp.inflate(mp.Maze(walls, goal=(2, 29)), size=2)


@given(scattered((0.3, 0.9, 0.999, 1)), SPACINGS, SEEDS)
def test_the_nearest_open_cell_is_the_first_of_those_that_tie(walls, spacing, seed):
    cells = np.random.default_rng(seed).integers(walls.shape, size=(11, 2))
    walls[tuple(cells[-1])] = False
    floor, maze = np.argwhere(~walls), mp.Maze(walls, spacing=spacing)
    squares = (((floor - cells[:, None]) * (spacing[0] / spacing[1], 1)) ** 2).sum(axis=2)
    expected = floor[squares.argmin(axis=1)]
    assert np.array_equal(mp.nearest_open(maze, cells), expected)
    assert mp.nearest_open(maze, cells[0]) == tuple(expected[0])


@given(SEEDS)
def test_units_step_along_the_field_and_stay_where_it_ends(seed):
    problem = random_problem(seed)
    maze, cells = problem.maze(), np.argwhere(~problem.walls)
    field = mp.next_moves(maze, goal := problem.cells(1)[0])
    moves = field[~problem.walls]
    steps = np.where(moves[:, None] < 0, 0, maze.moves.offsets[moves])
    assert np.array_equal(mp.follow(maze, field, cells), cells + steps)
    assert mp.follow(maze, field, goal) == goal


def test_no_cells_give_no_answers():
    maze, none = mp.Maze([[0]]), np.zeros((0, 2), int)
    answers = mp.nearest_open(maze, none), mp.follow(maze, mp.next_moves(maze), [])
    assert {a.shape for a in (*answers, maze.to_world(none), maze.to_cells(none))} == {(0, 2)}
    assert mp.line_of_sight(maze, (0, 0), none).shape == (0,)


DOOR = mp.Maze([[0, 1, 0]])


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mp.shortest_path(DOOR, (0, 1)), "on a wall.*choose an open cell"),
        (lambda: mp.inflate(DOOR), "either a radius or a size"),
        (lambda: mp.inflate(DOOR, 1, size=1), "either a radius or a size"),
        (lambda: mp.inflate(DOOR, math.nan), "radius must be"),
        (lambda: mp.inflate(DOOR, size=0), "size must be at least 1"),
        (lambda: mp.nearest_open([[1, 1]], (0, 0)), "no open cell"),
        (lambda: mp.nearest_open(DOOR, [(0, 0), (1, 0)]), r"cell\[1\] \(1, 0\) is outside"),
        (lambda: DOOR.to_world((0, 3)), "outside"),
        (lambda: DOOR.to_cells((3, 0.5)), "not on the map, which is 3 wide and 1 high"),
        (lambda: DOOR.to_cells([(0, 0), (math.inf, math.nan)]), r"\(inf, nan\) is not on"),
        (lambda: DOOR.to_cells((1, 2, 3)), r"must be \(x, y\)"),
        (lambda: mp.follow(DOOR, mp.distances(DOOR), (0, 0)), "must come from next_moves"),
        (lambda: mp.follow(DOOR, mp.next_moves([[0, 0, 0]]), (0, 0)), "next_moves again"),
        (lambda: mp.follow(DOOR, mp.next_moves(DOOR), [(0, 0), (0, 1)]), r"\(0, 1\) is on a wall"),
        (lambda: mp.follow(DOOR, mp.next_moves([[0, 0, 0]]), (0, 1)), "on a wall"),
        (lambda: mp.follow(DOOR, np.full((1, 3), 99, np.int8), (0, 0)), "move 99"),
    ],
)
def test_bad_input(call, cause):
    with pytest.raises(mp.MazeError, match=cause):
        call()
