"""The three kinds of batch. Each checks its problems, and cuts them into chunks for workers."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.ends import SWAP_HINT, are_open, coordinates
from mazepath._inputs.packing import Shape, check_size
from mazepath._kernels.search.query import CellSet
from mazepath.batch.chunks import Chunk, OnMaze, OnStack, packed_stack
from mazepath.errors import MazeError
from mazepath.maze import Maze, as_maze, corners, default_ends, map_of
from mazepath.moves import Moves, as_moves

# What the user gave as "starts", "sources" or "goals".
GivenEnds = dict[str, Any]

_CHUNKS_PER_WORKER = 8
_STACK_CHUNKS_PER_WORKER = 2  # the cap on cells keeps them short, so few share the work evenly
_MOST_CELLS_PER_CHUNK = 2**22


class Problems(ABC):
    """`ends` has a row for each problem, and `shapes` one for each or one for all."""

    def __init__(
        self, count: int | None, shapes: list[Shape], given: GivenEnds, defaults: Any
    ) -> None:
        """`defaults` is a start and a goal, or an array of those."""
        own = np.asarray(defaults, np.int64)
        cells = {
            name: own[..., int(name == "goals"), :] if value is None else coordinates(value, name)
            for name, value in given.items()
        }
        self.shapes, self.count = shapes, _common_length(count, cells)
        self.uses_own_goals = "goals" in given and given["goals"] is None
        self.ends = np.empty((self.count, 2 * len(cells)), np.int64)
        for i, part in enumerate(cells.values()):
            self.ends[:, 2 * i : 2 * i + 2] = part
        self._check_range(list(given))

    @abstractmethod
    def chunk(self, begin: int, end: int) -> Chunk: ...

    @abstractmethod
    def has_open_cell(self, defaults: NDArray[np.int64]) -> bool:
        """Say whether any problem's default end, of which each has a row here, is open."""

    def chunk_size(self, workers: int) -> int:
        return self.count // (workers * _CHUNKS_PER_WORKER)

    def has_prepared_maps(self) -> bool:
        return False

    def _check_range(self, names: list[str]) -> None:
        shapes = np.array(self.shapes, np.int64).reshape(-1, 2)
        outside = (self.ends < 0) | (self.ends >= np.tile(shapes, len(names)))
        if outside.any():
            i, column = np.argwhere(outside)[0].tolist()
            cell = tuple(self.ends[i].reshape(-1, 2)[column // 2].tolist())
            shape = self.shapes[i % len(self.shapes)]
            message = f"{names[column // 2]}[{i}] {cell} is outside the maze of shape {shape}"
            swapped = 0 <= cell[1] < shape[0] and 0 <= cell[0] < shape[1]
            raise MazeError(f"{message}; {SWAP_HINT}" if swapped else message)


class OneMaze(Problems):
    def __init__(self, maze: Maze, given: GivenEnds) -> None:
        self.maze = maze
        super().__init__(None, [maze.shape], given, _first_ends(maze))

    def chunk(self, begin: int, end: int) -> Chunk:
        return [OnMaze(self.maze, self.ends[begin:end], self.uses_own_goals)]

    def has_open_cell(self, defaults: NDArray[np.int64]) -> bool:
        return bool(are_open(map_of(self.maze), defaults[:1])[0])

    def has_prepared_maps(self) -> bool:
        return map_of(self.maze).prepared is not None


class MazeList(Problems):
    def __init__(self, mazes: list[Maze], given: GivenEnds) -> None:
        self.mazes = mazes
        defaults = np.reshape([_first_ends(maze) for maze in mazes], (-1, 2, 2))
        super().__init__(len(mazes), [maze.shape for maze in mazes], given, defaults)

    def chunk(self, begin: int, end: int) -> Chunk:
        return [
            OnMaze(self.mazes[i], self.ends[i : i + 1], self.uses_own_goals)
            for i in range(begin, end)
        ]

    def has_open_cell(self, defaults: NDArray[np.int64]) -> bool:
        return any(
            are_open(map_of(maze), defaults[i : i + 1])[0] for i, maze in enumerate(self.mazes)
        )

    def has_prepared_maps(self) -> bool:
        return any(map_of(maze).prepared is not None for maze in self.mazes)


class MazeStack(Problems):
    def __init__(self, stack: NDArray[Any], moves: Moves, given: GivenEnds) -> None:
        if stack.ndim != 3 or 0 in stack.shape[1:]:
            raise MazeError(
                "mazes must be a Maze, a (B, H, W) array or a sequence of mazes, not an array of "
                f"shape {stack.shape}"
            )
        self.stack, self.moves, shape = stack, moves, (stack.shape[1], stack.shape[2])
        check_size(*shape)
        super().__init__(len(stack), [shape], given, corners(shape))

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
    return min(even_share, _MOST_CELLS_PER_CHUNK // (shape[0] * shape[1]))


def problems_in(
    mazes: Any, moves: Moves | str | None, ends: GivenEnds, closest: bool = False
) -> Problems:
    """Check a batch. With `closest`, its goals may be walls."""
    problems = _of_its_kind(mazes, None if moves is None else as_moves(moves), ends)
    for i, (name, given) in enumerate(ends.items()):
        cells = problems.ends[:, 2 * i : 2 * i + 2]
        must_be_open = given is None and len(cells) and not (closest and name == "goals")
        if must_be_open and not problems.has_open_cell(cells):
            raise MazeError(
                f"the default {name[:-1]} {tuple(cells[0].tolist())} is a wall in every maze: "
                f"give the ends, as {name}=(row, col)"
            )
    return problems


def _of_its_kind(mazes: Any, moves: Moves | None, ends: GivenEnds) -> Problems:
    if _is_sequence_of_mazes(mazes):
        return MazeList([_maze(maze, moves, f"maze {i}: ") for i, maze in enumerate(mazes)], ends)
    if isinstance(mazes, Maze) or (mazes := numeric_array(mazes, "mazes")).ndim == 2:
        return OneMaze(_maze(mazes, moves, ""), ends)
    return MazeStack(mazes, moves or Moves(), ends)


def _maze(given: Any, moves: Moves | None, label: str) -> Maze:
    try:
        maze = as_maze(given)
    except MazeError as error:
        raise type(error)(f"{label}{error}") from None
    return maze if moves in (None, maze.moves) else maze.replace(moves=moves)


def _first_ends(maze: Maze) -> list[tuple[int, int]]:
    return [end[0] if isinstance(end, CellSet) else end for end in default_ends(maze)]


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
                    "(row, col) for all, or one for each"
                )
    return 1 if count is None else count
