"""How cells lie in the world, and how a step is priced."""

from typing import Any, NamedTuple

import numpy as np

from mazepath._inputs.checks import numeric_array, one_of
from mazepath.errors import MazeError

_SMALLEST_SPACING, _LARGEST_SPACING = 1e-30, 1e30


class Geometry(NamedTuple):
    step_cost: str = "entered"
    spacing: tuple[float, ...] = (1.0, 1.0)
    origin: tuple[float, float, float] = (0.0, 0.0, 0.0)


def checked_geometry(step_cost: Any, spacing: Any, origin: Any, axes: int = 2) -> Geometry:
    sides, corner = numeric_array(spacing, "spacing"), numeric_array(origin, "origin")
    in_range = (sides >= np.float64(_SMALLEST_SPACING)) & (sides <= np.float64(_LARGEST_SPACING))
    if sides.shape not in ((), (axes,)) or sides.dtype.kind == "b" or not in_range.all():
        names = "(dy, dx)" if axes == 2 else "(dz, dy, dx)"
        raise MazeError(
            f"spacing must be one number or {names}, from {_SMALLEST_SPACING:g} to "
            f"{_LARGEST_SPACING:g}, not {spacing!r}"
        )
    if corner.shape != (3,) or not np.isfinite(corner).all():
        raise MazeError(f"origin must be three finite numbers, (x, y, yaw), not {origin!r}")
    x, y, yaw = map(float, corner)
    step_cost = str(one_of(step_cost, "step_cost", ("entered", "mean")))
    return Geometry(step_cost, tuple(map(float, np.broadcast_to(sides, axes))), (x, y, yaw))


def checked_wrap(wrap: Any, axes: int) -> tuple[bool, ...]:
    if type(wrap) is bool:
        return (wrap,) * axes
    flags = np.array(wrap, object)
    is_flag = [isinstance(each, bool | np.bool_) for each in flags.flat]
    if flags.shape not in ((), (axes,)) or not all(is_flag):
        raise MazeError(
            f"wrap must be True, False or one of those for each of the {axes} axes, not {wrap!r}"
        )
    return tuple(map(bool, np.broadcast_to(flags, axes)))
