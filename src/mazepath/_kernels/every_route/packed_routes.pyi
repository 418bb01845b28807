from typing import final

import numpy as np
from numpy.typing import NDArray

@final
class PackedRoutes:
    def __init__(self, start: int, headings: bytes) -> None: ...
    def __getitem__(self, part: slice, /) -> NDArray[np.int32]: ...
