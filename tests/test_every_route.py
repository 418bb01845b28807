"""Laziness, limits and fairness of the functions for every route."""

import itertools
import threading
from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

import mazepath as mp
from tests import reference


@pytest.mark.parametrize("max_steps", [None, 80])
def test_a_dead_end_room_is_not_wandered(max_steps):
    walls = np.zeros((42, 40))
    walls[40] = 1
    walls[40, 3] = 0
    routes = mp.all_paths(walls, (41, 0), (41, 39), max_steps=max_steps)
    assert [route.steps for route in routes] == [39]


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
        sweep(np.zeros((12, 12)), memory_limit=2**20)
    with pytest.raises(mp.LimitError, match="junctions abreast"):
        sweep(np.zeros((300, 300)))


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
