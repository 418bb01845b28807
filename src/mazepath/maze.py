"""A maze: its walls, packed into bits, with its moves, costs and ends."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazepath._inputs.ends import Cell, CellLike, Cells, CellsLike, as_cells, check_ends, only_cell
from mazepath._inputs.packing import (
    Bits,
    Shape,
    all_walls,
    open_cells,
    pack_walls,
    unpadded,
    wall_array,
)
from mazepath._inputs.terrain import private_costs, survey
from mazepath._kernels.grid import PackedGrid
from mazepath.errors import MazeError
from mazepath.moves import DIAGONAL_RULES, Moves, as_moves

_PICKLE_VERSION = 1


class Maze:
    """An immutable grid in which 0 is open and anything else is a wall.

    `moves` is a Moves, or "orthogonal", "king" or "octile". With `costs`, a step costs the value
    of the cell it enters times the step's length. `goal` may be several cells.
    """

    __slots__ = (
        "_bits",
        "_costs",
        "_goals",
        "_grid",
        "_moves",
        "_passable",
        "_shape",
        "_start",
        "_step_cost",
    )

    def __init__(
        self,
        walls: ArrayLike,
        *,
        moves: Moves | str = "orthogonal",
        costs: ArrayLike | None = None,
        start: CellLike | None = None,
        goal: CellsLike | None = None,
    ) -> None:
        array = wall_array(walls)
        self._set_up(pack_walls(array), array.shape, moves, costs, start, goal)

    def _set_up(
        self, bits: Bits, shape: Shape, moves: Moves | str, costs: Any, start: Any, goal: Any
    ) -> None:
        self._bits = self._passable = bits
        self._shape = shape
        self._moves = moves = as_moves(moves)
        self._costs = terrain = None
        # What every step costs, or None if steps differ.
        self._step_cost = 1.0 if moves.diagonal == "never" or moves.diagonal_cost == 1 else None
        if costs is not None:
            self._costs = private_costs(costs, shape)
            terrain, self._passable = survey(self._costs, bits)
            even = self._step_cost and terrain.small is None and terrain.real is None
            self._step_cost = terrain.lowest if even else None
        rule = DIAGONAL_RULES.index(moves.diagonal)
        self._grid = PackedGrid(self._passable, shape[1], rule, moves.diagonal_cost, terrain)
        self._start = None if start is None else only_cell(as_cells(start, "start"), "start")
        self._goals = None if goal is None else as_cells(goal, "goal")
        if self._start or self._goals:
            starts = (self._start,) if self._start else ()
            check_ends(self._grid, shape, {"start": starts, "goal": self._goals or ()})

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new array, True on walls, cells of infinite cost included."""
        cells = open_cells(unpadded(self._passable, self._shape[1]), self._shape[1])
        return np.logical_not(cells, out=cells)

    @property
    def shape(self) -> Shape:
        return self._shape

    @property
    def moves(self) -> Moves:
        return self._moves

    @property
    def costs(self) -> NDArray[Any] | None:
        """The terrain costs, read-only, or None."""
        return None if self._costs is None else self._costs.view()

    @property
    def start(self) -> Cell | None:
        return self._start

    @property
    def goal(self) -> Cell | Cells | None:
        """One cell, a tuple of several, or None."""
        return self._goals[0] if self._goals and len(self._goals) == 1 else self._goals

    def replace(self, **changes: Any) -> "Maze":
        """Return a maze with some of the constructor's arguments changed."""
        parts: dict[str, Any] = {
            name: getattr(self, name) for name in ("moves", "costs", "start", "goal")
        }
        if unknown := changes.keys() - parts.keys() - {"walls"}:
            raise MazeError(f"a Maze has no {min(unknown)!r} to replace")
        parts |= changes
        if "walls" in parts:
            return Maze(**parts)
        return maze_from_bits(self._bits, self._shape, **parts)

    def _starts(self, given: CellsLike | None, name: str = "start") -> Cells:
        return (self._start or (0, 0),) if given is None else as_cells(given, name)

    def _goal_cells(self, given: CellsLike | None) -> Cells:
        if given is None:
            return self._goals or ((self._shape[0] - 1, self._shape[1] - 1),)
        return as_cells(given, "goal")

    def _ends(
        self, start: CellLike | None, goal: CellsLike | None, may_be_wall: str | None = None
    ) -> tuple[Cell, Cells]:
        """Apply the defaults, and check the result."""
        start = (self._start or (0, 0)) if start is None else start
        goal = (self.goal or (self._shape[0] - 1, self._shape[1] - 1)) if goal is None else goal
        if self._grid.are_plain_ends(start, goal):
            return start, (goal,)  # type: ignore[return-value]
        starts, goals = as_cells(start, "start"), as_cells(goal, "goal")
        check_ends(self._grid, self._shape, {"start": starts, "goal": goals}, may_be_wall)
        return only_cell(starts, "start"), goals

    def __getstate__(self) -> tuple[Any, ...]:
        # Stored data: independent of the kernels' padding, and never changed without a version.
        bits = unpadded(self._bits, self._shape[1]).tobytes()
        moves = self._moves.diagonal, self._moves.diagonal_cost
        return _PICKLE_VERSION, self._shape, bits, moves, self._costs, self._start, self._goals

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] != _PICKLE_VERSION:
            raise MazeError(f"this Maze was pickled in format {state[0]}, by a newer mazepath")
        _, shape, stored, moves, costs, start, goals = state
        bits = all_walls(*shape)
        unpadded(bits, shape[1])[:] = np.frombuffer(stored, np.uint8).reshape(shape[0], -1)
        self._set_up(bits, shape, Moves(*moves), costs, start, goals)

    def __repr__(self) -> str:
        return f"<Maze of shape {self._shape}, {self._moves}, start={self.start}, goal={self.goal}>"

    def _repr_png_(self) -> bytes | None:
        """Show as a picture in Jupyter."""
        # The one import that points upward: Jupyter looks for this method on the class.
        from mazepath.formats.write.drawing import thumbnail_png

        return thumbnail_png(self)


MazeLike = Maze | ArrayLike


def maze_from_bits(
    bits: Bits,
    shape: Shape,
    moves: Moves | str,
    costs: Any = None,
    start: Any = None,
    goal: Any = None,
) -> Maze:
    maze = Maze.__new__(Maze)
    maze._set_up(bits, shape, moves, costs, start, goal)
    return maze


def as_maze(maze: MazeLike) -> Maze:
    return maze if isinstance(maze, Maze) else Maze(maze)


def require_equal_steps(maze: Maze, what: str) -> None:
    if maze._step_cost is None:
        raise MazeError(
            f"{what} counts steps, but the steps of this maze differ in cost: use "
            "shortest_path's default method, or orthogonal or king moves without terrain costs"
        )
