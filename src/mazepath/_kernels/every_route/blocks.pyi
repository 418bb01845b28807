from typing import final

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.search.query import MapQuery

@final
class Chain:
    def __init__(self, query: MapQuery, most_items: int) -> None: ...
    def tables(self) -> tuple[NDArray[np.int64], NDArray[np.int64], NDArray[np.int32]]: ...
    def trace(self, used: NDArray[np.uint8]) -> tuple[NDArray[np.int32], float]: ...
