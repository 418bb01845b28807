from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.packing import Bits, Shape
from mazepath._kernels.grid.grid_map import GridMap
from mazepath.moves import Moves

def fill_sight(
    grid_map: GridMap, a: NDArray[np.int64], b: NDArray[np.int64], out: NDArray[np.uint8]
) -> None: ...
def waypoints_of(grid_map: GridMap, route: NDArray[np.int32]) -> NDArray[np.int32]: ...
def price_on_map(
    grid_map: GridMap, cells: NDArray[Any], out: NDArray[np.float64], cancelled: NDArray[np.uint8]
) -> None: ...
def price_on_stack(
    bits: Bits,
    shape: Shape,
    moves: Moves,
    cells: NDArray[Any],
    out: NDArray[np.float64],
    cancelled: NDArray[np.uint8],
) -> None: ...
