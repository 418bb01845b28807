from typing import Self, final

import numpy as np
from numpy.typing import NDArray
from typing_extensions import disjoint_base

from mazepath._kernels.any_grid.graph import GraphOwner
from mazepath._kernels.route import Route

@disjoint_base
class Walker:
    def __init__(self, owner: GraphOwner) -> None: ...
    def follow(self, numbers: NDArray[np.int8], cells: NDArray[np.int64]) -> int: ...
    def price(self, cells: NDArray[np.int64]) -> float: ...
    def one_way_step(self) -> tuple[int, int] | None: ...
    def label_sources(
        self,
        sources: NDArray[np.int64],
        totals: NDArray[np.float64],
        slack: float,
        labels: NDArray[np.int32],
    ) -> None: ...

@final
class RouteLister(Walker):
    def __init__(
        self,
        owner: GraphOwner,
        start: int,
        goals: NDArray[np.int64],
        steps_to_go: NDArray[np.int32] | None,
        most_steps: int,
    ) -> None: ...
    def __iter__(self) -> Self: ...
    def __next__(self) -> Route: ...
