import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid.grid_map import GridMap

def fit_disc(grid_map: GridMap, radius: float, bits: NDArray[np.uint8]) -> None: ...
def fit_square(grid_map: GridMap, size: int, bits: NDArray[np.uint8]) -> None: ...
