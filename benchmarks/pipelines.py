"""Batches, threads and import time."""

import subprocess
import sys
from functools import partial

import nano_astar
import numpy as np

import mazepath as mp
from benchmarks import families, peers
from benchmarks.harness import best_times, duration, heading, ratio_heading, ratio_row, row, times
from benchmarks.maps import load


def check_against_finding() -> None:
    """Time `route_costs` beside the call that found its routes."""
    heading("200,000 padded routes, on one thread", "mazes", "finding", "checking", "ratio")
    for name, mazes, ends in (
        ("200,000 of 25x25", mp.batch.generate(range(200_000), 12, 12), ((1, 1), (23, 23))),
        ("one of 25x25", mp.generate(12, 12, seed=1), _random_rooms(200_000, 12)),
    ):
        find = partial(mp.batch.padded_paths, mazes, *ends, workers=1)
        cells, steps = find()
        check = partial(mp.batch.route_costs, mazes, cells, workers=1)
        (finding, _), (checking, costs) = best_times(find, check)
        assert np.array_equal(costs, steps)
        row(name, duration(finding), duration(checking), times(finding / checking))


def _random_rooms(count: int, side: int) -> np.ndarray:
    return 2 * np.random.default_rng(0).integers(side, size=(2, count, 2)) + 1


def run() -> None:
    check_against_finding()
    stack = families.small_mazes(10_000)
    count = len(stack)
    ratio_heading("10,000 mazes of 32x32 with 25% walls, time a maze", "call")
    astar = partial(
        nano_astar.astar, start=(0, 0), goal=(31, 31), heuristic="manhattan", diagonal=False
    )
    (ours, costs), (theirs, found) = best_times(
        partial(mp.batch.shortest_costs, stack, workers=1),
        lambda: [astar(walls) for walls in stack],
    )
    assert costs.tolist() == [result[1] if result else -1 for result in found]
    ratio_row("batch.shortest_costs", ours / count, {"nano-astar": theirs / count})

    solvers = [peers.tcod_distances(walls) for walls in stack]
    (ours, fields), (theirs, found) = best_times(
        partial(mp.batch.distances, stack, workers=1),
        lambda: np.array([solve((0, 0)) for solve in solvers]),
    )
    assert np.array_equal(fields, np.where(found > 1024, -1, found))
    ratio_row("batch.distances", ours / count, {"tcod": theirs / count})

    heading("Two threads", "work", "one", "two", "speed-up")
    maze, scenarios = load("16room_000")
    *_, starts, goals, _ = zip(*scenarios, strict=True)
    for name, call in {
        "shortest_costs, 10,000 mazes": partial(mp.batch.shortest_costs, stack),
        "distances, 10,000 mazes": partial(mp.batch.distances, stack),
        "shortest_costs, all scenarios of 16room_000": partial(
            mp.batch.shortest_costs, maze, np.array(starts), np.array(goals)
        ),
    }.items():
        (one, first), (two, second) = best_times(*(partial(call, workers=n) for n in (1, 2)))
        assert np.array_equal(first, second)
        row(name, duration(one), duration(two), times(one / two))

    code = "import numpy; from time import time; t = time(); "
    code += "from mazepath import shortest_path; print(time() - t)"
    seconds = min(float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(9))
    print(f"\nImporting `shortest_path` adds {duration(seconds)} to importing NumPy.")
