"""A maze as text."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell, Cells, coordinates
from mazepath._kernels.route import Route
from mazepath.errors import MazeError
from mazepath.maze import Maze, MazeLike, as_maze

RouteLike = Route | NDArray[Any] | list[Cell] | None
# A title that begins so tells the reader that stars are a route.
ROUTE_TITLE = "Route from"


def render(maze: MazeLike, route: RouteLike = None) -> str:
    """Draw a maze as text, which `parse` reads.

    Parameters
    ----------
    maze : Maze or array_like
        Its costs and moves are not shown.
    route : Route or sequence of (row, col), optional
        Its ends are shown in place of the maze's.

    Returns
    -------
    str
        ``#`` is a wall, ``.`` floor and ``*`` the route. ``S`` is the start, ``E`` a goal, and
        ``$`` both at once.

    Examples
    --------
    >>> import mazepath as mp
    >>> walls = [[0, 0, 1], [1, 0, 0]]
    >>> print(mp.render(walls, mp.shortest_path(walls)))
    S*#
    #*E
    """
    maze = as_maze(maze)
    cells = route_cells(maze, route)
    start, goals = shown_ends(maze, cells)
    text = np.full((maze.shape[0], maze.shape[1] + 1), ord("\n"), np.uint8)
    text[:, :-1] = np.where(maze.walls, np.uint8(ord("#")), np.uint8(ord(".")))
    text[tuple(cells.T)] = ord("*")
    for goal in goals:
        text[goal] = ord("E")
    if start:
        text[start] = ord("$" if start in goals else "S")
    return str(text.reshape(-1)[:-1].data, "ascii")


def route_cells(maze: Maze, route: RouteLike) -> NDArray[np.int64]:
    """Return the cells of a route, or none, having checked that they belong in this maze."""
    if route is None:
        return np.empty((0, 2), np.int64)
    cells = coordinates(route, "route").reshape(-1, 2)
    wrong = ((cells < 0) | (cells >= maze.shape)).any(axis=1)
    if wrong.any() or (wrong := maze.walls[tuple(cells.T)]).any():
        cell = tuple(cells[wrong.argmax()].tolist())
        raise MazeError(f"the route's cell {cell} is no open cell of this maze, {maze.shape}")
    return cells


def shown_ends(maze: Maze, cells: NDArray[np.int64]) -> tuple[Cell | None, Cells]:
    """Return the route's ends if there is one, and otherwise the maze's."""
    own_goals = goals_of(maze)
    if not len(cells):
        return maze.start, own_goals
    start, goal = (tuple(cell) for cell in cells[[0, -1]].tolist())
    return start, own_goals if goal in own_goals else (goal,)


def goals_of(maze: Maze) -> Cells:
    """Return the maze's goals, be they none, one or several."""
    cells = np.reshape(maze.goal or (), (-1, 2)).tolist()
    return tuple((row, col) for row, col in cells)
