"""A value for every cell: distances, best moves, connected components and clearance."""

from __future__ import annotations

import math
import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazepath._inputs.checks import flag, numeric_array, real_number
from mazepath._inputs.ends import CellsLike, cells_inside, coordinates, like_given, refuse_walls
from mazepath._inputs.packing import Shape, wall_array
from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.search.query import NO_CELLS
from mazepath._kernels.whole_map.choose import fill_into
from mazepath._kernels.whole_map.clearance import fill_clearance
from mazepath._kernels.whole_map.components import label_components
from mazepath._kernels.whole_map.following import follow_field
from mazepath._kernels.whole_map.nearest_source import label_sources
from mazepath._kernels.whole_map.reachable import cells_within_limit
from mazepath.errors import LimitError, MazeError
from mazepath.maze import Maze, MazeLike, as_maze, end_or_default, map_of, maze_on, query_on

_LARGEST_INITIAL = 1e307  # so that no total overflows


def distances(
    maze: MazeLike,
    source: CellsLike | None = None,
    *,
    limit: float | None = None,
    reverse: bool = False,
    fill: float = -1,
    initial: ArrayLike | None = None,
    out: NDArray[Any] | None = None,
) -> NDArray[Any]:
    """Return each cell's cost from the cheapest source.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    source : (row, col) or (n, 2) array_like, optional
        By default the maze's start, or else its top left corner.
    limit : float, optional
        Cells that cost more than this count as out of reach.
    reverse : bool
        Give the cost of going to the source, not of coming from it.
    fill : int or float
        The value of walls and of cells out of reach.
    initial : (n,) array_like, optional
        The total with which each source begins. If any is negative, choose a `fill` such as inf.
    out : ndarray, optional
        A writeable, C-contiguous array of the result's shape and dtype, to fill and return.

    Returns
    -------
    ndarray
        int32 where every step costs 1 and `fill` is an int, with no `initial`. Otherwise float64.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.distances([[0, 1, 0], [0, 0, 0]], (0, 0)).tolist()
    [[0, -1, 4], [1, 2, 3]]
    """
    maze = _within_int32(maze, "distances")
    reverse = reverse is not False and flag(reverse, "reverse")
    if limit is not None:
        limit = real_number(limit, "limit", 0 if initial is None else -math.inf)
    dtype = distance_type(maze._map.even_step_cost if initial is None else None, fill)
    out = np.empty(maze._map.shape, dtype) if out is None else _checked_out(out, maze, dtype)
    if initial is not None:
        initial = _checked_initial(maze, initial, source, "source")
        if limit is None and initial.min() == initial.max():  # the usual field, raised
            distances(maze, source, reverse=reverse, fill=math.inf, out=out)
            np.copyto(np.add(out, initial[0], out=out), fill, where=np.isinf(out))
            return out
    if initial is not None or type(maze._map) is not GridMap:
        from mazepath.any_grid.fields import distances_into

        return distances_into(out, maze, source, reverse, limit, fill, initial)
    query = query_on(maze, source, NO_CELLS, name="source")
    if reverse:
        query = query_on(maze_on(query.map), NO_CELLS, query.sources)
    if limit is not None:
        query.set_limit(limit)
    if fill != -1:
        query.set_fill(fill)
    fill_into(query, out)
    return out


def next_moves(
    maze: MazeLike,
    goal: CellsLike | None = None,
    *,
    initial: ArrayLike | None = None,
    out: NDArray[np.int8] | None = None,
) -> NDArray[np.int8]:
    """Return a flow field: each cell's best move towards the cheapest goal.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    goal : (row, col) or (n, 2) array_like, optional
        By default the maze's own, or else its bottom right corner.
    initial : (n,) array_like, optional
        What it costs to end at each goal, which may be negative. A goal that does better by going
        on to another has a move too.
    out : ndarray, optional
        A writeable, C-contiguous int8 array of the maze's shape, to fill and return.

    Returns
    -------
    ndarray of int8
        Indices into ``maze.moves.offsets``, after which come the links that leave the cell.
        Walls, goals and cells with no route are -1. On a plain 2-D maze, of moves that tie,
        each cell takes one that keeps near the straight line to the goal.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.next_moves([[0, 1, 0], [0, 0, 0]], (0, 2)).tolist()  # 0 is north, 1 east, 2 south
    [[2, -1, -1], [1, 1, 0]]
    """
    maze = as_maze(maze)
    out = np.empty(maze._map.shape, np.int8) if out is None else _checked_out(out, maze, np.int8)
    if initial is not None:
        initial = _checked_initial(maze, initial, goal, "goal")
        initial = initial if initial.min() < initial.max() else None
    if initial is not None or type(maze._map) is not GridMap:
        from mazepath.any_grid.fields import next_moves_into

        return next_moves_into(out, maze, goal, initial)
    fill_into(query_on(maze, NO_CELLS, goal), out)
    return out


