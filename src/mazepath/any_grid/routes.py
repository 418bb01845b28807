"""Routes on any grid: which search runs, and when its answer is worked out again exactly."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple, NoReturn

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell, are_open, only_cell
from mazepath._kernels.any_grid.search import Searcher
from mazepath._kernels.any_grid.walks import RouteLister, Walker
from mazepath._kernels.route import Route
from mazepath.any_grid.any_map import BACKWARD, FORWARD, AnyMap, Numbers
from mazepath.any_grid.move_table import positions, quarter_turns
from mazepath.any_grid.nearest import nearest_points
from mazepath.errors import LimitError, MazeError
from mazepath.maze import Maze, any_map_of, end_or_default, is_plain
from mazepath.moves import HEX_ROW_PITCH, Hex


class Turns(NamedTuple):
    costs: NDArray[np.float64]  # from each heading to each
    least: float  # above 0
    most: float
    whole: bool


def refuse_option(maze: Maze, option: str) -> NoReturn:
    feature = "a turn_cost" if is_plain(maze) else f"a maze that has {any_map_of(maze).feature}"
    remedy = "use a small turn_cost alone" if option == "fewest_turns" else "leave it out"
    raise MazeError(f"{option} cannot go with {feature}: {remedy}")


def shortest_route(
    maze: Maze,
    start: Any,
    goal: Any,
    limit: float | None,
    closest: bool,
    turn_cost: float,
    heading: Any,
) -> Route | None:
    grid, first, goals = _problem(maze, start, goal, closest)
    turns = _priced_turns(grid, turn_cost, heading, first) if turn_cost else None
    with grid.lend() as searcher:
        most = math.inf if limit is None else limit
        return cheapest_route(grid, searcher, first, goals, most, closest, turns)


def _problem(maze: Maze, start: Any, goal: Any, walls_too: bool) -> tuple[AnyMap, int, Numbers]:
    grid = any_map_of(maze)
    first = grid.checked_ends(end_or_default(maze, start, "start"), "start")[0]
    return grid, first, grid.checked_ends(end_or_default(maze, goal, "goal"), "goal", walls_too)


def _priced_turns(grid: AnyMap, price: float, facing: Cell | None, start: int) -> Turns:
    if facing and isinstance(grid.moves, Hex):  # as it would be from an even row
        facing = (*facing[:-1], facing[-1] - grid.cell(start)[-2] % 2 * (facing[-2] % 2))
    if math.isinf(4 * (grid.dearest_route + 2 * price * grid.size)):
        raise LimitError(
            f"a turn_cost of {price} could give totals that float64 cannot hold: use a smaller one"
        )
    costs = price * quarter_turns(grid.moves, grid.geometry.spacing, facing)
    least = float(costs.min(where=costs > 0, initial=2 * price))
    return Turns(costs, least, 2 * price, not (costs % 1).any())


def cheapest_route(
    grid: AnyMap,
    searcher: Searcher,
    start: int,
    goals: Numbers,
    limit: float = math.inf,
    closest: bool = False,
    turns: Turns | None = None,
) -> Route | None:
    """Only with `closest` may the goals be walls."""
    if limit < math.inf:
        limit = grid.widened(limit, turns is None or turns.whole)
    if not closest:
        route = _search(grid, searcher, start, goals, limit, turns)
    else:
        # With a limit, a goal beyond it would pass for one that is cut off.
        open_goals = goals[are_open(grid, grid.coordinates(goals))]
        route = (
            _search(grid, searcher, start, open_goals, math.inf, turns) if open_goals.size else None
        )
        if route is None:
            nearest = _nearest_in_reach(grid, searcher, start, goals)
            route = _search(grid, searcher, start, nearest, limit, turns)
    return route if route is not None and route.cost <= limit else None


def _search(
    grid: AnyMap, searcher: Searcher, start: int, goals: Numbers, limit: float, turns: Turns | None
) -> Route | None:
    if start in goals if len(goals) > 1 else start == goals[0]:
        return Route(np.array([grid.cell(start)], np.int32), 0)
    if turns is not None:
        route = searcher.arrival_route(start, np.sort(goals), limit, turns.costs, 0, 0)
    else:
        slopes = grid.slopes if len(goals) == 1 else None
        route = None if slopes is None else searcher.aimed_route(start, goals[0], limit, slopes)
        if grid.even_step_cost:
            return route or searcher.flooded_route(start, goals, limit)
        route = route or searcher.spread_route(start, goals, limit)
    costs, least_turn, most_turn, whole = turns or (None, math.inf, 0, True)
    least = min(searcher.least_step, least_turn)
    if least == 0 or (route is not None and grid.loses(least, route.cost, whole)):
        least, most = min(grid.least_step, least_turn), grid.dearest_route + most_turn * grid.size
        return searcher.arrival_route(start, np.sort(goals), limit, costs, least, most)
    return route


def _steps(grid: AnyMap, searcher: Searcher, ends: Numbers, direction: int) -> NDArray[np.int32]:
    """Count the fewest steps from or to the ends, whatever they cost."""
    steps = np.empty(grid.size, np.int32)
    searcher.flood_into(ends, direction, 1, math.inf, -1, steps)
    return steps


def _rim(grid: AnyMap, cells: NDArray[np.bool_]) -> Numbers:
    """Leave out those that the others surround, since one of them is nearer to any other cell."""
    inner = cells.reshape(grid.shape).copy()
    for _ in range(1 + isinstance(grid.moves, Hex)):  # the hexagon straight above is two rows off
        for axis in range(inner.ndim):
            inner &= np.roll(inner, 1, axis) & np.roll(inner, -1, axis)
    return np.flatnonzero(cells & ~inner.ravel())


def _nearest_in_reach(grid: AnyMap, searcher: Searcher, start: int, goals: Numbers) -> Numbers:
    """Return the cells, of those that the start reaches, that are nearest to a goal."""
    rim = _rim(grid, _steps(grid, searcher, np.array([start]), FORWARD) >= 0)
    is_goal = np.zeros(grid.size, bool)
    is_goal[goals] = True
    periods = np.multiply(grid.shape, grid.geometry.spacing) * grid.wrap
    periods[-2] *= HEX_ROW_PITCH if isinstance(grid.moves, Hex) else 1
    here, there = (
        positions(grid.coordinates(cells), grid.moves, grid.geometry.spacing)
        for cells in (rim, _rim(grid, is_goal))
    )
    return rim[nearest_points(here, there, periods)]


def routes_in_turn(
    maze: Maze, start: Any, goal: Any, max_steps: int | None = None, one_goal: bool = False
) -> Iterator[Route]:
    """List the routes that visit no cell twice, in depth-first order."""
    grid, first, goals = _problem(maze, start, goal, False)
    goals = np.unique(goals)
    if one_goal:
        only_cell(goals, "goal")
    if max_steps is None or max_steps >= grid.size:
        return RouteLister(grid.graph, first, goals, None, 0)
    with grid.lend() as searcher:
        steps_to_go = _steps(grid, searcher, goals, BACKWARD)
    return RouteLister(grid.graph, first, goals, steps_to_go, max_steps)


def walking_cost(grid: AnyMap, cells: NDArray[Any]) -> float:
    """Return what it costs to walk (n, axes) cells, or inf if they are not a legal route."""
    if not len(cells) or not are_open(grid, cells := cells.astype(np.int64)).all():
        return math.inf
    return Walker(grid.graph).price(grid.numbered(cells))
