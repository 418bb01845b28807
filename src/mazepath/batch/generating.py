"""Make many random mazes at once."""

from __future__ import annotations

from collections.abc import Iterable
from functools import partial
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import whole_number
from mazepath._kernels.generators.algorithms import carve
from mazepath._kernels.generators.seeding import first_draws
from mazepath.batch.problems import stack_chunk_size
from mazepath.batch.running import run_chunks
from mazepath.errors import MazeError
from mazepath.generators import Recipe, checked_recipe, first_draw
from mazepath.threads import Cancelled

if TYPE_CHECKING:
    from concurrent.futures import Executor


def generate(
    seeds: Iterable[int | None] | NDArray[Any],
    rows: int,
    cols: int,
    *,
    algorithm: str = "backtracker",
    loops: float = 0.0,
    workers: int | None = None,
    executor: Executor | None = None,
    progress: bool = False,
) -> NDArray[np.bool_]:
    """Return the walls of `mazepath.generate` for each seed.

    Parameters
    ----------
    seeds : sequence of int
        One for each maze, such as ``range(1000)``.
    rows, cols : int
        Rooms down and across.
    algorithm : {"backtracker", "kruskal", "wilson", "prim", "division"}
        As for `mazepath.generate`.
    loops : float, default 0
        The share of the remaining inner walls to remove.
    workers : int, optional
        The number of threads. By default, one for each CPU that the process may use.
    executor : concurrent.futures.Executor, optional
        Run on this instead of on threads. For Dask, pass ``client.get_executor()``.
    progress : bool
        Show a bar.

    Returns
    -------
    (n, 2 * rows + 1, 2 * cols + 1) ndarray of bool
        True on walls. The corners are walls, so give the solvers rooms as ends: each (row, col)
        from (1, 1) to ``(2 * rows - 1, 2 * cols - 1)`` with both numbers odd.

    Examples
    --------
    >>> import mazepath as mp
    >>> mazes = mp.batch.generate(range(100), 3, 4)
    >>> mazes.shape, bool((mazes[7] == mp.generate(3, 4, seed=7).walls).all())
    ((100, 7, 9), True)
    """
    recipe = checked_recipe(rows, cols, algorithm, loops)
    job = _Seeds(_checked_seeds(seeds), recipe)
    mazes = np.empty((job.count, *recipe.shape), np.bool_)
    work = partial(_carve, recipe, mazes if executor is None else None)
    for begin, part in run_chunks(job, work, workers, executor, progress):
        if executor is not None:
            mazes[begin : begin + len(part)] = part
    return mazes


class _Seeds:
    def __init__(self, seeds: NDArray[Any], recipe: Recipe) -> None:
        self.seeds, self.count, self.shape = seeds, len(seeds), recipe.shape

    def chunk(self, begin: int, end: int) -> NDArray[Any]:
        return self.seeds[begin:end]

    def chunk_size(self, workers: int) -> int:
        return stack_chunk_size(self.count, self.shape, workers)


def _checked_seeds(seeds: Any) -> NDArray[Any]:
    """Return an array of integers or, if one is None or over 64 bits, of objects."""
    if isinstance(seeds, range) and all(0 <= end < 2**63 for end in (seeds.start, seeds.stop)):
        return seeds.start + np.arange(len(seeds)) * (seeds.step if len(seeds) > 1 else 0)
    if hasattr(seeds, "__array__"):
        seeds = np.asanyarray(seeds)
        is_plain = seeds.ndim == 1 and seeds.dtype.kind in "iu" and not np.ma.is_masked(seeds)
        if is_plain and seeds.min(initial=0) >= 0:
            return np.asarray(seeds)
    if isinstance(seeds, str | bytes) or not np.iterable(seeds):
        raise MazeError(f"seeds must hold a seed for each maze, as range(n) does, not {seeds!r}")
    listed = [
        seed if seed is None or (type(seed) is int and seed >= 0) else _checked_seed(seed, i)
        for i, seed in enumerate(seeds)
    ]
    try:
        return np.array(listed, np.uint64)
    except (OverflowError, TypeError):
        return np.array(listed, object)


def _checked_seed(seed: Any, i: int) -> int:
    return whole_number(seed, f"seeds[{i}]")


def _carve(
    recipe: Recipe,
    shared: NDArray[np.bool_] | None,
    seeds: NDArray[Any],
    cancelled: Cancelled,
    begin: int,
) -> NDArray[np.bool_]:
    if shared is None:
        mazes = np.empty((len(seeds), *recipe.shape), np.bool_)
    else:
        mazes = shared[begin : begin + len(seeds)]
    if seeds.dtype == object:
        states = np.array([first_draw(seed) for seed in seeds], np.uint64)
    else:
        states = first_draws(seeds)
    carve(mazes.view(np.uint8), states, recipe.algorithm, recipe.extra_doors, cancelled)
    return mazes
