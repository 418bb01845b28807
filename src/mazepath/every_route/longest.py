"""The longest routes, from the arcs of a sweep that are the best way into their states."""

from __future__ import annotations

import threading
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import CellLike
from mazepath._kernels.every_route.sweep_diagrams import restrict
from mazepath._kernels.route import Route
from mazepath.every_route.budget import DEFAULT_MEMORY_LIMIT, Budget
from mazepath.every_route.job import Job
from mazepath.every_route.reduced_maze import Block
from mazepath.every_route.sweep import Layer
from mazepath.every_route.tallies import Longest
from mazepath.maze import MazeLike


def longest_path(
    maze: MazeLike,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    *,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
    progress: bool = False,
) -> Route | None:
    """Find the longest route that visits no cell twice.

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
    Route or None
        None if there is no route.

    Examples
    --------
    >>> import mazepath as mp
    >>> list(mp.longest_path([[0, 0, 0], [0, 0, 0]]))
    [(0, 0), (1, 0), (1, 1), (0, 1), (0, 2), (1, 2)]
    """
    job = Job(maze, start, goal, memory_limit, progress, ranked_by="longest_path")
    used = np.zeros(job.edge_count, np.bool_)
    for block, layers in job.each_block(lambda layers: _best_layers(layers, job.budget)):
        edges, state = [], 0
        for layer in reversed(layers):
            arc = (layer.targets == state).argmax()
            edges += _chosen(layer.step.edges, int(layer.choices[arc]))
            state = layer.sources[arc]
        used[np.add.outer(block.occurrences, edges)] = True
    return job.route(used) if job.has_route else None


def all_longest_paths(
    maze: MazeLike,
    start: CellLike | None = None,
    goal: CellLike | None = None,
    *,
    memory_limit: float = DEFAULT_MEMORY_LIMIT,
    progress: bool = False,
) -> Iterator[Route]:
    """List every longest route. The call does the hard work, and then yields them one at a time.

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
    iterator of Route
        In the order of `all_paths`.

    Examples
    --------
    >>> import mazepath as mp
    >>> [route.steps for route in mp.all_longest_paths([[0, 0, 0]] * 3)]
    [8, 8]
    """
    job = Job(maze, start, goal, memory_limit, progress, ranked_by="all_longest_paths")
    if not job.has_route:
        return iter(())
    swept = job.each_block(lambda layers: _best_layers(layers, job.budget))
    return _Odometer(job, [_Diagram(block, layers, job.budget) for block, layers in swept])


def _best_layers(layers: Iterator[Layer], budget: Budget) -> list[Layer]:
    longest, kept = Longest(budget), []
    for layer in layers:
        kept.append(longest.best_arcs(layer))
        budget.hold(kept[-1].nbytes)
    return kept


def _chosen(edges: list[int], choice: int) -> list[int]:
    return [edge for bit, edge in enumerate(edges) if choice >> bit & 1]


class _Diagram:
    """One block's longest routes, as a table of (source, target, layer, choice) for each arc."""

    def __init__(self, block: Block, layers: list[Layer], budget: Budget) -> None:
        self.block, self.budget = block, budget
        self.layer_edges = [layer.step.edges for layer in layers]
        self.arcs = self._joined(layers)
        decided_at = {
            edge: (number, 1 << bit)
            for number, edges in enumerate(self.layer_edges)
            for bit, edge in enumerate(edges)
        }
        # For each junction, clockwise: (heading, edge, far junction, layer, bit).
        self.exits: list[list[tuple[int, ...]]] = [[] for _ in layers]
        for edge, (tail, head, _, out, back) in enumerate(block.edges.tolist()):
            self.exits[tail].append((out, edge, head, *decided_at[edge]))
            self.exits[head].append((back, edge, tail, *decided_at[edge]))
        for exits in self.exits:
            exits.sort()

    def _joined(self, layers: list[Layer]) -> NDArray[np.int32]:
        total = sum(len(layer.sources) for layer in layers)
        self.budget.allow(40 * total)
        if total >= 2**31:
            raise self.budget.exceeded()
        arcs, row, first, size = np.empty((total, 4), np.int32), 0, 0, 1
        for number, layer in enumerate(layers):
            rows = arcs[row : row + len(layer.sources)]
            rows[:, 0], rows[:, 1] = layer.sources + first, layer.targets + (first + size)
            rows[:, 2], rows[:, 3] = number, layer.choices
            row, first, size = row + len(rows), first + size, layer.size
        return restrict(arcs, first + size, -1, 0)

    def __iter__(self) -> Iterator[list[int]]:
        """Yield each route's edges: backtrack, keeping only the arcs that fit the way so far."""
        pending = [(self.arcs, 0, -1, 0)]
        while pending:
            arcs, junction, came_by, tried = pending.pop()
            if len(arcs) == len(self.layer_edges):
                choices = zip(self.layer_edges, arcs[:, 3].tolist(), strict=True)
                yield [edge for edges, choice in choices for edge in _chosen(edges, choice)]
            elif tried < len(self.exits[junction]):
                _, edge, onward, layer, bit = self.exits[junction][tried]
                self.budget.allow(2 * arcs.nbytes + sum(frame[0].nbytes for frame in pending))
                fitting = arcs[:0] if edge == came_by else restrict(arcs, len(arcs) + 1, layer, bit)
                if len(fitting) < len(arcs):
                    pending.append((arcs, junction, came_by, tried + 1))
                if len(fitting):
                    pending.append((fitting, onward, edge, 0))


class _Odometer(Iterator[Route]):
    """Every combination of the blocks' routes, with the last block changing fastest."""

    def __init__(self, job: Job, diagrams: list[_Diagram]) -> None:
        self._job, self._lock = job, threading.Lock()
        wheels = {begin: diagram for diagram in diagrams for begin in diagram.block.occurrences}
        self._wheels = sorted(wheels.items())
        self._turning: list[Iterator[list[int]]] = []
        self._used = np.zeros(job.edge_count, np.bool_)
        self._state = "new"

    def __next__(self) -> Route:
        with self._lock:
            if self._state == "interrupted":
                raise RuntimeError("this iterator of routes was interrupted: make a new one")
            is_new, self._state = self._state == "new", "interrupted"
            while self._turning and not self._turn_last_wheel():
                self._turning.pop()
            if not is_new and not self._turning:
                self._state = "running"
                raise StopIteration
            for _, diagram in self._wheels[len(self._turning) :]:
                self._turning.append(iter(diagram))
                self._turn_last_wheel()
            route = self._job.route(self._used)
            self._state = "running"
            return route

    def _turn_last_wheel(self) -> bool:
        begin, diagram = self._wheels[len(self._turning) - 1]
        edges = next(self._turning[-1], None)
        if edges is not None:
            used = self._used[begin : begin + len(diagram.block.edges)]
            used[:] = False
            used[edges] = True
        return edges is not None
