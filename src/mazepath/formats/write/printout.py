"""A maze as text."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell, Cells, cells_inside
from mazepath._kernels.route import Route
from mazepath.errors import MazeError
from mazepath.formats.signatures import FLOOR_DIVIDER
from mazepath.maze import Maze, MazeLike, as_maze, goals_of
from mazepath.moves import Hex

_OneRoute = Route | NDArray[Any] | Sequence[Cell] | None
RouteLike = _OneRoute | Sequence[_OneRoute]
Routes = Sequence[NDArray[np.int64]]


def render(maze: MazeLike, route: RouteLike = None) -> str:
    """Draw a maze as text, which `parse` reads.

    Parameters
    ----------
    maze : Maze or array_like
        Its costs are not shown.
    route : Route, sequence of cells, or a list of routes, optional
        Its ends are shown in place of the maze's. A None in a list is skipped.

    Returns
    -------
    str
        ``#`` is a wall, ``.`` floor and ``*`` the route. ``S`` is the start, ``E`` a goal, and
        ``$`` both at once. ``O`` is an end of a link. Floors stand side by side, and odd rows of
        hexagons are indented. `parse` needs ``floors=True`` for the first, and refuses the second.

    Examples
    --------
    >>> import mazepath as mp
    >>> walls = [[0, 0, 1], [1, 0, 0]]
    >>> print(mp.render(walls, mp.shortest_path(walls)))
    S*#
    #*E
    """
    maze = as_maze(maze)
    floors = symbols_of(maze, route_cells(maze, route))
    if has_hexagons := isinstance(maze.moves, Hex):
        floors = floors.repeat(2, axis=2)
        floors[:, ::2, 1::2] = floors[:, 1::2, ::2] = ord(" ")
    gap = np.tile(np.frombuffer(FLOOR_DIVIDER.encode(), np.uint8), (floors.shape[1], 1))
    text = as_text(*[part for floor in floors for part in (gap, floor)][1:])
    return text.replace(" \n", "\n").rstrip() if has_hexagons else text


def symbols_of(maze: Maze, routes: Routes) -> NDArray[np.uint8]:
    """Return each cell's character, in an array of (floors, rows, cols)."""
    starts, goals = shown_ends(maze, routes)
    text = np.where(maze.walls, np.uint8(ord("#")), np.uint8(ord(".")))
    for cells in routes:
        if (is_wall := text[tuple(cells.T)] == ord("#")).any():
            raise MazeError(
                f"the route crosses the wall at {tuple(cells[is_wall.argmax()].tolist())}, which "
                "text cannot show: draw it in a picture"
            )
        text[tuple(cells.T)] = ord("*")
    for link in maze.links:
        text[link.a] = text[link.b] = ord("O")
    for goal in goals:
        text[goal] = ord("E")
    for start in starts:
        text[start] = ord("$" if text[start] == ord("E") else "S")
    return text.reshape(-1, *maze.shape[-2:])


def as_text(*blocks: NDArray[np.uint8]) -> str:
    """Join blocks of characters, from left to right."""
    lines = np.hstack([*blocks, np.full((len(blocks[0]), 1), ord("\n"), np.uint8)])
    return str(lines.reshape(-1)[:-1].data, "ascii")


def route_cells(maze: Maze, route: RouteLike) -> Routes:
    """Return the cells of each route given, having checked that they are on the map."""
    if isinstance(route, Iterator):
        raise MazeError(
            "route is an iterator, which may never end: give a list, such as [next(routes)]"
        )
    given: Any = route if _is_several(route) else [route]
    unpadded = (_without_padding(each) for each in given if each is not None)
    routes = [cells_inside(maze.shape, each, "route") for each in unpadded]
    return [each.reshape(-1, len(maze.shape)) for each in routes if each.size]


def _without_padding(cells: Any) -> Any:
    """Drop the rows of -1 with which `batch.padded_paths` fills out a route."""
    if not isinstance(cells, np.ndarray) or cells.ndim != 2:
        return cells
    return cells[: np.flatnonzero((cells != -1).any(axis=1)).max(initial=-1) + 1]


def _is_several(route: Any) -> bool:
    """Routes have three levels of nesting, and one route has two."""
    for _ in range(2):
        if not isinstance(route, list | tuple | np.ndarray) or getattr(route, "ndim", 1) == 0:
            return False
        if not len(route) or (route := route[0]) is None or isinstance(route, Route):
            return True
    return isinstance(route, list | tuple | np.ndarray)


def shown_ends(maze: Maze, routes: Routes) -> tuple[Cells, Cells]:
    """Return the routes' starts and goals if there are any, and otherwise the maze's."""
    own_goals = goals_of(maze)
    if not routes:
        return (maze.start,) if maze.start else (), own_goals
    starts, goals = (
        tuple(dict.fromkeys(tuple(cells[end].tolist()) for cells in routes)) for end in (0, -1)
    )
    return starts, own_goals if set(goals) <= set(own_goals) else goals
