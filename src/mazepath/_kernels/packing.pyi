import numpy as np
from numpy.typing import NDArray

def pack(walls: NDArray[np.uint8], bits: NDArray[np.uint8], top: int, left: int) -> None: ...
