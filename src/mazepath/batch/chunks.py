"""A chunk is the share of a batch that one worker takes at a time. It can be pickled."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import repeat
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import aligned
from mazepath._inputs.packing import Bits, Shape, all_walls, open_cells, pack_walls
from mazepath._kernels.batch import BatchSolver, MapSolver, StackSolver, pack_stack
from mazepath._kernels.search.query import NO_CELLS
from mazepath.errors import MazeError
from mazepath.maze import Maze, is_plain, query_on
from mazepath.moves import MoveRule, Moves
from mazepath.threads import Cancelled

if TYPE_CHECKING:
    from mazepath.any_grid.batch_solver import AnySolver

_CELLS_PACKED_AT_ONCE = 2**20


class OnMaze(NamedTuple):
    maze: Maze
    ends: NDArray[np.int64]
    uses_own_goals: bool

    @property
    def shape(self) -> Shape:
        return self.maze.shape

    @property
    def even_step_cost(self) -> float | None:
        return self.maze._map.even_step_cost

    def solver(self, cancelled: Cancelled) -> BatchSolver | AnySolver:
        goals = self.maze._goals if self.uses_own_goals else NO_CELLS
        if not is_plain(self.maze):
            from mazepath.any_grid.batch_solver import AnySolver

            return AnySolver(repeat(self.maze), self.ends, goals, cancelled)
        return MapSolver(query_on(self.maze, NO_CELLS, goals), aligned(self.ends), cancelled)


class OnStack(NamedTuple):
    bits: Bits
    shape: Shape
    moves: MoveRule
    ends: NDArray[np.int64]

    @property
    def even_step_cost(self) -> float | None:
        if not isinstance(self.moves, Moves):
            return Maze(np.zeros(self.shape, bool), moves=self.moves)._map.even_step_cost
        return 1 if self.moves.diagonal == "never" or self.moves.diagonal_cost == 1 else None

    def mazes(self) -> Iterator[Maze]:
        return (Maze(~open_cells(bits, self.shape), moves=self.moves) for bits in self.bits)

    def solver(self, cancelled: Cancelled) -> BatchSolver | AnySolver:
        if not isinstance(self.moves, Moves):
            from mazepath.any_grid.batch_solver import AnySolver

            return AnySolver(self.mazes(), self.ends, NO_CELLS, cancelled)
        bits = aligned(self.bits.view(np.uint64)).view(np.uint8)  # kernels read whole words
        return StackSolver(bits, self.shape, self.moves, aligned(self.ends), cancelled)


Chunk = list[OnMaze | OnStack]


def packed_stack(stack: NDArray[Any], begin: int, end: int) -> Bits:
    bits = all_walls(stack.shape[1], stack.shape[2], stack=(end - begin,))
    stride = max(1, _CELLS_PACKED_AT_ONCE // (stack.shape[1] * stack.shape[2]))
    for first in range(begin, end, stride):
        part = stack[first : min(first + stride, end)]
        if stride > 1 and not (part.dtype.kind == "f" and np.isnan(part).any()):
            walls = np.ascontiguousarray(part if part.itemsize == 1 else part != 0)
            pack_stack(walls.view(np.uint8), bits[first - begin :])
            continue
        for i, maze in enumerate(part, first):
            try:
                bits[i - begin] = pack_walls(maze)
            except MazeError as error:
                raise MazeError(f"maze {i}: {error}") from None
    return bits
