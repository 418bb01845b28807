"""Ctrl-C stops long kernels on every platform, Windows included, where there is no setitimer."""

import _thread
import signal
import threading
from collections import Counter
from contextlib import contextmanager
from functools import partial
from traceback import walk_stack

import numpy as np
import pytest

import mazepath as mp
from mazepath._kernels.geometry.polylines import price_on_map
from mazepath.maze import map_of


@contextmanager
def pressing_ctrl_c(is_time):
    """Press it again and again, and let it through once `is_time` says so of the main frame."""
    over = threading.Event()

    def press():
        while not over.wait(0.01):
            _thread.interrupt_main()

    def handler(_, frame):
        if not over.is_set() and is_time(frame):
            over.set()
            raise KeyboardInterrupt

    finger, usual = threading.Thread(target=press), signal.signal(signal.SIGINT, handler)
    finger.start()
    try:
        yield
    finally:
        over.set()
        finger.join()
        signal.signal(signal.SIGINT, usual)


def terrain(rows, cols):
    costs = np.tile(np.uint8([[1, 5], [7, 2]]), (rows // 2, cols // 2))
    return mp.Maze(np.zeros((rows, cols), bool), costs=costs, moves="octile")


@pytest.mark.parametrize(
    "prepare_call",
    [
        lambda: partial(mp.shortest_path, mp.Maze(np.zeros((12_000, 12_000), bool)), method="bfs"),
        lambda: partial(mp.distances, terrain(6000, 6000)),
        lambda: partial(mp.generate, 3000, 3000, algorithm="wilson"),
        lambda: partial(mp.smooth, terrain(2, 10**5), np.tile([(0, 0), (0, 99_999)], (10**4, 1))),
    ],
    ids=["route", "field", "generate", "smooth"],
)
def test_a_kernel_stops(prepare_call):
    call, visits = prepare_call(), Counter()

    def is_polling(frame):
        """Only a call that polls for signals runs the handler twice at one instruction."""
        visits[frame, frame.f_lasti] += 1
        return visits[frame, frame.f_lasti] == 2

    with pressing_ctrl_c(is_polling), pytest.raises(KeyboardInterrupt) as raised:
        call()
    assert str(raised.traceback[-2].path).endswith("interrupts.pxd")


def test_a_batch_stops_with_its_threads():
    maze, starts = terrain(1000, 1000), np.zeros((10**5, 2), int)  # an hour of work

    def is_waiting(frame):
        return any(caller.f_code.co_name == "_result_of" for caller, _ in walk_stack(frame))

    with pressing_ctrl_c(is_waiting), pytest.raises(KeyboardInterrupt):
        mp.batch.shortest_costs(maze, starts, workers=2)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("mazepath")]


def test_pricing_stops_when_its_batch_is_cancelled():
    cells = np.tile(np.int32([(0, 0), (1, 1)]), (4000, 5000, 1))
    with pytest.raises(KeyboardInterrupt):
        price_on_map(map_of(terrain(2, 2)), cells, np.empty(len(cells)), np.ones(1, np.uint8))
