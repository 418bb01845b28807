"""A route through a maze."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from mazepath._kernels.route import RouteCore


class Route(RouteCore):
    """The `cells` from start to goal, both included, as an (n, 2) int32 array, and their `cost`."""

    __slots__ = ()

    @property
    def steps(self) -> int:
        return len(self) - 1

    def __iter__(self) -> Iterator[tuple[int, int]]:
        return zip(*self.cells.T.tolist(), strict=True)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        return np.array(self.cells, dtype) if copy else np.asarray(self.cells, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Route):
            return NotImplemented
        return self.cost == other.cost and np.array_equal(self.cells, other.cells)

    def __reduce__(self) -> tuple[Any, ...]:
        return Route, (self.cells, self.cost)

    def __repr__(self) -> str:
        start, goal = (tuple(self.cells[end].tolist()) for end in (0, -1))
        return f"<Route from {start} to {goal}: steps={self.steps}, cost={self.cost:.12g}>"
