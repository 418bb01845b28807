import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.search.query import MapQuery

def label_sources(query: MapQuery, cells: NDArray[np.int64], out: NDArray[np.int32]) -> None: ...
