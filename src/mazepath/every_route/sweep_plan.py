"""Plan the sweep of a block: the order of its junctions, and their slots on the frontier."""

from typing import NamedTuple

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

    def steps_by_choice(self) -> NDArray[np.int64]:
        totals = [0]
        for length in self.lengths:
            totals += [total + length for total in totals]
        return np.array(totals, np.int64)


def plan_sweep(block: Block, budget: Budget) -> list[Step]:
    order = _narrow_order(block, budget)
    budget.hold(800 * len(order))
    position = np.argsort(order).tolist()
    onward: list[list[tuple[int, int, int]]] = [[] for _ in order]
    for number, (a, b, length) in enumerate(block.edges[:, : STEPS + 1].tolist()):
        a, b = (a, b) if position[a] < position[b] else (b, a)
        onward[a].append((number, b, length))
    undecided = np.bincount(block.edges[:, [TAIL, HEAD]].ravel()).tolist()
    slots, free, plan = {order[0]: 0}, list(range(WIDEST_FRONTIER - 1, 0, -1)), []
    for junction in order:
        step = Step(slots.pop(junction), junction == order[0] in _ENDS, [], [], [], [], [])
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


def _narrow_order(block: Block, budget: Budget) -> list[int]:
    """Search from each corner of the block, then harder, in proportion to the work at stake."""
    count = int(block.edges[:, HEAD].max()) + 1
    if count <= 6:
        return _search(Orderer(block.edges, count), [0], 1)[0][1]
    budget.allow(100 * count)
    orderer = Orderer(block.edges, count)
    rows, cols = block.tail_cells.T
    corners = [key.argmin() for key in (rows + cols, rows - cols, cols - rows, -rows - cols)]
    firsts = list(dict.fromkeys(block.edges[corners, TAIL].tolist()))
    found = _search(orderer, firsts, _BEAMS[0])
    if len(found) == len(firsts):
        # Corners that cost exactly the same are most likely mirror images: one will do.
        firsts = list({cost: order[0] for cost, order in found}.values())
    for beam in _BEAMS[1:]:
        worthwhile = not found or found[0][0] > beam * count * _STATES_PER_ORDER
        if worthwhile and beam * count <= min(_MOST_ORDERS, budget.free // 8):
            found = sorted(found + _search(orderer, firsts, beam))
    if not found:
        raise out_of_reach(f"a sweep would have more than {WIDEST_FRONTIER} junctions abreast")
    return found[0][1]


def _search(orderer: Orderer, firsts: list[int], beam: int) -> list[tuple[float, list[int]]]:
    results = (orderer.search(first, beam) for first in firsts)
    return sorted((cost, order.tolist()) for cost, order in filter(None, results))
