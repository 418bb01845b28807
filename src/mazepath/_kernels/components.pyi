import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid import PackedGrid

def label_components(packed: PackedGrid, labels: NDArray[np.int32]) -> int: ...
