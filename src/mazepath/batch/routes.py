"""Routes for a batch of problems: as a list of Route, or as one padded array."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import aligned, checked_limit, flag
from mazepath._inputs.ends import CellsLike
from mazepath._kernels.batch import pad_routes
from mazepath._kernels.route import Route, split_routes
from mazepath.batch.chunks import Chunk
from mazepath.batch.problems import problems_in
from mazepath.batch.running import run_chunks
from mazepath.moves import MoveRule
from mazepath.threads import Cancelled

if TYPE_CHECKING:
    from concurrent.futures import Executor


class _Routes(NamedTuple):
    """Routes end to end. A problem with none has size 0."""

    cells: NDArray[np.int32]
    sizes: NDArray[np.int64]
    costs: NDArray[np.float64]


def shortest_paths(
    mazes: Any,
    starts: CellsLike | None = None,
    goals: CellsLike | None = None,
    *,
    moves: MoveRule | str | None = None,
    fewest_turns: bool = False,
    closest: bool = False,
    limit: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> list[Route | None]:
    """Return each problem's shortest route.

    Parameters
    ----------
    mazes : Maze, (B, H, W) array_like, or sequence of mazes
        One maze for all the problems, or one for each.
    starts, goals : (row, col) or (n, 2) array_like, optional
        One cell for all the problems, or one for each. By default each maze's own, or a corner.
    moves : Moves or str, optional
        Overrides the mazes' own.
    fewest_turns : bool
        Among the cheapest routes, return one that turns least.
    closest : bool
        If a goal is a wall or out of reach, go to the reachable cell nearest to it.
    limit : float, optional
        The most that a route may cost. Beyond it, there is no route.
    workers : int, optional
        The number of threads. By default, one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Run on this instead of on threads. For Dask, pass ``client.get_executor()``.
    progress : bool
        Show a bar.

    Returns
    -------
    list of Route or None
        None for no route, or for an end on a wall.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.batch.shortest_paths([[0, 0, 1, 0]], (0, 0), [(0, 1), (0, 3)])
    [<Route from (0, 0) to (0, 1): steps=1, cost=1>, None]
    """
    closest = flag(closest, "closest")
    problems = problems_in(mazes, moves, {"starts": starts, "goals": goals}, closest)
    work = partial(_solve, flag(fewest_turns, "fewest_turns"), closest, checked_limit(limit))
    chunks = run_chunks(problems, work, workers, executor, progress)
    return [
        route
        for _, (cells, sizes, costs) in chunks
        for route in split_routes(aligned(cells), aligned(sizes), aligned(costs))
    ]


def padded_paths(
    mazes: Any,
    starts: CellsLike | None = None,
    goals: CellsLike | None = None,
    *,
    moves: MoveRule | str | None = None,
    fewest_turns: bool = False,
    closest: bool = False,
    limit: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> tuple[NDArray[np.int32], NDArray[np.int64]]:
    """Return each problem's shortest route, all in one array.

    Parameters
    ----------
    mazes : Maze, (B, H, W) array_like, or sequence of mazes
        One maze for all the problems, or one for each.
    starts, goals : (row, col) or (n, 2) array_like, optional
        One cell for all the problems, or one for each. By default each maze's own, or a corner.
    moves : Moves or str, optional
        Overrides the mazes' own.
    fewest_turns : bool
        Among the cheapest routes, return one that turns least.
    closest : bool
        If a goal is a wall or out of reach, go to the reachable cell nearest to it.
    limit : float, optional
        The most that a route may cost. Beyond it, there is no route.
    workers : int, optional
        The number of threads. By default, one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Run on this instead of on threads. For Dask, pass ``client.get_executor()``.
    progress : bool
        Show a bar.

    Returns
    -------
    cells : (n, L, 2) ndarray of int32
        Each route's (row, col) pairs, then -1 up to the length of the longest.
    steps : (n,) ndarray of int64
        Route i is ``cells[i, : steps[i] + 1]``. -1 for no route, or for an end on a wall.

    Examples
    --------
    >>> import mazepath as mp
    >>> cells, steps = mp.batch.padded_paths([[0, 0, 1, 0]], (0, 0), [(0, 1), (0, 0), (0, 3)])
    >>> cells.tolist(), steps.tolist()
    ([[[0, 0], [0, 1]], [[0, 0], [-1, -1]], [[-1, -1], [-1, -1]]], [1, 0, -1])
    """
    closest = flag(closest, "closest")
    problems = problems_in(mazes, moves, {"starts": starts, "goals": goals}, closest)
    work = partial(_solve, flag(fewest_turns, "fewest_turns"), closest, checked_limit(limit))
    chunks = list(run_chunks(problems, work, workers, executor, progress))
    sizes = np.concatenate([np.empty(0, np.int64), *(routes.sizes for _, routes in chunks)])
    padded = np.empty((problems.count, sizes.max(initial=0), problems.axes), np.int32)
    while chunks and padded.size:  # each is freed as soon as it has been copied
        begin, routes = chunks.pop()
        pad_routes(aligned(routes.cells), aligned(routes.sizes), padded[begin:])
    return padded, sizes - 1


def _solve(
    fewest_turns: bool, closest: bool, limit: float, chunk: Chunk, cancelled: Cancelled, _: int
) -> _Routes:
    parts = []
    for part in chunk:
        costs, sizes = np.empty(len(part.ends)), np.empty(len(part.ends), np.int64)
        cells = part.solver(cancelled).routes(costs, sizes, fewest_turns, closest, limit)
        parts.append(_Routes(cells, sizes, costs))
    return parts[0] if len(parts) == 1 else _Routes(*map(np.concatenate, zip(*parts, strict=True)))
