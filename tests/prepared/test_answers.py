"""A prepared maze gives the answers of SciPy and of the search, from its index."""

import math
from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from mazepath.formats.read.scenarios import parse_scenarios
from mazepath.maze import map_of
from mazepath.prepared import building, scale
from tests import reference
from tests.forcing import indexed, solved
from tests.problems import SIDES, Problem, pick, random_costs, random_problem
from tests.workloads import CLUTTER, REAL, WHOLE

RULES = ["never", "no_corner", "no_squeeze", "always"]


def indexable_problem(seed):
    walls, _, _, rng = random_problem(seed, SIDES[:-1])
    moves = mp.Moves(pick(rng, RULES), pick(rng, [1, 1.0001, 1.1, math.sqrt(2), 1.5, 1.9, 2]))
    costs = None
    if rng.random() < 0.2 and walls.size < 2000:
        costs, moves = random_costs(rng, walls.shape), mp.Moves(moves.diagonal, 1)
    side = pick(rng, [1, 1, 0.05, 4])
    priced = reference.Priced(costs, pick(rng, ["entered", "mean"]), (side, side))
    return Problem(walls, moves, priced, rng)


def index_of(maze):
    return map_of(maze).prepared.index


@given(st.integers(0, 2**32), st.sampled_from([0, 300, 10**6]))
def test_routes_agree_with_scipy_however_many_labels_are_kept(seed, hubs):
    problem = walls, moves, costs, _ = indexable_problem(seed)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(building, "most_hubs", lambda _: hubs)
        maze = indexed(problem.maze())
    starts, goals = problem.cells(2), problem.cells(8)
    for start, row in zip(starts, mp.batch.distance_matrix(maze, starts, goals), strict=True):
        expected = reference.distances(walls, moves, [start], costs)[tuple(np.transpose(goals))]
        routes = [mp.shortest_path(maze, start, goal) for goal in goals]
        found = [route.cost if route else -1 for route in routes]
        assert found == pytest.approx(expected, rel=1e-12)
        assert row == pytest.approx(expected, rel=1e-9)
        assert mp.batch.shortest_costs(maze, start, goals, workers=1).tolist() == found
        for route, goal in zip(routes, goals, strict=True):
            if route:
                reference.check_route(route, walls, moves, start, [goal], costs)


@pytest.mark.parametrize(
    "options",
    [
        {"moves": "octile"},
        {"moves": "octile", "spacing": 0.05},
        {"moves": mp.Moves("no_squeeze", math.pi / 2), "costs": np.full(CLUTTER.shape, 0.3)},
        {"costs": WHOLE, "moves": "king"},
        {"costs": WHOLE, "step_cost": "mean"},
    ],
)
def test_costs_are_those_of_the_search_to_the_last_bit(options):
    maze = mp.Maze(CLUTTER, **options)
    starts, goals = np.random.default_rng(0).integers(70, size=(2, 300, 2))
    expected, prepared = mp.batch.shortest_costs(maze, starts, goals), indexed(maze)
    assert np.array_equal(mp.batch.shortest_costs(prepared, starts, goals), expected)
    assert np.array_equal(mp.batch.distance_matrix(prepared, starts, goals).diagonal(), expected)


@given(st.floats(1, 2))
def test_the_diagonal_s_stand_in_orders_routes_as_its_length_does(length):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(scale, "_MOST_STEPS", 40)
        stand_in = Fraction(*scale._stand_in(length))
    assert stand_in == length or 40 < stand_in.denominator <= 80
    for diagonals in range(1, 41):
        assert math.floor(diagonals * stand_in) == math.floor(diagonals * Fraction(length))


