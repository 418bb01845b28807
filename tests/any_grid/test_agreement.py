"""Every query, on random mixes of every feature, against SciPy. MAZEPATH_SEEDS asks for more."""

import itertools
import math
import os
import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose

import mazepath as mp
from tests.any_grid.reference import Reference, cheapest, open_cells, random_options

SEEDS = range(int(os.environ.get("MAZEPATH_SEEDS", "150")))


def close(value):
    return pytest.approx(value, rel=1e-9, abs=1e-9)


def check_route(truth, route, start, goals, cost):
    if cost == math.inf:
        assert route is None
        return
    assert (route[0], route[-1] in goals, route.cost) == (start, True, close(cost))
    assert truth.price(list(route)) == close(cost)
    assert mp.route_cost(truth.maze, route) == close(route.cost)


def check_routes(truth, rng):
    for count in 1, 1, 1, 3:
        start, *goals = open_cells(rng, truth.walls, 1 + count)
        cost = min(truth.fields([start])[0][goal] for goal in goals)
        check_route(truth, mp.shortest_path(truth.maze, start, goals), start, goals, cost)
        found = mp.any_path(truth.maze, start, goals)
        check_route(truth, found, start, goals, truth.price(list(found)) if found else math.inf)
        assert (found is None) == (cost == math.inf)
        if 0 < cost < math.inf:
            route = mp.shortest_path(truth.maze, start, goals, limit=cost * (1 + 1e-12))
            check_route(truth, route, start, goals, cost)
            assert mp.shortest_path(truth.maze, start, goals, limit=cost * 0.9999) is None


def check_closest(truth, rng):
    (start,), goals = (
        open_cells(rng, truth.walls, 1),
        rng.integers(0, truth.walls.shape, (2, len(truth.wrap))),
    )
    (field,) = truth.fields([start])
    periods = np.abs(truth.position(2 * np.array(truth.walls.shape))) / 2 * truth.wrap
    reached, gaps = [cell for cell in truth.cells if field[cell] < math.inf], []
    for cell in reached:
        apart = np.abs([truth.position(cell) - truth.position(goal) for goal in goals])
        gaps.append(np.linalg.norm(np.minimum(apart, np.abs(periods - apart)), axis=1).min())
    nearest = [cell for cell, gap in zip(reached, gaps, strict=True) if gap <= min(gaps) + 1e-9]
    route = mp.shortest_path(truth.maze, start, goals, closest=True)
    check_route(truth, route, start, nearest, min(field[cell] for cell in nearest))


def check_fields(truth, rng):
    sources = open_cells(rng, truth.walls, 3)
    for reverse, initial in itertools.product([False, True], [None, rng.uniform(-9, 9, 3)]):
        fields = truth.fields(sources, reverse)
        best = (fields.T + (0 if initial is None else initial)).T.min(axis=0)
        for limit in None, np.median(best[best < math.inf]) + 1e-6:
            options = {"reverse": reverse, "initial": initial, "limit": limit, "fill": math.inf}
            expected = best if limit is None else np.where(best <= limit, best, math.inf)
            assert_allclose(mp.distances(truth.maze, sources, **options), expected, 1e-9, 1e-9)
        if reverse:
            check_next_moves(truth, sources, initial, best)
    fields = truth.fields(sources)
    best, labels = fields.min(axis=0), mp.nearest_source(truth.maze, sources)
    assert_allclose(mp.distances(truth.maze, sources), np.where(best < math.inf, best, -1), 1e-9)
    first = (fields <= best * (1 + 1e-13)).argmax(axis=0)
    assert np.array_equal(labels, np.where(best < math.inf, first, -1))
    cells, costs = mp.reachable(truth.maze, sources, limit := rng.uniform(0, 12))
    assert sorted(cells.tolist()) == np.argwhere(best <= limit).tolist()
    assert_allclose(costs, best[tuple(cells.T)], 1e-9)


