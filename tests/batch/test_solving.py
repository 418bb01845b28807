import multiprocessing
import os
import pickle
import time
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import mazepath as mp
from tests.problems import random_problem

RNG = np.random.default_rng(0)
STACK = RNG.random((150, 9, 34)) < 0.25
STARTS, GOALS = RNG.integers((9, 34), size=(2, 150, 2))


def check_padded(routes, cells, steps):
    assert steps.tolist() == [route.steps if route else -1 for route in routes]
    assert (cells.shape, cells.dtype) == ((len(routes), max(steps, default=-1) + 1, 2), np.int32)
    for route, row in zip(routes, cells.tolist(), strict=True):
        listed = route.cells.tolist() if route else []
        assert row == listed + [[-1, -1]] * (len(row) - len(listed))


def check_against_single_calls(given, mazes, starts, goals, **options):
    costs = mp.batch.shortest_costs(given, starts, goals, **options)
    routes = mp.batch.shortest_paths(given, starts, goals, **options)
    fields = mp.batch.distances(given, starts, **options)
    moves = mp.batch.next_moves(given, goals, **options)
    check_padded(routes, *mp.batch.padded_paths(given, starts, goals, **options))
    assert len(costs) == len(routes) == len(fields) == len(moves) == len(mazes)
    for i, (maze, start, goal) in enumerate(zip(mazes, starts, goals, strict=True)):
        start_is_wall, goal_is_wall = maze.walls[tuple(start)], maze.walls[tuple(goal)]
        route = None if start_is_wall or goal_is_wall else mp.shortest_path(maze, start, goal)
        assert routes[i] == route
        assert costs[i] == (route.cost if route else -2 if start_is_wall or goal_is_wall else -1)
        assert (fields[i] == (-1 if start_is_wall else mp.distances(maze, start))).all()
        assert (moves[i] == (-1 if goal_is_wall else mp.next_moves(maze, goal))).all()


def check_stack(moves="orthogonal", **options):
    mazes = [mp.Maze(walls, moves=moves) for walls in STACK]
    check_against_single_calls(STACK * 256.0, mazes, STARTS, GOALS, moves=moves, **options)


@pytest.mark.parametrize("workers", [1, 3])
@pytest.mark.parametrize("moves", ["orthogonal", "king", "octile"])
def test_a_stack(moves, workers):
    check_stack(moves, workers=workers)


@pytest.mark.parametrize("moves", ["orthogonal", "king", "octile"])
def test_a_stack_whose_mazes_take_different_kernels(moves):
    stack = np.stack([mp.generate(9, 9, loops=i % 3 / 2, seed=i).walls for i in range(60)])
    stack[::4, 4:9, 4:9] = False
    mazes = [mp.Maze(walls, moves=moves) for walls in stack]
    check_against_single_calls(stack, mazes, [(1, 1)] * 60, [(17, 15)] * 60, moves=moves, workers=1)


def test_many_queries_on_one_maze():
    maze = mp.Maze(STACK[0], costs=RNG.integers(1, 9, (9, 34)))
    check_against_single_calls(maze, [maze] * 150, STARTS, GOALS, workers=3)


def test_a_sequence_of_different_mazes():
    mazes = [random_problem(seed).maze() for seed in range(60)]
    starts, goals = ([RNG.integers(maze.shape) for maze in mazes] for _ in range(2))
    check_against_single_calls(mazes, mazes, starts, goals)


