"""The three kinds of batch. Each checks its problems, and cuts them into chunks for workers."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.ends import CELL_FORMS, coordinates, refuse_outside
from mazepath._inputs.packing import Shape, check_size
from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.search.query import NO_CELLS, plain_query
from mazepath.batch.chunks import Chunk, OnMaze, OnStack, packed_stack
from mazepath.errors import MazeError
from mazepath.maze import Maze, as_maze, corners, end_or_default
from mazepath.moves import MoveRule, Moves, as_moves

# What the user gave as "starts", "sources" or "goals".
GivenEnds = dict[str, Any]

_CHUNKS_PER_WORKER = 8
_STACK_CHUNKS_PER_WORKER = 2  # the cap on cells keeps them short, so few share the work evenly
_MOST_CELLS_PER_CHUNK = 2**22


class Problems(ABC):
    """`ends` has a row for each problem, and `shapes` one for each or one for all."""

    def __init__(
        self,
        count: int | None,
        shapes: list[Shape],
        given: GivenEnds,
        default: Callable[[str], Any],
    ) -> None:
        """`default` gives the cell, or the cell of each maze, for an end that was left out."""
        self.axes = axes = len(shapes[0]) if shapes else 2
        if any(len(shape) != axes for shape in shapes):
            raise MazeError("some of the mazes are 2-D and some 3-D: give each kind its own batch")
        cells = {
            name: coordinates(default(name) if value is None else value, name, axes)
            for name, value in given.items()
        }
        self.shapes, self.count = shapes, _common_length(count, cells)
        self.uses_own_goals = "goals" in given and given["goals"] is None
        self.ends = np.empty((self.count, axes * len(cells)), np.int64)
        sides = shapes[0] if len(shapes) == 1 else np.reshape(shapes, (-1, axes))
        for i, (name, part) in enumerate(cells.items()):
            (ends := self.ends[:, axes * i : axes * (i + 1)])[:] = part
            refuse_outside(sides, ends, name)

    @abstractmethod
    def chunk(self, begin: int, end: int) -> Chunk: ...

    @abstractmethod
    def has_open_cell(self, defaults: NDArray[np.int64]) -> bool:
        """Say whether any problem's default end, of which each has a row here, is open."""

    def chunk_size(self, workers: int) -> int:
        return self.count // (workers * _CHUNKS_PER_WORKER)

    def has_prepared_maps(self) -> bool:
        return False


class OneMaze(Problems):
    def __init__(self, maze: Maze, given: GivenEnds) -> None:
        self.maze = maze
        super().__init__(None, [maze.shape], given, lambda name: _first_end(maze, name))

    def chunk(self, begin: int, end: int) -> Chunk:
        return [OnMaze(self.maze, self.ends[begin:end], self.uses_own_goals)]

    def has_open_cell(self, defaults: NDArray[np.int64]) -> bool:
        return _is_open(self.maze, defaults[0])

    def has_prepared_maps(self) -> bool:
        return self.maze._map.prepared is not None


class MazeList(Problems):
    def __init__(self, mazes: list[Maze], given: GivenEnds) -> None:
        self.mazes = mazes
        super().__init__(len(mazes), [maze.shape for maze in mazes], given, self._first_ends)

    def _first_ends(self, name: str) -> Any:
        return np.array([_first_end(maze, name) for maze in self.mazes]).reshape(-1, self.axes)

    def chunk(self, begin: int, end: int) -> Chunk:
        return [
            OnMaze(self.mazes[i], self.ends[i : i + 1], self.uses_own_goals)
            for i in range(begin, end)
        ]

    def has_open_cell(self, defaults: NDArray[np.int64]) -> bool:
        return any(map(_is_open, self.mazes, defaults))

    def has_prepared_maps(self) -> bool:
        return any(maze._map.prepared is not None for maze in self.mazes)


