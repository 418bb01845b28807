"""Between cells and the world, in which x runs along the columns and y up the rows."""

import math
from typing import Any

import numpy as np

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.ends import cells_inside, like_given
from mazepath._inputs.geometry import Geometry
from mazepath._inputs.packing import Shape
from mazepath.errors import MazeError

# In cells. A point typed on the side of a cell may round to just short of it, as 0.15 / 0.05 does.
_ON_THE_LINE = 1e-10
# A share of the origin's coordinates: far from zero, points are rounded more coarsely.
_ROUNDING = 2.0**-51


def centres_of(shape: Shape, geometry: Geometry, cell: Any) -> Any:
    rows, cols = cells_inside(shape, cell, "cell").T
    (dy, dx), (x, y, yaw) = geometry.spacing, geometry.origin
    east, north = _turned((cols + 0.5) * dx, (shape[0] - rows - 0.5) * dy, yaw)
    return like_given(np.stack([x + east, y + north], axis=-1))


def cells_holding(shape: Shape, geometry: Geometry, xy: Any) -> Any:
    points = numeric_array(xy, "xy")
    if points.shape[-1:] != (2,) or points.ndim > 2 or points.dtype.kind == "b":
        raise MazeError(f"xy must be (x, y) or an (n, 2) array of them, not {xy!r}")
    (dy, dx), (x, y, yaw) = geometry.spacing, geometry.origin
    with np.errstate(invalid="ignore", over="ignore"):  # such points are refused below
        east, north = (points.astype(np.float64) - (x, y)).T
        along, up = _turned(east, north, -yaw)
        blur = _ROUNDING * (abs(x) + abs(y) + np.abs(east) + np.abs(north))
        rows_up, cols = _whole_cells(up, dy, blur), _whole_cells(along, dx, blur)
        cells = np.stack([shape[0] - 1 - rows_up, cols], axis=-1)
    inside = ((cells >= 0) & (cells < shape)).all(axis=-1)
    if not inside.all():
        raise MazeError(
            f"the point {tuple(points[~inside][0].tolist())} is not on the map, which is "
            f"{shape[1] * dx:g} wide and {shape[0] * dy:g} high from its origin {(x, y, yaw)}"
        )
    return like_given(cells.astype(np.int32))


def _whole_cells(length: Any, side: float, blur: Any) -> Any:
    """Count the cells within a length, and one that it misses only by rounding."""
    return np.floor(length / side + np.clip(blur / side, _ON_THE_LINE, 0.25))


def _turned(x: Any, y: Any, angle: float) -> tuple[Any, Any]:
    cos, sin = math.cos(angle), math.sin(angle)
    return cos * x - sin * y, sin * x + cos * y