def test_moving_ai_scenarios(data):
    for name in "arena", "maze512-4-0", "16room_000", "brc202d", "AR0011SR":
        path = data / "movingai" / f"{name}.map"
        maze = indexed(mp.read(path).replace(moves="octile"))
        scenarios = parse_scenarios(path.with_suffix(".map.scen").read_text().splitlines())
        *_, starts, goals, costs = zip(*scenarios, strict=True)
        assert np.abs(mp.batch.shortest_costs(maze, starts, goals) - costs).max() <= 0.0051
        route = mp.shortest_path(maze, starts[-1], goals[-1])
        reference.check_route(route, maze.walls, maze.moves, starts[-1], [goals[-1]])


def test_the_index_answers_with_a_fraction_of_the_work():
    maze = mp.generate(100, 100, loops=0.05, seed=1)
    ends, prepared = [(9, 9), (191, 17)], indexed(maze)
    *_, searched, found = [solved(each, *ends) for each in (maze, prepared) * 2]
    assert found.answered_by == "index"
    assert found.work_done * 5 < searched.work_done


def test_other_queries_fall_to_the_search():
    maze = mp.Maze(CLUTTER, moves="king")
    prepared, wall = indexed(maze), tuple(np.argwhere(CLUTTER)[500])
    for options in {"method": "bfs"}, {"fewest_turns": True}:
        assert mp.shortest_path(prepared, **options) == mp.shortest_path(maze, **options)
    nearest = [mp.shortest_path(each, goal=wall, closest=True).cost for each in (maze, prepared)]
    assert nearest[0] == nearest[1]
    assert mp.any_path(prepared) == mp.any_path(maze)
    assert np.array_equal(mp.distances(prepared), mp.distances(maze))


@given(st.integers(0, 2**32))
def test_several_goals_and_limits(seed):
    problem = indexable_problem(seed)
    start, *goals = problem.cells(4)
    maze = problem.maze().replace(start=start, goal=goals)
    prepared, (cost,) = indexed(maze), mp.batch.shortest_costs(maze, workers=1)
    assert mp.batch.shortest_costs(prepared, workers=1) == pytest.approx([cost], rel=1e-12)
    if route := mp.shortest_path(prepared):
        assert route.cost == pytest.approx(cost, rel=1e-12)
        for goal in goals, route[-1]:
            assert mp.shortest_path(prepared, goal=goal, limit=cost * 1.001)[-1] in goals
            assert not cost or mp.shortest_path(prepared, goal=goal, limit=cost * 0.999) is None


def test_the_index_stays_only_while_it_holds():
    maze = indexed(mp.Maze(CLUTTER, start=(1, 1), goal=[(69, 89), (68, 88)]))
    assert (maze.start, maze.goal) == ((1, 1), ((68, 88), (69, 89)))
    assert indexed(maze) is maze
    for change in {"start": (0, 1)}, {"goal": (2, 2)}, {"origin": (1, 2, 3)}:
        assert repr(maze.replace(**change)).endswith(", prepared>")
        assert index_of(maze.replace(**change)) is index_of(maze)
    for change in {"walls": CLUTTER}, {"moves": "king"}, {"costs": WHOLE}, {"spacing": (1, 2)}:
        assert "prepared" not in repr(maze.replace(**change))
        assert solved(maze.replace(**change), goal=(69, 89)).answered_by != "index"


@pytest.mark.parametrize("walls", [[[0]], [[1]], [[0, 1, 0]], np.zeros((3, 200))])
def test_mazes_without_a_corner(walls):
    last = len(walls) - 1, len(walls[0]) - 1
    expected = mp.batch.shortest_costs(mp.Maze(walls), (0, 0), last)
    assert mp.batch.shortest_costs(indexed(walls), (0, 0), last) == expected


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"spacing": (1, 2)}, "not square"),
        ({"costs": REAL, "moves": "octile"}, "both costs and diagonal steps"),
        ({"costs": np.where(CLUTTER[::-1], 1e30, 1)}, "so far apart"),
    ],
)
def test_a_maze_that_cannot_be_indexed_is_refused(options, cause):
    with pytest.raises(mp.MazeError, match=cause):
        indexed(mp.Maze(CLUTTER, **options))


