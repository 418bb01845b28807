"""Check routes that users give, which may have come from anywhere."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import aligned, numeric_array
from mazepath._kernels.route import Route
from mazepath.errors import MazeError

_OFF_EVERY_MAP = -2


def cells_of(route: Any) -> Any:
    """Return a Route's cells, or whatever else was given in place of one."""
    if route is None:
        raise MazeError("the route is None, which means that none was found: test for that first")
    return route.cells if isinstance(route, Route) else route


def route_array(given: Any, lengths: tuple[str, ...], axes: int) -> NDArray[Any]:
    """Return cells as a C-contiguous array of int32 or int64, whether on the map or not.

    `lengths` names the axes that come before the coordinates.
    """
    cells = numeric_array(given, "cells")
    if cells.shape == (0,):
        return np.empty((0,) * len(lengths) + (axes,), np.int32)
    if cells.shape[len(lengths) :] != (axes,) or cells.dtype.kind == "b":
        raise MazeError(
            f"cells must be whole numbers of shape ({', '.join(lengths)}, {axes}), "
            f"not {cells.dtype.name} values of shape {cells.shape}"
        )
    if cells.dtype in (np.int32, np.int64):
        return np.ascontiguousarray(aligned(cells))
    with np.errstate(invalid="ignore"):
        whole = cells.astype(np.int32, order="C")
        if (changed := whole != cells).any():
            if (fractional := changed & (cells % 1 != 0)).any():
                index = np.argwhere(fractional)[0, :-1].tolist()
                raise MazeError(
                    f"cells{index} {tuple(cells[tuple(index)].tolist())} is not a cell: "
                    "coordinates must be whole numbers"
                )
            whole[changed] = _OFF_EVERY_MAP
    return whole
