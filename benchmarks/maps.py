"""Real maps: octile queries, terrain, king moves, components, and short queries on a big map."""

from functools import partial

import cc3d
import numpy as np
from scipy import ndimage

import mazepath as mp
from benchmarks import families, peers
from benchmarks.harness import (
    best_time,
    data_folder,
    duration,
    heading,
    mean_row,
    ratio_heading,
    ratio_row,
    row,
)
from benchmarks.orthogonal import four_directions
from benchmarks.race import race
from mazepath.formats.read.scenarios import Scenario, parse_scenarios

MAPS = (
    "maze512-1-0", "maze512-4-0", "maze512-32-0", "random512-25-0", "16room_000", "brc202d",
    "Boston_0_512",
)  # fmt: skip


def run() -> None:
    octile_queries()
    terrain()
    four_directions("king", families.OBSTACLES)
    connected_components()
    short_queries()


def load(name: str) -> tuple[mp.Maze, list[Scenario]]:
    path = data_folder() / "movingai" / f"{name}.map"
    lines = path.with_suffix(".map.scen").read_text().splitlines()
    return mp.read(path).replace(moves="octile"), parse_scenarios(lines)


def octile_queries() -> None:
    ratio_heading("Octile moves, mean of 100 evenly spaced Moving AI scenarios", "map")
    ratios = []
    for name in MAPS:
        maze, scenarios = load(name)
        chosen = np.linspace(0, len(scenarios) - 1, 100).astype(int)
        queries = [(scenarios[i].start, scenarios[i].goal) for i in chosen]
        walls = maze.walls.astype(np.uint8)
        finders = peers.route_finders(walls, "octile")
        ratios.append(ratio_row(name, *race(walls, queries, finders, "octile")))
    mean_row("mean", ratios)
    total = 0
    for path in data_folder().glob("movingai/*.map"):
        maze, scenarios = load(path.stem)
        *_, starts, goals, costs = zip(*scenarios, strict=True)
        assert np.abs(mp.batch.shortest_costs(maze, starts, goals) - costs).max() <= 0.0051
        total += len(scenarios)
    print(f"\nAll {total:,} published scenarios match.")


def terrain() -> None:
    ratio_heading("Terrain, 1025x1025, corner to corner", "costs and moves")
    rng, walls = np.random.default_rng(1), np.zeros((1025, 1025), np.uint8)
    whole = rng.integers(1, 10, walls.shape).astype(np.uint8)
    real, fine = rng.uniform(1, 9, walls.shape), 1 - rng.random(walls.shape)
    for name, costs, moves in [
        ("whole, 1 to 9", whole, "orthogonal"),
        ("whole, 1 to 9, as float32", whole.astype(np.float32), "orthogonal"),
        ("real, 1 to 9", real, "orthogonal"),
        ("real, 0 to 1", fine, "orthogonal"),
        ("real, 1 to 9", real, "octile"),
    ]:
        finders = peers.route_finders(walls, moves, costs)
        ends = [((0, 0), (1024, 1024))]
        ratio_row(f"{name}, {moves}", *race(walls, ends, finders, moves, costs))


def connected_components() -> None:
    ratio_heading("components, 2049x2049", "family")
    for family in families.OBSTACLES:
        walls = families.make(family)
        ours, (labels, count) = best_time(partial(mp.components, walls), 15)
        scipy, (expected, _) = best_time(partial(ndimage.label, walls == 0), 15)
        cc, cc_labels = best_time(
            partial(cc3d.connected_components, walls == 0, connectivity=4), 15
        )
        assert np.array_equal(labels, expected)
        assert cc_labels.max() == count
        ratio_row(family, ours, {"SciPy": scipy, "connected-components-3d": cc})


def short_queries() -> None:
    heading("Repeated short queries on one Maze, 30% walls", "moves", "257x257", "8193x8193")
    small = families.make("random", 257)
    small[[0, -1]] = small[:, [0, -1]] = 1
    big = families.make("random", 8193)
    big[:257, :257] = small
    near = np.argwhere(mp.distances(small, families.queries(small)[0][0]) == 200)[0]
    goals = np.argwhere(mp.distances(small, near) == 20).tolist()
    for moves in "orthogonal", "king", "octile":
        cells = []
        for walls in small, big:
            solve = partial(mp.shortest_path, mp.Maze(walls, moves=moves), tuple(near.tolist()))
            seconds, _ = best_time(lambda solve=solve: [solve(tuple(goal)) for goal in goals], 15)
            cells.append(duration(seconds / len(goals)))
        row(moves, *cells)
