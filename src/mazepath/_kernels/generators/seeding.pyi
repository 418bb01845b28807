from typing import Any

import numpy as np
from numpy.typing import NDArray

def first_draws(seeds: NDArray[Any]) -> NDArray[np.uint64]: ...
