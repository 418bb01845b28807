from typing import final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

@disjoint_base
class RouteCore:
    def __init__(self, cells: NDArray[np.int32], cost: float) -> None: ...
    def __len__(self) -> int: ...
    @property
    def cells(self) -> NDArray[np.int32]: ...
    @property
    def cost(self) -> float: ...

@final
class Memory: ...
