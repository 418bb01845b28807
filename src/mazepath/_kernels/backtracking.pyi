from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell
from mazepath._kernels.grid import PackedGrid
from mazepath._kernels.route import Route

@final
class Backtracker:
    def __init__(
        self,
        packed: PackedGrid,
        start: Cell,
        goal: Cell,
        bounds: NDArray[np.int32],
        max_steps: int | None,
    ) -> None: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Route: ...
