"""Real maps: octile queries, terrain, king moves, components, and short queries on a big map."""

from functools import partial

import cc3d
import numpy as np
from scipy import ndimage

import mazepath as mp
from benchmarks import families, peers
from benchmarks.harness import (
    best_times,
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

SYNTHETIC_MAPS = ("maze512-1-0", "maze512-4-0", "maze512-32-0", "random512-25-0", "16room_000")
REAL_MAPS = ("brc202d", "Boston_0_512")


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
    for name in SYNTHETIC_MAPS + REAL_MAPS:
        maze, scenarios = load(name)
        chosen = np.linspace(0, len(scenarios) - 1, 100).astype(int)
        queries = [(scenarios[i].start, scenarios[i].goal) for i in chosen]
        walls = maze.walls.astype(np.uint8)
        finders = peers.route_finders(walls, "octile")
        ratios.append(ratio_row(name, *race(name, walls, queries, finders, "octile")))
    mean_row("mean of the five synthetic maps", ratios[: len(SYNTHETIC_MAPS)])
    mean_row("mean of the game map and the city", ratios[len(SYNTHETIC_MAPS) :])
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
        task = f"{name}, {moves}"
        ratio_row(task, *race(task, walls, ends, finders, moves, costs))


def connected_components() -> None:
    ratio_heading("components, 2049x2049", "family")
    for family in families.OBSTACLES:
        walls = families.make(family)
        (ours, (labels, count)), (scipy, (expected, _)), (cc, cc_labels) = best_times(
            partial(mp.components, walls),
            partial(ndimage.label, walls == 0),
            partial(cc3d.connected_components, walls == 0, connectivity=4),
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
    start = tuple(near.tolist())

    def costs(maze: mp.Maze) -> list[float]:
        return [mp.shortest_path(maze, start, tuple(goal)).cost for goal in goals]

    for moves in "orthogonal", "king", "octile":
        mazes = [mp.Maze(walls, moves=moves) for walls in (small, big)]
        timed = best_times(*(partial(costs, maze) for maze in mazes))
        solve = peers.scipy_finder(small, moves, None)
        expected = [peers.cost_of(solve(start, goal), moves) for goal in goals]
        assert all(np.allclose(found, expected) for _, found in timed)
        row(moves, *(duration(seconds / len(goals)) for seconds, _ in timed))
