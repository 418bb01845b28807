"""Every kernel against the reference, on random mazes. tests/soak.py runs these at length."""

import itertools

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from scipy.ndimage import distance_transform_edt
from scipy.sparse.csgraph import connected_components
from scipy.spatial import KDTree

import mazepath as mp
from tests import reference
from tests.forcing import (
    ANSWERS,
    closest_routes,
    distances_by_every_kernel,
    moves_by_every_kernel,
    routes_by_every_kernel,
)
from tests.problems import MOVES, Problem, pick, random_problem

seeds = given(st.integers(0, 2**32))
SMALL = [1, 2, 3, 4, 6, 7, 8, 9, 17]


@seeds
def test_shortest_path_is_optimal_query_after_query(seed):
    walls, moves, costs, _ = problem = random_problem(seed)
    maze, (start,) = problem.maze(), problem.cells(1)
    expected = reference.distances(walls, moves, [start], costs)
    nearby = [tuple(cell) for cell in np.argwhere((expected > 0) & (expected < 9))[:2].tolist()]
    # Short queries leave their scratch to be undone, and long ones to be refilled.
    for goals in [*([cell] for cell in nearby + problem.cells(3) + nearby), problem.cells(3)]:
        reachable = [expected[goal] for goal in goals if expected[goal] >= 0]
        for route in routes_by_every_kernel(maze, start, goals):
            if reachable:
                reference.check_route(route, walls, moves, start, goals, costs)
                assert route.cost == pytest.approx(min(reachable), rel=1e-12)
            else:
                assert route is None


@seeds
def test_a_limit_takes_in_the_reported_cost_and_no_more(seed):
    walls, moves, costs, rng = problem = random_problem(seed)
    maze, (start, *goals) = problem.maze(), problem.cells(rng.choice([2, 2, 4, 20]))
    best = mp.shortest_path(maze, start, goals)
    cost = best.cost if best else 40
    for limit in cost, cost * (1 - 2e-9), cost / 2:
        for route in routes_by_every_kernel(maze, start, goals, limit):
            assert (route is not None) == (best is not None and cost <= limit)
            if route:
                reference.check_route(route, walls, moves, start, goals, costs)
                assert route.cost == pytest.approx(cost, rel=1e-12)


@pytest.mark.parametrize("limit", [0, 600, 900, 1115])
def test_no_kernel_finds_a_route_under_the_distance_on_open_ground(limit):
    """Octile moves find no diagonal in a classic maze, though the first bounds allow for them."""
    classic = mp.generate(260, 300, loops=0.2, seed=1).walls
    for maze in mp.Maze(np.zeros_like(classic)), mp.Maze(classic), mp.Maze(classic, moves="octile"):
        assert not any(routes_by_every_kernel(maze, (1, 1), (519, 599), limit))


@seeds
@example(3223)
def test_long_queries_on_flat_ground(seed):
    walls, moves, _, rng = problem = random_problem(seed, [40, 191, 260], terrain=0)
    maze, (start,) = problem.maze(), problem.cells(1)
    expected = reference.distances(walls, moves, [start])
    for count in 1, 1, rng.integers(2, 9), rng.integers(9, 99):
        goals = [cell for cell in problem.cells(count) if not 0 <= expected[cell] < 30] or [start]
        reachable = [expected[goal] for goal in goals if expected[goal] >= 0]
        for route in routes_by_every_kernel(maze, start, goals):
            assert (route is not None) == bool(reachable)
            if route:
                reference.check_route(route, walls, moves, start, goals)
                assert route.cost == pytest.approx(min(reachable), rel=1e-12)


@pytest.mark.parametrize("rule", ["no_corner", "no_squeeze", "always"])
def test_a_scan_finds_a_gap_at_any_distance(rule):
    for col in range(3, 130):
        walls = np.zeros((4, 140), bool)
        walls[1:, col] = True
        maze = mp.Maze(walls, moves=mp.Moves(rule, 1.5))
        for start, goal in ((3, 139), (0, 0)), ((3, 0), (0, 139)):
            costs = {route.cost for route in routes_by_every_kernel(maze, start, goal)}
            assert costs == {mp.distances(maze, start)[goal]}


@pytest.mark.parametrize("moves", ["orthogonal", "king", mp.Moves("no_squeeze", 1)], ids=str)
@pytest.mark.parametrize("loops", [0, 0.1, 0.3])
def test_a_few_goals_on_rooms_and_doors(loops, moves):
    maze = mp.generate(6, 7, loops=loops, seed=1).replace(moves=moves)
    cells = np.random.default_rng(1).choice(np.argwhere(~maze.walls), (500, 7)).tolist()
    for i, row in enumerate(cells):
        start, *goals = map(tuple, row[: 3 + i % 5])
        route = mp.shortest_path(maze, start, goals)
        reference.check_route(route, maze.walls, maze.moves, start, goals)
        assert route.steps == mp.distances(maze, start)[tuple(np.transpose(goals))].min()


