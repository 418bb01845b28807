"""A value for every cell: distances, best moves, connected components and clearance."""

from __future__ import annotations

import numbers
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazepath._inputs.checks import flag, numeric_array, real_number
from mazepath._inputs.ends import CellsLike, are_open, cells_inside, coordinates, like_given
from mazepath._inputs.packing import Shape, wall_array
from mazepath._kernels.search.query import NO_CELLS, MapQuery
from mazepath._kernels.whole_map.choose import fill_into
from mazepath._kernels.whole_map.clearance import fill_clearance
from mazepath._kernels.whole_map.components import label_components
from mazepath._kernels.whole_map.following import follow_field
from mazepath._kernels.whole_map.nearest_source import label_sources
from mazepath._kernels.whole_map.reachable import cells_within_limit
from mazepath.errors import LimitError, MazeError
from mazepath.maze import Maze, MazeLike, as_maze, map_of, maze_on, query_on


def distances(
    maze: MazeLike,
    source: CellsLike | None = None,
    *,
    limit: float | None = None,
    reverse: bool = False,
    fill: float = -1,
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
    out : ndarray, optional
        A writeable, C-contiguous array of the result's shape and dtype, to fill and return.

    Returns
    -------
    ndarray
        int32 where every step costs 1 and `fill` is an int, and otherwise float64.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.distances([[0, 1, 0], [0, 0, 0]], (0, 0)).tolist()
    [[0, -1, 4], [1, 2, 3]]
    """
    query = _field_query(maze, source, "distances")
    if reverse is not False and flag(reverse, "reverse"):
        query = query_on(maze_on(query.map), NO_CELLS, query.sources)
    if limit is not None:
        query.set_limit(real_number(limit, "limit"))
    dtype = distance_type(query.map.even_step_cost)
    if type(fill) is not int or fill != -1:
        dtype = dtype if isinstance(fill, numbers.Integral) else np.float64
        query.set_fill(_checked_fill(fill, dtype))
    return _filled(query, dtype, out)


def next_moves(
    maze: MazeLike, goal: CellsLike | None = None, *, out: NDArray[np.int8] | None = None
) -> NDArray[np.int8]:
    """Return a flow field: each cell's best move towards the cheapest goal.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    goal : (row, col) or (n, 2) array_like, optional
        By default the maze's own, or else its bottom right corner.
    out : ndarray, optional
        A writeable, C-contiguous int8 array of the maze's shape, to fill and return.

    Returns
    -------
    ndarray of int8
        Indices into ``maze.moves.offsets``. Walls, goals and cells with no route are -1. Of
        moves that tie, each cell takes one that keeps near the straight line to the goal.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.next_moves([[0, 1, 0], [0, 0, 0]], (0, 2)).tolist()  # 0 is north, 1 east, 2 south
    [[2, -1, -1], [1, 1, 0]]
    """
    return _filled(query_on(maze, NO_CELLS, goal), np.int8, out)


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
    grid_map, moves = map_of(maze), numeric_array(field, "field")
    if moves.shape != grid_map.shape or moves.dtype != np.int8:
        raise MazeError(
            f"field must come from next_moves, as int8 of shape {grid_map.shape}, "
            f"not {moves.dtype} of shape {moves.shape}"
        )
    cells = cells_inside(grid_map.shape, cell, "cell")
    pairs, moved = cells.reshape(-1, 2), np.empty(cells.shape, np.int32)
    if (done := follow_field(grid_map, moves, pairs, moved.reshape(-1, 2))) < len(pairs):
        stuck = tuple(pairs[done].tolist())
        if not are_open(grid_map, pairs[done : done + 1])[0]:
            raise MazeError(
                f"the cell {stuck} is on a wall, so no move leads from it: "
                "put the unit on an open cell first, such as the one that nearest_open gives"
            )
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
    cells = coordinates(sources, "sources").reshape(-1, 2)
    query = _field_query(maze, cells, "nearest_source")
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
    query = query_on(maze, source, NO_CELLS, name="source")
    query.set_limit(real_number(limit, "limit"))
    cells, costs = cells_within_limit(query)
    order = costs.argsort(kind="stable")
    dtype = distance_type(query.map.even_step_cost) if len(costs) < 2**31 else np.float64
    return cells.take(order, 0), costs.take(order).astype(dtype, copy=False)


def components(maze: MazeLike) -> tuple[NDArray[np.int32], int]:
    """Label the regions within which every cell can reach every other.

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
    grid_map = map_of(within_int32(maze, "components"))
    labels = np.empty(grid_map.shape, np.int32)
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
    grid_map = map_of(maze := as_maze(maze))
    out = np.empty(grid_map.shape, np.float64)
    fill_clearance(grid_map.passable, *maze.spacing, out)
    return out


def check_int32_cells(shape: Shape, what: str) -> None:
    if shape[0] * shape[1] >= 2**31:
        raise LimitError(
            f"{what} counts in int32, so its limit is 2**31 - 1 cells, and this maze has shape "
            f"{shape}; shortest_path and next_moves take larger mazes"
        )


def within_int32(maze: MazeLike, what: str) -> MazeLike:
    """Check an array before it is packed, which takes seconds at that size."""
    maze = maze if isinstance(maze, Maze) else wall_array(maze)
    check_int32_cells((maze.shape[0], maze.shape[1]), what)
    return maze


def _field_query(maze: MazeLike, sources: CellsLike | None, what: str) -> MapQuery:
    return query_on(within_int32(maze, what), sources, NO_CELLS, name="source")


def distance_type(even_step_cost: float | None) -> type[np.int32] | type[np.float64]:
    return np.int32 if even_step_cost == 1 else np.float64


def _checked_fill(fill: Any, dtype: Any) -> float:
    most = 2**31 - 1 if dtype == np.int32 else 2**53
    if not isinstance(fill, numbers.Real):
        raise MazeError(f"fill must be a number, not {fill!r}")
    if isinstance(fill, numbers.Integral) and not -most - 1 <= int(fill) <= most:
        raise MazeError(f"fill {fill} does not fit in {np.dtype(dtype)}: give it as a float")
    return float(fill)


def _filled(query: MapQuery, dtype: Any, out: NDArray[Any] | None) -> NDArray[Any]:
    shape = query.map.shape
    if out is None:
        out = np.empty(shape, dtype)
    elif not isinstance(out, np.ndarray) or out.shape != shape or out.dtype != dtype:
        given = f"{out.dtype} of shape {out.shape}" if hasattr(out, "dtype") else type(out).__name__
        raise MazeError(
            f"out must be a NumPy array, {np.dtype(dtype)} of shape {shape}, not {given}"
        )
    elif not out.flags.carray:
        raise MazeError("out must be writeable, aligned and C-contiguous")
    fill_into(query, out)
    return out
