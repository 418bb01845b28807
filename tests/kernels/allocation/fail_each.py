"""Fail each kernel allocation in turn. Needs failing_allocator.c preloaded."""

import ctypes
import gc
import itertools

import mazepath as mp
from mazepath._kernels.search.workspace import idle_tiny_workspaces
from tests.workloads import WORKLOADS

countdown, live_blocks = (
    ctypes.c_long.in_dll(ctypes.CDLL(None), name) for name in ("countdown", "live_blocks")
)
gc.freeze()
for name, (walls, options, job) in WORKLOADS.items():
    expected = job(mp.Maze(walls, **options))
    idle_tiny_workspaces.clear()
    for nth in itertools.count(1):
        maze, countdown.value = mp.Maze(walls, **options), nth
        try:
            job(maze)
        except MemoryError:
            assert job(maze) == expected, f"{name}: wrong after failure {nth}"
        else:
            assert countdown.value > 0, f"{name}: failure {nth} was swallowed"
        finished, countdown.value = countdown.value > 0, -1
        del maze
        idle_tiny_workspaces.clear()
        gc.collect()
        assert live_blocks.value == 0, f"{name}: failure {nth} leaked"
        if finished:
            break
    assert nth > 1, f"{name}: no allocation was seen"
    print(f"{name}: {nth - 1} allocations")
