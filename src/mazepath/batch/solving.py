"""Costs and fields for a batch of problems."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import checked_limit, flag
from mazepath._inputs.ends import CellsLike
from mazepath.batch.chunks import Chunk
from mazepath.batch.problems import MazeList, Problems, problems_in
from mazepath.batch.running import run_chunks
from mazepath.moves import MoveRule
from mazepath.threads import Cancelled
from mazepath.whole_map import check_int32_cells, distance_type

if TYPE_CHECKING:
    from concurrent.futures import Executor

Planes = NDArray[Any] | list[NDArray[Any]]


def shortest_costs(
    mazes: Any,
    starts: CellsLike | None = None,
    goals: CellsLike | None = None,
    *,
    moves: MoveRule | str | None = None,
    limit: float | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> NDArray[np.float64]:
    """Return the cost of each problem's shortest route.

    Parameters
    ----------
    mazes : Maze, (B, H, W) array_like, or sequence of mazes
        One maze for all the problems, or one for each.
    starts, goals : (row, col) or (n, 2) array_like, optional
        One cell for all the problems, or one for each. By default each maze's own, or a corner.
    moves : Moves or str, optional
        Overrides the mazes' own.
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
    ndarray of float64
        -1 for no route, and -2 for an end on a wall.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.batch.shortest_costs([[0, 0, 1, 0]], (0, 0), [(0, 1), (0, 2), (0, 3)]).tolist()
    [1.0, -2.0, -1.0]
    """
    problems = problems_in(mazes, moves, {"starts": starts, "goals": goals})
    chunks = run_chunks(
        problems, partial(_costs, checked_limit(limit)), workers, executor, progress
    )
    return np.concatenate([np.empty(0), *(costs for _, costs in chunks)])


def distances(
    mazes: Any,
    sources: CellsLike | None = None,
    *,
    moves: MoveRule | str | None = None,
    limit: float | None = None,
    reverse: bool = False,
    fill: float = -1,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Planes:
    """Return `mazepath.distances` for each problem.

    Parameters
    ----------
    mazes : Maze, (B, H, W) array_like, or sequence of mazes
        One maze for all the problems, or one for each.
    sources : (row, col) or (n, 2) array_like, optional
        One cell for all the problems, or one for each. By default each maze's own, or a corner.
    moves : Moves or str, optional
        Overrides the mazes' own.
    limit, reverse, fill
        As for `mazepath.distances`.
    workers : int, optional
        The number of threads. By default, one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Run on this instead of on threads. For Dask, pass ``client.get_executor()``.
    progress : bool
        Show a bar.

    Returns
    -------
    (n, H, W) ndarray, or a list of arrays for a sequence of mazes
        A source on a wall gives a plane of `fill`.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.batch.distances([[0, 0, 0]], [(0, 0), (0, 1)]).tolist()
    [[[0, 1, 2]], [[1, 0, 1]]]
    """
    problems = problems_in(mazes, moves, {"sources": sources})
    for shape in problems.shapes:
        check_int32_cells(shape, "distances")
    options = checked_limit(limit), flag(reverse, "reverse"), fill
    return _fields(
        problems, partial(distance_type, fill=fill), options, workers, executor, progress
    )


def next_moves(
    mazes: Any,
    goals: CellsLike | None = None,
    *,
    moves: MoveRule | str | None = None,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> Planes:
    """Return `mazepath.next_moves` for each problem.

    Parameters
    ----------
    mazes : Maze, (B, H, W) array_like, or sequence of mazes
        One maze for all the problems, or one for each.
    goals : (row, col) or (n, 2) array_like, optional
        One cell for all the problems, or one for each. By default each maze's own, or a corner.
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
    (n, H, W) ndarray of int8, or a list of arrays for a sequence of mazes
        A goal on a wall gives a plane of -1.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.batch.next_moves([[0, 0, 0]], [(0, 0), (0, 1)]).tolist()
    [[[-1, 3, 3]], [[1, -1, 3]]]
    """
    problems = problems_in(mazes, moves, {"goals": goals})
    return _fields(problems, _move_type, (), workers, executor, progress)


def _costs(limit: float, chunk: Chunk, cancelled: Cancelled, _: int) -> NDArray[np.float64]:
    parts = [np.empty(len(part.ends)) for part in chunk]
    for part, costs in zip(chunk, parts, strict=True):
        part.solver(cancelled).costs(costs, limit)
    return np.concatenate(parts)


def _move_type(_: float | None) -> type[np.int8]:
    return np.int8


def _fields(
    problems: Problems,
    dtype_for: Callable[[float | None], Any],
    options: tuple[Any, ...],
    workers: int | None,
    executor: Executor | None,
    progress: bool,
) -> Planes:
    """`dtype_for` takes the cost of every step, or None. `options` go to the solvers."""
    if isinstance(problems, MazeList):
        work = partial(_fill, dtype_for, options, None)
        chunks = run_chunks(problems, work, workers, executor, progress)
        return [planes[0] for _, parts in chunks for planes in parts]
    (empty,) = problems.chunk(0, 0)
    shared = np.empty((problems.count, *empty.shape), dtype_for(empty.even_step_cost))
    # Threads fill the result in place, but an executor's chunks come back as new arrays.
    work = partial(_fill, dtype_for, options, shared if executor is None else None)
    for begin, (planes,) in run_chunks(problems, work, workers, executor, progress):
        if executor is not None:
            shared[begin : begin + len(planes)] = planes
    return shared


def _fill(
    dtype_for: Callable[[float | None], Any],
    options: tuple[Any, ...],
    shared: NDArray[Any] | None,
    chunk: Chunk,
    cancelled: Cancelled,
    begin: int,
) -> list[NDArray[Any]]:
    parts = []
    for part in chunk:
        if shared is None:
            parts.append(np.empty((len(part.ends), *part.shape), dtype_for(part.even_step_cost)))
        else:
            parts.append(shared[begin:][: len(part.ends)])
        part.solver(cancelled).fields(parts[-1], *options)
    return parts
