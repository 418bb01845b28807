"""Index arithmetic past 2**31 and 2**32 cells, on bits that the system never has to touch."""

import numpy as np
import pytest

import mazepath as mp
from mazepath._inputs.packing import all_walls, pack_walls, unpadded
from mazepath.maps import new_map
from mazepath.maze import maze_on
from mazepath.moves import as_moves
from tests import reference

SHAPE = (65_600, 65_600)
CORNER = np.array([65_560, 65_536])


def with_corner(walls, moves):
    bits, small = all_walls(*SHAPE), unpadded(pack_walls(walls), walls.shape[1])
    unpadded(bits, SHAPE[1])[CORNER[0] :, CORNER[1] // 8 :][: len(small), : small.shape[1]] = small
    return maze_on(new_map(bits, SHAPE, as_moves(moves)))


@pytest.mark.parametrize(
    ("moves", "loops", "solve"),
    [
        ("orthogonal", 0.1, mp.shortest_path),
        ("orthogonal", None, mp.shortest_path),
        ("octile", None, mp.shortest_path),
        ("king", None, mp.any_path),
    ],
)
def test_a_route_in_the_far_corner(moves, loops, solve):
    walls = mp.generate(15, 20, loops=loops or 0.1, seed=1).walls
    if loops is None:
        walls[10:14, 10:14] = False  # no longer a lattice
    small = mp.Maze(walls, moves=moves)
    route = solve(with_corner(walls, moves), CORNER + 1, np.add(CORNER, (29, 39)))
    shifted = mp.Route((route.cells - CORNER).astype(np.int32), route.cost)
    reference.check_route(shifted, walls, small.moves, (1, 1), [(29, 39)])
    assert route.cost == pytest.approx(solve(small, (1, 1), (29, 39)).cost)


@pytest.mark.parametrize("call", [mp.distances, mp.components, mp.count_paths, mp.batch.distances])
def test_int32_results_are_refused(call):
    with pytest.raises(mp.LimitError, match=r"2\*\*31"):
        call(with_corner(np.zeros((2, 2)), "orthogonal").replace(start=CORNER, goal=CORNER))
