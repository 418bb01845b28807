import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid.grid_map import GridMap

def label_components(grid_map: GridMap, labels: NDArray[np.int32]) -> int: ...
