from typing import Any

import numpy as np
from numpy.typing import NDArray

def pack(walls: NDArray[Any], bits: NDArray[np.uint8], top: int, left: int) -> None: ...
