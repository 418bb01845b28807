"""A cost surface, against scikit-image's MCP_Geometric."""

from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray
from skimage.graph import MCP_Geometric

import mazepath as mp
from benchmarks.families import terrain
from benchmarks.harness import best_times, ratio_heading, ratio_row

SIZE = 4000
SOURCE = SIZE // 3, SIZE // 2


def surface(costs: NDArray[Any], spacing: tuple[float, float]) -> NDArray[np.float64]:
    rule = mp.Moves("always", 2**0.5)
    walls = np.zeros(costs.shape, np.uint8)
    maze = mp.Maze(walls, costs=costs, moves=rule, step_cost="mean", spacing=spacing)
    return mp.distances(maze, SOURCE)


def peer_surface(costs: NDArray[Any], spacing: tuple[float, float]) -> NDArray[np.float64]:
    return MCP_Geometric(costs, sampling=spacing).find_costs([SOURCE])[0]


def run() -> None:
    ratio_heading(f"A {SIZE}x{SIZE} cost surface", "terrain and spacing")
    for kind, spacing in ("noisy", (1, 1)), ("smooth", (1, 1)), ("smooth", (30, 20)):
        costs = terrain(kind, SIZE)
        (ours, found), (theirs, expected) = best_times(
            partial(surface, costs, spacing), partial(peer_surface, costs, spacing)
        )
        np.testing.assert_allclose(found, expected, rtol=1e-12)
        ratio_row(f"{kind}, {spacing}", ours, {"scikit-image": theirs})
