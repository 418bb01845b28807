import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.search.query import MapQuery

def cells_within_limit(query: MapQuery) -> tuple[NDArray[np.int32], NDArray[np.float64]]: ...
