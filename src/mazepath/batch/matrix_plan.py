"""Choose how to fill a distance matrix. Estimates are of work done, so the choice never varies."""

import math
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.one_route.solve import find_route
from mazepath.maze import Maze, is_plain, map_of, maze_on, query_on
from mazepath.prepared.building import DEFAULT_MEMORY_LIMIT, index_within
from mazepath.prepared.scale import has_terrain
from mazepath.prepared.storing import Prepared

Method = Literal["pairs", "fields", "index"]

# Roughly, in the units of a contraction's work.
_WORK_A_CELL_OF_STEPS, _WORK_A_CELL_OF_COSTS = 0.15, 0.7
_WORK_A_PAIR_ON_AN_INDEX, _WORK_TO_BEGIN_AN_INDEX = 10, 10_000
_WORK_A_UNIT_OF_SEARCH = 0.5
_SAMPLED_PAIRS = 8
_SEARCHES_A_FIELD = 4
_HUBS_AN_END = 100


def plan(
    maze: Maze, sources: NDArray[np.int64], targets: NDArray[np.int64], progress: bool
) -> tuple[Method, Maze]:
    """Return the method, and the maze on which to use it."""
    if not is_plain(maze):
        return "pairs" if max(len(sources), len(targets)) <= _SEARCHES_A_FIELD else "fields", maze
    grid_map, pairs = map_of(maze), len(sources) * len(targets)
    if grid_map.prepared is not None:
        return "index", maze
    if pairs == 1:
        return "pairs", maze
    cells = math.prod(maze.shape)
    fields = min(len(sources), len(targets)) * _field(grid_map)
    # On terrain, one search covers about as much as a field that stops at the last target.
    searches = math.inf if has_terrain(grid_map) else _searches(maze, sources, targets, fields)
    spare = min(fields, searches) - pairs * _WORK_A_PAIR_ON_AN_INDEX - _WORK_TO_BEGIN_AN_INDEX
    hubs = _HUBS_AN_END * (len(sources) + len(targets))
    # Finding the nodes reads the whole map, which must cost little beside what it may save.
    if spare > cells and (index := index_within(grid_map, spare, hubs, progress)):
        return "index", maze_on(Prepared(maze_on(grid_map), index, DEFAULT_MEMORY_LIMIT).new_map())
    return "pairs" if searches < fields else "fields", maze


def _field(grid_map: GridMap) -> float:
    cells = math.prod(grid_map.shape)
    if grid_map.even_step_cost is not None:
        return _WORK_A_CELL_OF_STEPS * cells
    stride = grid_map.passable.size >> 12 | 1
    open_cells = stride * np.count_nonzero(np.unpackbits(grid_map.passable.ravel()[::stride]))
    return max(_WORK_A_CELL_OF_STEPS * cells, _WORK_A_CELL_OF_COSTS * int(open_cells))


def _searches(
    maze: Maze, sources: NDArray[np.int64], targets: NDArray[np.int64], enough: float
) -> float:
    """Estimate the work of searching every pair, from a few. Past `enough`, stop adding it up."""
    pairs, work = len(sources) * len(targets), 0.0
    samples = min(_SAMPLED_PAIRS, pairs // 4 + 1)
    for i in range(samples):
        # The targets are half a turn ahead, as they may be the sources again.
        target = (2 * i + samples + 1) * len(targets) // (2 * samples) % len(targets)
        query = query_on(maze, sources[i * len(sources) // samples], targets[target])
        find_route(query)
        work += _WORK_A_UNIT_OF_SEARCH * (query.work_done + 16) * pairs / samples
        if work > enough:
            break
    return work
