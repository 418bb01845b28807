from typing import Any, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from mazepath._inputs.packing import Bits, Shape
from mazepath._kernels.search.query import MapQuery
from mazepath.moves import Moves

def pack_stack(walls: NDArray[np.uint8], bits: Bits) -> None: ...
def pad_routes(
    cells: NDArray[np.int32], sizes: NDArray[np.int64], padded: NDArray[np.int32]
) -> None: ...

@disjoint_base
class BatchSolver:
    def costs(self, out: NDArray[np.float64], limit: float = ...) -> None: ...
    def routes(
        self,
        costs: NDArray[np.float64],
        sizes: NDArray[np.int64],
        fewest_turns: bool,
        closest: bool,
        limit: float = ...,
    ) -> NDArray[np.int32]: ...
    def fields(
        self, out: NDArray[Any], limit: float = ..., reverse: bool = ..., fill: float = ...
    ) -> None: ...

@final
class MapSolver(BatchSolver):
    def __init__(
        self, query: MapQuery, ends: NDArray[np.int64], cancelled: NDArray[np.uint8]
    ) -> None: ...

@final
class StackSolver(BatchSolver):
    def __init__(
        self,
        bits: Bits,
        shape: Shape,
        moves: Moves,
        ends: NDArray[np.int64],
        cancelled: NDArray[np.uint8],
    ) -> None: ...