def test_a_smaller_memory_limit_keeps_fewer_labels_until_nothing_fits():
    maze = mp.Maze(CLUTTER, moves="octile")
    cost, labelled, limit = mp.shortest_path(maze).cost, [], 2**22
    for _ in range(30):
        try:
            prepared = indexed(maze, memory_limit=limit)
        except mp.LimitError as error:
            refusal = str(error)
            break
        assert index_of(prepared).peak <= limit
        assert mp.shortest_path(prepared).cost == cost
        labelled.append(index_of(prepared).labelled)
        limit = limit * 3 // 4
    assert "search the maze as it is" in refusal
    assert labelled == sorted(labelled, reverse=True)
    assert labelled[-1] < labelled[0]
    with pytest.raises(mp.MazeError, match="memory_limit must be a number"):
        indexed(maze, memory_limit="lots")


def test_landmarks_spare_most_of_the_labels_on_open_ground(monkeypatch):
    maze = mp.Maze(np.random.default_rng(2).random((120, 120)) < 0.02, moves="octile")
    ends = np.random.default_rng(3).choice(np.argwhere(~maze.walls), (200, 2))
    bounded = indexed(maze)
    monkeypatch.setattr(building, "place_landmarks", lambda _: None)
    less, more = (
        sum(solved(each, *pair).work_done for pair in ends) for each in (bounded, indexed(maze))
    )
    assert less < 0.75 * more
    costs = [mp.batch.shortest_costs(each, ends[:, 0], ends[:, 1]) for each in (maze, bounded)]
    assert np.array_equal(*costs)


def test_progress(capsys):
    indexed(CLUTTER, progress=True)
    assert "100%" in capsys.readouterr().err


@pytest.mark.parametrize("step_cost", ["entered", "mean"])
@pytest.mark.parametrize("dear", [1e2, 1e4, 1e9])
def test_a_dear_start_does_not_blur_the_costs_after_it(dear, step_cost):
    costs = np.random.default_rng(1).uniform(0.1, 0.1 + 1e-7, (6, 7))
    costs[2, 3] = dear
    maze = mp.Maze(np.zeros(costs.shape), costs=costs, step_cost=step_cost)
    prepared, cells = indexed(maze), np.argwhere(costs)
    expected = np.array([mp.distances(maze, cell).ravel() for cell in cells])
    np.testing.assert_allclose(mp.batch.distance_matrix(prepared, cells), expected, rtol=2e-13)
    routes = [mp.shortest_path(prepared, (2, 3), cell).cost for cell in cells]
    np.testing.assert_allclose(routes, expected[17], rtol=2e-13)


def test_whole_totals_are_exact_up_to_the_last_that_a_float_holds():
    costs = 2**49 + np.random.default_rng(1).integers(8, size=(8, 8))
    maze, cells = mp.Maze(np.zeros((8, 8)), costs=costs), np.argwhere(costs)
    prepared = indexed(maze)
    expected = np.array([mp.distances(maze, cell).ravel() for cell in cells])
    assert 2**52 < expected.max() < 2**53
    assert np.array_equal(mp.batch.distance_matrix(prepared, cells), expected)
    starts, goals = cells.repeat(64, axis=0), np.tile(cells, (64, 1))
    assert np.array_equal(mp.batch.shortest_costs(prepared, starts, goals), expected.ravel())


def test_a_matrix_prices_a_route_of_many_millions_of_steps():
    walls = np.zeros((4099, 8200), bool)
    walls[1::2] = True
    walls[1::4, -1] = walls[3::4, 0] = False
    prepared = indexed(mp.Maze(walls, moves=mp.Moves("always", 1.4)))
    found = mp.batch.distance_matrix(prepared, (0, 0), [(0, 9), (4094, 77)])
    diagonals = 2 * 2047  # two round each bend
    assert found.tolist() == [[9, 2047 * 8201 + 8199 - 77 - 2 * diagonals + 1.4 * diagonals]]