class MazeStack(Problems):
    def __init__(self, stack: NDArray[Any], moves: MoveRule, given: GivenEnds) -> None:
        if stack.ndim != 3 or 0 in stack.shape[1:]:
            raise MazeError(
                "mazes must be a Maze, a (B, H, W) array or a sequence of mazes, not an array of "
                f"shape {stack.shape}"
            )
        self.stack, self.moves, shape = stack, moves, (stack.shape[1], stack.shape[2])
        check_size(*shape)
        super().__init__(len(stack), [shape], given, lambda name: corners(shape)[name == "goals"])

    def chunk(self, begin: int, end: int) -> Chunk:
        bits = packed_stack(self.stack, begin, end)
        return [OnStack(bits, self.shapes[0], self.moves, self.ends[begin:end])]

    def has_open_cell(self, defaults: NDArray[np.int64]) -> bool:
        corner = self.stack[:, defaults[0, 0], defaults[0, 1]]
        return bool(corner[0] == 0 or (corner == 0).any())

    def chunk_size(self, workers: int) -> int:
        return stack_chunk_size(self.count, self.shapes[0], workers)


def stack_chunk_size(count: int, shape: Shape, workers: int) -> int:
    even_share = count // (workers * _STACK_CHUNKS_PER_WORKER)
    return min(even_share, _MOST_CELLS_PER_CHUNK // math.prod(shape))


def problems_in(
    mazes: Any, moves: MoveRule | str | None, ends: GivenEnds, closest: bool = False
) -> Problems:
    """Check a batch. With `closest`, its goals may be walls."""
    problems = _of_its_kind(mazes, moves, ends)
    for i, (name, given) in enumerate(ends.items()):
        cells = problems.ends[:, problems.axes * i : problems.axes * (i + 1)]
        must_be_open = given is None and len(cells) and not (closest and name == "goals")
        if must_be_open and not problems.has_open_cell(cells):
            raise MazeError(
                f"the default {name[:-1]} {tuple(cells[0].tolist())} is a wall in every maze: "
                f"give the ends, as {name}={CELL_FORMS[problems.axes]}"
            )
    return problems


def _of_its_kind(mazes: Any, moves: MoveRule | str | None, ends: GivenEnds) -> Problems:
    if _is_sequence_of_mazes(mazes):
        return MazeList([_maze(maze, moves, f"maze {i}: ") for i, maze in enumerate(mazes)], ends)
    if isinstance(mazes, Maze) or (mazes := numeric_array(mazes, "mazes")).ndim == 2:
        return OneMaze(_maze(mazes, moves, ""), ends)
    return MazeStack(mazes, as_moves(Moves() if moves is None else moves), ends)


def _maze(given: Any, moves: MoveRule | str | None, label: str) -> Maze:
    try:
        maze = as_maze(given)
    except MazeError as error:
        raise type(error)(f"{label}{error}") from None
    is_kept = moves is None or as_moves(moves, len(maze.shape)) == maze.moves
    return maze if is_kept else maze.replace(moves=moves)


def _is_open(maze: Maze, cell: NDArray[np.int64]) -> bool:
    if isinstance(grid_map := maze._map, GridMap):
        return plain_query(grid_map, cell, NO_CELLS) is not None
    return grid_map.graph.index_of(tuple(cell.tolist())) >= 0


def _first_end(maze: Maze, name: str) -> Any:
    own = maze._goals if name == "goals" else maze._start
    return own[0] if own else end_or_default(maze, None, name[:-1])


def _is_sequence_of_mazes(given: Any) -> bool:
    if isinstance(given, list | tuple):
        # A nested list of numbers is one maze.
        first = given[0] if given else None
        return not (isinstance(first, list | tuple) and first and np.isscalar(first[0]))
    is_array = hasattr(given, "__array__") or isinstance(given, str | bytes | memoryview)
    return isinstance(given, Iterable) and not is_array


def _common_length(count: int | None, cells: dict[str, NDArray[np.int64]]) -> int:
    for name, part in cells.items():
        if part.ndim == 2:
            count = len(part) if count is None else count
            if len(part) != count:
                raise MazeError(
                    f"{name} has shape {part.shape}, but there are {count} problems: give one "
                    "cell for all, or one for each"
                )
    return 1 if count is None else count
