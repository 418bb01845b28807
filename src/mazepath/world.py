"""Between cells and the world, in which x runs along the columns and y up the rows."""

import math
from typing import Any

import numpy as np

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.ends import are_inside, cells_inside, like_given
from mazepath._inputs.geometry import Geometry
from mazepath._inputs.packing import Shape
from mazepath.errors import MazeError
from mazepath.maps import Map, geometry_of
from mazepath.moves import Hex

# In cells. A point typed on the side of a cell may round to just short of it, as 0.15 / 0.05 does.
_ON_THE_LINE = 1e-10
# A share of the origin's coordinates: far from zero, points are rounded more coarsely.
_ROUNDING = 2.0**-51


def _in_the_plane(grid_map: Map, what: str) -> tuple[Shape, Geometry]:
    if len(grid_map.shape) == 3 or isinstance(grid_map.moves, Hex):
        feature, floor = ("three axes", "[0]") if len(grid_map.shape) == 3 else ("hex moves", "")
        raise MazeError(
            f"{what} needs a 2-D maze of square cells, and this one has {feature}: for flat "
            f"squares, use Maze(maze.walls{floor}, spacing=maze.spacing[-2:], origin=maze.origin)"
        )
    return grid_map.shape, geometry_of(grid_map)


def centres_of(grid_map: Map, cell: Any) -> Any:
    shape, geometry = _in_the_plane(grid_map, "to_world")
    rows, cols = cells_inside(shape, cell, "cell").T
    (dy, dx), (x, y, yaw) = geometry.spacing, geometry.origin
    east, north = _turned((cols + 0.5) * dx, (shape[0] - rows - 0.5) * dy, yaw)
    return like_given(np.stack([x + east, y + north], axis=-1))


def cells_holding(grid_map: Map, xy: Any) -> Any:
    shape, geometry = _in_the_plane(grid_map, "to_cells")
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
    cells = np.fmin(np.fmax(cells, -1), 2**31).astype(np.int64)  # NaN becomes -1
    if not (inside := are_inside(shape, cells)).all():
        raise MazeError(
            f"the point {tuple(points[~inside][0].tolist())} is not on the map, which is "
            f"{shape[1] * dx:g} wide and {shape[0] * dy:g} high from its origin {(x, y, yaw)}: "
            "give a point within that"
        )
    return like_given(cells.astype(np.int32))


def _whole_cells(length: Any, side: float, blur: Any) -> Any:
    """Count the cells within a length, and one that it misses only by rounding."""
    return np.floor(length / side + np.clip(blur / side, _ON_THE_LINE, 0.25))


def _turned(x: Any, y: Any, angle: float) -> tuple[Any, Any]:
    cos, sin = math.cos(angle), math.sin(angle)
    return cos * x - sin * y, sin * x + cos * y
