"""Check that memory stays flat over many calls, on Linux: python -m tests.leaks [CALLS]."""

import contextlib
import signal
import sys
from pathlib import Path

import numpy as np

import mazepath as mp
from tests.workloads import CLUTTER, SMALL, WORKLOADS

# Three in a hundred calls come from the full list; the rest are quick enough to make a million.
QUICK = [
    lambda: mp.shortest_path(CLUTTER),
    lambda: mp.shortest_path(mp.Maze(SMALL, moves="octile")),
    lambda: mp.any_path(SMALL),
    lambda: mp.distances(SMALL),
    lambda: next(mp.all_paths(SMALL)),
]
CUT_OFF = np.tile(CLUTTER, (60, 50))
CUT_OFF[:, 200] = True


def resident_bytes():
    return 4096 * int(Path("/proc/self/statm").read_text().split()[1])


def interrupted_search(moves):
    with contextlib.suppress(KeyboardInterrupt):
        maze = mp.Maze(CUT_OFF, moves=moves)
        signal.setitimer(signal.ITIMER_REAL, 0.01)
        mp.shortest_path(maze, fewest_turns=moves == "king")
        raise AssertionError("the search ended before the signal")


def run_round(calls):
    jobs = list(WORKLOADS.values())
    for call in range(calls):
        if call % 33:
            QUICK[call % len(QUICK)]()
        else:
            walls, options, job = jobs[call // 33 % len(jobs)]
            job(mp.Maze(walls, **options))
    for moves in ["king", "octile"] * 10:
        interrupted_search(moves)
    return resident_bytes()


if __name__ == "__main__":
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    total = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    sizes = [run_round(total // 10) for _ in range(11)]
    print("resident MiB after each round:", *(f"{size / 2**20:.1f}" for size in sizes))
    assert min(sizes[-3:]) - max(sizes[:3]) < 2**20, "memory grew"