@pytest.mark.parametrize("seed", range(6))
def test_long_queries_that_choose_which_end_to_leave_from(seed):
    walls, moves = np.random.default_rng(seed).random((800, 900)) < 0.33, mp.Moves()
    walls[:3, :3] = walls[-3:, -3:] = False
    maze = mp.Maze(walls)
    for start, goal in itertools.permutations([(0, 0), (799, 899)]):
        route, steps = mp.shortest_path(maze, start, goal), mp.distances(maze, start)[goal]
        assert (route.steps if route else -1) == steps
        if route:
            reference.check_route(route, walls, moves, start, [goal])


@seeds
def test_textbook_searches_give_the_textbook_routes(seed):
    walls, moves, _, _ = problem = random_problem(seed, [*SMALL, 65], terrain=0)
    maze = mp.Maze(walls, moves=mp.Moves(moves.diagonal, 1))
    for _ in range(2):
        start, *goals = problem.cells(3)
        route = mp.any_path(maze, start, goals)
        assert (route and list(route)) == reference.depth_first(walls, moves.diagonal, start, goals)
        route = mp.shortest_path(maze, start, goals[0], method="bfs")
        expected = reference.breadth_first(walls, moves.diagonal, start, goals[0])
        assert (route and list(route)) == expected


@seeds
def test_distances_match_scipy(seed):
    walls, moves, costs, rng = problem = random_problem(seed, terrain=0.4 * (seed % 2))
    maze, sources = problem.maze(), problem.cells(pick(rng, [1, 1, 2, 3]))
    expected = reference.distances(walls, moves, sources, costs)
    for found in distances_by_every_kernel(maze, sources):
        np.testing.assert_allclose(found, expected, rtol=1e-12)
    limit = rng.choice(expected[expected >= 0])
    expected[expected > limit * (1 + 5e-10)] = -1
    for near in distances_by_every_kernel(maze, sources, limit):
        np.testing.assert_allclose(near, expected, rtol=1e-12)


@seeds
def test_every_next_move_is_a_best_move(seed):
    walls, moves, costs, rng = problem = random_problem(seed)
    goals = problem.cells(rng.integers(1, 4))
    left = reference.distances(walls, moves, goals, costs, backward=True)
    graph, cells = reference.step_graph(walls, moves, costs), np.argwhere(left > 0)
    for field in moves_by_every_kernel(problem.maze(), goals):
        assert field.dtype == np.int8
        assert np.array_equal(field == -1, left <= 0)
        if len(cells):
            ahead = cells + moves.offsets[field[left > 0]]
            here, there = (np.ravel_multi_index(part.T, walls.shape) for part in (cells, ahead))
            prices = np.ravel(graph[here, there])
            assert (prices > 0).all()
            np.testing.assert_allclose(left.flat[there] + prices, left.flat[here], rtol=1e-12)


@seeds
def test_components_are_numbered_in_reading_order(seed):
    walls, moves, _, _ = problem = random_problem(seed, terrain=0)
    labels, count = mp.components(problem.maze())
    sets = connected_components(reference.step_graph(walls, moves))[1][~walls.ravel()]
    numbers = dict(zip(dict.fromkeys(sets.tolist()), itertools.count(1)))
    assert count == len(numbers)
    assert labels[~walls].tolist() == [numbers[member] for member in sets.tolist()]
    assert not labels[walls].any()


@seeds
def test_fewest_turns(seed):
    walls, moves, costs, rng = problem = random_problem(seed, SMALL)
    maze = problem.maze()
    start, *goals = problem.cells(rng.integers(2, 4))
    plain = mp.shortest_path(maze, start, goals)
    least = plain and reference.least_turns(walls, moves, start, goals, costs)
    for limit in None, plain.cost * (1 + 1e-12) if plain else 5:
        for route in routes_by_every_kernel(maze, start, goals, limit, fewest_turns=True):
            assert (route is None) == (plain is None)
            if route:
                reference.check_route(route, walls, moves, start, goals, costs)
                assert route.cost == pytest.approx(plain.cost, rel=1e-12)
                assert reference.turns(route) == least


@seeds
@example(1722)  # in a maze with no loops, a king's shortest routes tie by way of side doors
def test_long_routes_turn_as_little_by_every_kernel(seed):
    walls, moves, costs, rng = problem = random_problem(seed, [40, 65, 191, 260], terrain=0.3)
    maze = problem.maze()
    for count in 1, 1, rng.integers(2, 5):
        start, *goals = problem.cells(1 + count)
        plain = mp.shortest_path(maze, start, goals)
        routes = list(routes_by_every_kernel(maze, start, goals, fewest_turns=True))
        assert {route is None for route in routes} == {plain is None}
        for route in routes if plain else ():
            reference.check_route(route, walls, moves, start, goals, costs)
            assert route.cost == pytest.approx(plain.cost, rel=1e-12)
            assert reference.turns(route) == reference.turns(routes[-1])


