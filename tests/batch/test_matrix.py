"""Every way to fill a distance matrix gives SciPy's costs."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazepath as mp
from mazepath.batch import matrix
from mazepath.batch.matrix_plan import plan
from tests import reference
from tests.problems import SIDES, random_problem
from tests.workloads import CLUTTER, REAL


@settings(max_examples=100)
@given(st.integers(0, 2**32), st.integers(1, 5), st.integers(1, 5))
def test_pairs_and_fields_agree_with_scipy(seed, n, m):
    problem = walls, moves, costs, rng = random_problem(seed, SIDES[:-1], terrain=0.5)
    sources, targets = (rng.integers(walls.shape, size=(count, 2)) for count in (n, m))
    fields = [reference.distances(walls, moves, [source], costs) for source in sources]
    expected = np.array([field[tuple(targets.T)] for field in fields])
    expected[walls[tuple(sources.T)]] = expected[:, walls[tuple(targets.T)]] = -2
    found = mp.batch.distance_matrix(problem.maze(), sources, targets, workers=1)
    assert found == pytest.approx(expected, rel=1e-12)
    for method in "pairs", "fields":
        with pytest.MonkeyPatch.context() as patch:
            patch.setattr(matrix, "plan", lambda maze, *_, method=method: (method, maze))
            found = mp.batch.distance_matrix(problem.maze(), sources, targets, workers=2)
        assert found == pytest.approx(expected, rel=1e-12)


def open_cells(maze, count):
    return np.random.default_rng(0).choice(np.argwhere(~maze.walls), count)


def test_the_method_suits_the_job():
    shelves = np.zeros((200, 200), bool)
    shelves[5:-5, 4::4] = True
    shelves[::20] = False
    for maze, count, method in [
        (mp.Maze(shelves, moves="octile"), 2, "pairs"),
        (mp.Maze(shelves, moves="octile"), 300, "index"),
        (mp.generate(100, 100, seed=1), 300, "index"),
        (mp.Maze(CLUTTER, costs=REAL), 100, "fields"),
        (mp.Maze(CLUTTER, costs=REAL, moves="octile"), 3000, "fields"),
    ]:
        cells = open_cells(maze, count)
        assert plan(maze, cells, cells, False)[0] == method
        found = mp.batch.distance_matrix(maze, cells[:300], cells[:300])
        assert found[1] == pytest.approx(mp.batch.shortest_costs(maze, cells[1], cells[:300]))
        assert "prepared" not in repr(maze)


def test_more_targets_than_one_round_of_buckets_holds():
    maze = mp.Maze(CLUTTER, moves="octile")
    sources, targets = open_cells(maze, 2), open_cells(maze, 30_000)
    expected = [mp.distances(maze, source)[tuple(targets.T)] for source in sources]
    assert np.allclose(mp.batch.distance_matrix(mp.prepare(maze), sources, targets), expected)


def test_shapes_and_mistakes():
    walls = [[0, 1, 0]]
    assert mp.batch.distance_matrix(walls, (0, 0)).tolist() == [[0]]
    assert mp.batch.distance_matrix(walls, (0, 1), [(0, 0), (0, 1)]).tolist() == [[-2, -2]]
    assert mp.batch.distance_matrix(walls, np.empty((0, 2), int), (0, 0)).shape == (0, 1)
    with pytest.raises(mp.MazeError, match=r"targets\[1\] \(2, 0\) is outside"):
        mp.batch.distance_matrix(walls, (0, 0), [(0, 0), (2, 0)])
    with pytest.raises(mp.MazeError, match="workers must be at least 1"):
        mp.batch.distance_matrix(walls, (0, 0), workers=0)
