"""Ctrl-C stops each of the engine's loops, and leaves the maze usable."""

import numpy as np
import pytest

import mazepath as mp
from tests.kernels.test_interrupts import interrupt

START, GOAL = (0, 0, 0), (319, 319, 319)


@pytest.fixture(scope="module")
def volume():
    """A wall down the middle keeps the ends apart. Two goals rule out A*, which ends too soon."""
    walls = np.zeros((320, 320, 320), bool)
    walls[160] = True
    return mp.Maze(walls, moves="king", start=START, goal=[GOAL, (319, 0, 0)])


@pytest.mark.parametrize(
    "call",
    [
        mp.any_path,
        mp.components,
        mp.distances,
        mp.next_moves,
        mp.shortest_path,
        lambda maze: mp.shortest_path(maze, turn_cost=1),
        lambda maze: mp.shortest_path(maze.replace(moves="octile")),
        lambda maze: mp.distances(maze, [START, GOAL], initial=[0, 1]),
        lambda maze: mp.next_moves(maze, [START, GOAL], initial=[0, 1e30]),
        lambda maze: mp.reachable(maze, START, 999),
        lambda maze: mp.components(maze.replace(links=[(GOAL, START, 1, False)])),
        lambda maze: mp.batch.shortest_costs(maze, workers=1),
    ],
)
def test_searches_stop(volume, call):
    assert interrupt(lambda: call(volume))[-2].endswith("interrupts.pxd")
    assert mp.shortest_path(volume, START, (3, 3, 3)).steps == 3
    assert len(mp.reachable(volume, START, 1)[0]) == 8
