from typing import Any, final

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cells
from mazepath._kernels.grid import PackedGrid

def pack_stack(walls: NDArray[np.uint8], bits: NDArray[np.uint8]) -> None: ...

@final
class Chunk:
    def __init__(
        self,
        packed: PackedGrid,
        stack: NDArray[np.uint8] | None,
        ends: NDArray[np.int64],
        goals: Cells,
        cancelled: NDArray[np.uint8],
    ) -> None: ...
    def costs(self, out: NDArray[np.float64]) -> None: ...
    def routes(self, costs: NDArray[np.float64], sizes: NDArray[np.int64]) -> NDArray[np.int32]: ...
    def fields(self, out: NDArray[Any]) -> None: ...
