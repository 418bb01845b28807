"""Values for every cell of any grid. Each `out` is C-contiguous, and has the maze's shape."""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.any_grid.graph import slack_of_ties
from mazepath._kernels.any_grid.search import Searcher
from mazepath._kernels.any_grid.walks import Walker
from mazepath.any_grid.any_map import BACKWARD, FORWARD, AnyMap, Numbers
from mazepath.errors import LimitError
from mazepath.maze import Maze, any_map_of, end_or_default

Initial = NDArray[np.float64] | None

_MOST_STEPS_FROM_A_CELL = 128  # so that their numbers fit in int8


def distances_into(
    out: NDArray[Any],
    maze: Maze,
    source: Any,
    reverse: bool,
    limit: float | None,
    fill: float,
    initial: Initial,
) -> NDArray[Any]:
    grid, limit = any_map_of(maze), math.inf if limit is None else limit
    sources = grid.checked_ends(end_or_default(maze, source, "source"), "source")
    with grid.lend() as searcher:
        fill_distances(grid, searcher, sources, out, reverse, limit, fill, initial)
    return out


def next_moves_into(out: NDArray[np.int8], maze: Maze, goal: Any, initial: Initial) -> NDArray[Any]:
    grid = any_map_of(maze)
    goals = grid.checked_ends(end_or_default(maze, goal, "goal"), "goal")
    with grid.lend() as searcher:
        fill_next_moves(grid, searcher, goals, out, initial)
    return out


def fill_distances(
    grid: AnyMap,
    searcher: Searcher,
    sources: Numbers,
    out: NDArray[Any],
    reverse: bool = False,
    limit: float = math.inf,
    fill: float = -1,
    initial: Initial = None,
) -> None:
    direction, limit = BACKWARD if reverse else FORWARD, grid.widened(limit, _are_whole(initial))
    if grid.even_step_cost and initial is None:
        searcher.flood_into(sources, direction, grid.even_step_cost, limit, fill, out.reshape(-1))
    else:
        searcher.spread_into(sources, initial, direction, limit, fill, out.reshape(-1), None)


def fill_next_moves(
    grid: AnyMap, searcher: Searcher, goals: Numbers, out: NDArray[np.int8], initial: Initial = None
) -> None:
    ways, numbers = out.reshape(-1), grid.link_table.forward["number"]
    if grid.links and numbers.max() >= _MOST_STEPS_FROM_A_CELL:
        cell = grid.cell(grid.link_table.forward["cell"][numbers.argmax()])
        raise LimitError(
            f"next_moves numbers at most {_MOST_STEPS_FROM_A_CELL} moves and links from a cell, "
            f"and {cell} has {numbers.max() + 1}: use distances with reverse=True"
        )
    if grid.even_step_cost and initial is None:
        searcher.flood_into(goals, BACKWARD, 1, math.inf, -1, ways)
        return
    totals = np.empty(grid.size)
    searcher.spread_into(goals, initial, BACKWARD, grid.widened(math.inf), 0, totals, ways)
    if _hides_steps(grid, totals, initial):
        _fill_exactly(grid, searcher, goals, initial, BACKWARD, ways)


def source_labels(maze: Maze, cells: Any) -> NDArray[np.int32]:
    sources = (grid := any_map_of(maze)).checked_ends(cells, "source")
    totals, labels = np.empty(grid.size), np.empty(grid.size, np.int32)
    with grid.lend() as searcher:
        fill_distances(grid, searcher, sources, totals)
        if _hides_steps(grid, totals, None):
            _fill_exactly(grid, searcher, sources, None, FORWARD, labels)
        else:
            slack = slack_of_ties(grid.sums_are_exact(totals.max()))
            Walker(grid.graph).label_sources(sources, totals, slack, labels)
    return labels.reshape(grid.shape)


def _are_whole(initial: Initial) -> bool:
    return initial is None or bool((initial == np.rint(initial)).all())


def _hides_steps(grid: AnyMap, totals: NDArray[np.float64], initial: Initial) -> bool:
    largest = totals.max() if initial is None else max(totals.max(), -initial.min())
    return grid.loses(grid.least_step, largest, _are_whole(initial))


def _fill_exactly(
    grid: AnyMap,
    searcher: Searcher,
    ends: Numbers,
    initial: Initial,
    direction: int,
    out: NDArray[Any],
) -> None:
    sizes = np.zeros(1) if initial is None else abs(initial)
    least = sizes.min(where=sizes > 0, initial=grid.least_step)
    searcher.exact_into(ends, initial, direction, least, grid.dearest_route + 2 * sizes.max(), out)
