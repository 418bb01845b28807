"""Which kernel answers, how much work it does, and what mazes share."""

from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest

import mazepath as mp
from mazepath._kernels.one_route.choose import route_kernels
from mazepath._kernels.search.query import NO_CELLS
from mazepath._kernels.whole_map.choose import field_kernels, fill_into
from mazepath.maze import map_of, query_on
from tests.forcing import solved
from tests.workloads import BRAIDED, BUILDING, CLASSIC, CLUTTER, PERFECT, REAL, SCREEN, WHOLE

NO_SQUEEZE, CUTTING = mp.Moves("no_squeeze", 1), mp.Moves("always", 2**0.5)


@pytest.mark.parametrize(
    ("kernel", "walls", "options"),
    [
        ("beeline", np.zeros((99, 99)), {}),
        ("rooms", CLASSIC, {"goal": [(58, 58), (40, 2)]}),
        ("rooms", mp.generate(30, 30, loops=0.01, seed=1).walls[1:-1, 1:-1], {"moves": "octile"}),
        ("near_rooms", PERFECT, {"goal": (4, 4)}),
        ("dead_ends", PERFECT, {}),
        ("dead_ends", PERFECT, {"moves": "king"}),
        ("dead_ends", PERFECT, {"costs": np.tile(REAL, (4, 3))[:239, :259]}),
        ("carries", BRAIDED, {}),
        ("carries", np.tile(CLUTTER, (4, 4)) | np.eye(280, 360, 2, bool)[::-1], {}),
        ("hadlock_rows", CLUTTER[:64, :64], {"goal": (62, 62)}),
        ("hadlock_tiles", np.tile(CLUTTER, (1, 9)), {}),
        ("goal_by_goal", CLUTTER, {"goal": [(69, 89), (67, 88)]}),
        ("king_a_star", BUILDING, {"moves": "king"}),
        ("king_tiles", CLUTTER[:64, :64], {"moves": "king", "goal": (62, 62)}),
        ("king_tiles", BRAIDED, {"moves": "king"}),
        ("breadth_first", CLUTTER[:64, :64], {"moves": NO_SQUEEZE, "goal": (62, 62)}),
        ("jump_points", CLUTTER, {"moves": CUTTING}),
        ("jump_points", CLUTTER, {"moves": mp.Moves("no_squeeze", 1.5)}),
        ("weaving", SCREEN, {"moves": "octile"}),
        ("jump_points", CLUTTER, {"moves": "octile"}),
        ("dial", CLASSIC, {"costs": WHOLE[:59, :59]}),
        ("dial", CLASSIC, {"costs": WHOLE[:59, :59], "moves": "octile"}),
        ("tile_relaxation", CLUTTER, {"costs": WHOLE}),
        ("tile_relaxation", np.tile(CLUTTER, 3), {"moves": "octile"}),
        ("tile_relaxation", CLUTTER, {"costs": REAL}),
        ("tile_relaxation", CLASSIC, {"costs": REAL[:59, :59]}),
        ("a_star", CLUTTER, {"costs": REAL, "goal": (2, 2)}),
    ],
)
def test_the_kernel_that_answers(kernel, walls, options):
    maze = mp.Maze(walls, **options)
    assert route_kernels(query_on(maze, None, None))[kernel]
    assert solved(maze).answered_by == kernel


@pytest.mark.parametrize("moves", ["orthogonal", "king", "octile"])
@pytest.mark.parametrize("costs", [None, WHOLE, REAL])
def test_a_short_query_does_the_same_work_on_any_size_of_map(moves, costs):
    def work(repeats):
        walls = np.tile(CLUTTER, (repeats, repeats))
        walls[30:40, 30:40], walls[33:37, 35] = False, True
        terrain = None if costs is None else np.tile(costs, (repeats, repeats))
        maze = mp.Maze(walls, moves=moves, costs=terrain, start=(35, 32), goal=(35, 38))
        return [solved(maze).work_done for _ in range(3)][-1]

    assert 0 < work(24) == work(12) < CLUTTER.size


@pytest.mark.parametrize(
    ("kernel", "walls", "options"),
    [
        ("beeline", BUILDING, {}),
        ("hadlock_tiles", BUILDING, {"start": (35, 0), "goal": (35, 139)}),
        ("dead_ends", PERFECT, {}),
        ("breadth_first", CLASSIC, {"goal": [(58, 58), (40, 2)]}),
        ("king_tiles", CLUTTER, {"moves": "king"}),
        ("breadth_first", CLUTTER, {"moves": NO_SQUEEZE}),
        ("tile_relaxation", CLUTTER, {"moves": "octile"}),
        ("tile_relaxation", BUILDING[:, :90], {"costs": REAL}),
    ],
)
def test_the_kernel_that_finds_the_fewest_turns(kernel, walls, options):
    assert solved(mp.Maze(walls, **options), fewest_turns=True).answered_by == kernel


