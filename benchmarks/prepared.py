"""Prepared maps and distance matrices, against the same calls without an index."""

from functools import partial

import numpy as np
from numpy.typing import NDArray

import mazepath as mp
from benchmarks import families
from benchmarks.harness import best_time, best_times, duration, geometric_mean, heading, row, times
from benchmarks.maps import REAL_MAPS, SYNTHETIC_MAPS, load
from mazepath.maze import map_of

MAPS = (*SYNTHETIC_MAPS, *REAL_MAPS, "AR0011SR")
costs_of = partial(mp.batch.shortest_costs, workers=1)


def run() -> None:
    moving_ai()
    big_mazes()
    hard_maps()
    matrices()


def prepared(maze: mp.Maze) -> tuple[mp.Maze, str, str]:
    """Return the prepared maze, the time that took, and the size of its index."""
    seconds, ready = best_time(partial(mp.prepare, maze), 1)
    kept = map_of(ready).prepared
    return ready, duration(seconds), f"{kept.index.size / 1e6:.1f}" if kept else "no index"


def random_cells(maze: mp.Maze, count: int, seed: int = 1) -> NDArray[np.int64]:
    return np.random.default_rng(seed).choice(families.largest_region(maze), count)


def route_costs(maze: mp.Maze, starts: list, goals: list) -> list[float]:
    return [mp.shortest_path(maze, *ends).cost for ends in zip(starts, goals, strict=True)]


def gain(call, maze: mp.Maze, ready: mp.Maze, starts, goals) -> tuple[float, str, str]:
    """Return the ratio, the time of a prepared query, and the ratio as text."""
    (before, expected), (after, found) = best_times(
        *(partial(call, each, starts, goals) for each in (maze, ready))
    )
    assert np.allclose(found, expected, rtol=1e-12)
    return before / after, duration(after / len(starts)), times(before / after)


def moving_ai() -> None:
    columns = "shortest_path", "gain", "shortest_costs", "gain", "prepared in", "MB"
    heading("Prepared maps, mean of 1,000 evenly spaced Moving AI scenarios", "map", *columns)
    gains = []
    for name in MAPS:
        maze, scenarios = load(name)
        ready, *price = prepared(maze)
        *_, starts, goals, costs = zip(*scenarios, strict=True)
        assert np.abs(costs_of(ready, starts, goals) - costs).max() <= 0.0051
        chosen = np.linspace(0, len(scenarios) - 1, 1000).astype(int)
        starts, goals = ([ends[i] for i in chosen] for ends in (starts, goals))
        routes = gain(route_costs, maze, ready, starts, goals)
        batch = gain(costs_of, maze, ready, np.array(starts), np.array(goals))
        row(name, *routes[1:], *batch[1:], *price)
        gains.append((routes[0], batch[0]))
    means = [f"**{times(geometric_mean(column))}**" for column in zip(*gains, strict=True)]
    row("**geometric mean**", "", means[0], "", means[1], "", "")


def costs_row(name: str, maze: mp.Maze) -> None:
    ready, *price = prepared(maze)
    ends = (random_cells(maze, 1000, seed) for seed in (1, 2))
    row(name, *gain(costs_of, maze, ready, *ends)[1:], *price)


def big_mazes() -> None:
    columns = "shortest_costs", "gain", "prepared in", "MB"
    heading("Prepared 2049x2049 mazes, 1,000 random pairs", "family", *columns)
    for family in "backtracker", "kruskal", "braided":
        costs_row(family, mp.Maze(families.make(family)))


def hard_maps() -> None:
    columns = "shortest_costs", "gain", "prepared in", "MB"
    heading("The slowest 512x512 maps to prepare, 1,000 random pairs", "map", *columns)
    rng = np.random.default_rng(1)
    noise, costs = rng.random((512, 512)), rng.integers(1, 10, (512, 512))
    for moves in "orthogonal", "octile", "king":
        for share in 0.01, 0.1:
            costs_row(f"{share:.0%} walls, {moves}", mp.Maze(noise < share, moves=moves))
    for moves in "orthogonal", "king":
        costs_row(f"costs 1 to 9, {moves}", mp.Maze(noise < 0, moves=moves, costs=costs))


def warehouse(side: int = 1000) -> NDArray[np.bool_]:
    """Racks of 2x40 cells, with aisles of 4 between them."""
    rows, cols = np.ogrid[:side, :side]
    return (rows % 6 >= 4) & (cols % 44 >= 4)


def by_fields(maze: mp.Maze, cells: NDArray[np.int64]) -> NDArray[np.float64]:
    return np.array([mp.distances(maze, cell)[tuple(cells.T)] for cell in cells], float)


def matrices() -> None:
    columns = "distance_matrix", "all fields", "all pairs, from 1 in 100", "gain"
    heading("A 300x300 matrix from an unprepared map, one thread", "map", *columns)
    racks = warehouse()
    costs = np.random.default_rng(1).integers(1, 10, racks.shape)
    for name, maze in {
        "warehouse, orthogonal": mp.Maze(racks),
        "warehouse, octile": mp.Maze(racks, moves="octile"),
        "warehouse, costs 1 to 9": mp.Maze(racks, costs=costs),
        "kruskal, 1025x1025": mp.Maze(families.make("kruskal", 1025)),
        **{name: load(name)[0] for name in ("16room_000", "random512-25-0", *REAL_MAPS)},
    }.items():
        cells = random_cells(maze, 300)
        rows, cols = np.divmod(np.arange(0, 300 * 300, 101), 300)
        (ours, found), (fields, expected), (sample, sampled) = best_times(
            partial(mp.batch.distance_matrix, maze, cells, workers=1),
            partial(by_fields, maze, cells),
            partial(costs_of, maze, cells[rows], cells[cols]),
        )
        assert np.allclose(found, expected, rtol=1e-12)
        assert np.allclose(found[rows, cols], sampled, rtol=1e-12)
        pairs = sample * found.size / len(rows)
        row(name, *map(duration, (ours, fields, pairs)), times(min(fields, pairs) / ours))
