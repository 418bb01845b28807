"""A chunk is the share of a batch that one worker takes at a time. It can be pickled."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import aligned
from mazepath._inputs.packing import Bits, Shape, all_walls, pack_walls
from mazepath._kernels.batch import BatchSolver, MapSolver, StackSolver, pack_stack
from mazepath._kernels.search.query import NO_CELLS, CellSet
from mazepath.errors import MazeError
from mazepath.maze import Maze, default_ends, map_of, query_on
from mazepath.moves import Moves
from mazepath.threads import Cancelled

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
        return map_of(self.maze).even_step_cost

    def solver(self, cancelled: Cancelled) -> BatchSolver:
        own = default_ends(self.maze)[1]
        goals = own if self.uses_own_goals and isinstance(own, CellSet) else NO_CELLS
        return MapSolver(query_on(self.maze, NO_CELLS, goals), aligned(self.ends), cancelled)


class OnStack(NamedTuple):
    bits: Bits
    shape: Shape
    moves: Moves
    ends: NDArray[np.int64]

    @property
    def even_step_cost(self) -> float | None:
        return 1 if self.moves.diagonal == "never" or self.moves.diagonal_cost == 1 else None

    def solver(self, cancelled: Cancelled) -> BatchSolver:
        return StackSolver(self.bits, self.shape, self.moves, aligned(self.ends), cancelled)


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
