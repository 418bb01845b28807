"""Check an array of walls and pack it into the kernels' bits (see _kernels/grid/bit_grid.pxd)."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import numeric_array
from mazepath._kernels.grid.packing import pack
from mazepath.errors import LimitError, MazeError

Bits = NDArray[np.uint8]
Shape = tuple[int, ...]

MAX_SIDE = 10**9
MAX_CELLS = 2**36
MAX_CELLS_OF_ANY_GRID = 2**30
PADDING_ROWS = 2
_PATCH_CELLS = 2**17
_BYTE = np.dtype(np.uint8)


def wall_array(walls: Any) -> NDArray[Any]:
    is_plain = type(walls) is np.ndarray and walls.dtype.kind in "biuf"
    array = walls if is_plain else numeric_array(walls, "the maze")
    if array.ndim == 2 and 0 < array.size <= MAX_SIDE:
        return array
    if array.size == 0:
        raise MazeError(f"the maze is empty, of shape {array.shape}: give it at least one cell")
    if array.ndim not in (2, 3):
        raise MazeError(
            f"a maze must be 2-D or 3-D, not {array.ndim}-D: its shape is {array.shape}"
        )
    check_size(*array.shape)
    return array


def check_size(*shape: int, is_plain: bool = True) -> None:
    if (len(shape) == 3 or not is_plain) and math.prod(shape) > MAX_CELLS_OF_ANY_GRID:
        raise LimitError(
            f"a maze of shape {shape} is past the limit of 2**30 cells for 3-D mazes, wrap, links, "
            "move_costs, other moves, turn_cost and initial: use a smaller one"
        )
    if is_plain and len(shape) == 2 and (max(shape) > MAX_SIDE or math.prod(shape) > MAX_CELLS):
        raise LimitError(
            f"a maze of shape {shape} is past the limit of {MAX_SIDE:,} cells a side "
            "and 2**36 in all: use a smaller one"
        )


def cell_numbered(number: int, shape: Shape) -> tuple[int, ...]:
    """Return the cell that has this place in reading order."""
    return tuple(map(int, np.unravel_index(number, shape)))


def patches(array: NDArray[Any]) -> Iterator[tuple[slice, slice]]:
    """Cut a 2-D array into patches that fit in cache, so that no conversion is full size."""
    rows, cols = array.shape
    by_columns = abs(array.strides[0]) < abs(array.strides[1])
    width = min(cols, 128 if by_columns and rows > 128 else _PATCH_CELLS)
    height = _PATCH_CELLS // width
    for top in range(0, rows, height):
        for left in range(0, cols, width):
            yield slice(top, top + height), slice(left, left + width)


def first_cell(found: NDArray[np.bool_], patch: tuple[slice, slice]) -> tuple[int, int]:
    row, col = np.argwhere(found)[0].tolist()
    return patch[0].start + row, patch[1].start + col


def all_walls(rows: int, cols: int, *, stack: tuple[int, ...] = ()) -> Bits:
    return np.zeros((*stack, rows + 2 * PADDING_ROWS, (cols // 64 + 1) * 8), _BYTE)


def pack_patch(walls: NDArray[np.bool_], bits: Bits, patch: tuple[slice, slice]) -> None:
    top, left = PADDING_ROWS + patch[0].start, patch[1].start
    pack(walls if walls.flags.forc else np.ascontiguousarray(walls), bits, top, left)


def pack_walls(array: NDArray[Any], shape: Shape | None = None) -> Bits:
    """Pack a 2-D array. Messages name cells by `shape`, if it was reshaped from that."""
    rows, cols = array.shape
    bits = all_walls(rows, cols)
    if array.itemsize == 1 and array.flags.forc:
        pack(array, bits, PADDING_ROWS, 0)
        return bits
    for patch in patches(array):
        values = array[patch]
        if array.dtype.kind == "f" and np.isnan(values).any():
            row, col = first_cell(np.isnan(values), patch)
            cell = cell_numbered(row * cols + col, shape or array.shape)
            remedy = "use 0 for open and 1 for a wall"
            if ((values > 0) & (values != 1)).any():
                remedy = "if the numbers are terrain, use Maze(costs=...) or --costs"
            raise MazeError(f"the maze has NaN at {cell}: {remedy}")
        pack_patch(values != 0, bits, patch)
    return bits


def unpadded(bits: Bits, cols: int) -> Bits:
    """View the bits as `np.packbits(open, axis=1, bitorder="little")` would give them."""
    return bits[PADDING_ROWS:-PADDING_ROWS, : (cols + 7) // 8]


def open_cells(bits: Bits, shape: Shape) -> NDArray[np.bool_]:
    """Unpack a map's bits, whether they lie in its own rows or all in one."""
    cols = math.prod(shape) // (len(bits) - 2 * PADDING_ROWS)
    cells = np.unpackbits(unpadded(bits, cols), axis=1, count=cols, bitorder="little")
    return cells.view(np.bool_).reshape(shape)
