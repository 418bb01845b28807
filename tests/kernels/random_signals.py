"""Signal every public call at random moments: python -m tests.kernels.random_signals [TRIALS].

It runs in a process of its own, since the fault that it looks for can be a crash.
"""

import contextlib
import io
import pickle
import random
import signal
import sys
import tempfile
from pathlib import Path

import numpy as np

import mazepath as mp

OPEN = np.zeros((130, 130), bool)  # too large to share the workspaces of tiny maps
CLASSIC = mp.generate(66, 66, loops=0.02, seed=1).walls[1:-1, 1:-1]
SMALL = mp.generate(4, 4, loops=0.5, seed=1).walls[1:-1, 1:-1]
COSTS = np.random.default_rng(1).uniform(1, 9, OPEN.shape)
CELLS, STACK = [(0, 0), (2, 4), (6, 6)], np.stack([SMALL] * 3)
WRAPPED = [mp.Maze(SMALL, wrap=True, costs=costs) for costs in (None, COSTS[:7, :7])]
FOLDER = tempfile.TemporaryDirectory()


def refused(call, *arguments):
    """Make an error leave a kernel, and catch it."""
    with contextlib.suppress(mp.MazeError, IndexError):
        call(*arguments)
        raise AssertionError("it was not refused")


def written_and_read(name):
    mp.write(Path(FOLDER.name, name), SMALL)
    return mp.read(io.BytesIO(Path(FOLDER.name, name).read_bytes()))


CALLS = {
    "Maze": lambda: pickle.loads(pickle.dumps(mp.Maze(OPEN, costs=COSTS, goal=CELLS))),
    "Route": lambda: (repr(mp.Route(CELLS[:1], 0)), refused(mp.Route, [], 0)),
    "ArrayStack": lambda: refused(mp.ArrayStack().pop),
    "CircularQueue": lambda: refused(mp.CircularQueue().pop),
    "any_path": lambda: mp.any_path(OPEN),
    "shortest_path": lambda: mp.shortest_path(OPEN),
    "shortest_path on a lattice": lambda: mp.shortest_path(CLASSIC, fewest_turns=True),
    "shortest_path on terrain": lambda: mp.shortest_path(mp.Maze(OPEN, costs=COSTS)),
    "shortest_path to a wall": lambda: mp.shortest_path(CLASSIC, goal=(1, 1), closest=True),
    "distances": lambda: mp.distances(OPEN),
    "next_moves": lambda: mp.next_moves(CLASSIC),
    "follow": lambda: mp.follow(SMALL, mp.next_moves(SMALL), CELLS),
    "nearest_source": lambda: mp.nearest_source(OPEN, CELLS),
    "reachable": lambda: mp.reachable(OPEN, (0, 0), 9),
    "components": lambda: mp.components(CLASSIC),
    "clearance": lambda: mp.clearance(OPEN),
    "inflate": lambda: mp.inflate(OPEN, 2),
    "nearest_open": lambda: mp.nearest_open(CLASSIC, [(1, 1), (3, 3)]),
    "line_of_sight": lambda: mp.line_of_sight(OPEN, (0, 0), CELLS),
    "smooth": lambda: mp.smooth(OPEN, mp.shortest_path(OPEN)),
    "prepare": lambda: (mp.shortest_path(mp.prepare(SMALL)), refused(prepare_in_no_room)),
    "all_paths": lambda: list(mp.all_paths(SMALL)),
    "all_shortest_paths": lambda: list(mp.all_shortest_paths(SMALL)),
    "all_longest_paths": lambda: list(mp.all_longest_paths(SMALL)),
    "count_paths": lambda: mp.count_paths(SMALL),
    "count_shortest_paths": lambda: mp.count_shortest_paths(SMALL),
    "path_lengths": lambda: mp.path_lengths(SMALL),
    "path_summary": lambda: mp.path_summary(SMALL),
    "longest_path": lambda: mp.longest_path(SMALL),
    "sample_paths": lambda: mp.sample_paths(SMALL, n=2, seed=1),
    "generate": lambda: mp.generate(9, 9, seed=1),
    "parse": lambda: mp.parse("S.#\n..E"),
    "render": lambda: mp.render(SMALL, mp.shortest_path(SMALL)),
    "picture": lambda: mp.picture(SMALL, mp.shortest_path(SMALL), scale=1),
    "write": lambda: written_and_read("maze.txt"),
    "read": lambda: written_and_read("maze.png"),
    "batch.shortest_costs": lambda: mp.batch.shortest_costs(OPEN, CELLS, workers=1),
    "batch.shortest_paths": lambda: mp.batch.shortest_paths(STACK, workers=1),
    "batch.padded_paths": lambda: mp.batch.padded_paths([OPEN, CLASSIC], workers=1),
    "batch.distances": lambda: mp.batch.distances(STACK, workers=1),
    "batch.next_moves": lambda: mp.batch.next_moves(OPEN, CELLS, workers=1),
    "batch.distance_matrix": lambda: mp.batch.distance_matrix(OPEN, CELLS, workers=1),
    "batch.generate": lambda: mp.batch.generate([1, 2], 5, 5, workers=1),
    "route_cost": lambda: mp.route_cost(OPEN, mp.shortest_path(OPEN)),
    "batch.route_costs": lambda: mp.batch.route_costs(STACK, [CELLS] * 3, workers=1),
    "Stencil": lambda: mp.distances(mp.Maze(SMALL, moves=mp.Stencil([(0, 2), (2, 0)]))),
    "Link": lambda: mp.components(mp.Maze(SMALL, links=[mp.Link(*CELLS[:2])])),
    "routes on any grid": lambda: [mp.shortest_path(maze) for maze in WRAPPED],
    "a turn cost": lambda: mp.shortest_path(SMALL, turn_cost=1),
    "fields on any grid": lambda: [mp.nearest_source(maze, CELLS) for maze in WRAPPED],
    "walks on any grid": lambda: mp.route_cost(WRAPPED[0], mp.any_path(WRAPPED[0])),
    "a batch on any grid": lambda: mp.batch.shortest_paths(STACK, moves="hex", workers=1),
    "fields of a batch on any grid": lambda: mp.batch.distances(WRAPPED, workers=1),
    "a batch on threads": lambda: mp.batch.shortest_costs(OPEN, CELLS, workers=2),
}


def prepare_in_no_room():
    mp.prepare(SMALL, memory_limit=1)


def is_stopped(call, delay):
    """Repeat the call until a signal comes, and say whether its KeyboardInterrupt got out."""
    signalled = []

    def handler(*_):
        signalled.append(True)
        raise KeyboardInterrupt

    signal.signal(signal.SIGALRM, handler)
    try:
        signal.setitimer(signal.ITIMER_REAL, delay)
        while not signalled:
            call()
        call()
    except KeyboardInterrupt:
        return True
    return False


if __name__ == "__main__":
    trials, rng = int(sys.argv[1]) if sys.argv[1:] else 2000, random.Random(1)
    for name, call in CALLS.items():
        call()  # which imports all that it needs
        lost = sum(not is_stopped(call, rng.uniform(1e-5, 1e-3)) for _ in range(trials))
        print(f"{name}: {lost} lost", flush=True)