def follow(maze: MazeLike, field: ArrayLike, cell: CellsLike) -> Any:
    """Move one step along a flow field. A cell whose move is -1 stays where it is.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    field : ndarray
        What `next_moves` gave for this maze. A move that the maze does not allow is a MazeError.
    cell : (row, col) or (n, 2) array_like
        A cell on a wall is a MazeError.

    Returns
    -------
    (row, col) or (n, 2) ndarray of int32

    Examples
    --------
    >>> import mazepath as mp
    >>> walls = [[0, 1, 0], [0, 0, 0]]
    >>> mp.follow(walls, mp.next_moves(walls, (0, 2)), [(0, 0), (0, 2)]).tolist()
    [[1, 0], [0, 2]]
    """
    grid_map, moves = as_maze(maze)._map, numeric_array(field, "field")
    if moves.shape != grid_map.shape or moves.dtype != np.int8:
        raise MazeError(
            f"field must come from next_moves, as int8 of shape {grid_map.shape}, "
            f"not {moves.dtype} of shape {moves.shape}"
        )
    cells = cells_inside(grid_map.shape, cell, "cell")
    cells, moved = cells.reshape(-1, moves.ndim), np.empty(cells.shape, np.int32)
    if isinstance(grid_map, GridMap):
        done = follow_field(grid_map, moves, cells, moved.reshape(cells.shape))
    else:
        done = grid_map.follow(moves, cells, moved.reshape(cells.shape))
    if done < len(cells):
        refuse_walls(grid_map, cells[done : done + 1], "the cell")
        stuck = tuple(cells[done].tolist())
        raise MazeError(
            f"the field's move {moves[stuck]} at {stuck} is not allowed in this maze: "
            "call next_moves again when the walls or moves change"
        )
    return like_given(moved)


def nearest_source(maze: MazeLike, sources: CellsLike) -> NDArray[np.int32]:
    """Return the allocation map: from which source each cell is cheapest to reach.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    sources : (n, 2) array_like
        Each is a (row, col).

    Returns
    -------
    ndarray of int32
        Indices into `sources`, the first of any that tie. Walls and cells out of reach are -1.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.nearest_source([[0, 0, 0, 0, 0, 1, 0]], [(0, 4), (0, 0)]).tolist()
    [[1, 1, 0, 0, 0, -1, -1]]
    """
    maze = _within_int32(maze, "nearest_source")
    cells = coordinates(sources, "sources", len(maze.shape)).reshape(-1, len(maze.shape))
    if type(maze._map) is not GridMap:
        from mazepath.any_grid.fields import source_labels

        return source_labels(maze, cells)
    query = query_on(maze, cells, NO_CELLS, name="source")
    labels = np.empty(query.map.shape, np.int32)
    label_sources(query, cells, labels)
    return labels


def reachable(
    maze: MazeLike, source: CellsLike | None, limit: float
) -> tuple[NDArray[np.int32], NDArray[Any]]:
    """List the cells within range of a source, in time that does not grow with the map.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    source : (row, col) or (n, 2) array_like
        None means the maze's start.
    limit : float
        The most that a route to a cell may cost.

    Returns
    -------
    cells : (k, 2) ndarray of int32
        Cheapest first, and so beginning with the source.
    costs : (k,) ndarray
        As `distances` gives them.

    Examples
    --------
    >>> import mazepath as mp
    >>> cells, costs = mp.reachable([[0, 1, 0], [0, 0, 0]], (0, 0), 2)
    >>> cells.tolist(), costs.tolist()
    ([[0, 0], [1, 0], [1, 1]], [0, 1, 2])
    """
    maze, limit = as_maze(maze), real_number(limit, "limit")
    if isinstance(grid_map := maze._map, GridMap):
        query = query_on(maze, source, NO_CELLS, name="source")
        query.set_limit(limit)
        cells, costs = cells_within_limit(query)
    else:
        cells, costs = grid_map.within(end_or_default(maze, source, "source"), limit)
    order = costs.argsort(kind="stable")
    dtype = distance_type(grid_map.even_step_cost) if len(costs) < 2**31 else np.float64
    return cells.take(order, 0), costs.take(order).astype(dtype, copy=False)


