"""Whether an index is worth having. All is judged by counted work, so machines never disagree."""

import numpy as np

from mazepath._inputs.packing import PADDING_ROWS
from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.one_route.solve import find_route
from mazepath._kernels.search.query import plain_query

# In the units of a contraction's work, which take some nanoseconds each.
_WORK_A_CELL, _WORK_FOR_ANY_MAP = 3000, 2**23
_SAMPLED_PAIRS = 32
# A unit of a query's work on an index takes about so many times as long as one in a search.
_INDEX_SLOWNESS = 1.5
_WORK_A_CALL = 50  # what the rest of a call takes, so that less than this is not worth saving


def most_work(grid_map: GridMap) -> float:
    """Return the bound on the work of building an index."""
    rows, cols = grid_map.shape
    return _WORK_A_CELL * rows * cols + _WORK_FOR_ANY_MAP


def pays(indexed: GridMap, plain: GridMap) -> bool:
    """Say whether routes between scattered cells are found no slower with the index."""
    cells = _scattered_cells(plain, 2 * _SAMPLED_PAIRS + 2)
    pairs = list(zip(cells[::2], cells[1::2], strict=False))
    allowance = _WORK_A_CALL * _SAMPLED_PAIRS
    return _INDEX_SLOWNESS * _work(indexed, pairs) <= _work(plain, pairs) + allowance


def _work(grid_map: GridMap, pairs: list[tuple[list[int], list[int]]]) -> int:
    """Return the work of all the queries but the first, which sets up the scratch memory."""
    fresh, work = grid_map.indexed_by(grid_map.prepared), []
    for start, goal in pairs:
        if query := plain_query(fresh, start, goal):
            find_route(query)
            work.append(query.work_done)
    return sum(work[1:])


def _scattered_cells(grid_map: GridMap, count: int) -> list[list[int]]:
    """Return the first open cell of some bytes of the map, scattered by the golden ratio."""
    bits = grid_map.passable
    used = np.flatnonzero(bits)
    if not used.size:
        return []
    turns = np.arange(count) ** 2 * 40503 % 2**16
    rows, places = np.divmod(used[turns * used.size >> 16], bits.shape[1])
    lowest = np.unpackbits(bits[rows, places, None], axis=1, bitorder="little").argmax(axis=1)
    cells: list[list[int]] = np.column_stack([rows - PADDING_ROWS, 8 * places + lowest]).tolist()
    return cells
