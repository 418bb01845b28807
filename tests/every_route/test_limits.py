"""Laziness, limits and fairness of the functions for every route."""

import itertools
import threading
import tracemalloc
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import mazepath as mp
from mazepath.every_route import sweep as general_sweep
from tests import reference


@pytest.mark.parametrize("max_steps", [None, 80])
def test_a_dead_end_room_is_not_wandered(max_steps):
    walls = np.zeros((42, 40))
    walls[40] = 1
    walls[40, 3] = 0
    routes = mp.all_paths(walls, (41, 0), (41, 39), max_steps=max_steps)
    assert [route.steps for route in routes] == [39]


@pytest.mark.parametrize("max_steps", [1000, 100_000, 500_000, 10**30])
def test_a_loose_limit_does_not_slow_the_way_out_of_a_huge_dead_end(max_steps):
    """The search runs up to the top first, and cuts off all that lies to the right: hours of work
    if each bound there has to climb to the limit."""
    query = np.zeros((801, 801)), (800, 2), (800, 0)
    routes = list(itertools.islice(mp.all_paths(*query, max_steps=max_steps), 2))
    assert routes[0] != routes[1]
    for route in routes:
        assert route.steps <= max_steps
        reference.check_route(route, query[0], mp.Moves(), query[1], [query[2]])


def test_a_limit_keeps_the_order_when_bounds_are_measured_afresh():
    walls = np.zeros((43, 40))
    walls[40] = 1
    walls[40, 3] = 0
    walls[42, 8:] = 1
    query = walls, (41, 0), (41, 39)
    expected = [route for route in mp.all_paths(*query) if route.steps <= 600]
    assert list(mp.all_paths(*query, max_steps=600)) == expected != []


@pytest.mark.parametrize("listing", [mp.all_paths, mp.all_shortest_paths])
def test_the_first_of_countless_routes_come_lazily(listing):
    walls = np.zeros((200, 200))
    routes = list(itertools.islice(listing(walls), 5))
    assert len({route.cells.tobytes() for route in routes}) == 5
    reference.check_route(routes[-1], walls, mp.Moves(), (0, 0), [(199, 199)])


def test_a_big_perfect_maze_has_one_route():
    maze = mp.generate(400, 500, seed=2)
    route = mp.shortest_path(maze)
    assert list(mp.all_paths(maze)) == list(mp.all_longest_paths(maze)) == [route]
    assert mp.path_lengths(maze) == {route.steps: 1}


def test_a_long_chain_of_blocks():
    maze = mp.generate(25, 25, seed=2).replace(moves="king")
    lengths, summary = mp.path_lengths(maze), mp.path_summary(maze)
    assert summary.total == sum(lengths.values()) == mp.count_paths(maze) > 2**64
    assert summary[1:] == (*min(lengths.items()), *max(lengths.items()))


@pytest.mark.parametrize("moves", ["orthogonal", "no_corner"])
def test_samples_are_uniform(moves):
    walls = [[0, 0, 0, 1, 1], [0, 0, 0, 0, 0], [0, 0, 1, 0, 0]]
    maze = mp.Maze(walls, moves=moves if moves == "orthogonal" else mp.Moves(moves, 1.5))
    total = mp.count_paths(maze)
    seen = Counter(route.cells.tobytes() for route in mp.sample_paths(maze, n=40 * total, seed=1))
    assert len(seen) == total
    assert chisquare(list(seen.values())).pvalue > 0.001


def test_samples_from_a_count_past_64_bits_have_the_right_lengths():
    walls = np.zeros((3, 70))
    lengths = mp.path_lengths(walls)
    mean = sum(steps * count for steps, count in lengths.items()) / sum(lengths.values())
    samples = mp.sample_paths(walls, n=2000, seed=1)
    assert samples == mp.sample_paths(walls, n=2000, seed=1)
    assert np.mean([route.steps for route in samples]) == pytest.approx(mean, abs=0.7)


@pytest.mark.parametrize("options", [{"moves": "octile"}, {"costs": np.eye(3) + 1}])
def test_ranking_is_refused_where_steps_differ_in_cost(options):
    maze = mp.Maze(np.zeros((3, 3)), **options)
    for rank in (
        mp.path_lengths, mp.path_summary, mp.longest_path, mp.all_longest_paths,
        mp.all_shortest_paths, mp.count_shortest_paths,
    ):  # fmt: skip
        with pytest.raises(mp.MazeError, match="differ in cost"):
            rank(maze)
    routes = list(mp.all_paths(maze))
    assert len(routes) == mp.count_paths(maze)
    for route in routes + mp.sample_paths(maze, n=3, seed=1):
        reference.check_route(route, maze.walls, maze.moves, (0, 0), [(2, 2)], maze.costs)


@pytest.mark.parametrize(
    "sweep", [mp.count_paths, mp.path_lengths, mp.longest_path, mp.sample_paths]
)
def test_limits(sweep):
    with pytest.raises(mp.LimitError, match=r"memory limit of 1 MiB.*Try"):
        sweep(np.zeros((13, 13)), memory_limit=2**20)
    with pytest.raises(mp.LimitError, match="more than 24 corridors"):
        sweep(np.zeros((300, 300)))


def test_a_sweep_far_out_of_reach_is_refused_while_it_is_small(monkeypatch):
    sizes, next_layer = [], general_sweep._next_layer
    monkeypatch.setattr(
        general_sweep,
        "_next_layer",
        lambda states, *rest: sizes.append(len(states)) or next_layer(states, *rest),
    )
    with pytest.raises(mp.LimitError, match="memory limit"):
        mp.count_paths(mp.Maze(np.zeros((14, 14)), moves="king"), memory_limit=2**28)
    assert 0 < max(sizes) < 100_000


@pytest.mark.parametrize("moves", ["orthogonal", "king"])
def test_samples_count_against_the_memory_limit(moves):
    maze, limit = mp.generate(30, 30, seed=1).replace(moves=moves), 2**22
    fitting = limit // (3 * mp.sample_paths(maze)[0].cells.nbytes)
    tracemalloc.start()
    try:
        assert len(mp.sample_paths(maze, n=fitting, memory_limit=limit)) == fitting
        with pytest.raises(mp.LimitError, match="samples are past the memory limit"):
            mp.sample_paths(maze, n=4 * fitting, memory_limit=limit)
        assert tracemalloc.get_traced_memory()[1] < limit
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("listing", [mp.all_paths, mp.all_longest_paths])
def test_an_iterator_shared_by_threads_loses_and_repeats_nothing(listing):
    routes, found = listing(np.zeros((5, 5))), []

    def drain():
        while True:
            try:
                found.append(next(routes).cells.tobytes())
            except RuntimeError:
                continue
            except StopIteration:
                return

    threads = [threading.Thread(target=drain) for _ in range(3)]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(found) == sorted(route.cells.tobytes() for route in listing(np.zeros((5, 5))))
