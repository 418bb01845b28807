"""Check terrain costs, and put them in the form that the kernels read fastest."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.packing import PADDING_ROWS, Bits, Shape, cell_numbered, open_cells
from mazepath._kernels.grid.cost_survey import survey_costs
from mazepath.errors import LimitError, MazeError

_BYTE, _SINGLE, _DOUBLE = (np.dtype(code) for code in ("u1", "f4", "f8"))
_SURVEYED_AS_GIVEN = {_BYTE, _SINGLE, _DOUBLE, np.dtype(np.int64)}


class Costs:
    """A private copy of a user's costs, for maps to share with the one conversion they need."""

    def __init__(self, costs: Any) -> None:
        array = numeric_array(costs, "costs")
        self.given = np.array(array, array.dtype.newbyteorder("="), order="C")
        self.given.setflags(write=False)
        self._converted = self.given

    def as_type(self, dtype: np.dtype[Any]) -> NDArray[Any]:
        for found in self.given, self._converted:
            if found.dtype == dtype:
                return found
        with np.errstate(all="ignore"):  # the costs of walls are never read
            self._converted = found = self.given.astype(dtype)
        return found

    def as_floats(self) -> NDArray[Any]:
        return self.as_type(_SINGLE if np.can_cast(self.given.dtype, _SINGLE) else _DOUBLE)


class Terrain(NamedTuple):
    """Costs as the kernels read them. With no `values`, every open cell costs `lowest`."""

    costs: Costs
    passable: Bits  # the maze's bits, with every cell of infinite cost made a wall
    values: NDArray[np.uint8 | np.float32 | np.float64] | None
    lowest: float
    typical: float
    highest: float
    whole: bool


def walls_among(costs: Any) -> tuple[NDArray[np.bool_], NDArray[Any]]:
    """Return the cells whose costs are NaN, inf or masked, and the costs without a mask."""
    if costs is None:
        raise MazeError("a Maze needs walls or costs: give either as an array")
    if isinstance(costs, Costs):
        costs = costs.given
    mask = getattr(costs, "_mask", False)
    values = numeric_array(costs if mask is False else np.asarray(costs), "costs")
    return ~(values < np.inf) | mask, values


def survey(values_or_costs: Any, bits: Bits, shape: Shape) -> Terrain:
    costs = values_or_costs if isinstance(values_or_costs, Costs) else Costs(values_or_costs)
    given, passable = costs.given, bits.copy()
    if given.shape != shape:
        raise MazeError(f"costs has shape {given.shape}: give an array of shape {shape}")
    readable = given if given.dtype in _SURVEYED_AS_GIVEN else costs.as_floats()
    rows = readable if len(bits) > 1 + 2 * PADDING_ROWS else readable.reshape(1, -1)
    first_bad, lowest, typical, highest, whole = survey_costs(rows, passable)
    if given.itemsize > 8 or (given.dtype.kind != "f" and highest >= 2**53):
        _check_range(given, readable, bits)
    if first_bad >= 0:
        cell = cell_numbered(first_bad, shape)
        raise MazeError(
            f"the cost at {cell} is {given[cell]}: an open cell's cost must be above 0 "
            "(inf makes it a wall)"
        )
    if highest == 0:  # no cell is open
        lowest = highest = 1
    values = None
    if lowest < highest:
        values = costs.as_type(_BYTE) if whole and highest < 256 else costs.as_floats()
    return Terrain(costs, passable, values, lowest, max(typical, lowest), highest, whole)


def _check_range(given: NDArray[Any], readable: NDArray[Any], bits: Bits) -> None:
    """Refuse costs that change by more than rounding when they become float64."""
    if given.dtype.kind == "f":
        lost = (given > 0) & np.isfinite(given) & ((readable == 0) | np.isinf(readable))
        problem = "outside the range of float64: bring the costs nearer to 1"
    else:
        lost = given > 2**53
        problem = "past 2**53, where float64 totals stop being exact: scale the costs down"
    lost &= open_cells(bits, given.shape)
    if lost.any():
        raise LimitError(f"the cost {given.flat[lost.argmax()]!s} is {problem}")
