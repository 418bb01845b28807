"""Memory and time as mazes grow, up to 2**32 cells, and what happens under a memory cap. Linux."""

import contextlib
import multiprocessing
import re
import resource
import signal
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import mazepath as mp
from benchmarks import families
from benchmarks.harness import best_time, duration, geometric_mean, heading, row, times

HUGE = 65_536


def run() -> None:
    interrupt_delays()
    heading(
        "Ten times the cells",
        "family",
        "ns a cell, 2049",
        "ns a cell, 6481",
        "growth",
        "bytes a cell",
    )
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "walls.npy")
        for family in families.FAMILIES:
            rates = []
            for side in 2049, 6481:
                walls = families.make(family, side)
                queries = families.queries(walls)
                seconds = (checked_time(walls, *query) for query in queries)
                rates.append(geometric_mean(seconds) / walls.size * 1e9)
            np.save(path, walls)
            *_, memory = in_new_process(measured_solve, path, *queries[0])
            row(
                family,
                *(f"{rate:.2f}" for rate in rates),
                times(rates[1] / rates[0]),
                f"{memory:.2f}",
            )

        heading(f"{HUGE}x{HUGE} in a memmap", "maze", "steps", "time", "bytes a cell")
        for family in "braided", "random":
            ends = write_huge(path, family)
            steps, seconds, memory = in_new_process(measured_solve, path, *ends)
            row(family, f"{steps:,}", duration(seconds), f"{memory:.2f}")
        print(f"\nUnder a memory cap: {in_new_process(solve_under_cap, path, *ends)}")


def checked_time(walls: families.Walls, start: families.Cell, goal: families.Cell) -> float:
    seconds, route = best_time(partial(mp.shortest_path, walls, start, goal))
    assert route.steps == mp.distances(walls, start)[goal]
    return seconds


def interrupt_delays() -> None:
    heading("The longest wait for Ctrl-C, 16384x16384", "call", "longest wait")
    walls = np.tile(families.make("random", 2049)[:-1, :-1], (8, 8))
    walls[:, 100], walls[0, 0], walls[-9:, -9:] = 1, 0, 0
    maze = mp.Maze(walls)
    costs = np.resize(np.arange(1, 8, dtype=np.uint8), walls.shape)
    calls: dict[str, Callable[[], Any]] = {
        moves: partial(mp.shortest_path, maze.replace(moves=moves))
        for moves in ("orthogonal", "king", "octile")
    }
    calls["terrain"] = partial(mp.shortest_path, maze.replace(costs=costs))
    calls["distances"] = partial(mp.distances, maze, (16383, 16383))
    calls["components"] = partial(mp.components, maze)
    calls["count_paths, open 17x17"] = partial(mp.count_paths, np.zeros((17, 17)))
    for name, call in calls.items():
        row(name, duration(longest_wait(call)))


def longest_wait(call: Callable[[], Any]) -> float:
    """Return the longest time between chances to handle a signal, in the first few seconds."""
    handled = [time.perf_counter()]

    def handler(*_: object) -> None:
        handled.append(time.perf_counter())
        if handled[-1] - handled[0] > 4:
            signal.setitimer(signal.ITIMER_REAL, 0)
            raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, handler)
    signal.setitimer(signal.ITIMER_REAL, 0.005, 0.005)
    with contextlib.suppress(KeyboardInterrupt):
        call()
    signal.setitimer(signal.ITIMER_REAL, 0)
    return float(np.diff([*handled, time.perf_counter()]).max())


def in_new_process(work: Callable[..., Any], *arguments: Any) -> Any:
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        return pool.submit(work, *arguments).result()


def status(field: str) -> int:
    found = re.search(rf"{field}:\s*(\d+)", Path("/proc/self/status").read_text())
    assert found
    return 1024 * int(found[1])


def write_huge(path: Path, family: str) -> tuple[families.Cell, families.Cell]:
    """Repeat a smaller maze, with the walls between the copies opened up."""
    tile = families.make(family, 2049)[:-1, :-1]
    if family == "braided":
        tile[0, 1::8] = tile[1::8, 0] = 0
    walls = np.lib.format.open_memmap(path, "w+", np.uint8, (HUGE, HUGE))
    walls.reshape(-1, 2048, HUGE)[:] = np.tile(tile, (1, HUGE // 2048))
    start, (row, col) = families.queries(tile)[0]
    return start, (row + HUGE - 2048, col + HUGE - 2048)


def measured_solve(
    path: Path, start: families.Cell, goal: families.Cell
) -> tuple[int, float, float]:
    """Return the steps, the time, and the peak memory a cell beyond the input and the result."""
    walls = np.load(path, mmap_mode="r")
    walls.max()
    before, began = status("VmRSS"), time.perf_counter()
    Path("/proc/self/clear_refs").write_text("5")  # resets the peak
    route = mp.shortest_path(walls, start, goal)
    seconds, peak = time.perf_counter() - began, status("VmHWM")
    assert route is not None
    assert np.array_equal(route.cells[[0, -1]], [start, goal])
    assert not walls[tuple(route.cells.T)].any()
    assert (np.abs(np.diff(route.cells, axis=0)).sum(axis=1) == 1).all()
    return route.steps, seconds, (peak - before - route.cells.nbytes) / walls.size


def solve_under_cap(path: Path, start: families.Cell, goal: families.Cell) -> str:
    maze = mp.Maze(np.load(path, mmap_mode="r"))
    limits = resource.getrlimit(resource.RLIMIT_AS)
    resource.setrlimit(resource.RLIMIT_AS, (status("VmSize") + 2**24, limits[1]))
    try:
        mp.shortest_path(maze, start, goal)
    except MemoryError:
        resource.setrlimit(resource.RLIMIT_AS, limits)
        route = mp.shortest_path(maze, start, goal)
        return f"MemoryError; with the cap lifted, the same Maze gives {route.steps:,} steps"
    raise AssertionError("the cap had no effect")
