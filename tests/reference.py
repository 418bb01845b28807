"""Plain, slow answers to test the kernels against. Nothing here uses mazepath's kernels."""

import itertools
import math
from collections import deque
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

CLOCKWISE = [(-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1)]
FROM_EAST = CLOCKWISE[2:] + CLOCKWISE[:2]
OPEN_SIDES_NEEDED = {"never": 3, "no_corner": 2, "no_squeeze": 1, "always": 0}


def neighbours(walls, rule, cell, order=CLOCKWISE):
    row, col = cell
    for down, across in order:
        r, c = row + down, col + across
        if not (0 <= r < len(walls) and 0 <= c < len(walls[0])) or walls[r][c]:
            continue
        open_sides = (not walls[r][col]) + (not walls[row][c])
        if not (down and across) or open_sides >= OPEN_SIDES_NEEDED[rule]:
            yield r, c


class Priced(NamedTuple):
    """Stands in for an array of costs, where steps are priced in some other way."""

    costs: np.ndarray | None
    step_cost: str
    spacing: tuple[float, float]


def prices(costs, moves, here, there):
    """The cost of each step between two (n, 2) arrays of cells."""
    costs, step_cost, (dy, dx) = costs if isinstance(costs, Priced) else (costs, "entered", (1, 1))
    down, across = np.not_equal(here, there).reshape(-1, 2).T
    diagonal = moves.diagonal_cost * (dy if dy == dx else math.hypot(dy, dx) / math.sqrt(2))
    lengths = np.where(down & across, diagonal, np.where(down, dy, dx)).astype(float)
    if costs is None:
        return lengths
    left, entered = (
        np.asarray(costs)[tuple(np.reshape(cells, (-1, 2)).astype(int).T)].astype(float)
        for cells in (here, there)
    )
    return lengths * ((left + entered) / 2 if step_cost == "mean" else entered)


def step_graph(walls, moves, costs=None):
    """Every legal step, as a sparse matrix of costs between flat indices."""
    rows, cols = walls.shape
    floor = np.pad(walls == 0, 1)
    index = np.arange(walls.size).reshape(walls.shape)
    tails, heads, weights = [], [], []

    def shifted(down, across):
        return floor[1 + down : 1 + down + rows, 1 + across : 1 + across + cols]

    for down, across in CLOCKWISE:
        legal = shifted(0, 0) & shifted(down, across)
        if down and across:
            sides = shifted(down, 0).astype(int) + shifted(0, across)
            legal &= sides >= OPEN_SIDES_NEEDED[moves.diagonal]
        tails.append(index[legal])
        heads.append(index[legal] + down * cols + across)
        here = np.argwhere(legal)
        weights.append(prices(costs, moves, here, np.add(here, (down, across))))
    edges = np.concatenate(tails).astype(np.int32), np.concatenate(heads).astype(np.int32)
    return csr_array((np.concatenate(weights), edges), shape=(walls.size, walls.size))


def distances(walls, moves, sources, costs=None, backward=False):
    graph = step_graph(walls, moves, costs)
    flat = [row * walls.shape[1] + col for row, col in sources]
    found = dijkstra(graph.T if backward else graph, indices=flat, min_only=True)
    return np.where(np.isinf(found), -1, found).reshape(walls.shape)


def check_route(route, walls, moves, start, goals, costs=None):
    """Assert that the route is legal, simple, between the right ends and rightly priced."""
    cells = [tuple(cell) for cell in route.cells.tolist()]
    assert route.cells.dtype == np.int32
    assert cells[0] == tuple(start)
    assert cells[-1] in [tuple(goal) for goal in goals]
    assert len(set(cells)) == len(cells) == route.steps + 1
    grid = walls.tolist()
    for a, b in itertools.pairwise(cells):
        move = (b[0] - a[0], b[1] - a[1])
        assert move in CLOCKWISE
        assert b in neighbours(grid, moves.diagonal, a, [move])
    total = math.fsum(prices(costs, moves, route.cells[:-1], route.cells[1:]))
    assert math.isclose(route.cost, total, rel_tol=1e-13)


def depth_first(walls, rule, start, goals):
    route, seen, walls = [start], {start}, walls.tolist()
    while route and route[-1] not in goals:
        fresh = [cell for cell in neighbours(walls, rule, route[-1], FROM_EAST) if cell not in seen]
        if fresh:
            route.append(fresh[0])
            seen.add(fresh[0])
        else:
            route.pop()
    return route or None


def breadth_first(walls, rule, start, goal):
    labels, queue, walls = {start: 0}, deque([start]), walls.tolist()
    while queue:
        cell = queue.popleft()
        for neighbour in neighbours(walls, rule, cell):
            if neighbour not in labels:
                labels[neighbour] = labels[cell] + 1
                queue.append(neighbour)
    if goal not in labels:
        return None
    route = [goal]
    while route[-1] != start:
        choices = neighbours(walls, rule, route[-1], FROM_EAST)
        route.append(next(cell for cell in choices if labels[cell] == labels[route[-1]] - 1))
    return route[::-1]


def all_routes(walls, rule, route, goal):
    """Plain backtracking, clockwise from north, from the cells in `route`."""
    if route[-1] == goal:
        yield route
        return
    for cell in neighbours(walls, rule, route[-1]):
        if cell not in route:
            yield from all_routes(walls, rule, [*route, cell], goal)


def turns(cells):
    moves = np.diff(np.asarray(cells).reshape(-1, 2), axis=0)
    return int((moves[1:] != moves[:-1]).any(axis=1).sum())


def least_turns(walls, moves, start, goals, costs=None):
    """The fewest turns on any cheapest route, by relaxing (cell, last move) in order of cost."""
    left = distances(walls, moves, goals, costs, backward=True)
    best = {start: {None: -1}}
    for flat in np.argsort(-left, axis=None):
        cell = divmod(int(flat), walls.shape[1])
        for to in neighbours(walls, moves.diagonal, cell) if cell in best else ():
            move = (to[0] - cell[0], to[1] - cell[1])
            (price,) = prices(costs, moves, cell, to)
            if math.isclose(left[cell], left[to] + price, rel_tol=1e-12):
                fewest = min(count + (last != move) for last, count in best[cell].items())
                best.setdefault(to, {})[move] = fewest
    return max(0, min(min(best[goal].values()) for goal in goals if goal in best))
