"""A value for every cell: distances, best moves, connected components and clearance."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import real_number
from mazepath._inputs.ends import CellsLike, check_ends
from mazepath._inputs.packing import Shape
from mazepath._kernels.components import label_components
from mazepath._kernels.fields import fill
from mazepath._kernels.whole_map.clearance import fill_clearance
from mazepath.errors import LimitError, MazeError
from mazepath.maze import Maze, MazeLike, as_maze


def distances(
    maze: MazeLike,
    source: CellsLike | None = None,
    *,
    limit: float | None = None,
    out: NDArray[Any] | None = None,
) -> NDArray[Any]:
    """Return each cell's cost from the nearest source, which defaults to the start.

    Walls, cells out of reach and cells that cost more than `limit` get -1. The result is int32
    where every step costs 1, else float64; `out` must have that dtype.
    """
    maze = as_maze(maze)
    sources = maze._starts(source, "source")
    check_ends(maze._grid, maze.shape, {"source": sources})
    most = math.inf if limit is None else real_number(limit, "limit")
    return _filled(maze, sources, most, distance_type(maze), out)


def next_moves(
    maze: MazeLike, goal: CellsLike | None = None, *, out: NDArray[np.int8] | None = None
) -> NDArray[np.int8]:
    """Return each cell's best move towards the nearest goal, as an index into `moves.offsets`.

    Walls, goals and cells with no route get -1.
    """
    maze = as_maze(maze)
    goals = maze._goal_cells(goal)
    check_ends(maze._grid, maze.shape, {"goal": goals})
    return _filled(maze, goals, math.inf, np.int8, out)


def components(maze: MazeLike) -> tuple[NDArray[np.int32], int]:
    """Return (labels, n): regions numbered 1 to n in reading order, and 0 on walls."""
    maze = as_maze(maze)
    check_int32_cells(maze.shape, "components")
    labels = np.empty(maze.shape, np.int32)
    return labels, label_components(maze._grid, labels)


def clearance(maze: MazeLike) -> NDArray[np.float64]:
    """Return the straight-line distance from each cell to the nearest wall.

    Parameters
    ----------
    maze : Maze or array_like
        All that lies beyond its edge counts as wall.

    Returns
    -------
    ndarray of float64
        The exact distance from each cell's centre to the nearest wall cell's, and 0 on walls.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.clearance([[1, 0, 0], [0, 0, 0], [0, 0, 0]]).round(2).tolist()
    [[0.0, 1.0, 1.0], [1.0, 1.41, 1.0], [1.0, 1.0, 1.0]]
    """
    maze = as_maze(maze)
    out = np.empty(maze.shape, np.float64)
    fill_clearance(maze._passable, 1, 1, out)
    return out


def check_int32_cells(shape: Shape, what: str) -> None:
    if shape[0] * shape[1] >= 2**31:
        raise LimitError(
            f"{what} counts in int32, so its limit is 2**31 - 1 cells, and this maze has shape "
            f"{shape}; shortest_path and next_moves take larger mazes"
        )


def distance_type(maze: Maze) -> type[np.int32] | type[np.float64]:
    check_int32_cells(maze.shape, "distances")
    return np.int32 if maze._step_cost == 1 else np.float64


def _filled(
    maze: Maze, ends: tuple[Any, ...], limit: float, dtype: Any, out: NDArray[Any] | None
) -> NDArray[Any]:
    if out is None:
        out = np.empty(maze.shape, dtype)
    elif not isinstance(out, np.ndarray) or out.shape != maze.shape or out.dtype != dtype:
        given = f"{out.dtype} of shape {out.shape}" if hasattr(out, "dtype") else type(out).__name__
        raise MazeError(
            f"out must be a NumPy array, {np.dtype(dtype)} of shape {maze.shape}, not {given}"
        )
    elif not out.flags.carray:
        raise MazeError("out must be writeable, aligned and C-contiguous")
    fill(maze._grid, ends, limit, out)
    return out