def warm_work(maze, *ends, **options):
    """The work of a query once the maze's scratch memory is set up."""
    return [solved(maze, *ends, **options).work_done for _ in range(3)][-1]


@cache
def town(repeats):
    """Clutter with a square in it, and a hollow building in the square."""
    walls = np.tile(CLUTTER, (repeats, repeats))
    walls[20:70, 20:70], walls[40:60, 40:60], walls[43:57, 43:57] = False, True, False
    return walls


@pytest.mark.parametrize("moves", ["orthogonal", "king", "octile", NO_SQUEEZE, CUTTING], ids=str)
@pytest.mark.parametrize(
    ("goal", "options"),
    [
        ((42, 50), {"closest": True}),
        ((61, 50), {"fewest_turns": True}),
        ([(61, 50), (62, 45), (69, 69)], {}),
        ([(50, 50), (560, 720)], {"limit": 25}),
    ],
)
def test_options_do_the_same_work_on_any_size_of_map(moves, goal, options):
    small, big = (
        warm_work(mp.Maze(town(repeats), moves=moves), (31, 50), goal, **options)
        for repeats in (64, 72)
    )
    assert 0 < small == big < 15_000


@pytest.mark.parametrize("moves", ["orthogonal", "king", "octile", NO_SQUEEZE], ids=str)
@pytest.mark.parametrize("costs", [None, np.uint8, float])
@pytest.mark.parametrize("kind", ["lattice", "clutter"])
def test_a_limit_bounds_the_work_of_every_kernel(moves, costs, kind):
    rng = np.random.default_rng(1)
    walls = mp.generate(600, 600, seed=1).walls.copy() if kind == "lattice" else town(16).copy()
    walls[:-1, 40], walls[31, 31], walls[31, 45] = True, False, False
    terrain = costs and rng.uniform(1, 9, walls.shape).astype(costs)
    maze = mp.Maze(walls, moves=moves, costs=terrain, start=(31, 31), goal=(31, 45))
    assert mp.shortest_path(maze, limit=15) is None
    assert warm_work(maze, limit=15) < 4 * 31**2


@pytest.mark.parametrize(
    ("moves", "goals", "share"),
    [("king", 1, 100), ("orthogonal", 4, 100), ("king", 4, 20)],
    ids=str,
)
def test_aimed_searches_leave_most_of_the_ground_alone(moves, goals, share):
    walls = np.random.default_rng(2).random((1000, 1000)) < 0.02
    ends = [(100, 120), *[(300, 900), (950, 150), (800, 800), (20, 990)][:goals]]
    walls[tuple(np.transpose(ends))] = False
    walls[101:140, 100:133:32] = walls[139, 100:133] = True
    assert warm_work(mp.Maze(walls, moves=moves), ends[0], ends[1:]) < walls.size / share


@pytest.mark.parametrize(("moves", "share"), [("octile", 0.01), (CUTTING, 0.1)], ids=str)
def test_a_route_as_short_as_on_open_ground_is_found_without_a_search(moves, share):
    walls = np.random.default_rng(1).random((1000, 1000)) < share
    walls[:5, :5] = walls[495:505, -5:] = False
    query = solved(mp.Maze(walls, moves=moves), (0, 0), (500, 999))
    assert query.answered_by == "weaving"
    assert query.work_done < 3000


def test_jump_points_that_cut_corners_skip_open_ground():
    walls = np.zeros((1000, 1000), bool)
    walls[400:600, 400:600] = True
    assert warm_work(mp.Maze(walls, moves=CUTTING)) < walls.size / 10


def test_closest_does_not_measure_from_every_cell_to_every_goal():
    walls = town(12)
    goals = np.random.default_rng(3).choice(np.argwhere(walls), 2000)
    assert warm_work(mp.Maze(walls), (31, 50), goals, closest=True) < walls.size / 2


@pytest.mark.parametrize("moves", ["orthogonal", "king"])
def test_closest_does_not_flood_for_many_goals_behind_a_wall(moves):
    walls = np.zeros((1000, 1000), bool)
    walls[:, 700] = True
    goals = np.random.default_rng(3).integers((0, 701), 1000, (500, 2))
    assert warm_work(mp.Maze(walls, moves=moves), (9, 9), goals, closest=True) < walls.size / 8


