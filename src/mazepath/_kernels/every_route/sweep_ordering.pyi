from typing import final

import numpy as np
from numpy.typing import NDArray

WIDEST_FRONTIER: int

@final
class Orderer:
    def __init__(self, edges: NDArray[np.int64], count: int) -> None: ...
    def search(self, first: int, beam: int) -> tuple[float, NDArray[np.int32]] | None: ...
    def estimates(self, order: list[int]) -> list[float]: ...
