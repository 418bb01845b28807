"""Check the cells that users name, and explain the usual mistakes."""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce
from operator import and_, lt
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import aligned, numeric_array
from mazepath._inputs.packing import PADDING_ROWS, Shape
from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.search.query import CellSet, cell_set
from mazepath.errors import MazeError

if TYPE_CHECKING:
    from mazepath.maps import Map

Cell = tuple[int, ...]
Cells = tuple[Cell, ...]
CellLike = Sequence[int] | NDArray[Any]
CellsLike = CellLike | Sequence[CellLike]

CELL_FORMS = {2: "(row, col)", 3: "(floor, row, col)"}
_NEARBY = 8  # how many cells from a wall a message looks for an open one


def coordinates(value: Any, name: str, axes: int = 2) -> NDArray[np.int64]:
    """Return one cell, or several, as whole numbers of shape (axes,) or (n, axes)."""
    if type(value) is tuple and any(type(part) is int and abs(part) >> 63 for part in value):
        raise MazeError(f"{name} {value} is outside any maze: give a cell of this one")
    array = numeric_array(value, name)
    if array.shape[-1:] != (axes,) or array.ndim > 2 or array.dtype.kind == "b":
        given = repr(value) if array.size <= 4 else f"an array of shape {array.shape}"
        raise MazeError(
            f"{name} must be {CELL_FORMS[axes]} or an (n, {axes}) array of them, as from "
            f"np.argwhere, not {given}"
        )
    if array.dtype.kind == "i":
        return np.ascontiguousarray(aligned(array), np.int64)
    with np.errstate(invalid="ignore"):
        whole = array.astype(np.int64, order="C")
    if (wrong := (whole != array).any(axis=-1)).any():
        raise MazeError(
            f"{_first(name, array, wrong)} is not a cell: coordinates are whole numbers from 0. "
            "For a point (x, y) in the world, use maze.to_cells"
        )
    return whole


def _first(name: str, cells: NDArray[Any], wrong: NDArray[np.bool_]) -> str:
    which = f"[{wrong.argmax()}]" if wrong.size > 1 else ""
    return f"{name}{which} {tuple(cells[wrong][0].tolist())}"


def are_inside(shape: Shape | NDArray[Any], cells: NDArray[np.int64]) -> NDArray[np.bool_]:
    """Say which cells are in range. There may be a shape for each."""
    sides = shape if type(shape) is tuple else np.asarray(shape, np.uint64).T
    unsigned = cells.view(np.uint64).T  # so that negative is too large
    return np.asarray(reduce(and_, map(lt, unsigned, sides)))


def refuse_outside(
    shape: Shape | NDArray[Any], cells: NDArray[np.int64], name: str, walls: Map | None = None
) -> None:
    """Suggest swapping a cell's coordinates only if that gives a cell, and not one of `walls`."""
    if np.count_nonzero(inside := are_inside(shape, cells)) == inside.size:
        return
    sides, swapped = np.broadcast_to(shape, cells.shape)[~inside][0], cells[~inside][:1, ::-1]
    remedy = f"from {(0,) * len(sides)} to {tuple((sides - 1).tolist())}"
    if swapped.min() < 0:
        remedy += ", and never negative"
    elif (are_open(walls, swapped) if walls else are_inside(sides, swapped))[0]:
        remedy = f"so try swapping their order, as {tuple(swapped[0].tolist())}"
    raise MazeError(
        f"{_first(name, cells, ~inside)} is outside the maze of shape {tuple(sides.tolist())}: "
        f"coordinates are {CELL_FORMS[len(sides)]}, {remedy}"
    )


def cells_inside(shape: Shape, value: Any, name: str) -> NDArray[np.int64]:
    """Return `coordinates` that are all in the maze, whether open or not."""
    if isinstance(value, list) and not value:
        return np.empty((0, len(shape)), np.int64)
    refuse_outside(shape, cells := coordinates(value, name, len(shape)), name)
    return cells


def like_given(cells: NDArray[Any]) -> Any:
    """Answer one cell with a tuple, and an array of them with an array."""
    return cells if cells.ndim == 2 else tuple(cells.tolist())


def are_open(grid_map: Map, cells: NDArray[np.int64]) -> NDArray[np.bool_]:
    found = are_inside(grid_map.shape, cells)
    rows, cols = 0, tuple(cells[found].T)
    if isinstance(grid_map, GridMap):
        rows, bit = cols
    else:
        bit = np.ravel_multi_index(cols, grid_map.shape)
    found[found] = grid_map.passable[PADDING_ROWS + rows, bit >> 3] >> (bit & 7) & 1
    return found


def refuse_walls(grid_map: Map, cells: NDArray[np.int64], name: str) -> None:
    """Raise a MazeError if any of the (n, axes) cells is not an open cell of the map."""
    if (usable := are_open(grid_map, cells)).all():
        return
    refuse_outside(grid_map.shape, cells, name, grid_map)
    wall = cells[usable.argmin()]
    box = np.argwhere(np.ones((2 * _NEARBY + 1,) * len(wall))) - _NEARBY
    remedy = "if walls and floor are swapped, invert them (np.logical_not(walls), or --invert)"
    if grid_map.terrain:
        remedy = "choose a cell at which maze.walls is False"
    elif not grid_map.passable.any():
        remedy = "no cell is 0, so if the numbers are terrain, use Maze(costs=...) or --costs"
    if (near := box[are_open(grid_map, wall + box)]).size:
        cell = wall + near[np.square(near).sum(axis=1).argmin()]
        remedy = f"choose an open cell, such as {tuple(cell.tolist())}"
    raise MazeError(f"{_first(name, cells, ~usable)} is on a wall (0 is open): {remedy}")


def end_cells(grid_map: Map, given: Any, name: str, walls_too: bool = False) -> NDArray[np.int64]:
    """Return one end of a query as (n, axes) cells. There is only one "start"."""
    cells = _cell_array(grid_map, given, name)
    if walls_too:
        refuse_outside(grid_map.shape, cells, name)
    else:
        refuse_walls(grid_map, cells, name)
    if name == "start" and (cells != cells[0]).any():
        only_cell(cells, name)
    return cells


def checked_cell_set(grid_map: GridMap, given: Any, name: str, walls_too: bool) -> CellSet:
    """Return `end_cells` as a set, which a kernel makes more quickly if nothing is wrong."""
    if isinstance(given, CellSet):
        return given
    found = cell_set(grid_map, _cell_array(grid_map, given, name), walls_too)
    if found is None or (name == "start" and len(found) > 1):
        end_cells(grid_map, given, name, walls_too)
    assert found is not None
    return found


def only_cell(cells: Any, name: str) -> None:
    if len(cells) > 1:
        raise MazeError(f"{name} must be one cell here, not {len(cells)} of them")


def _cell_array(grid_map: Map, given: Any, name: str) -> NDArray[np.int64]:
    axes = len(grid_map.shape)
    if not (cells := coordinates(given, name, axes).reshape(-1, axes)).size:
        raise MazeError(f"{name} is empty: give at least one {CELL_FORMS[axes]}")
    return cells