@pytest.mark.parametrize("moves", ["orthogonal", "octile"])
@pytest.mark.parametrize(("closest", "fewest_turns"), [(True, False), (False, True), (True, True)])
@pytest.mark.parametrize("given", [STACK, STACK[0], list(STACK)], ids=["stack", "one", "list"])
def test_closest_and_fewest_turns(given, closest, fewest_turns, moves):
    options = {"closest": closest, "fewest_turns": fewest_turns}
    routes = mp.batch.shortest_paths(given, STARTS, GOALS, moves=moves, **options)
    check_padded(routes, *mp.batch.padded_paths(given, STARTS, GOALS, moves=moves, **options))
    mazes = np.broadcast_to(given, STACK.shape)
    for walls, start, goal, route in zip(mazes, STARTS, GOALS, routes, strict=True):
        if walls[tuple(start)] or (walls[tuple(goal)] and not closest):
            assert route is None
        else:
            assert route == mp.shortest_path(mp.Maze(walls, moves=moves), start, goal, **options)


def test_padding_when_there_are_no_routes():
    check_padded([], *mp.batch.padded_paths([]))
    check_padded([None] * 3, *mp.batch.padded_paths(np.ones((3, 2, 2)), (0, 0), (1, 1)))


@pytest.mark.parametrize("cols", [15, 16, 17, 25, 31, 32])
def test_narrow_mazes_are_packed_whole(cols):
    stack = STACK[:9, :, :cols]
    fields = mp.batch.distances(stack, (0, 0))
    wide = mp.batch.distances(np.pad(stack, [(0, 0), (0, 0), (0, 40)], constant_values=1), (0, 0))
    assert np.array_equal(fields, wide[..., :cols])


def test_defaults_and_shared_ends():
    class Tensor:
        def __array__(self, dtype=None, copy=None):
            return np.zeros((2, 3, 4), np.float32)

    assert mp.batch.shortest_costs(Tensor()).tolist() == [5, 5]
    assert mp.batch.shortest_costs(Tensor(), (0, 1), [(0, 2), (2, 1)]).tolist() == [1, 2]
    assert mp.batch.shortest_costs([[0, 0], [0, 0]], moves="king").tolist() == [1]
    assert mp.batch.shortest_costs([mp.parse("E...S.E"), [[0, 0]]]).tolist() == [2, 1]
    assert mp.batch.shortest_paths([]) == []
    assert mp.batch.distances(np.zeros((0, 3, 4))).shape == (0, 3, 4)
    assert mp.batch.shortest_costs(np.zeros((2, 1100, 1000), "i2")).tolist() == [2098, 2098]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ((STACK, STARTS[:5]), r"starts has shape \(5, 2\), but there are 150"),
        ((STACK[:2], None, [(0, 0), (20, 3)]), r"goals\[1\] \(20, 3\) is outside.*swapping"),
        ((STACK[:2], [(0, 0), (-1, 0)]), r"starts\[1\] \(-1, 0\) is outside"),
        ((STACK[:2], [(0, 0), (0.5, 0)]), r"starts\[1\]"),
        (([STACK[0], [0, 0]],), "maze 1: a maze must be 2-D"),
        ((np.array([[[0]], [[np.nan]]]),), "maze 1: .*NaN"),
        ((np.zeros((2, 2, 2, 2)),), r"\(B, H, W\)"),
    ],
)
def test_bad_batches_name_the_index(arguments, cause):
    with pytest.raises(mp.MazeError, match=cause):
        mp.batch.shortest_costs(*arguments)


def test_progress(capsys):
    mp.batch.shortest_costs(STACK, progress=True)
    assert "150/150" in capsys.readouterr().err


@pytest.mark.parametrize("moves", ["orthogonal", "king", "octile"])
def test_one_maze_shared_by_threads(moves):
    maze = mp.Maze(np.random.default_rng(1).random((200, 200)) < 0.3, moves=moves)
    ends = RNG.choice(np.argwhere(~maze.walls), (300, 2))
    with ThreadPoolExecutor(6) as pool:
        routes = list(pool.map(lambda pair: mp.shortest_path(maze, *pair), ends))
    assert routes == [mp.shortest_path(maze.replace(), *pair) for pair in ends]


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_threads_in_a_forked_child():
    expected = mp.batch.shortest_costs(STACK, workers=2)
    with ProcessPoolExecutor(1, multiprocessing.get_context("fork")) as pool:
        found = pool.submit(mp.batch.shortest_costs, STACK, workers=2).result(60)
    assert np.array_equal(found, expected)


