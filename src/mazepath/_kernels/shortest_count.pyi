import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell
from mazepath._kernels.grid import PackedGrid

def count_shortest(packed: PackedGrid, start: Cell, labels: NDArray[np.int32]) -> int: ...
