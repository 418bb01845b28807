"""Ctrl-C stops every long kernel, and leaves the maze usable."""

import itertools
import sys
import time
import traceback
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import numpy as np
import pytest

import mazepath as mp
from mazepath._kernels.one_route.solve import find_route
from mazepath.maze import query_on
from mazepath.threads import Task
from tests.kernels.ticking import ctrl_c_when

FAR_APART = [(0, 0), (11_999, 11_999)]
COLUMN_ENDS = [(0, 0), (10**6 - 1, 0)]


def interrupt(call, within=None):
    """Raise KeyboardInterrupt from within one long call, and return the places in its traceback.

    For a call that waits on threads, `within` names the function in which it does so.
    """
    places = [None]

    def is_time(frame):
        # Being run twice at one instruction means that the call there is polling for signals.
        places.append((frame, frame.f_lasti))
        callers = (caller.f_code.co_name for caller, _ in traceback.walk_stack(frame))
        return within in callers if within else places[-1] == places[-2]

    with ctrl_c_when(is_time) as raised:
        call()
    return [f"{entry.name} in {entry.path}" for entry in raised.traceback]


def has_no_helpers():
    """Say whether no other thread is in the middle of a task."""
    stacks = map(traceback.walk_stack, sys._current_frames().values())
    return all(frame.f_code is not Task.run.__code__ for stack in stacks for frame, _ in stack)


@pytest.fixture(scope="module")
def cut_off():
    """A big cluttered maze in which a wall down the middle keeps the ends apart."""
    walls = np.tile(np.random.default_rng(0).random((500, 500)) < 0.2, (24, 24))
    walls[:, 6000] = True
    walls[:4, :4] = walls[-4:, -4:] = False
    return mp.Maze(walls)


def test_a_king_s_search_stops():
    """One long corridor, since a flood over open ground can end before the second poll."""
    walls = np.zeros((12_000, 12_000), bool)
    walls[:, 2::3] = True
    walls[-1, 2::6] = walls[0, 5::6] = walls[-1, -1] = False
    walls[:, 2] = True  # the wave runs from the goal
    maze = mp.Maze(walls, moves="king")
    assert interrupt(lambda: mp.shortest_path(maze))[-2].endswith("interrupts.pxd")


def test_a_search_for_the_fewest_turns_stops_in_a_classic_maze():
    maze = mp.Maze(serpent(12_001))
    files = interrupt(lambda: mp.shortest_path(maze, fewest_turns=True))
    assert files[-2].endswith("interrupts.pxd")
    assert mp.shortest_path(maze, (0, 0), (0, 2), fewest_turns=True).steps == 24_002


def far_shore():
    walls = np.ones((10**4, 10**4), bool)
    walls[0, 0] = False
    return walls


def serpent(side):
    walls = np.zeros((side, side), bool)
    walls[:, 1::2] = True
    walls[-1, 1::4] = walls[0, 3::4] = False
    return walls


