from typing import Any

from numpy.typing import NDArray

from mazepath._kernels.grid import PackedGrid
from mazepath.ends import Cells

def fill(packed: PackedGrid, cells: Cells, limit: float, out: NDArray[Any]) -> None: ...
