import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid.grid_map import GridMap

def fill_sight(
    grid_map: GridMap, a: NDArray[np.int64], b: NDArray[np.int64], out: NDArray[np.uint8]
) -> None: ...
