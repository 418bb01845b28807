from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.search.query import MapQuery

def fill_from_fields(
    wanted: MapQuery,
    origins: NDArray[np.int64],
    others: NDArray[np.int64],
    backward: bool,
    field: NDArray[Any],
    out: NDArray[np.float64],
    cancelled: NDArray[np.uint8],
) -> None: ...