def check_next_moves(truth, goals, initial, best):
    moves = mp.next_moves(truth.maze, goals, initial=initial)
    assert (moves[best == math.inf] == -1).all()
    moved = mp.follow(truth.maze, moves, truth.cells).tolist()
    ends = list(zip(goals, [0] * len(goals) if initial is None else initial, strict=True))
    for cell, followed in zip(truth.cells, map(tuple, moved), strict=True):
        if moves[cell] >= 0:
            ((to, cost),) = [step[1:] for step in truth.steps[cell] if step[0] == moves[cell]]
            assert followed == to
            assert math.isclose(best[to] + cost, best[cell], abs_tol=1e-9)
        else:
            assert followed == cell
            assert best[cell] == math.inf or (cell, best[cell]) in ends


def check_components(truth, _):
    pairs = {(cell, to) for cell in truth.cells for _, to, _ in truth.steps[cell]}
    if any((b, a) not in pairs for a, b in pairs):
        with pytest.raises(mp.MazeError, match="one-way"):
            mp.components(truth.maze)
        return
    expected = np.zeros(truth.walls.shape, int)
    for cell, field in zip(truth.cells, truth.fields(truth.cells), strict=True):
        if not expected[cell]:
            expected[field < math.inf] = expected.max() + 1
    labels, count = mp.components(truth.maze)
    assert (labels.tolist(), count) == (expected.tolist(), expected.max())


def check_storing(truth, rng):
    maze = truth.maze.replace(goal=open_cells(rng, truth.walls, 2))
    twin = pickle.loads(pickle.dumps(maze))
    assert (twin, hash(twin), repr(twin)) == (maze, hash(maze), repr(maze))
    assert np.array_equal(mp.next_moves(twin), mp.next_moves(maze))
    assert maze.replace(walls=truth.walls, goal=None) == truth.maze


@pytest.mark.parametrize("seed", SEEDS)
def test_queries(seed):
    truth = Reference(random_options(rng := np.random.default_rng(seed)))
    for check in check_routes, check_closest, check_fields, check_components, check_storing:
        check(truth, rng)


@pytest.mark.parametrize("seed", SEEDS[::2])
def test_turns(seed):
    truth = Reference(random_options(rng := np.random.default_rng(seed), longest=4 + seed % 3))
    (start, *goals), price = open_cells(rng, truth.walls, 3), rng.choice([0.01, 1, 2.5, 1000])
    heading = facing = None
    if rng.random() < 0.5:
        heading = rng.permutation([rng.choice([-1, 1]), *rng.integers(-2, 3, len(start) - 1)])
        facing = tuple((truth.position(start + heading) - truth.position(start)).tolist())
    nodes, arcs = [(start, facing)], []
    known = set(nodes)
    for node in nodes:
        for to, ray, cost in truth.turning_steps(*node, price):
            arcs.append((node, (to, ray), cost))
            if (to, ray) not in known:
                known.add((to, ray)), nodes.append((to, ray))
    totals = zip(nodes, cheapest(nodes, arcs, nodes[:1])[0], strict=True)
    cost = min((total for (cell, _), total in totals if cell in goals), default=None)
    route = mp.shortest_path(truth.maze, start, goals, turn_cost=price, heading=heading)
    if cost is None:
        assert route is None
        return
    walked = [(facing, 0)]
    for a, b in itertools.pairwise(route):
        steps = (
            (total, *step) for ray, total in walked for step in truth.turning_steps(a, ray, price)
        )
        walked = [(ray, total + step) for total, to, ray, step in steps if to == b]
    assert (route[0], route[-1] in goals, route.cost) == (start, True, close(cost))
    assert min(total for _, total in walked) == close(cost)


@pytest.mark.parametrize("seed", SEEDS)
def test_all_paths(seed):
    truth = Reference(random_options(rng := np.random.default_rng(seed), longest=3))
    start, goal = open_cells(rng, truth.walls, 2)
    most = None if len(truth.cells) < 8 else int(rng.integers(4))

    def routes(cells):
        if cells[-1] == goal:
            yield cells
        elif most is None or len(cells) <= most:
            for to in dict.fromkeys(to for _, to, _ in truth.steps[cells[-1]] if to not in cells):
                yield from routes([*cells, to])

    found = list(mp.all_paths(truth.maze, start, goal, max_steps=most))
    assert [list(route) for route in found] == list(routes([start]))
    assert [route.cost for route in found] == close([truth.price(list(each)) for each in found])
