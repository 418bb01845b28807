"""The batch functions.

`mazes` is one Maze, a (B, H, W) array, or a sequence of mazes. Ends are one (row, col) for all,
or an (n, 2) array. `moves` overrides the mazes' own. The work runs on `workers` threads, by
default one for each usable CPU, or else on `executor`.
"""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import CellsLike
from mazepath._kernels.batch import Chunk
from mazepath._kernels.route import Route
from mazepath.batch.problems import Piece, Problems
from mazepath.batch.running import Cancelled, run_chunks
from mazepath.maze import Maze
from mazepath.moves import Moves
from mazepath.whole_map import check_int32_cells, distance_type

if TYPE_CHECKING:
    from concurrent.futures import Executor

Planes = NDArray[Any] | list[NDArray[Any]]


def shortest_costs(
    mazes: Any,
    starts: CellsLike | None = None,
    goals: CellsLike | None = None,
    *,
    moves: Moves | str | None = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    progress: bool = False,
) -> NDArray[np.float64]:
    """Return the cost of each shortest route: -1 for no route, and -2 for an end on a wall."""
    problems = Problems(mazes, moves, {"starts": starts, "goals": goals})
    chunks = run_chunks(problems, _costs, workers, executor, progress)
    return np.concatenate([np.empty(0), *(costs for _, costs in chunks)])


def shortest_paths(
    mazes: Any,
    starts: CellsLike | None = None,
    goals: CellsLike | None = None,
    *,
    moves: Moves | str | None = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    progress: bool = False,
) -> list[Route | None]:
    """Return each shortest route: None for no route, or for an end on a wall."""
    problems = Problems(mazes, moves, {"starts": starts, "goals": goals})
    chunks = run_chunks(problems, _routes, workers, executor, progress)
    return [route for _, routes in chunks for route in routes]


def distances(
    mazes: Any,
    sources: CellsLike | None = None,
    *,
    moves: Moves | str | None = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    progress: bool = False,
) -> Planes:
    """Return (n, H, W) distances, or a list for a sequence. A source on a wall gives all -1."""
    problems = Problems(mazes, moves, {"sources": sources})
    for shape in problems.shapes:
        check_int32_cells(shape, "distances")
    return _fields(problems, distance_type, workers, executor, progress)


def next_moves(
    mazes: Any,
    goals: CellsLike | None = None,
    *,
    moves: Moves | str | None = None,
    workers: int | None = None,
    executor: "Executor | None" = None,
    progress: bool = False,
) -> Planes:
    """Return (n, H, W) best moves, or a list for a sequence. A goal on a wall gives all -1."""
    problems = Problems(mazes, moves, {"goals": goals})
    return _fields(problems, _move_type, workers, executor, progress)


def _kernel(piece: Piece, cancelled: Cancelled) -> Chunk:
    return Chunk(piece.maze._grid, piece.stack, piece.ends, piece.goals, cancelled)


def _costs(pieces: list[Piece], cancelled: Cancelled, _: int) -> NDArray[np.float64]:
    parts = [np.empty(len(piece.ends)) for piece in pieces]
    for piece, costs in zip(pieces, parts, strict=True):
        _kernel(piece, cancelled).costs(costs)
    return np.concatenate(parts)


def _routes(pieces: list[Piece], cancelled: Cancelled, _: int) -> list[Route | None]:
    routes: list[Route | None] = []
    for piece in pieces:
        costs, sizes = np.empty(len(piece.ends)), np.empty(len(piece.ends), np.int64)
        cells, begin = _kernel(piece, cancelled).routes(costs, sizes), 0
        for cost, size in zip(costs.tolist(), sizes.tolist(), strict=True):
            routes.append(Route(cells[begin : begin + size].copy(), cost) if size else None)
            begin += size
    return routes


def _move_type(_: Maze) -> type[np.int8]:
    return np.int8


def _fields(
    problems: Problems,
    dtype_for: Callable[[Maze], Any],
    workers: int | None,
    executor: "Executor | None",
    progress: bool,
) -> Planes:
    # Threads fill one shared array in place. Other results come back as new arrays.
    shared = None
    if not problems.is_sequence:
        like = problems.mazes or [Maze([[0]], moves=problems.moves or "orthogonal")]
        shared = np.empty((problems.count, *problems.shapes[0]), dtype_for(like[0]))
    work = partial(_fill, dtype_for, shared if executor is None else None)
    planes: list[NDArray[Any]] = []
    for begin, parts in run_chunks(problems, work, workers, executor, progress):
        if shared is None:
            planes += [part[0] for part in parts]
        elif executor is not None:
            shared[begin : begin + len(parts[0])] = parts[0]
    return planes if shared is None else shared


def _fill(
    dtype_for: Callable[[Maze], Any],
    shared: NDArray[Any] | None,
    pieces: list[Piece],
    cancelled: Cancelled,
    begin: int,
) -> list[NDArray[Any]]:
    parts = []
    for piece in pieces:
        if shared is None:
            parts.append(np.empty((len(piece.ends), *piece.maze.shape), dtype_for(piece.maze)))
        else:
            parts.append(shared[begin:][: len(piece.ends)])
        _kernel(piece, cancelled).fields(parts[-1])
    return parts
