from typing import Any

from numpy.typing import NDArray

from mazepath._inputs.ends import Cells
from mazepath._kernels.grid import PackedGrid

def fill(packed: PackedGrid, cells: Cells, limit: float, out: NDArray[Any]) -> None: ...
