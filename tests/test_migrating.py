"""What the migration page says of scikit-image is what scikit-image does."""

import numpy as np
import pytest

import mazepath as mp

graph = pytest.importorskip("skimage.graph")

RNG = np.random.default_rng(0)
SURFACE = RNG.choice([-1, np.inf, np.nan, *RNG.uniform(1, 9, 20)], (30, 40))
SURFACE[:2, :2] = SURFACE[-2:, -2:] = 2
WALLS = ~(SURFACE >= 0)
THEIRS = np.where(WALLS, -1, SURFACE)  # NaN can crash scikit-image


@pytest.mark.parametrize("sampling", [(1, 1), (2, 1)])
@pytest.mark.parametrize("diagonals", [True, False])
@pytest.mark.parametrize("geometric", [True, False])
def test_totals(geometric, diagonals, sampling):
    if geometric:
        finder, first, moves = graph.MCP_Geometric, 0, mp.Moves("always", 2**0.5)
        maze = mp.Maze(WALLS, costs=SURFACE, step_cost="mean", spacing=sampling)
    else:
        finder, first, moves = graph.MCP, SURFACE[0, 0], "king"
        maze = mp.Maze(WALLS, costs=SURFACE)
    maze = maze.replace(moves=moves if diagonals else "orthogonal")
    totals, _ = finder(THEIRS, fully_connected=diagonals, sampling=sampling).find_costs([(0, 0)])
    np.testing.assert_allclose(mp.distances(maze, (0, 0), fill=np.inf) + first, totals)
    cells, cost = graph.route_through_array(THEIRS, (0, 0), (29, 39), diagonals, geometric)
    assert mp.shortest_path(maze.replace(spacing=1)).cost + first == pytest.approx(cost)
    assert mp.route_cost(maze.replace(spacing=1), cells) + first == pytest.approx(cost)
