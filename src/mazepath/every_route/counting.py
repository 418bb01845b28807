"""Count routes without listing them."""

from __future__ import annotations

import math
from collections.abc import Iterator
from typing import NamedTuple

from mazepath._inputs.checks import worker_count
from mazepath._inputs.ends import CellLike
from mazepath.errors import LimitError
from mazepath.every_route.budget import DEFAULT_MEMORY_LIMIT
from mazepath.every_route.job import Job
from mazepath.every_route.listing import count_shortest_paths
from mazepath.every_route.sweep import Layer
from mazepath.every_route.tallies import Count, Histogram, Longest, carried
from mazepath.maze import MazeLike
from mazepath.one_route import shortest_path

_MOST_HISTOGRAM_BYTES = 8 * 2**20


class PathSummary(NamedTuple):
    """What `path_summary` returns.

    Attributes
    ----------
    total : int
        The number of routes that visit no cell twice.
    shortest_steps, shortest_count : int
        The length of the shortest routes, and their number.
    longest_steps, longest_count : int
        The same for the longest.

    Examples
    --------
    >>> import mazepath as mp
    >>> summary = mp.path_summary([[0, 0, 0], [0, 0, 0]])
    >>> summary.total, summary.longest_steps
    (4, 5)
    """

    total: int
    shortest_steps: int
    shortest_count: int
    longest_steps: int
    longest_count: int


def count_paths(
    maze: MazeLike,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    *,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
    workers: int | None = 1,
    progress: bool = False,
) -> int:
    """Count the routes that visit no cell twice, exactly, without listing them.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    start, goal : (row, col), optional
        By default the maze's own, or else its top left and bottom right corners.
    memory_limit : int, default 2 GiB
        The bytes that the sweep may use. Past them it raises `LimitError`.
    workers : int or None, default 1
        The threads that share a large, mostly open area with orthogonal moves. None means one
        for each CPU. The answer and the memory are the same for any number.
    progress : bool, default False
        Show a progress bar.

    Returns
    -------
    int
        0 if there is no route.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.count_paths([[0, 0, 0], [0, 0, 0]])
    4
    """
    workers = worker_count(workers)
    job = Job(maze, start, goal, memory_limit, progress)
    counts = job.counts(workers)
    return job.has_route * _product([count ** len(block.occurrences) for block, count in counts])


def path_lengths(
    maze: MazeLike,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    *,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
    progress: bool = False,
) -> dict[int, int]:
    """Count the routes of each length, among those that visit no cell twice.

    Parameters
    ----------
    maze : Maze or array_like
        Its steps must all cost the same. In an array, 0 is open and anything else is a wall.
    start, goal : (row, col), optional
        By default the maze's own, or else its top left and bottom right corners.
    memory_limit : int, default 2 GiB
        The bytes that the sweep may use. Past them it raises `LimitError`.
    progress : bool, default False
        Show a progress bar.

    Returns
    -------
    dict
        ``{steps: number of routes}``, shortest first. Empty if there is no route.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.path_lengths([[0, 0, 0], [0, 0, 0]])
    {3: 3, 5: 1}
    """
    job = Job(maze, start, goal, memory_limit, progress, ranked_by="path_lengths")
    parts = job.each_block(lambda layers: carried(Histogram, layers, job.budget).total)
    return _combined([(part, len(b.occurrences)) for b, part in parts]) if job.has_route else {}


def path_summary(
    maze: MazeLike,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    *,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
    progress: bool = False,
) -> PathSummary | None:
    """Count all the routes, the shortest and the longest, much faster than `path_lengths`.

    Parameters
    ----------
    maze : Maze or array_like
        Its steps must all cost the same. In an array, 0 is open and anything else is a wall.
    start, goal : (row, col), optional
        By default the maze's own, or else its top left and bottom right corners.
    memory_limit : int, default 2 GiB
        The bytes that the sweep may use. Past them it raises `LimitError`.
    progress : bool, default False
        Show a progress bar.

    Returns
    -------
    PathSummary or None
        None if there is no route.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.path_summary([[0, 0, 0], [0, 0, 0]])
    PathSummary(total=4, shortest_steps=3, shortest_count=3, longest_steps=5, longest_count=1)
    """
    job = Job(maze, start, goal, memory_limit, progress, ranked_by="path_summary")

    def summarise(layers: Iterator[Layer]) -> tuple[int, int, int]:
        count, longest, longest_count = Count(job.budget), Longest(job.budget), Count(job.budget)
        for layer in layers:
            count.carry(layer)
            longest_count.carry(longest.best_arcs(layer))
        return count.total, int(longest.steps[0]), longest_count.total

    parts = [(len(block.occurrences), *part) for block, part in job.each_block(summarise)]
    shortest = shortest_path(job.maze, job.start, job.goal)
    if shortest is None:
        return None
    return PathSummary(
        _product([count**times for times, count, _, _ in parts]),
        shortest.steps,
        count_shortest_paths(job.maze, job.start, job.goal),
        sum(times * steps for times, _, steps, _ in parts),
        _product([count**times for times, _, _, count in parts]),
    )


def _product(factors: list[int]) -> int:
    """Multiply in pairs, which keeps the factors of one size."""
    while len(factors) > 1:
        factors = [math.prod(factors[i : i + 2]) for i in range(0, len(factors), 2)]
    return math.prod(factors)


def _combined(parts: list[tuple[dict[int, int], int]]) -> dict[int, int]:
    """Multiply histograms, each to a power, as polynomials written out in one huge integer."""
    least = sum(min(part) * times for part, times in parts)
    stride = math.gcd(*(steps - min(part) for part, _ in parts for steps in part)) or 1
    terms = 1 + sum((max(part) - min(part)) * times for part, times in parts) // stride
    width = 1 + _product([sum(part.values()) ** times for part, times in parts]).bit_length() // 8
    if terms * width > _MOST_HISTOGRAM_BYTES:
        raise LimitError(
            f"{terms:,} lengths with counts of up to {width:,} bytes are past the limit of 8 MiB "
            "for path_lengths: use path_summary"
        )

    def written_out(part: dict[int, int]) -> int:
        counts = (part.get(steps, 0) for steps in range(min(part), max(part) + 1, stride))
        return int.from_bytes(b"".join(n.to_bytes(width, "little") for n in counts), "little")

    product = _product([written_out(part) ** times for part, times in parts])
    digits = product.to_bytes(terms * width, "little")
    counts = (int.from_bytes(digits[i * width : (i + 1) * width], "little") for i in range(terms))
    return {least + i * stride: count for i, count in enumerate(counts) if count}
