"""Uniform random routes: draw a route's number, and follow it down the layers of a sweep."""

from __future__ import annotations

import random
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import seed_or_none, whole_number
from mazepath._inputs.ends import CellLike
from mazepath._kernels.every_route.sweep_diagrams import follow_ranks
from mazepath._kernels.route import Route
from mazepath.errors import LimitError
from mazepath.every_route.budget import DEFAULT_MEMORY_LIMIT, Budget
from mazepath.every_route.job import Job
from mazepath.every_route.reduced_maze import STEPS
from mazepath.every_route.sweep import Layer
from mazepath.every_route.tallies import Count, Counts
from mazepath.maze import MazeLike

_ROUTE_BYTES = 400  # a Route and its array, apart from the cells
_CELL_BYTES = 8
_DRAW_BYTES = 32  # the state and the arc that a draw has reached


def sample_paths(
    maze: MazeLike,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    *,
    n: int = 1,
    seed: int | None = None,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
    progress: bool = False,
) -> list[Route]:
    """Draw routes at random, exactly uniformly among all that visit no cell twice.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    start, goal : (row, col), optional
        By default the maze's own, or else its top left and bottom right corners.
    n : int, default 1
        How many to draw. They are independent, so one may repeat.
    seed : int, optional
        Gives the same routes every time.
    memory_limit : int, default 2 GiB
        The bytes that the sweep and the routes may use. Past them it raises `LimitError`.
    progress : bool, default False
        Show a progress bar.

    Returns
    -------
    list of Route
        Empty if there is no route.

    Examples
    --------
    >>> import mazepath as mp
    >>> routes = mp.sample_paths([[0, 0, 0], [0, 0, 0]], n=100, seed=1)
    >>> len(routes), len({tuple(route) for route in routes})
    (100, 4)
    """
    n, rng = whole_number(n, "n"), random.Random(seed_or_none(seed))
    job = Job(maze, start, goal, memory_limit, progress)
    if not job.has_route:
        return []

    def hold_samples(size: int) -> None:
        if size > job.budget.free:
            raise LimitError(f"{n:,} samples are past the memory limit: draw fewer at a time")
        job.budget.hold(size)

    hold_samples(n * (job.edge_count + _ROUTE_BYTES))
    used, steps = np.zeros((n, job.edge_count), np.bool_), 0
    for block, layers in job.each_block(lambda layers: _kept(layers, job.budget)):
        completions, count = _completions(layers, job.budget)
        edges, draws = len(block.edges), n * len(block.occurrences)
        scratch = draws * (edges + _DRAW_BYTES + count.counts.nbytes)
        hold_samples(scratch)
        drawn = _draw(layers, completions, count, edges, draws, rng)
        for i, begin in enumerate(block.occurrences):
            used[:, begin : begin + edges] = drawn[i * n : (i + 1) * n]
        steps += int(drawn.sum(0) @ block.edges[:, STEPS])
        del drawn
        job.budget.hold(-scratch)
    hold_samples(_CELL_BYTES * steps)
    return [job.route(edges) for edges in used]


def _kept(layers: Iterator[Layer], budget: Budget) -> list[Layer]:
    kept = []
    for layer in layers:
        budget.hold(layer.nbytes)
        kept.append(layer.only(np.ones(len(layer.sources), np.bool_)))
    return kept


def _completions(layers: list[Layer], budget: Budget) -> tuple[list[Counts], Count]:
    """Return, for each layer, in how many ways each of its targets can be finished."""
    count, completions = Count(budget), []
    for layer, size in zip(layers[::-1], [*(each.size for each in layers[-2::-1]), 1], strict=True):
        budget.hold(count.counts.nbytes)
        completions.append(count.counts)
        count.carry(layer._replace(size=size, sources=layer.targets, targets=layer.sources))
    return completions[::-1], count


def _draw(
    layers: list[Layer],
    completions: list[Counts],
    count: Count,
    edges: int,
    n: int,
    rng: random.Random,
) -> NDArray[np.bool_]:
    total, limbs = count.total, count.counts.shape[1]
    digits = bytearray()
    for _ in range(n):
        digits += rng.randrange(total).to_bytes(8 * limbs, "little")
    ranks = np.frombuffer(digits, np.uint64).reshape(n, limbs)
    used, states = np.zeros((n, edges), np.bool_), np.zeros(n, np.int32)
    for layer, onward in zip(layers, completions, strict=True):
        arcs = layer.sources.searchsorted(states)
        follow_ranks(layer.targets, onward, ranks, arcs)
        states, choices = layer.targets[arcs], layer.choices[arcs]
        for bit, edge in enumerate(layer.step.edges):
            used[:, edge] = choices >> bit & 1
    return used
