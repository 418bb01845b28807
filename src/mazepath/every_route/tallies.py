"""The values that a sweep can carry: counts, longest lengths, and counts by length."""

import math
from collections.abc import Callable, Iterator
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.every_route.sweep_tallies import (
    carry_counts,
    carry_histograms,
    carry_longest,
)
from mazepath.every_route.budget import Budget
from mazepath.every_route.sweep import Layer

# A big count in each row, as limbs (see _kernels/base/big_counts.pxd).
Counts = NDArray[np.uint64]


def as_int(limbs: Counts) -> int:
    return int.from_bytes(limbs.tobytes(), "little")


def _room_for_sums(before: Counts, rows: int, budget: Budget) -> Counts:
    """Return zeros, held in the budget in place of `before`."""
    limbs = before.shape[1] + (int(before[:, -1].max()) >= 2**32)
    budget.hold(8 * rows * limbs)
    budget.hold(-before.nbytes)
    return np.zeros((rows, limbs), np.uint64)


class Count:
    """How many ways lead to each state."""

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.counts: Counts = np.ones((1, 1), np.uint64)

    def carry(self, layer: Layer) -> None:
        before, self.counts = self.counts, _room_for_sums(self.counts, layer.size, self.budget)
        carry_counts(layer.sources, layer.targets, before, self.counts)

    @property
    def total(self) -> int:
        return as_int(self.counts[0])


class Longest:
    """The most steps that lead to each state. With a sign of -1, minus the fewest."""

    def __init__(self, budget: Budget, sign: int = 1) -> None:
        self.budget, self.sign = budget, sign
        self.steps: NDArray[np.int64] = np.zeros(1, np.int64)

    def carry(self, layer: Layer) -> NDArray[np.int64]:
        """Return by how much each arc falls short of the best into its target."""
        self.budget.hold(8 * layer.size)
        self.budget.allow(24 * len(layer.sources))
        before, self.steps = self.steps, np.full(layer.size, -(2**62), np.int64)
        steps = self.sign * layer.step.steps_by_choice()
        carry_longest(layer.sources, layer.targets, layer.choices, steps, before, self.steps)
        self.budget.hold(-before.nbytes)
        shortfall = self.steps[layer.targets]
        shortfall -= before[layer.sources]
        shortfall -= steps[layer.choices]
        return shortfall

    def best_arcs(self, layer: Layer) -> Layer:
        return layer.only(self.carry(layer) == 0)


class Histogram:
    """How many ways lead to each state, by length.

    A state has a run of counts from its shortest length to its longest. Lengths come `stride`
    apart, such as 2 on a chessboard, and the gaps are not stored.
    """

    def __init__(self, budget: Budget) -> None:
        self.budget = budget
        self.shortest, self.longest = Longest(budget, -1), Longest(budget)
        self.stride = 0
        self.begins: NDArray[np.int64] = np.arange(2, dtype=np.int64)
        self.counts: Counts = np.ones((1, 1), np.uint64)

    def carry(self, layer: Layer) -> None:
        self.longest.carry(layer)
        excess = self.shortest.carry(layer)
        self.stride, spacing = math.gcd(self.stride, int(np.gcd.reduce(excess))), self.stride
        stride = self.stride or 1
        sizes = (self.longest.steps + self.shortest.steps) // stride + 1
        begins = np.concatenate([[0], sizes.cumsum()])
        counts = _room_for_sums(self.counts, int(begins[-1]), self.budget)
        destinations = begins[layer.targets] + excess // stride
        carry_histograms(
            layer.sources, self.begins, destinations, spacing // stride, self.counts, counts
        )
        self.begins, self.counts = begins, counts

    @property
    def total(self) -> dict[int, int]:
        least = -int(self.shortest.steps[0])
        return {least + i * self.stride: as_int(limbs) for i, limbs in enumerate(self.counts)}


_Tally = TypeVar("_Tally", Count, Histogram)


def carried(kind: Callable[[Budget], _Tally], layers: Iterator[Layer], budget: Budget) -> _Tally:
    tally = kind(budget)
    for layer in layers:
        tally.carry(layer)
        del layer
    return tally
