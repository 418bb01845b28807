import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid.grid_map import GridMap

def follow_field(
    grid_map: GridMap, field: NDArray[np.int8], cells: NDArray[np.int64], out: NDArray[np.int32]
) -> int: ...
