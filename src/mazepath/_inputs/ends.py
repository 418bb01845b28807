"""Check the cells that users name, and explain the usual mistakes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.packing import Shape
from mazepath._kernels.grid import PackedGrid
from mazepath.errors import MazeError

Cell = tuple[int, int]
Cells = tuple[Cell, ...]
CellLike = Sequence[int] | NDArray[Any]
CellsLike = CellLike | Sequence[CellLike]


def coordinates(value: Any, name: str) -> NDArray[np.int64]:
    """Return one cell, or several, as whole numbers of shape (2,) or (n, 2)."""
    array = numeric_array(value, name)
    if array.shape[-1:] != (2,) or array.ndim > 2 or array.dtype.kind == "b":
        raise MazeError(f"{name} must be (row, col) or an (n, 2) array of them, not {value!r}")
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64, order="C")
    wrong = (whole != array).any(axis=-1)
    if wrong.any():
        which = f"[{wrong.argmax()}]" * (array.ndim == 2)
        cell = tuple(array[wrong][0].tolist())
        raise MazeError(f"{name}{which} {cell} is not a cell: coordinates are whole numbers from 0")
    return whole


def as_cells(value: Any, name: str) -> Cells:
    """Return the cells in `value`, sorted and distinct."""
    if type(value) is tuple and len(value) == 2 and type(value[0]) is type(value[1]) is int:
        return (value,)
    cells = coordinates(value, name).reshape(-1, 2).tolist()
    if not cells:
        raise MazeError(f"{name} is empty: give at least one (row, col)")
    return tuple(sorted({(row, col) for row, col in cells}))


def only_cell(cells: Cells, name: str) -> Cell:
    if len(cells) > 1:
        raise MazeError(f"{name} must be one (row, col) here, not {len(cells)} of them")
    return cells[0]


def check_ends(
    grid: PackedGrid, shape: Shape, ends: dict[str, Cells], may_be_wall: str | None = None
) -> None:
    """Refuse ends that are outside the maze or on a wall."""
    rows, cols = shape
    for name, cells in ends.items():
        for row, col in cells:
            if not (0 <= row < rows and 0 <= col < cols):
                problem = "outside"
            elif grid.is_open(row, col) or name == may_be_wall:
                continue
            else:
                problem = "on a wall of"
            hints = "".join(f"; {hint}" for hint in _hints(grid, shape, ends))
            raise MazeError(f"{name} {(row, col)} is {problem} the maze of shape {shape}{hints}")


def _hints(grid: PackedGrid, shape: Shape, ends: dict[str, Cells]) -> list[str]:
    def inside(row: int, col: int) -> bool:
        return 0 <= row < shape[0] and 0 <= col < shape[1]

    cells = [cell for group in ends.values() for cell in group]
    if any(min(cell) < 0 for cell in cells):
        return ["negative coordinates do not count from the far side"]
    # The default goal was not typed by anyone, so it is never the swapped one.
    typed = [cell for cell in cells if cell != (shape[0] - 1, shape[1] - 1)]
    faulty = [cell for cell in cells if not (inside(*cell) and grid.is_open(*cell))]
    hints = []
    if set(faulty) <= set(typed) and all(inside(c, r) and grid.is_open(c, r) for r, c in typed):
        hints.append("cells are (row, col), and swapping row and column would have worked")
    if all(inside(*cell) and not grid.is_open(*cell) for cell in cells):
        hints.append(
            "0 is open and anything else is a wall, so if yours are inverted, swap walls and "
            "floor (walls == 0, or --invert)"
        )
    return hints
