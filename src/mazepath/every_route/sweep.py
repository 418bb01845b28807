"""Sweep a block, one layer of frontier states at a time (see sweep_frontier.pyx)."""

from collections.abc import Callable, Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.every_route.sweep_frontier import SPARE_ROOM, sweep_junction
from mazepath.every_route.budget import Budget
from mazepath.every_route.sweep_plan import Step

_STATE_BYTES = 16 + 12  # the state, and three slots of the hash table
_ARC_BYTES = 9
# A big layer, scaled by the ordering's estimates, forecasts the widest one to within a factor of
# about 3. A state takes over 80 bytes, so a sweep that has no room for 20 is refused early.
_STATES_TO_FORECAST = 10_000
_FORECAST_BYTES = 20


class Layer(NamedTuple):
    """Arcs, in order of source, into `size` states. The last layer has one state."""

    step: Step
    size: int
    sources: NDArray[np.int32]
    targets: NDArray[np.int32]
    choices: NDArray[np.uint8]

    def only(self, kept: NDArray[np.bool_]) -> "Layer":
        """Return a layer of just these arcs, in arrays of its own."""
        return Layer(
            self.step, self.size, self.sources[kept], self.targets[kept], self.choices[kept]
        )

    @property
    def nbytes(self) -> int:
        return _ARC_BYTES * len(self.sources) + 600


def sweep(steps: list[Step], budget: Budget, advance: Callable[[int], object]) -> Iterator[Layer]:
    """Yield the layers, and `advance` by the edges decided. Drop each before taking the next."""
    states = np.zeros((1, 2), np.uint64)
    widest_ahead = list(accumulate((step.estimate for step in reversed(steps)), max))
    for step in steps:
        states, layer = _next_layer(states, step, budget)
        growth = widest_ahead.pop() / step.estimate
        if layer.size >= _STATES_TO_FORECAST:
            budget.allow(int(layer.size * growth * _FORECAST_BYTES))
        in_use = states.nbytes + layer.nbytes
        budget.hold(in_use)
        yield layer
        budget.hold(-in_use)
        advance(len(step.edges))
        del layer


def _next_layer(
    before: NDArray[np.uint64], step: Step, budget: Budget
) -> tuple[NDArray[np.uint64], Layer]:
    edges = len(step.edges)
    most_arcs = len(before) * (1 + edges * (edges - 1) // 2)
    room = len(before) * max(3, edges + 1) // 2  # seldom too little, which costs a second try
    while True:
        arc_room = min(most_arcs, 2 * room) + SPARE_ROOM
        budget.allow(before.nbytes + _STATE_BYTES * room + _ARC_BYTES * arc_room)
        if room >= 2**29:
            raise budget.exceeded()
        after = np.empty((room + SPARE_ROOM, 2), np.uint64)
        arcs, choices = np.empty((2, arc_room), np.int32), np.empty(arc_room, np.uint8)
        sizes = sweep_junction(
            before, step.slot, step.is_first_and_end, step.edge_slots, step.end_slots,
            step.spent_slots, after, np.zeros(3 * len(after), np.int32), arcs, choices,
        )  # fmt: skip
        if sizes:
            size, count = sizes
            return after[:size], Layer(
                step, size, arcs[0, :count], arcs[1, :count], choices[:count]
            )
        del after, arcs, choices
        room *= 2
