"""How cells lie in the world, and how a step is priced."""

from typing import Any, NamedTuple

import numpy as np

from mazepath._inputs.checks import numeric_array, one_of
from mazepath.errors import MazeError

_SMALLEST_SPACING, _LARGEST_SPACING = 1e-30, 1e30


class Geometry(NamedTuple):
    step_cost: str = "entered"
    spacing: tuple[float, float] = (1.0, 1.0)
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)


def checked_geometry(step_cost: Any, spacing: Any, origin: Any) -> Geometry:
    sides, corner = numeric_array(spacing, "spacing"), numeric_array(origin, "origin")
    in_range = (sides >= np.float64(_SMALLEST_SPACING)) & (sides <= np.float64(_LARGEST_SPACING))
    if sides.shape not in ((), (2,)) or sides.dtype.kind == "b" or not in_range.all():
        raise MazeError(
            f"spacing must be one number or (dy, dx), from {_SMALLEST_SPACING:g} to "
            f"{_LARGEST_SPACING:g}, not {spacing!r}"
        )
    if corner.shape != (3,) or not np.isfinite(corner).all():
        raise MazeError(f"origin must be three finite numbers, (x, y, yaw), not {origin!r}")
    dy, dx = map(float, np.broadcast_to(sides, 2))
    x, y, yaw = map(float, corner)
    step_cost = str(one_of(step_cost, "step_cost", ("entered", "mean")))
    return Geometry(step_cost, (dy, dx), (x, y, yaw))
