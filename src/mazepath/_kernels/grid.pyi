import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from mazepath._inputs.terrain import Terrain

@disjoint_base
class PackedGrid:
    def __init__(
        self,
        bits: NDArray[np.uint8],
        cols: int,
        diagonal: int,
        diagonal_cost: float,
        terrain: Terrain | None = None,
    ) -> None: ...
    def are_plain_ends(self, start: object, goal: object) -> bool: ...
    def is_open(self, row: int, col: int) -> bool: ...
