"""The weights that an index gives to steps: see _kernels/index/weights.pxd."""

import math
from typing import NamedTuple

from mazepath._kernels.grid.grid_map import GridMap

# Weights stay below 2**53, where float64 is exact, on routes of up to half this many steps.
_MOST_STEPS = 2**25


class Scale(NamedTuple):
    straight: int
    diagonal: int
    inverse: int
    exact_below: float


def has_terrain(grid_map: GridMap) -> bool:
    return grid_map.terrain is not None and grid_map.terrain.lowest != grid_map.terrain.highest


def scale_for(grid_map: GridMap) -> Scale:
    terrain, moves = grid_map.terrain, grid_map.moves
    diagonal, straight = _stand_in(2.0 if moves.diagonal == "never" else moves.diagonal_cost)
    exact_below = straight * _MOST_STEPS / 2
    if terrain is not None and has_terrain(grid_map):
        side = grid_map.geometry.spacing[0] if grid_map.geometry else 1
        exact_below = 2**52 if terrain.whole and math.frexp(side)[0] == 0.5 else 0
    return Scale(straight, diagonal, pow(diagonal, -1, straight), exact_below)


def _stand_in(length: float) -> tuple[int, int]:
    """Return a fraction that no route can tell from `length`, as its numerator and denominator.

    Which of two routes is shorter depends on which side of `length` a fraction lies: their
    difference in straight steps over that in diagonal ones. Down the Stern-Brocot tree, the first
    fraction with a denominator past _MOST_STEPS is on the same side of all of those.
    """
    top, bottom = length.as_integer_ratio()
    older, newer = (0, 1), (1, 0)
    while bottom and newer[1] <= _MOST_STEPS:
        turns, top, bottom = top // bottom, bottom, top % bottom
        if newer[1]:
            turns = min(turns, (_MOST_STEPS - older[1]) // newer[1] + 1)
        older, newer = newer, (older[0] + turns * newer[0], older[1] + turns * newer[1])
    return newer
