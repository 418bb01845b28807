"""One small job for each kernel, for the memory tests."""

import copy
import itertools

import numpy as np

import mazepath as mp
from tests.forcing import closest_routes, indexed

RNG = np.random.default_rng(4)
CLUTTER = RNG.random((70, 90)) < 0.25
CLUTTER[:3, :3] = CLUTTER[-3:, -3:] = False
BUILDING = np.zeros((70, 140), bool)
BUILDING[20:50, 60:70] = True
SCREEN = np.zeros((9, 200), bool)
SCREEN[2:6, 100] = True
CLASSIC = mp.generate(30, 30, loops=0.05, seed=1).walls[1:-1, 1:-1]
PERFECT = mp.generate(120, 130, seed=1).walls[1:-1, 1:-1]
BRAIDED = mp.generate(120, 130, loops=0.1, seed=1).walls[1:-1, 1:-1]
SMALL = mp.generate(4, 4, loops=0.5, seed=1).walls[1:-1, 1:-1]
DOORS = [(row, col) for row, col in np.argwhere(~BRAIDED).tolist() if (row + col) % 2]
WHOLE, REAL = RNG.integers(1, 9, CLUTTER.shape), RNG.uniform(1, 9, CLUTTER.shape)
VOLUME = mp.generate(3, 3, depth=3, loops=0.3, seed=1).walls[1:-1, 1:-1, 1:-1]
VOLUME_COSTS = 1 + np.indices(VOLUME.shape).sum(axis=0) / 3
FLOORS = {"start": (0, 0, 0), "goal": (4, 4, 4), "links": [((0, 0, 2), (2, 2, 2))]}
CELLS = [(0, 0), (1, 2), (19, 3), (10, 17), (18, 18)]


def fewest_turns(maze):
    return mp.shortest_path(maze, fewest_turns=True)


def fill(container):
    for item in range(50):
        try:
            container.push(item)
        except MemoryError:
            assert list(container) == list(range(item))
            raise
    return list(container)


