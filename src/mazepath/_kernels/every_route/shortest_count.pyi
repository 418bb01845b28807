import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.search.query import MapQuery

def count_shortest(query: MapQuery, labels: NDArray[np.int32]) -> int: ...
