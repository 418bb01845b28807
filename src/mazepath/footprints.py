"""Robots and units that are larger than a cell, and where they can stand."""

from __future__ import annotations

import math
from typing import Any

import numpy as np

from mazepath._inputs.checks import real_number, whole_number
from mazepath._inputs.ends import Cell, CellsLike, cells_inside, like_given
from mazepath._inputs.packing import MAX_SIDE, all_walls
from mazepath._kernels.geometry.erosion import fit_disc, fit_square
from mazepath._kernels.geometry.nearest_open import fill_nearest_open
from mazepath.errors import MazeError
from mazepath.maps import new_map
from mazepath.maze import Maze, MazeLike, as_maze, map_of, maze_on
from mazepath.waypoints import line_of_sight


def inflate(maze: MazeLike, radius: float | None = None, *, size: int | None = None) -> Maze:
    """Return the maze as a round robot or a square unit meets it: open only where that fits.

    Moves, costs, spacing, origin and ends are kept. An end that becomes a wall moves to the
    `nearest_open` cell, if that is in sight and no further off than the shape is wide, plus a
    cell's diagonal. If not, that is a MazeError, unless another goal has room, or no cell has.

    Parameters
    ----------
    maze : Maze or array_like
        All that lies beyond its edge counts as wall.
    radius : float, optional
        Cells whose `clearance` is at most this become walls. It is in the units of the spacing.
    size : int, optional
        Cells become walls unless they are the top left one of `size` x `size` open cells.

    Returns
    -------
    Maze

    Examples
    --------
    >>> import mazepath as mp
    >>> print(mp.render(mp.inflate([[0, 0, 0, 1], [0, 0, 0, 0], [0, 0, 0, 0]], size=2)))
    ..##
    ...#
    ####
    """
    if (radius is None) == (size is None):
        raise MazeError("inflate takes either a radius or a size: give one of them")
    old = map_of(maze := as_maze(maze), "inflate")
    bits, diagonal = all_walls(*old.shape), math.hypot(*maze.spacing)
    if size is None:
        fit_disc(old, radius := real_number(radius, "radius"), bits)
        furthest = 2 * radius + diagonal
    else:
        fit_square(old, size := min(whole_number(size, "size", 1), MAX_SIDE + 1), bits)
        furthest = size * max(maze.spacing) + diagonal
    costs = old.terrain and old.terrain.costs
    inflated = maze_on(new_map(bits, old.shape, old.moves, costs, old.geometry))
    ends = {name: end for name in ("start", "goal") if (end := getattr(maze, name))}
    if not ends or not bits.any():
        return inflated
    return inflated.replace(
        **{name: _with_room(maze, inflated, name, end, furthest) for name, end in ends.items()}
    )


def _with_room(maze: Maze, inflated: Maze, name: str, end: Any, furthest: float) -> list[Cell]:
    cells = np.reshape(end, (-1, 2))
    moved = nearest_open(inflated, cells)
    near = np.hypot(*((moved - cells) * maze.spacing).T) <= furthest
    if not (kept := moved[near & line_of_sight(maze, cells, moved)]).size:
        raise MazeError(
            f"there is no room for this size at or beside the {name} {tuple(cells[0].tolist())}: "
            f"clear that end first, with maze.replace({name}=None) (or make --radius smaller)"
        )
    return [(row, col) for row, col in kept.tolist()]


def nearest_open(maze: MazeLike, cell: CellsLike) -> Any:
    """Return the open cell that is nearest in a straight line, for an end that is on a wall.

    An open cell is its own answer. Of cells that tie, the first in reading order is given.

    Parameters
    ----------
    maze : Maze or array_like
        Distances follow its spacing. It must have an open cell.
    cell : (row, col) or (n, 2) array_like

    Returns
    -------
    (row, col) or (n, 2) ndarray of int32

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.nearest_open([[1, 1, 0], [1, 0, 0]], (0, 0))
    (1, 1)
    """
    grid_map = map_of(maze, "nearest_open")
    cells = cells_inside(grid_map.shape, cell, "cell")
    found = np.empty(cells.shape, np.int32)
    if not fill_nearest_open(grid_map, cells.reshape(-1, 2), found.reshape(-1, 2)):
        raise MazeError(
            f"the maze of shape {grid_map.shape} has no open cell (0 is open): if it came from "
            "inflate, use a smaller radius or size"
        )
    return like_given(found)
