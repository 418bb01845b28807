"""Check terrain costs, and put them in the form that the kernels read fastest."""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.packing import (
    Bits,
    Shape,
    first_cell,
    open_cells,
    pack_patch,
    patches,
    unpadded,
)
from mazepath.errors import LimitError, MazeError


class Costs:
    """A private copy of a user's costs, and its conversions, for maps to share."""

    def __init__(self, costs: Any) -> None:
        array = numeric_array(costs, "costs")
        self.given = np.array(array, array.dtype.newbyteorder("="), order="C")
        self.given.flags.writeable = False
        self._converted = {self.given.dtype: self.given}

    def as_type(self, dtype: type[np.generic]) -> NDArray[Any]:
        if np.dtype(dtype) not in self._converted:
            with np.errstate(invalid="ignore", over="ignore"):  # the costs of walls are never read
                self._converted[np.dtype(dtype)] = self.given.astype(dtype)
        return self._converted[np.dtype(dtype)]


class Terrain(NamedTuple):
    """Costs as the kernels read them. With no `values`, every open cell costs `lowest`."""

    costs: Costs
    passable: Bits  # the maze's bits, with every cell of infinite cost made a wall
    values: NDArray[np.uint8 | np.float32 | np.float64] | None
    lowest: float
    typical: float
    highest: float
    whole: bool


def survey(shared: Costs, bits: Bits, shape: Shape) -> Terrain:
    costs = shared.given
    if costs.shape != shape:
        raise MazeError(f"costs has shape {costs.shape}, but the maze has shape {shape}")
    lowest, highest, whole, samples = math.inf, 0.0, True, []
    passable = bits
    for patch in patches(costs):
        values = costs[patch]
        rows_of_bits = unpadded(bits, costs.shape[1])[patch[0], patch[1].start // 8 :]
        is_open = open_cells(rows_of_bits, values.shape[1])
        if values.dtype.kind == "f" and (endless := values == np.inf).any():
            is_open &= ~endless
            passable = bits.copy() if passable is bits else passable
            pack_patch(~is_open, passable, patch)
        used = values.ravel() if is_open.all() else values.take(np.flatnonzero(is_open))
        if not used.size:
            continue
        least = used.min()
        if not least > 0:
            cell = first_cell(is_open & ~(values > 0), patch)
            raise MazeError(
                f"the cost at {cell} is {costs[cell]}: an open cell's cost must be above 0 "
                "(inf makes it a wall)"
            )
        lowest, highest = min(lowest, least.item()), max(highest, used.max().item())
        whole = whole and (used.dtype.kind != "f" or bool((used == np.rint(used)).all()))
        samples.append(used[:: 1 + used.size // 61].astype(np.float64))
    if not samples:
        return Terrain(shared, passable, None, 1, 1, 1, True)
    _check_range(costs, lowest, highest)
    typical = float(np.sort(np.concatenate(samples))[sum(map(len, samples)) // 2])
    terrain = Terrain(shared, passable, None, float(lowest), typical, float(highest), whole)
    if lowest == highest:
        return terrain
    if whole and highest < 256:
        return terrain._replace(values=shared.as_type(np.uint8))
    fits_single = np.can_cast(costs.dtype, np.float32)
    return terrain._replace(values=shared.as_type(np.float32 if fits_single else np.float64))


def _check_range(costs: NDArray[Any], lowest: float, highest: float) -> None:
    if costs.dtype.kind != "f" and highest > 2**53:
        raise LimitError(
            f"the cost {highest} is past 2**53, where float64 totals stop being exact: "
            "scale the costs down, or mark impassable cells as walls"
        )
    if float(lowest) == 0:
        raise LimitError(f"the cost {lowest} is too small for float64: scale the costs up")
