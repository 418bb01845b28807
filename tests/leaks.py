"""Check that memory stays flat over many calls, with glibc: python -m tests.leaks [CALLS]."""

import contextlib
import ctypes
import gc
import signal
import sys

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


class MallocInfo(ctypes.Structure):
    _fields_ = (("fields", ctypes.c_size_t * 10),)


def memory_in_use():
    """Return malloc's live bytes and Python's live objects. Resident size drifts by itself."""
    gc.collect()
    mallinfo = ctypes.CDLL(None).mallinfo2
    mallinfo.restype = MallocInfo
    fields = mallinfo().fields
    mapped, on_the_heap = fields[4], fields[7]
    return mapped + on_the_heap, sys.getallocatedblocks()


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
    return memory_in_use()


if __name__ == "__main__":
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    total = int(sys.argv[1]) if sys.argv[1:] else 1_000_000
    sizes, objects = zip(*(run_round(total // 10) for _ in range(11)), strict=True)
    print("KiB from malloc after each round:", *(size // 1024 for size in sizes))
    print("Python objects after each round:", *objects)
    assert sizes[-1] - sizes[0] < 2**18, "memory grew"
    assert objects[-1] - objects[0] < 4096, "objects piled up"
