import numpy as np
from numpy.typing import NDArray

ALGORITHMS: tuple[str, ...]

def carve(
    grids: NDArray[np.uint8],
    states: NDArray[np.uint64],
    name: str,
    loops: int,
    cancelled: NDArray[np.uint8] | None = None,
) -> None: ...
