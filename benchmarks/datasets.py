"""Datasets made in bulk, against the best that can be done with mazepath 0.1.0.

BASELINE_PYTHON names an interpreter that has 0.1.0. Without it, the same loops run on this version.
Each side runs in a process of its own, so that its peak memory can be told.
"""

import json
import os
import resource
import subprocess
import sys
import time
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

import mazepath as mp
from benchmarks.harness import FEWEST_RUNS, duration, heading, row, times

ROOMS, START, GOAL = 12, (1, 1), (23, 23)
BLOCK = 10_000


def generate_in_bulk(seeds: range, workers: int, algorithm: str = "backtracker") -> list[Any]:
    return [mp.batch.generate(seeds, ROOMS, ROOMS, algorithm=algorithm, workers=workers)]


def generate_in_a_loop(seeds: range, _: int, algorithm: str = "backtracker") -> list[Any]:
    mazes = np.empty((len(seeds), 2 * ROOMS + 1, 2 * ROOMS + 1), bool)
    for i, seed in enumerate(seeds):
        mazes[i] = mp.generate(ROOMS, ROOMS, algorithm=algorithm, seed=seed).walls
    return [mazes]


def fields(mazes: Any, workers: int) -> list[Any]:
    return [
        call(mazes, GOAL, workers=workers) for call in (mp.batch.distances, mp.batch.next_moves)
    ]


def label_in_bulk(seeds: range, workers: int) -> list[Any]:
    (mazes,) = generate_in_bulk(seeds, workers)
    routes = mp.batch.padded_paths(mazes, START, GOAL, workers=workers)
    return [mazes, *fields(mazes, workers), *routes]


def label_in_a_loop(seeds: range, workers: int) -> list[Any]:
    (mazes,) = generate_in_a_loop(seeds, workers)
    routes = mp.batch.shortest_paths(mazes, START, GOAL, workers=workers)
    steps = np.array([route.steps for route in routes], np.int64)
    cells = np.full((len(routes), steps.max() + 1, 2), -1, np.int32)
    for padded, route in zip(cells, routes, strict=True):
        padded[: len(route)] = route.cells
    return [mazes, *fields(mazes, workers), cells, steps]


# Name: (mazes, our way, the way of 0.1.0).
JOBS: dict[str, tuple[int, Callable[..., list[Any]], Callable[..., list[Any]]]] = {
    f"generate, {name}": (
        100_000,
        partial(generate_in_bulk, algorithm=name),
        partial(generate_in_a_loop, algorithm=name),
    )
    for name in ("backtracker", "kruskal", "wilson")
} | {"generate, distances, best moves, padded routes": (1_000_000, label_in_bulk, label_in_a_loop)}


def measure(job: str, is_bulk: bool, count: int, workers: int) -> tuple[float, int, int]:
    """Return the seconds, a checksum of all the arrays, and the peak memory in MiB."""
    make, seconds, checksum = JOBS[job][1 if is_bulk else 2], 0.0, 0
    make(range(9), workers)  # names load on first use
    for first in range(0, count, BLOCK):
        began = time.perf_counter()
        arrays = make(range(first, min(first + BLOCK, count)), workers)
        seconds += time.perf_counter() - began
        while arrays:
            checksum = zlib.crc32(arrays.pop(), checksum)
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return seconds, checksum, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // unit


def best_apart(job: str, is_bulk: bool, count: int, workers: int) -> list[Any]:
    python, environment = sys.executable, dict(os.environ)
    if not is_bulk and "BASELINE_PYTHON" in environment:
        python = environment["BASELINE_PYTHON"]
        environment.pop("PYTHONPATH", None)
    command = [python, "-m", "benchmarks.datasets", json.dumps([job, is_bulk, count, workers])]
    runs = (subprocess.check_output(command, env=environment) for _ in range(FEWEST_RUNS))
    return min(map(json.loads, runs))


def run(most: int = sys.maxsize) -> None:
    baseline = "0.1.0" if "BASELINE_PYTHON" in os.environ else "loops on this version"
    columns = "job", "mazes", "threads", "mazepath", baseline, "ratio", "our peak memory"
    heading("Mazes of 12x12 rooms, 10,000 at a time", *columns)
    for job, (count, *_) in JOBS.items():
        count = min(count, most)
        for workers in (1, 2):
            ours, our_sum, memory = best_apart(job, True, count, workers)
            theirs, their_sum, _ = best_apart(job, False, count, workers)
            assert our_sum == their_sum
            figures = duration(ours), duration(theirs), times(theirs / ours), f"{memory} MiB"
            row(job, f"{count:,}", workers, *figures)


if __name__ == "__main__":
    print(json.dumps(measure(*json.loads(sys.argv[1]))))
