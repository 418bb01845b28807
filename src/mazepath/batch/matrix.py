"""The costs between all pairs of two sets of cells."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import aligned
from mazepath._inputs.ends import CellsLike, are_open, cells_inside
from mazepath._kernels.field_matrix import fill_from_fields
from mazepath._kernels.index.querying.matrix import IndexedMatrix
from mazepath._kernels.search.query import NO_CELLS
from mazepath.batch.chunks import Chunk, OnMaze
from mazepath.batch.matrix_plan import Method, plan
from mazepath.batch.problems import OneMaze
from mazepath.batch.running import run_chunks
from mazepath.maze import Maze, MazeLike, as_maze, is_plain, map_of, query_on
from mazepath.prepared.scale import has_terrain
from mazepath.threads import Cancelled

if TYPE_CHECKING:
    from concurrent.futures import Executor

Ends = NDArray[np.int64]
Rows = NDArray[np.float64]

_END_ON_WALL = -2.0
_MOST_COSTS_PER_CHUNK = 2**21


def distance_matrix(
    maze: MazeLike,
    sources: CellsLike,
    targets: CellsLike | None = None,
    *,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> NDArray[np.float64]:
    """Return the cost of the shortest route from each source to each target.

    It uses the index of a prepared maze. Otherwise it takes whichever is likely to be quickest:
    a search for each pair, a field for each source, or an index that it builds for this call.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    sources : (row, col) or (n, 2) array_like
        One for each row of the result.
    targets : (row, col) or (m, 2) array_like, optional
        One for each column. By default the sources.
    workers : int, optional
        The number of threads. By default, one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Run on this instead of on threads. For Dask, pass ``client.get_executor()``.
    progress : bool
        Show a bar.

    Returns
    -------
    (n, m) ndarray of float64
        -1 for no route, and -2 for an end on a wall.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.batch.distance_matrix([[0, 0, 0, 1, 0]], [(0, 0), (0, 2), (0, 4)]).tolist()
    [[0.0, 2.0, -1.0], [2.0, 0.0, -1.0], [-1.0, -1.0, 0.0]]
    """
    maze = as_maze(maze)
    sources = cells_inside(maze.shape, sources, "sources").reshape(-1, len(maze.shape))
    targets = sources if targets is None else cells_inside(maze.shape, targets, "targets")
    targets = targets.reshape(-1, len(maze.shape))
    costs = np.full((len(sources), len(targets)), _END_ON_WALL)
    rows, columns = (np.flatnonzero(are_open(maze._map, ends)) for ends in (sources, targets))
    if not (len(rows) and len(columns)):
        return costs
    origins, others, filled = sources[rows], targets[columns], costs
    method, maze = plan(maze, origins, others, progress)
    backward = False
    if method == "fields" and len(others) < len(origins):
        origins, others, rows, columns, filled = others, origins, columns, rows, costs.T
        backward = not is_plain(maze) or (has_terrain(map_of(maze)) and maze.step_cost != "mean")
    work = partial(_rows, method, others, backward)
    problems = _Origins(maze, origins, len(others), method)
    for begin, part in run_chunks(problems, work, workers, executor, progress):
        filled[np.ix_(rows[begin : begin + len(part)], columns)] = part
    return costs


class _Origins(OneMaze):
    def __init__(self, maze: Maze, origins: Ends, others: int, method: Method) -> None:
        super().__init__(maze, {"sources": origins})
        self.others, self.method = others, method

    def chunk_size(self, workers: int) -> int:
        # Each chunk on an index joins all the targets to the graph again.
        share = -(-self.count // workers) if self.method == "index" else super().chunk_size(workers)
        return min(share, _MOST_COSTS_PER_CHUNK // self.others)


def _rows(
    method: Method, others: Ends, backward: bool, chunk: Chunk, cancelled: Cancelled, _: int
) -> Rows:
    (part,) = chunk
    assert isinstance(part, OnMaze)
    origins, others = aligned(part.ends), aligned(others)
    maze, out = part.maze, np.empty((len(origins), len(others)))
    if method == "index":
        IndexedMatrix(map_of(maze), others, cancelled).fill(origins, out)
        doubtful = np.isnan(out).any(axis=1)
        if doubtful.any():
            again: Chunk = [OnMaze(maze, origins[doubtful], False)]
            method = "fields" if has_terrain(map_of(maze)) else "pairs"
            out[doubtful] = _rows(method, others, False, again, cancelled, 0)
    elif method == "fields" and not is_plain(maze):
        field = np.empty((1, *maze.shape))
        for origin, row in zip(origins, out, strict=True):
            OnMaze(maze, origin[None], False).solver(cancelled).fields(field, reverse=backward)
            row[:] = field[0][tuple(others.T)]
    elif method == "fields":
        counts_steps = part.even_step_cost is not None and maze.shape[0] * maze.shape[1] < 2**31
        field = np.empty(maze.shape, np.int32 if counts_steps else np.float64)
        wanted = query_on(maze, NO_CELLS, others)
        fill_from_fields(wanted, origins, others, backward, field, out, cancelled)
    else:
        pairs = np.hstack([others, others])
        for origin, row in zip(origins, out, strict=True):
            pairs[:, : len(origin)] = origin
            OnMaze(maze, pairs, False).solver(cancelled).costs(row)
    return out
