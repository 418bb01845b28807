"""Solve a batch's problems on any grid. The methods are those of the 2-D kernels' BatchSolver."""

import math
from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.any_grid.search import Searcher
from mazepath._kernels.route import Route
from mazepath.any_grid.any_map import AnyMap, Numbers
from mazepath.any_grid.fields import fill_distances, fill_next_moves
from mazepath.any_grid.routes import cheapest_route, refuse_option, walking_cost
from mazepath.maze import Maze, any_map_of
from mazepath.threads import Cancelled

_NO_ROUTE, _END_ON_WALL = -1, -2


def price_padded(
    mazes: Iterable[Maze], routes: NDArray[Any], out: NDArray[np.float64], cancelled: Cancelled
) -> None:
    for i, (maze, cells) in enumerate(zip(mazes, routes, strict=False)):
        if cancelled[0]:
            raise KeyboardInterrupt
        # A cell that follows padding pushes some of it into the route, which makes that illegal.
        out[i] = walking_cost(any_map_of(maze), cells[: (cells != -1).any(axis=1).sum()])


class AnySolver:
    """Each row of `ends` has one cell, or a start and a goal. Any `goals` stand in for the last."""

    def __init__(
        self, mazes: Iterable[Maze], ends: NDArray[np.int64], goals: Any, cancelled: Cancelled
    ) -> None:
        self._mazes, self._ends, self._goals, self._cancelled = mazes, ends, goals, cancelled

    def _problems(self, closest: bool = False) -> Iterator[tuple[AnyMap, Searcher, int, Any]]:
        """Yield each one's map, a searcher, its first end, and its last or None for a wall."""
        goals: Numbers | None = None
        for maze, row in zip(self._mazes, self._ends.tolist(), strict=False):
            if self._cancelled[0]:
                raise KeyboardInterrupt
            grid, axes = any_map_of(maze), len(maze.shape)
            first, last = tuple(row[:axes]), tuple(row[-axes:])
            if self._goals and goals is None:
                goals = grid.checked_ends(self._goals, "goal")
            start, ends = grid.graph.index_of(first), None
            if start >= 0 and (closest or grid.graph.index_of(last) >= 0):
                ends = grid.checked_ends(last, "goal", closest) if goals is None else goals
            with grid.lend(self._cancelled) as searcher:
                yield grid, searcher, start, ends

    def _routes(
        self, costs: NDArray[np.float64], limit: float, closest: bool
    ) -> Iterator[Route | None]:
        for i, (grid, searcher, start, goals) in enumerate(self._problems(closest)):
            route, costs[i] = None, _END_ON_WALL
            if goals is not None:
                route = cheapest_route(grid, searcher, start, goals, limit, closest)
                costs[i] = _NO_ROUTE if route is None else route.cost
            yield route

    def costs(self, out: NDArray[np.float64], limit: float = math.inf) -> None:
        for _ in self._routes(out, limit, False):
            pass

    def routes(
        self,
        costs: NDArray[np.float64],
        sizes: NDArray[np.int64],
        fewest_turns: bool,
        closest: bool,
        limit: float = math.inf,
    ) -> NDArray[np.int32]:
        if fewest_turns:
            refuse_option(next(iter(self._mazes)), "fewest_turns")
        none = np.empty((0, self._ends.shape[1] // 2), np.int32)
        cells = [route.cells if route else none for route in self._routes(costs, limit, closest)]
        sizes[:] = [len(each) for each in cells]
        return np.concatenate([none, *cells])

    def fields(
        self, out: NDArray[Any], limit: float = math.inf, reverse: bool = False, fill: float = -1
    ) -> None:
        for (grid, searcher, _, ends), plane in zip(self._problems(), out, strict=False):
            if ends is None:
                plane[:] = fill
            elif out.dtype == np.int8:
                fill_next_moves(grid, searcher, ends, plane)
            else:
                fill_distances(grid, searcher, ends, plane, reverse, limit, fill)
