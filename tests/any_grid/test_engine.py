"""The engine beside the 2-D kernels and published answers, at size, and where sums round."""

import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import mazepath as mp
from mazepath.maze import any_map_of
from tests.any_grid.reference import on_engine, open_cells, random_options
from tests.problems import random_problem


@given(st.integers(0, 2**32))
def test_the_2d_kernels_agree_with_the_engine(seed):
    problem = random_problem(seed, [1, 3, 17, 40, 70, 150], terrain=0.5)
    ours, (start, *goals) = problem.maze(), problem.cells(2 + seed % 3)
    theirs = on_engine(ours)
    for reverse in False, True:
        fields = [mp.distances(maze, goals, reverse=reverse) for maze in (ours, theirs)]
        assert_allclose(*fields, rtol=1e-12)
    for maze, other in (ours, theirs), (theirs, ours):
        route = mp.shortest_path(maze, start, goals)
        assert (mp.route_cost(other, route) if route else -1) == pytest.approx(fields[0][start])
    assert np.array_equal(mp.components(ours)[0], mp.components(theirs)[0])
    assert np.array_equal(mp.nearest_source(ours, goals), mp.nearest_source(theirs, goals))


@pytest.mark.parametrize("name", ["Simple", "Complex"])
def test_voxel_scenarios(data, name):
    path = data / "voxels" / f"{name}.3dmap"
    walls = np.zeros(np.loadtxt(path, int, max_rows=1, usecols=(3, 2, 1)), bool)
    walls[tuple(np.loadtxt(path, int, skiprows=1).T[::-1])] = True
    rows = np.loadtxt(f"{path}.3dscen", skiprows=2)[::20]
    maze = mp.Maze(walls, moves="octile")
    assert_allclose(
        mp.batch.shortest_costs(maze, rows[:, 2::-1], rows[:, 5:2:-1]), rows[:, 6], 1e-7
    )


@pytest.mark.parametrize("seed", range(30))
def test_a_maze_answers_alike_after_long_and_short_searches(seed):
    """These are large enough for a search to forget what it touched, and not to be near an edge."""
    options = random_options(rng := np.random.default_rng(seed), longest=70)
    maze, (start, *goals) = mp.Maze(**options), open_cells(rng, options["walls"], 5)
    field = mp.distances(maze, start, fill=math.inf)
    for goal in [*goals, *goals]:
        route = mp.shortest_path(maze, start, goal)
        assert (route.cost if route else math.inf) == pytest.approx(field[goal])
        assert len(mp.reachable(maze, start, 3.01)[0]) == (field <= 3.01).sum()
    assert np.array_equal(mp.distances(maze, start, fill=math.inf), field)


@pytest.mark.parametrize("costs", [False, True])
@pytest.mark.parametrize("options", [{}, {"moves": "octile"}, {"links": [((0, 0, 0), (9, 9, 9))]}])
def test_the_work_for_a_near_goal_does_not_grow_with_the_map(options, costs):
    terrain = np.random.default_rng(0).uniform(1, 2, (100, 100, 100)) if costs else None
    maze = mp.Maze(np.zeros((100, 100, 100), bool), costs=terrain, **options)
    for turn_cost in 0, 1:
        mp.shortest_path(maze, (50, 50, 50), (50, 51, 52), turn_cost=turn_cost)
        assert 0 < any_map_of(maze).idle_searchers[-1].work_done < 20_000


@pytest.mark.parametrize("seed", range(20))
def test_no_step_is_lost_beside_a_huge_cost(seed):
    """Every route crosses one cell, whose cost should therefore change none of them."""
    rng = np.random.default_rng(seed)
    costs = rng.uniform(1, 9, (3, 4, 9))
    costs[:, :, 4] = np.inf
    costs[1, 1, 4] = 1000
    cheap, start, goals = mp.Maze(costs=costs, moves="king"), (0, 0, 0), [(2, 3, 8), (0, 3, 7)]
    costs[1, 1, 4] = rng.choice([1e15, 1e18, 1e30, 1e300])
    dear, best = cheap.replace(costs=costs), mp.shortest_path(cheap, start, goals)
    assert list(mp.shortest_path(dear, start, goals)) == list(best)
    assert np.array_equal(mp.next_moves(dear, goals), mp.next_moves(cheap, goals))
    turning = [list(mp.shortest_path(maze, start, goals, turn_cost=2)) for maze in (cheap, dear)]
    assert turning[0] == turning[1]


