"""The functions that need only backtracking or distance labels."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import whole_number
from mazepath._inputs.ends import Cell, CellLike, only_cell
from mazepath._inputs.packing import wall_array
from mazepath._kernels.every_route.backtracking import Backtracker
from mazepath._kernels.every_route.shortest_count import count_shortest
from mazepath._kernels.route import Route
from mazepath._kernels.search.query import NO_CELLS, MapQuery
from mazepath._kernels.whole_map.choose import fill_into
from mazepath.maps import require_equal_steps
from mazepath.maze import Maze, MazeLike, as_maze, is_plain, map_of, maze_on, query_on
from mazepath.whole_map import check_int32_cells


def all_paths(
    maze: MazeLike,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    *,
    max_steps: int | None = None,
) -> Iterator[Route]:
    """List every route that visits no cell twice, lazily.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    start, goal : (row, col), optional
        By default the maze's own, or else its top left and bottom right corners.
    max_steps : int, optional
        Leave out routes of more steps.

    Returns
    -------
    iterator of Route
        In the order of a search that tries moves as ``maze.moves.offsets`` lists them, then links.

    Examples
    --------
    >>> import mazepath as mp
    >>> [list(route) for route in mp.all_paths([[0, 0], [0, 0]])]
    [[(0, 0), (0, 1), (1, 1)], [(0, 0), (1, 0), (1, 1)]]
    """
    max_steps = None if max_steps is None else whole_number(max_steps, "max_steps")
    if not is_plain(maze := _countable(maze)):
        from mazepath.any_grid.routes import routes_in_turn

        return routes_in_turn(maze, start, goal, max_steps, one_goal=True)
    query = checked_problem(maze, start, goal)
    if max_steps is not None and max_steps < np.count_nonzero(~maze.walls) - 1:
        return _backtrack(query, _steps_to_goal(query), max_steps)
    return _backtrack(query, np.zeros(query.map.shape, np.int32), None)


def all_shortest_paths(
    maze: MazeLike, start: CellLike | None = None, goal: CellLike | None = None
) -> Iterator[Route]:
    """List every shortest route, lazily.

    Parameters
    ----------
    maze : Maze or array_like
        Its steps must all cost the same. In an array, 0 is open and anything else is a wall.
    start, goal : (row, col), optional
        By default the maze's own, or else its top left and bottom right corners.

    Returns
    -------
    iterator of Route
        In the order of `all_paths`.

    Examples
    --------
    >>> import mazepath as mp
    >>> [route.steps for route in mp.all_shortest_paths([[0, 0, 0], [0, 0, 0]])]
    [3, 3, 3]
    """
    query = checked_problem(maze, start, goal, ranked_by="all_shortest_paths")
    labels = _steps_to_goal(query)
    return _backtrack(query, labels, int(labels[query.sources[0]]))


def count_shortest_paths(
    maze: MazeLike, start: CellLike | None = None, goal: CellLike | None = None
) -> int:
    """Count the shortest routes, exactly, without listing them.

    Parameters
    ----------
    maze : Maze or array_like
        Its steps must all cost the same. In an array, 0 is open and anything else is a wall.
    start, goal : (row, col), optional
        By default the maze's own, or else its top left and bottom right corners.

    Returns
    -------
    int
        0 if there is no route.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.count_shortest_paths([[0, 0, 0], [0, 0, 0]])
    3
    """
    query = checked_problem(maze, start, goal, ranked_by="count_shortest_paths")
    labels = _steps_to_goal(query)
    return count_shortest(query, labels) if labels[query.sources[0]] >= 0 else 0


def check_countable(shape: tuple[int, ...]) -> None:
    check_int32_cells((shape[0], shape[1]), "the search for every route")


def _countable(maze: MazeLike) -> Maze:
    maze = maze if isinstance(maze, Maze) else wall_array(maze)
    check_countable(maze.shape)  # before packing, which takes seconds on such an array
    return as_maze(maze)


def checked_problem(
    maze: MazeLike, start: CellLike | None, goal: CellLike | None, ranked_by: str | None = None
) -> MapQuery:
    map_of(maze := _countable(maze), ranked_by or "counting or sampling routes")
    query = query_on(maze, start, goal)
    if ranked_by:
        require_equal_steps(query.map, ranked_by)
    only_cell(query.targets, "goal")
    return query


def route_of_one_cell(cell: Cell) -> Route:
    return Route(np.array([cell], np.int32), 0.0)


def _steps_to_goal(query: MapQuery) -> NDArray[np.int32]:
    labels = np.empty(query.map.shape, np.int32)
    fill_into(query_on(maze_on(query.map), NO_CELLS, query.targets), labels)
    return labels


def _backtrack(
    query: MapQuery, bounds: NDArray[np.int32], max_steps: int | None
) -> Iterator[Route]:
    if query.sources[0] == query.targets[0]:
        return iter([route_of_one_cell(query.sources[0])])
    return Backtracker(query, bounds, max_steps)
