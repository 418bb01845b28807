"""Other libraries' route finders, each with its input already converted.

A peer is a function of (start, goal) that returns that library's own result, untouched.
"""

import math
from collections.abc import Callable
from typing import Any

import dijkstra3d
import nano_astar
import numpy as np
import pyastar2d
import tcod.path
from numpy.typing import NDArray
from scipy.sparse import csgraph
from skimage.graph import MCP, MCP_Geometric
from w9_pathfinding import envs, pf

import mazepath as mp
from benchmarks.families import Cell, Walls
from tests.reference import step_graph

Solver = Callable[[Cell, Cell], Any]
MOVES = {
    "orthogonal": mp.Moves("never"),
    "king": mp.Moves("always", 1),
    "octile": mp.Moves("no_corner", math.sqrt(2)),
    "always √2": mp.Moves("always", math.sqrt(2)),
    "no_squeeze √2": mp.Moves("no_squeeze", math.sqrt(2)),
}
W9_RULES = {
    "never": envs.DiagonalMovement.never,
    "always": envs.DiagonalMovement.always,
    "no_corner": envs.DiagonalMovement.only_when_no_obstacle,
    "no_squeeze": envs.DiagonalMovement.if_at_most_one_obstacle,
}


def is_even(moves: str, costs: NDArray[Any] | None) -> bool:
    return costs is None and MOVES[moves].diagonal_cost == 1


def route_finders(
    walls: Walls, moves: str, costs: NDArray[Any] | None = None, graph: Any = None
) -> dict[str, Solver]:
    """Return the peers that can follow these rules. `graph` is their step_graph, if at hand."""
    entry = np.ones(walls.shape) if costs is None else costs
    found = w9_finders(walls, moves, costs) | {"SciPy": scipy_finder(walls, moves, costs, graph)}
    if costs is None and moves in ("orthogonal", "octile"):
        options = {"heuristic": "manhattan", "diagonal": False} if moves == "orthogonal" else {}
        found["nano-astar"] = lambda a, b: nano_astar.astar(walls, a, b, **options)[0]
    if MOVES[moves].diagonal in ("never", "always"):
        diagonal = 0 if moves == "orthogonal" else MOVES[moves].diagonal_cost
        astar = tcod.path.AStar(np.where(walls, 0, entry).astype(np.float32), diagonal=diagonal)
        found["tcod"] = lambda a, b: [a, *astar.get_path(*a, *b)]
    if MOVES[moves].diagonal_cost != 1:
        return found
    king = moves == "king"
    weights = np.where(walls, np.inf, entry).astype(np.float32)
    scaled = weights / weights.min()  # it takes no cost below 1
    found["pyastar2d"] = lambda a, b: pyastar2d.astar_path(scaled, a, b, allow_diagonal=king)
    links = 8 if king else 4
    if costs is None:
        floor = np.asfortranarray(walls == 0)
        found["dijkstra3d"] = lambda a, b: dijkstra3d.binary_dijkstra(
            floor, a, b, connectivity=links, euclidean_metric=False
        )
    else:
        field = np.asfortranarray(weights)
        found["dijkstra3d"] = lambda a, b: dijkstra3d.dijkstra(field, a, b, connectivity=links)
        found["dijkstra3d, both ways"] = lambda a, b: dijkstra3d.dijkstra(
            field, a, b, connectivity=links, bidirectional=True
        )
        paths = MCP(weights, fully_connected=king)
        found["scikit-image"] = lambda a, b: paths.find_costs([a], [b]) and paths.traceback(b)
    return found


def w9_finders(walls: Walls, moves: str, costs: NDArray[Any] | None) -> dict[str, Solver]:
    # Its cells are (x, y), so it gets the transpose.
    weights = np.where(walls, -1.0, 1.0 if costs is None else costs).T.tolist()
    rule, diagonal = W9_RULES[MOVES[moves].diagonal], MOVES[moves].diagonal_cost
    grid = envs.Grid(weights, diagonal_movement=rule, diagonal_movement_cost_multiplier=diagonal)
    even = is_even(moves, costs)
    names = ["AStar", "BiAStar", *(["BFS", "BiBFS"] if even else ["Dijkstra", "BiDijkstra"])]
    return {f"w9 {name}": getattr(pf, name)(grid).find_path for name in names}


def scipy_nodes(graph: Any, even: bool, source: Any, target: Any) -> list[Any]:
    """Return the nodes of SciPy's shortest route, in order."""
    if even:
        parents = csgraph.breadth_first_order(graph, source)[1]
    else:
        parents = csgraph.dijkstra(graph, indices=source, return_predecessors=True)[1]
    route = [target]
    while route[-1] != source:
        route.append(parents[route[-1]])
    return route[::-1]


def scipy_finder(walls: Walls, moves: str, costs: NDArray[Any] | None, graph: Any = None) -> Solver:
    graph = step_graph(walls, MOVES[moves], costs) if graph is None else graph
    cols = walls.shape[1]
    even = is_even(moves, costs)

    def solve(start: Cell, goal: Cell) -> list[Cell]:
        route = scipy_nodes(graph, even, start[0] * cols + start[1], goal[0] * cols + goal[1])
        return np.column_stack(np.divmod(route, cols))

    return solve


def cost_of(result: Any, moves: str, costs: NDArray[Any] | None = None) -> float:
    cells = np.asarray(result, np.int64)[:, :2]
    lengths = np.where(np.diff(cells, axis=0).all(axis=1), MOVES[moves].diagonal_cost, 1)
    return float((lengths * (1 if costs is None else costs[tuple(cells[1:].T)])).sum())


def tcod_distances(
    walls: Walls, diagonal: int | None = None
) -> Callable[[Cell], NDArray[np.int32]]:
    cost = (walls == 0).astype(np.int8)

    def solve(source: Cell) -> NDArray[np.int32]:
        field = tcod.path.maxarray(walls.shape, np.int32)
        field[source] = 0
        return tcod.path.dijkstra2d(field, cost, 1, diagonal, out=field)

    return solve


def field_finders(
    walls: Walls, moves: str, costs: NDArray[Any] | None, graph: Any
) -> dict[str, Callable[[Cell], NDArray[Any]]]:
    """Return the peers that give each cell's cost from a source. Some mark the rest as huge."""
    rule, cols = MOVES[moves], walls.shape[1]
    weights = np.where(walls, np.inf, 1 if costs is None else costs)
    found = {"SciPy": lambda a: csgraph.dijkstra(graph, indices=a[0] * cols + a[1])}
    if moves in ("orthogonal", "king"):
        field, links = np.asfortranarray(weights, np.float32), 8 if moves == "king" else 4
        found["dijkstra3d"] = lambda a: dijkstra3d.distance_field(field, a, connectivity=links)
        if costs is None:
            found["tcod"] = tcod_distances(walls, diagonal=1 if moves == "king" else None)
    elif rule.diagonal == "always" and costs is None:
        floor, paths = np.asfortranarray(walls == 0), MCP_Geometric(weights)
        found["dijkstra3d"] = lambda a: dijkstra3d.euclidean_distance_field(floor, a)
        found["scikit-image"] = lambda a: paths.find_costs([a])[0].copy()
    return found
