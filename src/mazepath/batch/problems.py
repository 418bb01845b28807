"""Check a batch of problems, and cut it into pieces that a kernel can take."""

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.ends import Cells, coordinates
from mazepath._inputs.packing import Bits, Shape, all_walls, check_size, pack_walls
from mazepath._kernels.batch import pack_stack
from mazepath.errors import MazeError
from mazepath.maze import Maze, as_maze, maze_from_bits
from mazepath.moves import Moves, as_moves

_CELLS_PACKED_AT_ONCE = 2**20


class Piece(NamedTuple):
    """Problems on one maze or, given `stack`, on packed mazes with its shape and moves."""

    maze: Maze
    stack: Bits | None
    ends: NDArray[np.int64]
    goals: Cells  # the maze's own, if it has several and no others were given


class Problems:
    """`mazes` holds one Maze for all the problems, or one for each; or else `stack` is set.

    `ends` maps "starts", "sources" or "goals" to what the user gave.
    """

    def __init__(self, given: Any, moves: Moves | str | None, ends: dict[str, Any]) -> None:
        self.moves = None if moves is None else as_moves(moves)
        self.stack: NDArray[Any] | None = None
        self.mazes: list[Maze] = []
        self.is_sequence = _is_sequence_of_mazes(given)
        count: int | None = None
        if self.is_sequence:
            self.mazes = [self._maze(maze, f"maze {i}: ") for i, maze in enumerate(given)]
            count = len(self.mazes)
        elif isinstance(given, Maze) or (given := numeric_array(given, "mazes")).ndim == 2:
            self.mazes = [self._maze(given, "")]
        else:
            self.stack, count = _checked_stack(given), len(given)
        cells = {name: self._cells(name, value) for name, value in ends.items()}
        self.count = _common_length(count, cells)
        self.ends = np.empty((self.count, 2 * len(cells)), np.int64)
        for i, part in enumerate(cells.values()):
            self.ends[:, 2 * i : 2 * i + 2] = part
        self._uses_own_goals = "goals" in ends and ends["goals"] is None
        self._check_range(list(ends))

    @property
    def shapes(self) -> list[Shape]:
        if self.stack is None:
            return [maze.shape for maze in self.mazes]
        return [(self.stack.shape[1], self.stack.shape[2])]

    def pieces(self, begin: int, end: int) -> list[Piece]:
        if self.stack is not None:
            bits = _packed(self.stack, begin, end)
            like = maze_from_bits(bits[0], self.shapes[0], self.moves or "orthogonal")
            return [Piece(like, bits, self.ends[begin:end], ())]
        if self.is_sequence:
            return [self._piece(self.mazes[i], i, i + 1) for i in range(begin, end)]
        return [self._piece(self.mazes[0], begin, end)]

    def _piece(self, maze: Maze, begin: int, end: int) -> Piece:
        goals = maze._goal_cells(None) if self._uses_own_goals else ()
        return Piece(maze, None, self.ends[begin:end], goals if len(goals) > 1 else ())

    def _maze(self, given: Any, label: str) -> Maze:
        try:
            maze = as_maze(given)
        except MazeError as error:
            raise type(error)(f"{label}{error}") from None
        return maze if self.moves in (None, maze.moves) else maze.replace(moves=self.moves)

    def _cells(self, name: str, given: Any) -> NDArray[np.int64]:
        if given is not None:
            return coordinates(given, name)
        if self.stack is not None:
            return (np.array(self.shapes[0], np.int64) - 1) * (name == "goals")
        own = [
            m._goal_cells(None)[0] if name == "goals" else m._starts(None)[0] for m in self.mazes
        ]
        return np.array(own, np.int64).reshape((-1, 2) if self.is_sequence else 2)

    def _check_range(self, names: list[str]) -> None:
        shapes = np.array(self.shapes, np.int64).reshape(-1, 2)
        outside = (self.ends < 0) | (self.ends >= np.tile(shapes, len(names)))
        if outside.any():
            i, column = np.argwhere(outside)[0].tolist()
            cell = tuple(self.ends[i].reshape(-1, 2)[column // 2].tolist())
            shape = self.shapes[i if self.is_sequence else 0]
            swapped = 0 <= cell[1] < shape[0] and 0 <= cell[0] < shape[1]
            raise MazeError(
                f"{names[column // 2]}[{i}] {cell} is outside the maze of shape {shape}"
                + "; cells are (row, col), and swapping row and column would have worked" * swapped
            )


def _is_sequence_of_mazes(given: Any) -> bool:
    if isinstance(given, list | tuple):
        # A nested list of numbers is one maze.
        first = given[0] if given else None
        return not (isinstance(first, list | tuple) and first and np.isscalar(first[0]))
    is_array = hasattr(given, "__array__") or isinstance(given, str | bytes | memoryview)
    return isinstance(given, Iterable) and not is_array


def _checked_stack(array: NDArray[Any]) -> NDArray[Any]:
    if array.ndim != 3 or 0 in array.shape[1:]:
        raise MazeError(
            "mazes must be a Maze, a (B, H, W) array or a sequence of mazes, not an array of "
            f"shape {array.shape}"
        )
    check_size(*array.shape[1:])
    return array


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


def _packed(stack: NDArray[Any], begin: int, end: int) -> Bits:
    bits = all_walls(stack.shape[1], stack.shape[2], stack=(end - begin,))
    stride = max(1, _CELLS_PACKED_AT_ONCE // stack[0].size)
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
