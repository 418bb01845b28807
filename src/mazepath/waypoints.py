"""Straight lines across a maze: what is in sight, and routes cut down to their turns."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import CellsLike, cells_inside
from mazepath._inputs.given_routes import cells_of
from mazepath._kernels.geometry.polylines import fill_sight, waypoints_of
from mazepath._kernels.route import Route
from mazepath.errors import MazeError
from mazepath.maze import MazeLike, map_of

_INT32 = np.dtype(np.int32)


def line_of_sight(maze: MazeLike, a: CellsLike, b: CellsLike) -> Any:
    """Say whether the segment between two cells' centres touches no wall, corners included.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    a, b : (row, col) or (n, 2) array_like
        Two arrays are paired row by row, and one cell is paired with each row of an array.

    Returns
    -------
    bool or (n,) ndarray of bool
        False if either cell is a wall.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.line_of_sight([[0, 0, 0], [1, 0, 0]], (0, 0), [(1, 2), (1, 1)]).tolist()
    [True, False]
    """
    grid_map = map_of(maze, "line_of_sight")
    here, there = cells_inside(grid_map.shape, a, "a"), cells_inside(grid_map.shape, b, "b")
    if here.ndim != there.ndim:
        shape = max(here.shape, there.shape, key=len)
        here, there = np.broadcast_to(here, shape), np.broadcast_to(there, shape)
    elif len(here) != len(there):
        raise MazeError(f"a has {len(here)} cells and b has {len(there)}: give as many of each")
    seen = np.empty(here.size // 2, np.bool_)
    fill_sight(grid_map, here.reshape(-1, 2), there.reshape(-1, 2), seen.view(np.uint8))
    return seen if here.ndim == 2 else bool(seen[0])


def smooth(maze: MazeLike, route: Route | CellsLike) -> NDArray[np.int32]:
    """Cut a route down to waypoints that are joined by straight lines.

    The waypoints are cells of the route, in order, with both of its ends. Each is in
    `line_of_sight` of the one before, or else a step of the route away. The line is no longer
    than the route, but need not be the shortest that there is.

    On terrain, a short cut is taken only where it costs no more than the part of the route that
    it replaces. Both are priced as lines: the length inside each cell times that cell's cost.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    route : Route or (n, 2) array_like
        Each (row, col) must be a step from the one before, or in its sight.

    Returns
    -------
    (k, 2) ndarray of int32

    Examples
    --------
    >>> import mazepath as mp
    >>> walls = [[0, 0, 0, 0, 0], [0, 0, 0, 0, 0], [1, 1, 1, 1, 0]]
    >>> mp.smooth(walls, mp.shortest_path(walls)).tolist()
    [[0, 0], [1, 4], [2, 4]]
    """
    grid_map, cells = map_of(maze, "smooth"), cells_of(route)
    is_int32 = type(cells) is np.ndarray and cells.dtype is _INT32
    if is_int32 and cells.shape[1:] == (2,) and cells.size and cells.flags.carray:
        return waypoints_of(grid_map, cells)  # which checks each cell
    cells = cells_inside(grid_map.shape, cells, "route").reshape(-1, 2)
    if not len(cells):
        raise MazeError("route is empty: give at least one (row, col)")
    return waypoints_of(grid_map, cells.astype(np.int32))
