import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid.grid_map import GridMap

def fill_nearest_open(
    grid_map: GridMap, cells: NDArray[np.int64], out: NDArray[np.int32]
) -> bool: ...
