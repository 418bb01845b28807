"""An index is built within a bound, and kept only where it pays."""

import numpy as np
import pytest

import mazepath as mp
from mazepath.maze import map_of
from mazepath.prepared import payoff
from mazepath.prepared.building import DEFAULT_MEMORY_LIMIT, build_index
from tests.forcing import solved


def scattered(share, moves):
    return mp.Maze(np.random.default_rng(1).random((300, 300)) < share, moves=moves)


def turned_room(side):
    return mp.Maze(np.abs(np.indices((side, side)) - side // 2).sum(axis=0) > side // 2)


def hills(side):
    down, across = np.indices((side, side)) / 40
    return mp.Maze(np.zeros((side, side), bool), costs=5 + np.sin(down) + np.cos(across + down))


@pytest.mark.parametrize(
    ("maze", "has_index"),
    [
        (mp.generate(100, 100, seed=1), True),
        (scattered(0.25, "octile"), True),
        (scattered(0.01, "orthogonal"), False),
        (scattered(0.01, "king"), False),
        (mp.Maze([[1]]), True),
    ],
)
def test_an_index_is_kept_where_it_pays(maze, has_index):
    prepared = mp.prepare(maze)
    assert prepared == maze
    assert (map_of(prepared).prepared is not None) == has_index


@pytest.mark.parametrize("maze", [hills(60), turned_room(201).replace(moves="octile")])
def test_a_maze_whose_index_takes_too_long_searches(maze, monkeypatch):
    monkeypatch.setattr(payoff, "_WORK_FOR_ANY_MAP", 0)
    monkeypatch.setattr(payoff, "_WORK_A_CELL", 1)
    with pytest.raises(TimeoutError):
        build_index(map_of(maze), DEFAULT_MEMORY_LIMIT, payoff.most_work(map_of(maze)))
    prepared, ends = mp.prepare(maze), np.argwhere(~maze.walls)[[0, -1]]
    assert solved(prepared, *ends).answered_by != "index"
    assert mp.shortest_path(prepared, *ends) == mp.shortest_path(maze, *ends)
