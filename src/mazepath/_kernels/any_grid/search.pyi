from typing import Any, TypeAlias, final

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.any_grid.graph import GraphOwner
from mazepath._kernels.route import Route

_Cells: TypeAlias = NDArray[np.int64]
_Reals: TypeAlias = NDArray[np.float64]

@final
class Searcher:
    def __init__(
        self, owner: GraphOwner, least_step: float, even_cost: float | None, guesses: bool
    ) -> None: ...
    @property
    def least_step(self) -> float: ...
    @property
    def work_done(self) -> int: ...
    def watch(self, cancelled: NDArray[np.uint8] | None) -> None: ...
    def aimed_route(
        self, start: int, goal: int, limit: float, slopes: NDArray[np.float64]
    ) -> Route | None: ...
    def flooded_route(self, start: int, goals: _Cells, limit: float) -> Route | None: ...
    def spread_route(self, start: int, goals: _Cells, limit: float) -> Route | None: ...
    def arrival_route(
        self,
        start: int,
        goals: _Cells,
        limit: float,
        turns: _Reals | None,
        least_term: float,
        most_total: float,
    ) -> Route | None: ...
    def flood_into(
        self,
        sources: _Cells,
        direction: int,
        unit: float,
        limit: float,
        fill: float,
        out: NDArray[Any],
    ) -> None: ...
    def spread_into(
        self,
        sources: _Cells,
        initial: _Reals | None,
        direction: int,
        limit: float,
        fill: float,
        totals: _Reals,
        ways: NDArray[np.int8] | None,
    ) -> None: ...
    def exact_into(
        self,
        sources: _Cells,
        initial: _Reals | None,
        direction: int,
        least_term: float,
        most_total: float,
        out: NDArray[Any],
    ) -> None: ...
    def within(self, sources: _Cells, limit: float) -> tuple[NDArray[np.int32], _Reals]: ...
    def label_components(self, labels: NDArray[np.int32]) -> int: ...
