from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.route import Route
from mazepath._kernels.search.query import MapQuery

@final
class Backtracker:
    def __init__(
        self, query: MapQuery, bounds: NDArray[np.int32], max_steps: int | None
    ) -> None: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Route: ...
