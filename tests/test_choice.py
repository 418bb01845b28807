"""Which kernel answers, how much work it does, and what mazes share."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import mazepath as mp
from mazepath._kernels.one_route.choose import route_kernels
from mazepath.maze import map_of, query_on
from tests.kernels import solved
from tests.workloads import BUILDING, CLUTTER, LATTICE, REAL, WHOLE

NO_SQUEEZE = mp.Moves("no_squeeze", 1)


@pytest.mark.parametrize(
    ("kernel", "walls", "options"),
    [
        ("beeline", np.zeros((99, 99)), {}),
        ("rooms_orthogonal", LATTICE, {}),
        ("rooms_orthogonal", LATTICE, {"moves": "octile"}),
        ("hadlock_rows", CLUTTER[:64, :64], {"goal": (62, 62)}),
        ("hadlock_tiles", CLUTTER, {}),
        ("rooms_king", LATTICE, {"moves": "king"}),
        ("rooms_orthogonal", LATTICE, {"goal": [(58, 58), (40, 2)]}),
        ("goal_by_goal", CLUTTER, {"goal": [(69, 89), (67, 88)]}),
        ("king_a_star", BUILDING, {"moves": "king"}),
        ("king_tiles", CLUTTER[:64, :64], {"moves": "king", "goal": (62, 62)}),
        ("straightened_flood", CLUTTER[:64, :64], {"moves": NO_SQUEEZE, "goal": (62, 62)}),
        ("jump_points", CLUTTER, {"moves": mp.Moves("always", 2**0.5)}),
        ("jump_points", CLUTTER, {"moves": mp.Moves("no_squeeze", 1.5)}),
        ("jump_points", CLUTTER, {"moves": "octile"}),
        ("dial", CLUTTER, {"costs": WHOLE}),
        ("tile_relaxation", CLUTTER, {"costs": REAL}),
        ("first_arrivals", LATTICE, {"costs": REAL[:59, :59]}),
        ("dijkstra", LATTICE, {"costs": REAL[:59, :59], "moves": "octile"}),
    ],
)
def test_the_kernel_that_answers(kernel, walls, options):
    maze = mp.Maze(walls, **options)
    assert route_kernels(query_on(maze, None, None))[kernel]
    assert solved(maze).answered_by == kernel


@pytest.mark.parametrize("moves", ["orthogonal", "king", "octile"])
@pytest.mark.parametrize("costs", [None, WHOLE, REAL])
def test_a_short_query_does_the_same_work_on_any_size_of_map(moves, costs):
    def work(repeats):
        walls = np.tile(CLUTTER, (repeats, repeats))
        walls[30:40, 30:40], walls[33:37, 35] = False, True
        terrain = None if costs is None else np.tile(costs, (repeats, repeats))
        maze = mp.Maze(walls, moves=moves, costs=terrain, start=(35, 32), goal=(35, 38))
        return [solved(maze).work_done for _ in range(3)][-1]

    assert 0 < work(24) == work(12) < CLUTTER.size


def test_threads_share_the_layers_of_a_map():
    walls = np.zeros((2000, 2000), bool)
    walls[:9, 5] = True
    maze = mp.Maze(walls, moves="octile", goal=(0, 9))
    first = solved(maze).work_done
    with ThreadPoolExecutor(4) as pool:
        later = list(pool.map(lambda _: solved(maze).work_done, range(200)))
    assert max(later) < first / 100


def test_replace_shares_what_has_not_changed():
    maze = mp.Maze(CLUTTER, costs=WHOLE)
    assert map_of(maze.replace(start=(1, 1), goal=[(0, 2), (2, 0)])) is map_of(maze)
    assert map_of(maze.replace(moves="king")).terrain is map_of(maze).terrain
    cleared = maze.replace(walls=np.zeros(CLUTTER.shape))
    assert np.shares_memory(cleared.costs, maze.costs)
    assert map_of(cleared).terrain.values is map_of(maze).terrain.values


def test_kept_ends_are_checked_against_new_walls():
    with pytest.raises(mp.MazeError, match=r"goal \(0, 1\) is on a wall"):
        mp.Maze([[0, 0]], goal=(0, 1)).replace(walls=[[0, 1]])


@pytest.mark.parametrize(
    "cell", [[0, 2], np.array([0, 2], "u1"), (np.int64(0), np.uint8(2)), (0.0, 2.0), [[0, 2]]]
)
def test_every_form_of_a_cell(cell):
    assert mp.shortest_path([[0, 0, 0, 0]], cell).steps == 1
