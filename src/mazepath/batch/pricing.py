"""Check and price a batch of routes that came from elsewhere."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import repeat
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazepath._inputs.checks import aligned, numeric_array
from mazepath._inputs.given_routes import route_array
from mazepath._kernels.geometry.polylines import price_on_map, price_on_stack
from mazepath._kernels.route import Route
from mazepath.batch.chunks import Chunk, OnStack
from mazepath.batch.problems import OneMaze, Problems, problems_in
from mazepath.batch.running import run_chunks
from mazepath.errors import MazeError
from mazepath.maze import is_plain, map_of
from mazepath.moves import MoveRule, Moves
from mazepath.threads import Cancelled

if TYPE_CHECKING:
    from concurrent.futures import Executor


def route_costs(
    mazes: Any,
    cells: ArrayLike | Sequence[Route | ArrayLike | None],
    *,
    moves: MoveRule | str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> NDArray[np.float64]:
    """Return `mazepath.route_cost` for each of many routes, such as a model's predictions.

    Parameters
    ----------
    mazes : Maze, (B, H, W) array_like, or sequence of mazes
        One maze for all the routes, or one for each.
    cells : (n, L, 2) array_like, or list of routes
        The routes, each filled out to the length L with -1, as `padded_paths` gives them. In a
        list, such as `shortest_paths` gives, they may differ in length or be None.
    moves : Moves or str, optional
        Overrides the mazes' own.
    workers : int, optional
        The number of threads. By default, one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Run on this instead of on threads. For Dask, pass ``client.get_executor()``.
    progress : bool
        Show a bar.

    Returns
    -------
    (n,) ndarray of float64
        inf for a route that is not legal, and for one that is None or nothing but padding.

    Examples
    --------
    >>> import mazepath as mp
    >>> routes = [[(0, 0), (0, 1), (-1, -1)], [(0, 0), (0, 1), (0, 2)]]
    >>> mp.batch.route_costs([[0, 0, 1]], routes).tolist()
    [1.0, inf]
    """
    problems = problems_in(mazes, moves, {})
    routes = _Routes(problems, _padded(cells, problems.axes))
    chunks = run_chunks(routes, _price, workers, executor, progress)
    return np.concatenate([np.empty(0), *(costs for _, costs in chunks)])


def _padded(routes: Any, axes: int) -> NDArray[Any]:
    try:
        cells = numeric_array(routes, "cells")
    except MazeError:
        if not isinstance(routes, list | tuple):
            raise
        each = [route_array(() if route is None else route, ("L",), axes) for route in routes]
        cells = np.full((len(each), max(map(len, each)), axes), -1)
        for row, route in zip(cells, each, strict=True):
            row[: len(route)] = route
    return route_array(cells, ("n", "L"), axes)


class _Routes:
    """Mazes and their routes, cut into chunks together."""

    def __init__(self, mazes: Problems, cells: NDArray[Any]) -> None:
        if isinstance(mazes, OneMaze):
            mazes.count = len(cells)
        elif mazes.count != len(cells):
            raise MazeError(
                f"there are {mazes.count} mazes and {len(cells)} routes: give one maze for all "
                "the routes, or one for each"
            )
        self.mazes, self.cells, self.count = mazes, cells, len(cells)

    def chunk(self, begin: int, end: int) -> tuple[Chunk, NDArray[Any]]:
        return self.mazes.chunk(begin, end), self.cells[begin:end]

    def chunk_size(self, workers: int) -> int:
        return self.mazes.chunk_size(workers)


def _price(chunk: tuple[Chunk, NDArray[Any]], cancelled: Cancelled, _: int) -> NDArray[np.float64]:
    parts, cells = chunk[0], aligned(chunk[1])
    costs = np.empty(len(cells))
    each = len(cells) // len(parts)  # there is one part, or one for each route
    for i, part in enumerate(parts):
        own = slice(i * each, (i + 1) * each)
        if isinstance(part, OnStack) and isinstance(part.moves, Moves):
            price_on_stack(part.bits, part.shape, part.moves, cells[own], costs[own], cancelled)
        elif not isinstance(part, OnStack) and is_plain(part.maze):
            price_on_map(map_of(part.maze), cells[own], costs[own], cancelled)
        else:
            from mazepath.any_grid.batch_solver import price_padded

            mazes = part.mazes() if isinstance(part, OnStack) else repeat(part.maze)
            price_padded(mazes, cells[own], costs[own], cancelled)
    return costs