def test_a_process_pool():
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        check_stack(executor=pool)


def die_once(marker, work, *arguments):
    if arguments[-1] > 40 and not marker.exists():
        marker.touch()
        os._exit(1)
    time.sleep(0.005)
    return work(*arguments)


def misaligned(value):
    """Return a copy whose arrays begin at odd addresses, as they may in a message from Dask."""
    buffers = []
    stream = pickle.dumps(value, 5, buffer_callback=buffers.append)
    shifted = [memoryview(bytearray(b"-" + bytes(buffer)))[1:] for buffer in buffers]
    return pickle.loads(stream, buffers=shifted)


def test_arrays_may_come_and_go_misaligned():
    """It is the sanitizers that see a misaligned load."""

    class Post(ThreadPoolExecutor):
        def submit(self, *job):
            work, *arguments = misaligned(job)
            return super().submit(lambda: misaligned(work(*arguments)))

    maze, cells = mp.generate(9, 9, seed=1), np.array([(1, 1), (9, 9), (17, 3)])
    odd = misaligned(cells)
    assert not odd.flags.aligned
    assert mp.shortest_path(maze, odd[0], odd[1:]) == mp.shortest_path(maze, cells[0], cells[1:])
    with Post(1) as post:
        for call in mp.batch.shortest_paths, mp.batch.padded_paths, mp.batch.distance_matrix:
            for each in maze, mp.prepare(maze):
                found = call(each, odd, odd[::-1], executor=post)
                np.testing.assert_equal(found, call(each, cells, cells[::-1]))
        costs = mp.batch.shortest_costs(STACK, STARTS, GOALS, executor=post)
    assert np.array_equal(costs, mp.batch.shortest_costs(STACK, STARTS, GOALS))


def test_a_dask_cluster_that_loses_a_worker(tmp_path):
    distributed = pytest.importorskip("distributed")
    marker = tmp_path / "died"
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(host="127.0.0.1", **options) as client:
        executor = client.get_executor()
        with pytest.raises(mp.MazeError, match=r"client\.get_executor\(\)"):
            mp.batch.shortest_costs(STACK, executor=client)

        class Treacherous:
            def submit(self, *arguments):
                return executor.submit(die_once, marker, *arguments)

        costs = mp.batch.shortest_costs(STACK, STARTS, GOALS, executor=Treacherous())
        assert marker.exists()
        assert np.array_equal(costs, mp.batch.shortest_costs(STACK, STARTS, GOALS))
        check_stack(executor=executor)


@pytest.mark.parametrize("form", [np.asarray, list, lambda stack: stack[0]])
@pytest.mark.parametrize(
    ("name", "end"),
    [
        ("shortest_costs", "start"),
        ("shortest_paths", "start"),
        ("padded_paths", "start"),
        ("distances", "source"),
        ("next_moves", "goal"),
    ],
)
def test_a_default_end_that_is_a_wall_in_every_maze_is_an_error(name, end, form):
    with pytest.raises(mp.MazeError, match=f"default {end} .* give the ends, as {end}s="):
        getattr(mp.batch, name)(form(mp.batch.generate([1, 2], 3, 3)))


@pytest.mark.parametrize("form", [np.asarray, list])
def test_a_default_end_may_be_a_wall_in_some_mazes_or_with_closest(form):
    mazes = form(np.array([[[0, 0, 1]], [[0, 0, 0]]]))
    assert mp.batch.shortest_costs(mazes).tolist() == [-2, 2]
    assert mp.batch.shortest_paths(mazes[:1], closest=True)[0].steps == 1
    with pytest.raises(mp.MazeError, match="default goal"):
        mp.batch.shortest_costs(mazes[:1], (0, 0))
