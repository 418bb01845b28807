import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid.grid_map import GridMap

def waypoints_of(grid_map: GridMap, route: NDArray[np.int32]) -> NDArray[np.int32]: ...