# Name: (walls, Maze options, what to do with the maze).
WORKLOADS = {
    "detours": (CLUTTER, {}, mp.shortest_path),
    "small detours": (CLUTTER[:40, :40], {}, lambda maze: mp.shortest_path(maze, closest=True)),
    "rooms": (CLASSIC, {}, mp.shortest_path),
    "near rooms": (PERFECT, {"goal": (4, 4)}, mp.shortest_path),
    "dead ends": (PERFECT, {"moves": "king"}, mp.shortest_path),
    "carries": (BRAIDED, {"start": DOORS[40], "goal": DOORS[-40]}, mp.shortest_path),
    "king a star": (BUILDING, {"moves": "king"}, mp.shortest_path),
    "king tiles": (CLUTTER[:64, :64], {"moves": "king", "goal": (62, 62)}, mp.shortest_path),
    "few goals": (CLUTTER, {"goal": [(69, 89), (67, 88)]}, mp.shortest_path),
    "limit": (CLUTTER, {}, lambda maze: mp.shortest_path(maze, limit=500)),
    "weaving": (SCREEN, {"moves": "octile"}, mp.shortest_path),
    "corner jumps": (CLUTTER, {"moves": mp.Moves("always", 1.5)}, mp.shortest_path),
    "jump points": (CLUTTER, {"moves": "octile"}, mp.shortest_path),
    "dial": (CLASSIC, {"costs": WHOLE[:59, :59]}, mp.shortest_path),
    "tile relaxation": (CLUTTER, {"costs": REAL}, mp.shortest_path),
    "a star": (CLUTTER, {"costs": REAL, "goal": (2, 2)}, mp.shortest_path),
    "dijkstra": (CLUTTER, {"costs": np.where(REAL > 8, REAL, 1)}, mp.shortest_path),
    "exact": (
        CLUTTER,
        {"costs": np.where(CLUTTER[::-1], 1e30, 1)},
        lambda maze: mp.next_moves(maze).tolist(),
    ),
    "bfs": (CLUTTER, {}, lambda maze: mp.shortest_path(maze, method="bfs")),
    "dfs": (CLUTTER, {}, mp.any_path),
    "turns": (BUILDING, {"start": (35, 0), "goal": (35, 139)}, fewest_turns),
    "room turns": (CLASSIC, {}, fewest_turns),
    "one turn": (BUILDING, {}, fewest_turns),
    "king turns": (CLUTTER, {"moves": "king"}, fewest_turns),
    "flood turns": (CLUTTER, {"moves": mp.Moves("no_squeeze", 1)}, fewest_turns),
    "relaxed turns": (BUILDING[:, :90], {"costs": REAL}, fewest_turns),
    "closest by pockets": (
        BUILDING,
        {},
        lambda maze: mp.shortest_path(maze, (19, 62), (22, 63), closest=True),
    ),
    "closest": (CLASSIC, {}, lambda maze: mp.shortest_path(maze, goal=(9, 9), closest=True)),
    "closest by a sweep": (
        BUILDING,
        {},
        lambda maze: list(closest_routes(maze, (0, 0), np.argwhere(BUILDING)[::3])),
    ),
    "distances": (CLUTTER, {}, lambda maze: mp.distances(maze).tolist()),
    "next moves": (CLUTTER, {"costs": REAL}, lambda maze: mp.next_moves(maze).tolist()),
    "rooms steps": (CLASSIC, {}, lambda maze: mp.distances(maze).tolist()),
    "king moves": (CLUTTER, {"moves": "king"}, lambda maze: mp.next_moves(maze).tolist()),
    "flood steps": (CLUTTER, {}, lambda maze: mp.distances(maze, limit=5).tolist()),
    "flood costs": (CLUTTER, {"spacing": 2}, lambda maze: mp.distances(maze, limit=9).tolist()),
    "nearest source": (
        CLUTTER,
        {},
        lambda maze: mp.nearest_source(maze, [(0, 0), (1, 1)]).tolist(),
    ),
    "reachable": (CLUTTER, {}, lambda maze: mp.reachable(maze, (0, 0), 30)[0].tolist()),
    "components": (CLUTTER, {}, lambda maze: mp.components(maze)[1]),
    "clearance": (CLUTTER, {}, lambda maze: mp.clearance(maze).tolist()),
    "smooth": (CLASSIC, {}, lambda maze: mp.smooth(maze, mp.any_path(maze)).tolist()),
    "inflate": (CLUTTER, {}, lambda maze: mp.render(mp.inflate(maze, 1))),
    "abandoned listing": (
        SMALL,
        {},
        lambda maze: [list(route) for route in itertools.islice(mp.all_paths(maze), 3)],
    ),
    "summary": (SMALL, {}, mp.path_summary),
    "dense count": (np.zeros((10, 10)), {}, lambda maze: mp.count_paths(maze, (2, 3), (8, 5))),
    "lengths": (SMALL, {}, mp.path_lengths),
    "abandoned longest": (SMALL, {}, lambda maze: next(mp.all_longest_paths(maze))),
    "samples": (SMALL, {}, lambda maze: mp.sample_paths(maze, n=2, seed=1)),
    "batch": (
        SMALL,
        {},
        lambda maze: mp.batch.shortest_paths(np.stack([maze.walls] * 2), workers=1),
    ),
    "prepared": (SMALL, {}, lambda maze: mp.shortest_path(indexed(maze))),
    "prepared terrain": (
        CLUTTER[:12, :12],
        {"costs": REAL[:12, :12]},
        lambda maze: mp.shortest_path(copy.deepcopy(indexed(maze)), goal=(2, 2)),
    ),
    "landmarks": (
        CLUTTER[:50, -50:],
        {"moves": "king"},
        lambda maze: mp.batch.shortest_paths(indexed(maze), CELLS, CELLS[::-1], workers=1),
    ),
    "indexed matrix": (
        CLUTTER[:20, :20],
        {"moves": "octile"},
        lambda maze: mp.batch.distance_matrix(indexed(maze), CELLS, workers=1).tolist(),
    ),
    "field matrix": (
        CLUTTER,
        {"costs": REAL},
        lambda maze: mp.batch.distance_matrix(maze, CELLS, workers=1).tolist(),
    ),
    "generate": (SMALL, {}, lambda _: mp.render(mp.generate(9, 9, loops=0.1, seed=1))),
    "generate many": (
        SMALL,
        {},
        lambda _: [
            mp.batch.generate([1, 2], 5, 6, algorithm=name, workers=1).tolist()
            for name in ("kruskal", "wilson", "prim", "division")
        ],
    ),
    "padded": (
        SMALL,
        {},
        lambda maze: mp.batch.padded_paths([maze] * 2, closest=True, workers=1)[0].tolist(),
    ),
    "volume": (VOLUME, FLOORS, lambda maze: (mp.shortest_path(maze), mp.components(maze)[1])),
    "volume aimed": (VOLUME, FLOORS | {"links": None, "moves": "octile"}, mp.shortest_path),
    "volume spread": (
        VOLUME,
        FLOORS | {"costs": VOLUME_COSTS},
        lambda maze: (mp.shortest_path(maze), mp.reachable(maze, None, 9)[0].tolist()),
    ),
    "volume fields": (
        VOLUME,
        FLOORS | {"move_costs": [VOLUME_COSTS] * 6},
        lambda maze: (mp.nearest_source(maze, [maze.start]).tolist(), mp.components(maze)[1]),
    ),
    "volume walks": (VOLUME, FLOORS, lambda maze: mp.route_cost(maze, mp.any_path(maze))),
    "turn cost": (SMALL, {}, lambda maze: mp.shortest_path(maze, turn_cost=2)),
    "exact initial": (
        SMALL,
        {"moves": "hex"},
        lambda maze: mp.next_moves(maze, [(0, 0), (6, 6)], initial=[0, -1e30]).tolist(),
    ),
    "route cost": (SMALL, {}, lambda maze: mp.route_cost(maze, mp.shortest_path(maze))),
    "stack": (SMALL, {}, lambda _: fill(mp.ArrayStack())),
    "queue": (SMALL, {}, lambda _: fill(mp.CircularQueue())),
}
