"""A maze as a chain of blocks, whose routes combine freely (see blocks.pyx)."""

import math
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.every_route.blocks import Chain
from mazepath._kernels.route import Route
from mazepath._kernels.search.query import MapQuery
from mazepath.every_route.budget import Budget

# The columns of a block's edges.
TAIL, HEAD, STEPS, TAIL_HEADING, HEAD_HEADING = range(5)


@dataclass(eq=False)
class Block:
    """A graph of corridors, from junction 0 to junction 1. It may recur along the chain."""

    edges: NDArray[np.int64]
    tail_cells: NDArray[np.int32]
    # Where each occurrence's edges begin, among all the chain's.
    occurrences: list[int] = field(default_factory=list)


class ReducedMaze:
    """The ends must differ, and have a route between them."""

    def __init__(self, query: MapQuery, budget: Budget) -> None:
        budget.allow(4 * math.prod(query.map.shape))
        try:
            # Eight bytes an item, and as much again for doubling or for the tables' copy.
            self._chain = Chain(query, budget.free // 20)
        except OverflowError:
            raise budget.exceeded() from None
        edges, begins, tail_cells = self._chain.tables()
        budget.hold(2 * edges.nbytes + 8 * int(edges[:, STEPS].sum()))
        self.edge_count = len(edges)
        distinct: dict[bytes, Block] = {}
        for begin, end in pairwise(begins.tolist()):
            own = edges[begin:end, : HEAD_HEADING + 1]
            if (key := own.tobytes()) not in distinct:
                distinct[key] = Block(own, tail_cells[begin:end])
            distinct[key].occurrences.append(begin)
        self.blocks = list(distinct.values())

    def cells_along(self, block: Block) -> NDArray[np.int32]:
        """Return the cells of each edge in turn, from tail to head, in its first occurrence."""
        begin = block.occurrences[0]
        return self._chain.cells_along(begin, begin + len(block.edges))

    def route(self, used_edges: NDArray[np.bool_]) -> Route:
        return Route(*self._chain.trace(used_edges.view(np.uint8)))
