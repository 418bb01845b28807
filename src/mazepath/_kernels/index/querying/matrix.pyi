from typing import final

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid.grid_map import GridMap

@final
class IndexedMatrix:
    def __init__(
        self, grid_map: GridMap, targets: NDArray[np.int64], cancelled: NDArray[np.uint8]
    ) -> None: ...
    def fill(self, sources: NDArray[np.int64], out: NDArray[np.float64]) -> None: ...
