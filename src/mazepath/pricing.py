"""Check and price one route that came from elsewhere."""

from __future__ import annotations

import math

import numpy as np

from mazepath._inputs.ends import CellsLike
from mazepath._inputs.given_routes import cells_of, route_array
from mazepath._kernels.geometry.polylines import price_on_map
from mazepath._kernels.route import Route
from mazepath.maze import MazeLike, any_map_of, as_maze, is_plain, map_of

_NOT_CANCELLED = np.zeros(1, np.uint8)


def route_cost(maze: MazeLike, cells: Route | CellsLike) -> float:
    """Return what it costs to walk through some cells in turn, or inf if that is not allowed.

    For a route that mazepath found on this maze, the answer is exactly its `cost`. The route may
    visit a cell twice, and its ends are not compared with the maze's start and goal.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    cells : Route or (n, 2) array_like
        Each (row, col), with both ends.

    Returns
    -------
    float
        inf if there are no cells, if one is a wall or off the map, or if one is not a legal move
        from the cell before. Staying on a cell is not a move.

    Examples
    --------
    >>> import mazepath as mp
    >>> walls = [[0, 0], [1, 0]]
    >>> mp.route_cost(walls, [(0, 0), (0, 1), (1, 1)]), mp.route_cost(walls, [(0, 0), (1, 1)])
    (2.0, inf)
    """
    maze = as_maze(maze)
    route = route_array(cells_of(cells), ("n",), len(maze.shape))
    if not is_plain(maze):
        from mazepath.any_grid.routes import walking_cost

        return walking_cost(any_map_of(maze), route)
    if len(route) and route[-1, 0] < 0:
        return math.inf  # the kernel would take (-1, -1) for padding
    cost = np.empty(1)
    price_on_map(map_of(maze), route[None], cost, _NOT_CANCELLED)
    return float(cost[0])