def components(maze: MazeLike) -> tuple[NDArray[np.int32], int]:
    """Label the regions within which every cell can reach every other.

    A maze with a one-way step is refused.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.

    Returns
    -------
    labels : ndarray of int32
        Regions numbered from 1 in reading order, and 0 on walls.
    count : int
        The number of regions.

    Examples
    --------
    >>> import mazepath as mp
    >>> labels, count = mp.components([[0, 1, 0], [0, 1, 1]])
    >>> labels.tolist(), count
    ([[1, 0, 2], [1, 0, 0]], 2)
    """
    grid_map = _within_int32(maze, "components")._map
    labels = np.empty(grid_map.shape, np.int32)
    if not isinstance(grid_map, GridMap):
        return labels, grid_map.label_components(labels)
    return labels, label_components(grid_map, labels)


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
    grid_map = map_of(maze := as_maze(maze), "clearance")
    out = np.empty(grid_map.shape, np.float64)
    fill_clearance(grid_map.passable, maze.spacing[0], maze.spacing[1], out)
    return out


def check_int32_cells(shape: Shape, what: str) -> None:
    if shape[0] * shape[1] >= 2**31:
        raise LimitError(
            f"{what} counts in int32, so its limit is 2**31 - 1 cells, and this maze has shape "
            f"{shape}: use a part of it"
        )


def _within_int32(maze: MazeLike, what: str) -> Maze:
    """Check an array before it is packed, which takes seconds at that size."""
    maze = maze if isinstance(maze, Maze) else wall_array(maze)
    check_int32_cells(maze.shape, what)
    return maze if isinstance(maze, Maze) else Maze(maze)


def distance_type(even_step_cost: float | None, fill: Any = -1) -> type[np.int32 | np.float64]:
    """Return the dtype of a field of distances, and check that `fill` fits in it."""
    dtype = np.int32 if even_step_cost == 1 else np.float64
    if type(fill) is int and fill == -1:
        return dtype
    if not isinstance(fill, numbers.Real):
        raise MazeError(f"fill must be a number, not {fill!r}")
    if not isinstance(fill, numbers.Integral):
        return np.float64
    most = 2**31 - 1 if dtype == np.int32 else 2**53
    if not -most - 1 <= int(fill) <= most:
        raise MazeError(f"fill {fill} does not fit in {np.dtype(dtype)}: give it as a float")
    return dtype


def _checked_initial(maze: Maze, initial: Any, ends: Any, name: str) -> NDArray[np.float64]:
    axes, given = len(maze.shape), numeric_array(initial, "initial")
    count = coordinates(end_or_default(maze, ends, name), name, axes).size // axes
    if given.ndim > 1 or given.size != count or not count:
        raise MazeError(
            f"initial has shape {given.shape}, not ({count},): give one number for each {name}"
        )
    totals = given.reshape(-1).astype(np.float64)
    if not (usable := abs(totals) < _LARGEST_INITIAL).all():
        raise MazeError(
            f"initial[{usable.argmin()}] is {totals[usable.argmin()]}, but must be finite and "
            f"under {_LARGEST_INITIAL:g} in size: leave that {name} out"
        )
    return totals


def _checked_out(out: Any, maze: Maze, dtype: Any) -> NDArray[Any]:
    if not isinstance(out, np.ndarray) or out.shape != maze.shape or out.dtype != dtype:
        given = f"{out.dtype} of shape {out.shape}" if hasattr(out, "dtype") else type(out).__name__
        raise MazeError(
            f"out must be a NumPy array, {np.dtype(dtype)} of shape {maze.shape}, not {given}"
        )
    if not out.flags.carray:
        raise MazeError("out must be writeable, aligned and C-contiguous, as one from np.empty is")
    return out
