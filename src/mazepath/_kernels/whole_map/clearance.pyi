import numpy as np
from numpy.typing import NDArray

def fill_clearance(
    bits: NDArray[np.uint8], dy: float, dx: float, out: NDArray[np.float64]
) -> None: ...
