"""What every function that sweeps has in common: check, reduce, then sweep each block."""

from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import flag
from mazepath._inputs.ends import CellLike
from mazepath._kernels.route import Route
from mazepath.every_route.budget import Budget
from mazepath.every_route.choose_sweep import count_block
from mazepath.every_route.listing import checked_problem, route_of_one_cell
from mazepath.every_route.reduced_maze import Block, ReducedMaze
from mazepath.every_route.sweep import Layer, sweep
from mazepath.every_route.sweep_plan import Ordering, plan_sweep
from mazepath.maze import MazeLike, maze_on
from mazepath.one_route import any_path
from mazepath.progress import progress_bar

_Result = TypeVar("_Result")
_Advance = Callable[[int], object]


class Job:
    def __init__(
        self,
        maze: MazeLike,
        start: CellLike | None,
        goal: CellLike | None,
        memory_limit: float,
        progress: bool,
        ranked_by: str | None = None,
    ) -> None:
        query = checked_problem(maze, start, goal, ranked_by)
        self.maze, self.start, self.goal = maze_on(query.map), query.sources[0], query.targets[0]
        self.budget, self._progress = Budget(memory_limit), flag(progress, "progress")
        self.has_route = any_path(self.maze, self.start, self.goal) is not None
        self._reduced = None
        if self.has_route and self.start != self.goal:
            self._reduced = ReducedMaze(query, self.budget)
        self.edge_count = self._reduced.edge_count if self._reduced else 0

    def each_block(self, work: Callable[[Iterator[Layer]], _Result]) -> list[tuple[Block, _Result]]:
        """Return what `work` makes of the layers of each block's general sweep."""

        def swept(_: ReducedMaze, block: Block, advance: _Advance) -> _Result:
            steps = plan_sweep(block, Ordering(block, self.budget).improve(), self.budget)
            return work(sweep(steps, self.budget, advance))

        return self._each(swept)

    def counts(self, workers: int) -> list[tuple[Block, int]]:
        return self._each(
            lambda reduced, block, advance: count_block(
                reduced, block, self.budget, workers, advance
            )
        )

    def _each(
        self, work: Callable[[ReducedMaze, Block, _Advance], _Result]
    ) -> list[tuple[Block, _Result]]:
        if self._reduced is None:
            return []
        # Largest first, so that a hopeless block is refused before time goes on the others.
        blocks = sorted(self._reduced.blocks, key=lambda block: -len(block.edges))
        total = sum(len(block.edges) for block in blocks)
        with progress_bar(self._progress, total, "corridor", delay=0.5) as advance:
            return [(block, work(self._reduced, block, advance)) for block in blocks]

    def route(self, used_edges: NDArray[np.bool_]) -> Route:
        if self._reduced is None:
            return route_of_one_cell(self.start)
        return self._reduced.route(used_edges)