def with_few_loops(side):
    return mp.generate(side // 2, side // 2, loops=0.003, seed=1)


@pytest.mark.parametrize(
    ("kernel", "make"),
    [
        ("weaving", lambda: np.broadcast_to(False, (1, 10**8))),
        ("dead_ends", lambda: serpent(28_001)),
        ("rooms", lambda: serpent(16_001)),
        ("carries", lambda: with_few_loops(9001)),
    ],
)
def test_a_forced_kernel_stops(kernel, make):
    query = query_on(make(), None, None)
    query.force(kernel)
    assert interrupt(lambda: find_route(query))[-2].endswith("interrupts.pxd")


def test_the_fill_for_closest_stops():
    """Upright corridors are filled a cell at a time, which takes long enough to be caught."""
    maze, goals = mp.Maze(serpent(28_001)), [(row, 28_000) for row in range(100)]
    find = partial(mp.shortest_path, maze, goal=goals, closest=True)
    # On a busy machine, the first tries can be caught while the map is still being surveyed.
    assert any("fill_region in" in place for _ in range(5) for place in interrupt(find))


@pytest.mark.parametrize(
    "call",
    [
        mp.any_path,
        mp.distances,
        mp.next_moves,
        mp.components,
        mp.clearance,
        lambda maze: mp.inflate(maze, 2000),
        lambda maze: mp.inflate(maze, size=6000),
        lambda _: mp.nearest_open(far_shore(), [(9999, col) for col in range(0, 10**4, 5)]),
        lambda _: mp.line_of_sight(
            np.zeros((10**6, 1), bool), (0, 0), np.tile(COLUMN_ENDS[1], (10**4, 1))
        ),
        lambda _: mp.smooth(np.zeros((10**6, 1), bool), np.tile(COLUMN_ENDS, (10**4, 1))),
        mp.count_shortest_paths,
        mp.prepare,
        lambda maze: mp.batch.distance_matrix(maze.replace(spacing=(1, 2)), FAR_APART, workers=1),
        lambda maze: mp.shortest_path(maze, method="bfs"),
        lambda maze: mp.shortest_path(maze, fewest_turns=True),
        lambda maze: mp.shortest_path(maze.replace(moves="octile"), fewest_turns=True),
        lambda maze: mp.shortest_path(maze.replace(moves=mp.Moves("no_squeeze", 1))),
        lambda maze: mp.shortest_path(maze.replace(moves=mp.Moves("always", 1.5))),
        lambda maze: mp.shortest_path(maze, goal=[(0, 11_999), (11_999, 11_999)], closest=True),
        lambda maze: mp.shortest_path(maze.replace(moves="octile")),
        lambda maze: next(mp.all_paths(maze)),
        lambda _: mp.generate(3000, 3000, algorithm="wilson"),
        lambda _: mp.generate(5000, 5000, algorithm="prim"),
        lambda _: mp.generate(7000, 7000, algorithm="division"),
        lambda _: mp.batch.generate([1], 7000, 7000),
    ],
)
def test_kernels_stop(cut_off, call):
    assert interrupt(lambda: call(cut_off))[-2].endswith("interrupts.pxd")
    assert mp.shortest_path(cut_off, (0, 0), (3, 3), method="bfs").steps == 6


@pytest.mark.parametrize("fewest_turns", [False, True])
@pytest.mark.parametrize("moves", ["octile", mp.Moves("no_squeeze", 1), mp.Moves("always", 2)])
def test_an_interrupted_search_leaves_its_scratch_fit_for_the_next(cut_off, moves, fewest_turns):
    maze, ends = cut_off.replace(moves=moves), [(11_999, 11_999), (11_900, 11_950)]
    find = partial(mp.shortest_path, maze, fewest_turns=fewest_turns)
    before = find(*ends, closest=True), find((0, 0), (70, 40), closest=True)
    interrupt(find)
    assert (find(*ends, closest=True), find((0, 0), (70, 40), closest=True)) == before


def test_a_sweep_stops():
    assert any(
        "every_route" in path for path in interrupt(lambda: mp.path_summary(np.zeros((16, 16))))
    )


@pytest.mark.parametrize("workers", [1, 3])
def test_a_dense_sweep_stops_with_all_its_threads(workers):
    def is_time(frame):
        return frame.f_code.co_name == "_share" and (workers == 1 or not has_no_helpers())

    with ctrl_c_when(is_time):
        mp.count_paths(np.zeros((16, 400)), workers=workers)  # minutes of work
    assert has_no_helpers()


def test_an_interrupted_iterator_does_not_pretend_to_be_finished(cut_off):
    routes = mp.all_paths(cut_off)
    interrupt(lambda: next(routes))
    with pytest.raises(RuntimeError, match="interrupted"):
        next(routes)


def test_chunks_on_a_user_s_pool_stop(cut_off):
    futures = []

    class Pool(ThreadPoolExecutor):
        def submit(self, *arguments):
            futures.append(super().submit(*arguments))
            return futures[-1]

    starts = list(itertools.repeat((0, 0), 3200))
    with Pool(2) as pool:
        interrupt(lambda: mp.batch.shortest_costs(cut_off, starts, executor=pool), "_result_of")
    begun = [future for future in futures if not future.cancelled()]
    assert {type(future.exception()) for future in begun} == {KeyboardInterrupt}


def test_all_of_a_batch_s_threads_stop(cut_off):
    maze, began = cut_off.replace(moves="octile"), time.monotonic()
    starts = list(itertools.repeat((0, 0), 3200))  # hours of work
    interrupt(lambda: mp.batch.shortest_costs(maze, starts, workers=2), "_result_of")
    assert has_no_helpers()
    assert time.monotonic() - began < 60
