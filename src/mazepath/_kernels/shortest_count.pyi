import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid import PackedGrid
from mazepath.ends import Cell

def count_shortest(packed: PackedGrid, start: Cell, labels: NDArray[np.int32]) -> int: ...
