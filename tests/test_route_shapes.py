"""Which of the shortest routes is returned."""

import itertools

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from tests.problems import MOVES, pick, random_problem


@pytest.mark.parametrize("moves", list(dict.fromkeys(MOVES)), ids=str)
def test_a_route_on_open_ground_follows_the_straight_line(moves):
    maze, start = mp.Maze(np.zeros((81, 161)), moves=moves), np.array([40, 60])
    for way in itertools.product([-40, -13, 0, 1, 29], [-60, -29, 5, 40]):
        for goals in [start + way], [start + way, (0, 160)]:
            down, across = (mp.shortest_path(maze, start, goals).cells - start).T
            assert (down[-1], across[-1]) == way
            assert np.abs(down * way[1] - across * way[0]).max() <= 0.71 * np.hypot(*way)


def swerves(walls, cells):
    """Yield each stretch that leaves a row and returns, where going straight on is as short."""
    for i, j in itertools.combinations(range(len(cells)), 2):
        (row, col), (last_row, last_col) = cells[i], cells[j]
        if row == last_row and abs(col - last_col) == j - i > 1 and cells[i + 1][0] != row:
            left, right = sorted([col, last_col])
            if not walls[row, left:right].any():
                yield cells[i : j + 1]


@given(st.integers(0, 2**32))
def test_no_king_route_swerves(seed):
    walls, _, _, rng = problem = random_problem(seed, [20, 64, 100], terrain=0)
    moves = mp.Moves(pick(rng, ["always", "no_squeeze", "no_corner"]), 1)
    maze = mp.Maze(walls, moves=moves)
    for count in 1, 1, 1, 3, 70:
        start, *goals = problem.cells(1 + count)
        if route := mp.shortest_path(maze, start, goals):
            assert not list(swerves(walls, route.cells.tolist()))
            assert not list(swerves(walls.T, route.cells[:, ::-1].tolist()))
