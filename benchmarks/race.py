"""Race shortest_path against every peer that gives the right answer."""

import math
from collections.abc import Sequence
from functools import partial
from typing import Any

from numpy.typing import NDArray

import mazepath as mp
from benchmarks.families import Cell, Walls
from benchmarks.harness import best_times, drop
from benchmarks.peers import Solver, cost_of

Queries = Sequence[tuple[Cell, Cell]]


def race(
    task: str,
    walls: Walls,
    queries: Queries,
    peers: dict[str, Solver],
    moves: str = "orthogonal",
    costs: NDArray[Any] | None = None,
) -> tuple[float, dict[str, float]]:
    """Return our time a query and each peer's. Ours includes building one Maze for them all."""

    def ours() -> list[Any]:
        maze = mp.Maze(walls, moves=moves, costs=costs)
        return [mp.shortest_path(maze, *query) for query in queries]

    def theirs(solve: Solver) -> list[Any]:
        return [solve(*query) for query in queries]

    (our_time, routes), *timed = best_times(ours, *(partial(theirs, s) for s in peers.values()))
    times: dict[str, float] = {}
    for name, (seconds, results) in zip(peers, timed, strict=True):
        found = [cost_of(result, moves, costs) for result in results]
        pairs = list(zip(found, (route.cost for route in routes), strict=True))
        assert all(peer > our * (1 - 1e-9) for peer, our in pairs), f"{name} beats our cost"
        # Some peers add in float32, or are simply not optimal.
        if wrong := sum(not math.isclose(peer, our, rel_tol=1e-6) for peer, our in pairs):
            drop(name, task, f"{wrong} of {len(pairs)} routes cost more than the least")
        else:
            times[name] = seconds / len(queries)
    assert "SciPy" in times, "SciPy disagrees"
    return our_time / len(queries), times