def test_a_limit_counts_as_tight_by_its_steps():
    query = query_on(CLUTTER, None, NO_CELLS)
    for limit, is_wide in (19, False), (20, True):
        query.set_limit(limit)
        assert field_kernels(query, np.empty(0, np.int32))["hadlock_steps"] == is_wide


def test_a_king_s_flood_starts_over_at_most_twice():
    walls = np.zeros((1000, 1000), bool)
    walls[:, 220] = True
    maze = mp.Maze(walls, moves="king", start=(500, 200), goal=(500, 900))
    unbounded = warm_work(maze, (500, 200), (500, 250))
    assert warm_work(maze) < 2.5 * unbounded


def test_threads_share_the_layers_of_a_map():
    walls = np.zeros((2000, 2000), bool)
    walls[:9, 5] = True
    maze = mp.Maze(walls, moves="octile", goal=(0, 9))
    first = solved(maze).work_done
    with ThreadPoolExecutor(4) as pool:
        later = list(pool.map(lambda _: solved(maze).work_done, range(200)))
    assert max(later) < first / 100


def test_replace_shares_what_has_not_changed():
    maze = mp.Maze(CLUTTER, costs=WHOLE)
    assert map_of(maze.replace(start=(1, 1), goal=[(0, 2), (2, 0)])) is map_of(maze)
    assert map_of(maze.replace(moves="king")).terrain is map_of(maze).terrain
    cleared = maze.replace(walls=np.zeros(CLUTTER.shape))
    assert np.shares_memory(cleared.costs, maze.costs)
    assert map_of(cleared).terrain.values is map_of(maze).terrain.values


def test_kept_ends_are_checked_against_new_walls():
    with pytest.raises(mp.MazeError, match=r"goal \(0, 1\) is on a wall"):
        mp.Maze([[0, 0]], goal=(0, 1)).replace(walls=[[0, 1]])


@pytest.mark.parametrize(
    "cell", [[0, 2], np.array([0, 2], "u1"), (np.int64(0), np.uint8(2)), (0.0, 2.0), [[0, 2]]]
)
def test_every_form_of_a_cell(cell):
    assert mp.shortest_path([[0, 0, 0, 0]], cell).steps == 1


@pytest.mark.parametrize("form", [list, tuple, np.array, lambda cells: list(np.array(cells))])
def test_every_form_of_a_few_goals(form):
    walls = [[0, 0, 0, 0, 1]]
    assert mp.shortest_path(walls, (0, 0), form([(0, 3), (0, 2), (0, 3)])).steps == 2
    with pytest.raises(mp.MazeError, match=r"goal\[1\] \(0, 4\) is on a wall"):
        mp.shortest_path(walls, (0, 0), form([(0, 3), (0, 4)]))


@pytest.mark.parametrize(("rows", "kernel"), [(2**14 - 1, "tile_relaxation"), (2**14, "dial")])
def test_a_huge_terrain_keeps_no_totals(rows, kernel):
    shape = rows, 2**14
    costs = np.broadcast_to(np.arange(2**14, dtype=np.uint8) | 1, shape)
    maze = mp.Maze(np.broadcast_to(False, shape), costs=costs, goal=(40, 40))
    assert solved(maze).answered_by == kernel


def test_tiles_are_relaxed_towards_the_other_end():
    maze, start, goal = mp.Maze(np.tile(CLUTTER, (12, 12)), moves="octile"), (420, 360), (420, 720)
    assert solved(maze, start, goal).answered_by == "tile_relaxation"
    field = mp.distances(maze, goal, fill=np.inf)
    assert 0 < 2 * warm_work(maze, start, goal) < np.count_nonzero(field <= field[start])


@pytest.mark.parametrize("moves", ["orthogonal", "octile"])
@pytest.mark.parametrize("kind", [10, 3, "swamp"])
def test_a_route_takes_little_more_work_than_its_field(kind, moves):
    walls = np.tile(BUILDING, (8, 4))
    if kind == "swamp":
        costs = np.ones(walls.shape)
        costs[270:290] = 50
    else:
        costs = 1 + 10 * np.exp(-mp.clearance(walls) / kind)
    maze = mp.Maze(walls, costs=costs, moves=moves)
    field = query_on(maze, NO_CELLS, None)
    fill_into(field, np.empty(walls.shape))
    assert solved(maze).work_done < 1.3 * field.work_done


def test_closest_to_many_far_goals_takes_work_in_proportion_to_the_cells():
    def work(side):
        walls = np.zeros((side, side), bool)
        walls[:, side // 3] = True
        goals = np.argwhere(np.ones((side // 3, side // 9), bool)) * 3 + (0, 2 * side // 3)
        return solved(mp.Maze(walls), (0, 0), goals, closest=True).work_done

    assert work(1800) < 12 * work(600)
