import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid import PackedGrid
from mazepath.ends import Cell, Cells
from mazepath.route import Route

def find_route(
    route_type: type[Route], packed: PackedGrid, method: str, start: Cell, goals: Cells
) -> Route | None: ...
def find_closest(packed: PackedGrid, start: Cell, goals: Cells) -> NDArray[np.int32]: ...
def visiting_order(
    packed: PackedGrid, method: str, start: Cell, goals: Cells
) -> NDArray[np.int32]: ...