@pytest.mark.parametrize("turns", range(2**14 - 4, 2**14 + 2))
def test_more_turns_than_a_small_integer_holds(turns):
    walls = np.indices((2, turns + 2)).sum(axis=0) % 2
    goal = ((turns + 1) % 2, turns + 1)
    for route in routes_by_every_kernel(mp.Maze(walls, moves="king"), (0, 0), goal, None, True):
        reference.check_route(route, walls, mp.Moves("always", 1), (0, 0), [goal])
        assert reference.turns(route) == turns


@seeds
def test_closest_ends_nearest_a_goal_by_the_cheapest_route(seed):
    walls, moves, costs, rng = problem = random_problem(seed, [*SMALL[::2], 65, 129, 200, 260])
    maze, (start,) = problem.maze(), problem.cells(1)
    expected = reference.distances(walls, moves, [start], costs)
    reachable, cut_off = np.argwhere(expected >= 0), np.argwhere(expected < 0)
    goal_sets = [rng.integers(walls.shape, size=(1, 2))]
    if len(cut_off):
        goal_sets += [rng.choice(cut_off, count) for count in (1, 1, 3, 40, 99)] + [cut_off]
        goal_sets += [np.vstack([rng.choice(cut_off, 99), rng.choice(reachable, 1)])]
    for goals in goal_sets:
        aspect = np.divide(maze.spacing, maze.spacing[1])
        gaps = KDTree(goals * aspect).query(reachable * aspect)[0]
        nearest = reachable[gaps <= gaps.min() * (1 + 1e-12)]
        for route in closest_routes(maze, start, goals):
            reference.check_route(route, walls, moves, start, nearest, costs)
            assert route.cost == pytest.approx(expected[tuple(nearest.T)].min(), rel=1e-12)


def test_closest_measures_by_the_spacing():
    maze = mp.Maze([[0, 0, 0], [0, 1, 1]], spacing=(10, 1))
    assert mp.shortest_path(maze, (0, 0), (1, 2), closest=True)[-1] == (1, 0)
    assert mp.nearest_open(maze, (1, 2)) == (1, 0)


@seeds
def test_nearest_open_of_every_cell_matches_scipy(seed):
    rng = np.random.default_rng(seed)
    walls = rng.random(rng.integers(1, 90, 2)) > rng.choice([0.001, 0.02, 0.5])
    walls[tuple(rng.integers(walls.shape))] = False
    spacing = [(1, 1), (10, 1), (0.3, 7.5)][seed % 3]
    cells = rng.permutation(np.tile(np.argwhere(walls | True), (2, 1)))
    found = mp.nearest_open(mp.Maze(walls, spacing=spacing), cells)
    assert not walls[tuple(found.T)].any()
    expected = distance_transform_edt(walls, spacing)[tuple(cells.T)]
    np.testing.assert_allclose(np.hypot(*((found - cells) * spacing).T), expected, rtol=1e-12)
    # Alone, a cell is never swept, and must break ties in the same way.
    maze = mp.Maze(walls, spacing=spacing)
    assert [list(mp.nearest_open(maze, cell)) for cell in cells[-9:]] == found[-9:].tolist()


@seeds
def test_classic_mazes_from_rooms_and_doors(seed):
    rng = np.random.default_rng(seed)
    walls = mp.generate(
        *rng.choice([2, 3, 16, 17, 33, 64, 65, 130], 2),
        algorithm=pick(rng, ["backtracker", "kruskal", "prim", "division"]),
        loops=pick(rng, [0, 0, 0.002, 0.1, 0.5]),
        seed=seed,
    ).walls.copy()
    walls[0, 1] = walls[-2, -1] = False
    walls = walls[rng.integers(2) :, rng.integers(2) :]
    walls |= (rng.random(walls.shape) < pick(rng, [0, 0, 0.002])) & (walls.size > 99)
    moves = pick(rng, [*MOVES[:5], *MOVES])
    costs = rng.integers(1, 9, walls.shape) if rng.random() < 0.2 else None
    problem = Problem(walls, moves, costs, rng)
    maze, floor = problem.maze(), np.argwhere(~walls)
    start = pick(rng, [*problem.cells(2), tuple(floor[0].tolist())])
    expected = reference.distances(walls, moves, [start], costs)
    for goal in *problem.cells(4), tuple(floor[-1].tolist()):
        for route in routes_by_every_kernel(maze, start, [goal]):
            assert (route.cost if route else -1) == pytest.approx(expected[goal], rel=1e-12)
            if route:
                reference.check_route(route, walls, moves, start, [goal], costs)
    routes = routes_by_every_kernel(maze, start, [goal], fewest_turns=True)
    assert len({route and reference.turns(route) for route in routes}) == 1


def test_every_kernel_answers_many_of_the_problems():
    ANSWERS.clear()
    for check, count in [
        (test_shortest_path_is_optimal_query_after_query, 40),
        (test_classic_mazes_from_rooms_and_doors, 30),
        (test_distances_match_scipy, 200),
        (test_every_next_move_is_a_best_move, 60),
    ]:
        for seed in range(count):
            check.hypothesis.inner_test(seed)
    del ANSWERS["index"]  # which tests/prepared forces
    assert len(ANSWERS) == 22
    assert min(ANSWERS.values()) >= 10, ANSWERS
