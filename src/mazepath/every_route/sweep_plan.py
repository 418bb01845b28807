"""Plan the sweep of a block: the order of its junctions, and their slots on the frontier."""

import math
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.every_route.sweep_ordering import WIDEST_FRONTIER, Orderer
from mazepath.every_route.budget import Budget, out_of_reach
from mazepath.every_route.reduced_maze import HEAD, STEPS, TAIL, Block

_BEAMS = (4, 32, 256, 2048)
_MOST_ORDERS = 2 * 10**6
# One order in the beam takes about as long, per junction, as this many estimated states.
_STATES_PER_ORDER = 1000
_ENDS = (0, 1)


class Step(NamedTuple):
    """One junction's turn. Bit i of a choice stands for `edges[i]`."""

    slot: int
    is_first_and_end: bool
    edges: list[int]
    lengths: list[int]
    edge_slots: list[int]
    end_slots: list[int]
    spent_slots: list[int]
    estimate: float  # of the states that follow

    def steps_by_choice(self) -> NDArray[np.int64]:
        totals = [0]
        for length in self.lengths:
            totals += [total + length for total in totals]
        return np.array(totals, np.int64)


class Ordering:
    """The best order of junctions found so far: at first, by a quick search from each corner."""

    def __init__(self, block: Block, budget: Budget) -> None:
        self._count, self._budget = int(block.edges[:, HEAD].max()) + 1, budget
        budget.allow(100 * self._count)
        self._orderer, self._firsts = Orderer(block.edges, self._count), [0]
        if self._count <= 6:
            self._found = self._search(1)
            return
        rows, cols = block.tail_cells.T
        corners = [key.argmin() for key in (rows + cols, rows - cols, cols - rows, -rows - cols)]
        self._firsts = list(dict.fromkeys(block.edges[corners, TAIL].tolist()))
        self._found = self._search(_BEAMS[0])
        if len(self._found) == len(self._firsts):
            # Corners that cost exactly the same are most likely mirror images: one will do.
            self._firsts = list({cost: order[0] for cost, order in self._found}.values())

    @property
    def cost(self) -> float:
        """The estimated states of all layers."""
        return self._found[0][0] if self._found else math.inf

    @property
    def order(self) -> list[int]:
        if not self._found:
            raise out_of_reach(
                f"a line across it would cut more than {WIDEST_FRONTIER} corridors",
                "all_paths (mazepath routes), which lists them one at a time",
            )
        return self._found[0][1]

    def estimates(self) -> list[float]:
        """Return the terms of `cost`, one for each junction of `order`."""
        return self._orderer.estimates(self.order)

    def improve(self, most_at_stake: float = math.inf) -> Self:
        """Search harder, in proportion to the work at stake."""
        for beam in _BEAMS[1:]:
            orders = beam * self._count
            worthwhile = min(self.cost, most_at_stake) > orders * _STATES_PER_ORDER
            if worthwhile and orders <= min(_MOST_ORDERS, self._budget.free // 8):
                self._found = sorted(self._found + self._search(beam))
        return self

    def _search(self, beam: int) -> list[tuple[float, list[int]]]:
        results = (self._orderer.search(first, beam) for first in self._firsts)
        return sorted((cost, order.tolist()) for cost, order in filter(None, results))


def plan_sweep(block: Block, ordering: Ordering, budget: Budget) -> list[Step]:
    order = ordering.order
    budget.hold(800 * len(order))
    position = np.argsort(order).tolist()
    onward: list[list[tuple[int, int, int]]] = [[] for _ in order]
    for number, (a, b, length) in enumerate(block.edges[:, : STEPS + 1].tolist()):
        a, b = (a, b) if position[a] < position[b] else (b, a)
        onward[a].append((number, b, length))
    undecided = np.bincount(block.edges[:, [TAIL, HEAD]].ravel()).tolist()
    slots, free, plan = {order[0]: 0}, list(range(WIDEST_FRONTIER - 1, 0, -1)), []
    for junction, estimate in zip(order, ordering.estimates(), strict=True):
        is_first_and_end = junction == order[0] in _ENDS
        step = Step(slots.pop(junction), is_first_and_end, [], [], [], [], [], estimate)
        free.append(step.slot)
        for number, neighbour, length in onward[junction]:
            if neighbour not in slots:
                slots[neighbour] = free.pop()
                if neighbour in _ENDS:
                    step.end_slots.append(slots[neighbour])
            undecided[neighbour] -= 1
            if undecided[neighbour] < 2:
                step.spent_slots.append(slots[neighbour])
            step.edges.append(number)
            step.lengths.append(length)
            step.edge_slots.append(slots[neighbour])
        plan.append(step)
    return plan
