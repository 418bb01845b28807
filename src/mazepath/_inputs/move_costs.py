"""Check the costs of leaving each cell by each move, and lay them out cell by cell."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.packing import Bits, cell_numbered
from mazepath._kernels.grid.cost_survey import survey_costs
from mazepath.errors import MazeError

_CELLS_AT_ONCE = 2**12  # so that the copy is made in the cache


class MoveCosts(NamedTuple):
    by_cell: NDArray[Any]  # (*shape, moves), as uint8, float32 or float64
    # The least and the greatest finite cost of each move; inf and 0 if it is always forbidden.
    lowest: list[float]
    highest: list[float]
    whole: bool


def checked_move_costs(given: Any, shape: tuple[int, ...], moves: int, passable: Bits) -> MoveCosts:
    """`passable` has all the cells in one row."""
    array = numeric_array(given, "move_costs")
    if array.shape != (moves, *shape):
        raise MazeError(
            f"move_costs has shape {array.shape}, but needs {(moves, *shape)}: one array of the "
            "maze's shape for each of maze.moves.offsets"
        )
    if array.dtype.kind == "b":
        raise MazeError(
            "move_costs must be numbers, not True and False: use np.where(allowed, 1, np.inf)"
        )
    dtype = next((code for code in ("u1", "f4") if np.can_cast(array.dtype, code)), "f8")
    planes = np.require(array.reshape(moves, 1, -1), dtype, ["C", "A"])
    surveys = [survey_costs(plane, passable.copy()) for plane in planes]
    for move, (first_bad, *_) in enumerate(surveys):
        if first_bad >= 0:
            cell = cell_numbered(first_bad, shape)
            raise MazeError(
                f"move_costs has {array[move][cell]} for move {move} at {cell}: on an open cell "
                "it must be above 0 (inf forbids the move)"
            )
    by_cell = np.empty((planes.shape[2], moves), dtype)
    for begin in range(0, len(by_cell), _CELLS_AT_ONCE):
        part = slice(begin, begin + _CELLS_AT_ONCE)
        by_cell[part] = planes[:, 0, part].T
    by_cell.setflags(write=False)
    _, lowest, _, highest, whole = zip(*surveys, strict=True)
    return MoveCosts(by_cell.reshape(*shape, moves), list(lowest), list(highest), all(whole))
