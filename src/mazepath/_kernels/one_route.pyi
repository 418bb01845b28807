import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell, Cells
from mazepath._kernels.grid import PackedGrid
from mazepath._kernels.route import Route

def find_route(packed: PackedGrid, method: str, start: Cell, goals: Cells) -> Route | None: ...
def find_closest(packed: PackedGrid, start: Cell, goals: Cells) -> NDArray[np.int32]: ...
def visiting_order(
    packed: PackedGrid, method: str, start: Cell, goals: Cells
) -> NDArray[np.int32]: ...