def test_whole_totals_are_exact_up_to_2_53():
    costs = np.random.default_rng(0).integers(1, 4, (6, 7, 8))
    costs[0, 0, 1], walls = 1, np.zeros(costs.shape, bool)
    walls[1, 0, 0] = walls[0, 1, 0] = True
    expected = mp.distances(mp.Maze(walls, costs=costs), (0, 0, 0))
    costs[0, 0, 1] += (raised := 2**53 - 1000)
    found = mp.distances(mp.Maze(walls, costs=costs), (0, 0, 0))
    assert np.array_equal(found, expected + raised * (expected > 0))


def test_a_huge_initial_total_hides_no_step():
    maze, goals = mp.Maze(costs=np.random.default_rng(0).uniform(1, 9, (9, 9))), [(0, 0), (8, 8)]
    moves = mp.next_moves(maze, goals, initial=[-1e30, 0])
    assert np.array_equal(moves, mp.next_moves(maze, goals[0]))


@pytest.mark.parametrize("costs", [None, [[1, 1, 1, 1, 9]]])
def test_the_rule_for_limits(costs):
    """Rounded totals may pass a limit by five parts in 10**10, and whole ones not at all."""
    for spacing, limit, fits in (0.05, 0.15, True), (0.05, 0.149999, False), (1, 3 - 1e-12, False):
        maze = mp.Maze([[0] * 5], costs=costs, spacing=spacing, moves=mp.Stencil([(0, 1)]))
        verdicts = {
            mp.shortest_path(maze, goal=(0, 3), limit=limit) is not None,
            mp.shortest_path(maze, goal=(0, 3), limit=limit, turn_cost=1) is not None,
            mp.distances(maze, limit=limit)[0, 3] > 0,
            len(mp.reachable(maze, None, limit)[0]) == 4,
            mp.batch.shortest_costs(maze, goals=(0, 3), limit=limit)[0] > 0,
        }
        assert verdicts == {fits}


@pytest.mark.parametrize("initial", [[-2.5, -2.5], [4, 4]])
def test_equal_initial_totals_raise_the_usual_field(initial):
    found = mp.distances([[0, 0, 0, 1, 0, 1, 0]], [(0, 0), (0, 4)], initial=initial, fill=99)
    assert (found - initial[0] * (found != 99)).tolist() == [[0, 1, 2, 99, 0, 99, 99]]


@given(st.integers(0, 2**32))
def test_aimed_routes_are_cheapest_for_any_stencil(seed):
    """On nearly open ground, where it is A* that answers."""
    rng = np.random.default_rng(seed)
    shape = rng.integers(3, 25, axes := rng.integers(2, 4))
    offsets = np.unique(rng.integers(-3, 4, (rng.integers(2, 17), axes)), axis=0)
    offsets = np.unique(np.r_[offsets, -offsets, np.eye(axes, dtype=int)], axis=0)
    offsets = offsets[offsets.any(axis=1)][:32]
    lengths = [None, np.ones(len(offsets)), rng.uniform(1, 3, len(offsets))][seed % 3]
    walls = rng.random(shape) < 0.05
    maze = mp.Maze(walls, moves=mp.Stencil(offsets, lengths), wrap=seed % 5 == 0)
    start, *goals = open_cells(rng, walls, 9)
    field = mp.distances(maze, start, fill=-1)
    for goal in goals:
        if route := mp.shortest_path(maze, start, goal):
            assert route.cost == pytest.approx(field[goal], rel=1e-12)
            assert mp.route_cost(maze, route) == pytest.approx(route.cost)
        else:
            assert field[goal] == -1


def test_a_knight_aims():
    knight = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
    maze = mp.Maze(np.zeros((601, 601), bool), moves=mp.Stencil(knight, [1] * 8))
    assert mp.shortest_path(maze).cost == 400
    assert any_map_of(maze).idle_searchers[-1].work_done < 20_000


@pytest.mark.parametrize("moves", [4, 6, 8, 10])
def test_floods_with_wide_fronts(moves):
    """Many sources make a front that is tried a move at a time, if the moves are few."""
    offsets = [(0, 1), (1, 0), (0, -1), (-1, 0), (1, 2), (-2, 1), (2, 2), (-1, -3), (3, 0), (0, 4)]
    rng = np.random.default_rng(moves)
    walls = rng.random((60, 70)) < 0.3
    options = {"walls": walls, "moves": mp.Stencil(offsets[:moves], [1] * moves)}
    for count in 127, 128, 300:
        sources = list(map(tuple, rng.permutation(np.argwhere(~walls))[:count].tolist()))
        # Unequal initial totals, of which the last is too high to matter, run the other search.
        initial = [0] * count + [9]
        expected = mp.distances(mp.Maze(**options), [*sources, sources[0]], initial=initial)
        assert np.array_equal(mp.distances(mp.Maze(**options), sources), expected)
