import random
import zlib
from collections import Counter

import networkx as nx
import numpy as np
import pytest
from scipy.stats import chisquare

import mazepath as mp
from tests import reference

ALGORITHMS = ["backtracker", "kruskal", "wilson", "prim", "division"]


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(("rows", "cols"), [(1, 1), (1, 9), (9, 1), (4, 33), (32, 7)])
def test_there_is_exactly_one_route_between_any_two_rooms(algorithm, rows, cols):
    maze = mp.generate(rows, cols, algorithm=algorithm, seed=rows)
    walls = maze.walls
    assert walls.shape == (2 * rows + 1, 2 * cols + 1)
    assert (maze.start, maze.goal) == ((1, 1), (2 * rows - 1, 2 * cols - 1))
    assert not walls[1::2, 1::2].any()
    assert walls[::2, ::2].all() and walls[[0, -1]].all() and walls[:, [0, -1]].all()
    graph = nx.from_scipy_sparse_array(reference.step_graph(walls, maze.moves))
    assert nx.is_tree(graph.subgraph(np.flatnonzero(~walls).tolist()))


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize("rooms", [(1, 1, 1), (7, 1, 1), (1, 4, 5), (3, 1, 6), (6, 5, 4)])
def test_a_3d_maze_is_a_tree_of_its_rooms(algorithm, rooms):
    maze = mp.generate(*rooms[1:], depth=rooms[0], algorithm=algorithm, seed=1)
    assert (maze.start, maze.goal) == ((1, 1, 1), tuple(2 * side - 1 for side in rooms))
    full = mp.generate(*rooms[1:], depth=rooms[0], algorithm=algorithm, loops=1).walls
    evens = (np.indices(np.subtract(maze.shape, 2)) % 2).sum(axis=0)  # 0 in rooms, 1 in doors
    assert np.array_equal(full, np.pad(evens > 1, 1, constant_values=True))
    assert not (full & ~maze.walls).any() and not maze.walls[1::2, 1::2, 1::2].any()
    assert ((~maze.walls).sum(), mp.components(maze)[1]) == (2 * np.prod(rooms) - 1, 1)


def test_a_seed_keeps_its_3d_maze():
    mazes = [mp.generate(5, 6, depth=7, algorithm=name, loops=0.1, seed=1) for name in ALGORITHMS]
    assert zlib.crc32(np.stack(mazes).tobytes()) == 471000884


@pytest.mark.parametrize("loops", [0.1, 0.5, 1])
def test_loops_removes_its_share_of_the_inner_walls(loops):
    perfect, looped = (mp.generate(11, 21, loops=share, seed=3).walls for share in (0, loops))
    assert not (looped & ~perfect).any()
    assert perfect.sum() - looped.sum() == 200 * loops


def test_wilson_is_uniform():
    mazes = (mp.generate(2, 3, algorithm="wilson", seed=seed) for seed in range(3000))
    seen = Counter(maze.walls.tobytes() for maze in mazes)
    assert len(seen) == 15
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_prim_leaves_its_known_share_of_dead_ends():
    """About 36%, where Kruskal's and Wilson's leave about 30% and the backtracker 10%."""
    floor = ~mp.generate(100, 100, algorithm="prim", seed=0).walls
    sides = floor[:-1:2, 1::2], floor[2::2, 1::2], floor[1::2, :-1:2], floor[1::2, 2::2]
    assert 0.34 < np.mean(np.sum(sides, axis=0) == 1) < 0.37


def is_divided(walls):
    """Say whether a straight wall with one door cuts the chamber, and so on in both parts."""
    return walls.shape == (3, 3) or any(
        is_divided(turned[: cut + 1]) and is_divided(turned[cut:])
        for turned in (walls, walls.T)
        for cut in range(2, len(turned) - 1, 2)
        if np.sum(~turned[cut, 1:-1]) == 1
    )


def test_division_divides():
    assert all(map(is_divided, mp.batch.generate(range(20), 6, 9, algorithm="division")))
    assert not is_divided(mp.generate(6, 9, algorithm="kruskal", seed=0).walls)


def test_a_seed_gives_the_same_maze_everywhere_and_leaves_global_state_alone():
    before = random.getstate(), np.random.get_state()[1].tolist()
    mazes = [mp.generate(20, 30, algorithm=name, loops=0.1, seed=1) for name in ALGORITHMS]
    checksums = [47358566, 1931115113, 3422328275, 1541490477, 1412239547]
    assert [zlib.crc32(maze.walls) for maze in mazes] == checksums
    assert mp.render(mp.generate(20, 30)) != mp.render(mp.generate(20, 30))
    assert before == (random.getstate(), np.random.get_state()[1].tolist())
