"""Which kernel fills a field, how ties are broken, nearest_source and reachable."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from mazepath._kernels.search.query import NO_CELLS
from mazepath._kernels.whole_map.choose import fill_into
from mazepath.maze import query_on
from tests import reference
from tests.forcing import distances_by_every_kernel
from tests.problems import random_problem
from tests.workloads import CLASSIC, CLUTTER, REAL


@pytest.mark.parametrize(
    ("kernel", "dtype", "walls", "options"),
    [
        ("rooms_field", np.int32, CLASSIC, {}),
        ("hadlock_steps", np.int32, CLUTTER, {}),
        ("king_steps", np.int32, CLUTTER, {"moves": "king"}),
        ("flood_field", np.int32, CLASSIC, {"moves": "king"}),
        ("scaled_steps", np.float64, CLUTTER, {"spacing": 0.05}),
        ("counted_ways", np.int8, CLUTTER, {}),
        ("tile_relaxation", np.float64, CLUTTER, {"moves": "octile"}),
        ("tile_relaxation", np.int8, CLUTTER, {"costs": REAL}),
        ("tile_relaxation", np.float64, CLASSIC, {"costs": REAL[:59, :59]}),
    ],
)
def test_the_kernel_that_fills_a_field(kernel, dtype, walls, options):
    query = query_on(mp.Maze(walls, **options), NO_CELLS, None)
    fill_into(query, np.empty(walls.shape, dtype))
    assert query.answered_by == kernel


@pytest.mark.parametrize("moves", ["orthogonal", "king"])
def test_cells_of_one_tile_that_are_reached_far_apart(moves):
    walls = np.ones((7, 1100), bool)
    walls[:3] = walls[4:] = walls[3, -1] = False
    expected = reference.distances(walls, mp.Maze([[0]], moves=moves).moves, [(0, 0)])
    for found in distances_by_every_kernel(mp.Maze(walls, moves=moves), (0, 0)):
        assert np.array_equal(found, expected)


def walk(maze, field, cell):
    cells = [np.array(cell)]
    while (move := field[tuple(cells[-1])]) >= 0:
        cells.append(cells[-1] + maze.moves.offsets[move])
    return np.array(cells)


@pytest.mark.parametrize("moves", ["orthogonal", "king", "octile"])
def test_a_flow_keeps_near_the_straight_line(moves):
    maze, goal = mp.Maze(np.zeros((201, 201)), moves=moves), (100, 100)
    field = mp.next_moves(maze, goal)
    for start in np.random.default_rng(0).integers(201, size=(100, 2)):
        (down, across), cells = start - goal, walk(maze, field, start) - goal
        assert np.abs(cells @ (across, -down)).max() <= 3 * np.hypot(down, across)


@pytest.mark.parametrize("moves", ["orthogonal", "king"])
@pytest.mark.parametrize(
    ("start", "goal"),
    [((0, 200), (19_999, 100)), ((0, 0), (39_999, 299)), ((299, 39_999), (0, 0))],
)
def test_a_long_flow_keeps_near_the_straight_line(moves, start, goal):
    maze = mp.Maze(np.zeros(np.maximum(start, goal) + 1, bool), moves=moves)
    down, across = np.subtract(start, goal)
    cells = walk(maze, mp.next_moves(maze, goal), start) - goal
    assert np.abs(cells @ (across, -down)).max() <= 6 * np.hypot(down, across)


@pytest.mark.parametrize("goals", [(3, 15), [(3, 15), (3, 14)]])
def test_a_king_does_not_swerve(goals):
    maze = mp.Maze(np.zeros((7, 16)), moves="king")
    assert set(walk(maze, mp.next_moves(maze, goals), (3, 0))[:, 0]) == {3}


@given(st.integers(0, 2**32))
def test_each_cell_goes_to_the_first_of_its_cheapest_sources(seed):
    walls, moves, costs, rng = problem = random_problem(seed, terrain=0.5)
    sources = problem.cells(rng.integers(1, 6))
    each = np.array([reference.distances(walls, moves, [cell], costs) for cell in sources])
    each[each < 0] = np.inf
    labels, least = mp.nearest_source(problem.maze(), sources), each.min(axis=0)
    assert labels.dtype == np.int32
    assert np.array_equal(labels < 0, np.isinf(least))
    chosen = np.take_along_axis(each, labels[None], 0)[0]
    np.testing.assert_allclose(chosen, least, rtol=1e-11)
    assert (labels <= each.argmin(axis=0)).all()


def test_a_huge_barrier_does_not_hide_which_source_is_nearer():
    costs = np.ones((9, 9))
    costs[4] = 1e20
    labels = mp.nearest_source(mp.Maze(np.zeros((9, 9)), costs=costs), [(0, 0), (0, 7)])
    assert labels[-1].tolist() == [0] * 4 + [1] * 5


@given(st.integers(0, 2**32))
def test_reachable_lists_what_distances_finds(seed):
    *_, rng = problem = random_problem(seed)
    maze, sources = problem.maze(), problem.cells(rng.integers(1, 3))
    field = mp.distances(maze, sources)
    limit = rng.choice(field[field >= 0])
    cells, costs = mp.reachable(maze, sources, limit)
    within = (field >= 0) & (field <= limit * (1 + 5e-10))
    assert sorted(cells.tolist()) == np.argwhere(within).tolist()
    assert (cells.dtype, costs.dtype) == (np.int32, field.dtype)
    assert np.array_equal(costs, field[tuple(cells.T)])
    assert (np.diff(costs) >= 0).all()


@pytest.mark.parametrize(
    "call", [mp.distances, mp.components, lambda m: mp.nearest_source(m, (0, 0))]
)
def test_an_oversized_array_is_refused_before_it_is_read(call):
    with pytest.raises(mp.LimitError):
        call(np.broadcast_to(np.nan, (2**17, 2**17)))


@pytest.mark.parametrize(("scale", "spacing"), [(1e-312, 1), (1e-285, 1e-30)])
def test_subnormal_totals_still_have_best_moves(scale, spacing):
    costs = np.array([[1, 2, 1], [4, 1, 1]])
    plain = mp.Maze(np.zeros((2, 3)), costs=costs)
    tiny = plain.replace(costs=costs * scale, spacing=spacing)
    assert mp.next_moves(tiny).tolist() == mp.next_moves(plain).tolist()
    assert mp.nearest_source(tiny, [(0, 0), (1, 2)]).tolist() == [[0, 0, 1], [0, 1, 1]]
