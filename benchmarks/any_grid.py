"""Volumes, wrapping, stencils, links, directed costs and turns, against the fastest peer.

For some sizes only: python -m benchmarks.any_grid 128 [256] [2d]
"""

import ctypes
import math
import sys
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

import dijkstra3d
import numpy as np
import tcod.path
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import csgraph, csr_array
from skimage.graph import MCP
from w9_pathfinding import envs, pf

import mazepath as mp
from benchmarks import families
from benchmarks.harness import (
    best_time,
    best_times,
    data_folder,
    drop,
    duration,
    mean_row,
    print_dropped,
    ratio_heading,
    ratio_row,
)
from benchmarks.peers import scipy_nodes

Cell = tuple[int, ...]
Ends = tuple[Cell, Cell]
Options = dict[str, Any]  # the arguments of a Maze
Peers = dict[str, Callable[..., Any]]

CUT_CORNERS = mp.Moves("always", math.sqrt(2))
KNIGHT = [(a, b) for a in (-2, -1, 1, 2) for b in (-2, -1, 1, 2) if abs(a) != abs(b)]
SPACING = (2.5, 1, 1)
TURN_COST = 5
MOST_ARCS = 5e8  # beyond which SciPy's graph is not built; the largest here takes about 9 GB
ROUNDING = 1e-4  # some peers add in float32


class Job(NamedTuple):
    name: str
    options: Options
    route_target: float | None
    field_target: float | None


def jobs(side: int) -> Iterator[Job]:
    rng, shape = np.random.default_rng(1), (side,) * 3
    rooms, flat_side = side // 2, {128: 2049, 256: 4097}[side]
    yield Job("maze, 6", {"walls": mp.generate(rooms, rooms, depth=rooms, seed=1).walls}, 5, 2.5)
    for share, target in (30, 4), (60, 2):
        walls = rng.random(shape, np.float32) < share / 100
        yield Job(f"{share}% walls, 6", {"walls": walls}, target, 2.5)
        yield Job(f"{share}% walls, 26", {"walls": walls, "moves": "king"}, target, 2.5)
    yield Job("a building, 6", {"walls": building(side, rng)}, 3, None)
    noisy = rng.uniform(1, 9, shape).astype(np.float32)
    smooth = ndimage.zoom(rng.uniform(1, 9, (9, 9, 9)), side / 9, np.float32, order=1)
    for name, costs, target in ("smooth", smooth, 4.5), ("noisy", noisy, 2.5):
        spaced = {"costs": costs, "spacing": SPACING}
        yield Job(f"{name} costs, spaced, 6", spaced, target, None)
        yield Job(f"{name} costs, spaced, 26", spaced | {"moves": CUT_CORNERS}, target, 6)
    yield Job("noisy costs, 6", {"costs": noisy}, None, 3)
    yield Job("noisy costs, 26", {"costs": noisy, "moves": "king"}, None, 2)
    yield Job("a thin vessel, 26", {"walls": ~vessel(side, rng), "moves": CUT_CORNERS}, None, 2)
    walls = rng.random(shape, np.float32) < 0.3
    yield Job("wrapping, 6", {"walls": walls, "wrap": True}, 7, 2)
    knight = {"walls": families.scattered(0.3, flat_side), "moves": mp.Stencil(KNIGHT, [1] * 8)}
    yield Job(f"knight's moves, {flat_side}²", knight, 7, 2)
    feet = np.argwhere(~walls[:-1] & ~walls[1:])
    stairs = [(foot, foot + np.array([1, 0, 0])) for foot in rng.choice(feet, 8 * side)]
    yield Job("floors with stairs", {"walls": walls, "climb": False, "links": stairs}, 7, 2)


def building(side: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Storeys of rooms with doors, and a few holes in each ceiling."""
    walls = np.stack([families.rooms(side, rng) != 0 for _ in range(side // 8)]).repeat(8, 0)
    walls[::8] = True
    for floor in range(8, side, 8):
        for top, left in rng.integers(side - 4, size=(4, 2)):
            walls[floor, top : top + 4, left : left + 4] = False
    return walls


def vessel(side: int, rng: np.random.Generator) -> NDArray[np.bool_]:
    """Winding tubes, five cells across, that branch from the centre."""
    inside = np.zeros((side,) * 3, bool)
    for _ in range(12):
        steps = ndimage.gaussian_filter1d(rng.normal(size=(4 * side, 3)), 20, axis=0)
        walk = side // 2 + np.cumsum(steps / np.linalg.norm(steps, axis=1, keepdims=True), axis=0)
        inside[tuple(walk.clip(0, side - 1).astype(int).T)] = True
    return ndimage.binary_dilation(inside, iterations=2)


def queries(maze: mp.Maze) -> list[Ends]:
    """Return two far ends, and two random pairs, in the largest region."""
    cells = families.largest_region(maze)
    order = cells.sum(axis=1)
    far = (
        order.argmin(),
        abs(cells - np.array(maze.shape) // 2).sum(axis=1).argmin()
        if any(maze.wrap)
        else order.argmax(),
    )
    pairs = [far, *np.random.default_rng(1).integers(len(cells), size=(2, 2))]
    return [(tuple(cells[a].tolist()), tuple(cells[b].tolist())) for a, b in pairs]


def graph_of(maze: mp.Maze) -> csr_array:
    """Build SciPy's graph. Only mazes that cut corners, and pay for the cell entered, are given."""
    is_open, size = ~maze.walls, math.prod(maze.shape)
    numbers = np.where(is_open, np.arange(size, dtype=np.int32).reshape(maze.shape), -1)
    padded = (
        np.pad(numbers, 2, "wrap") if any(maze.wrap) else np.pad(numbers, 2, constant_values=-1)
    )
    offsets = [each for each in maze.moves.offsets if maze.climb or not each[0]]
    heads = np.empty((size, len(offsets)), np.int32)
    for i, offset in enumerate(offsets):
        window = tuple(
            slice(2 + d, 2 + d + side) for d, side in zip(offset, maze.shape, strict=True)
        )
        heads[:, i] = np.where(is_open, padded[window], -1).ravel()
    is_step = heads >= 0
    costs = np.broadcast_to([length_of(maze, each) for each in offsets], heads.shape)[is_step]
    if maze.costs is not None:
        costs *= maze.costs.ravel()[heads[is_step]]
    if maze.move_costs is not None:
        costs *= maze.move_costs.reshape(len(offsets), size).T[is_step]
    firsts = np.r_[0, is_step.sum(axis=1).cumsum()].astype(np.int32)
    graph = csr_array((costs, heads[is_step], firsts), (size, size))
    if maze.links:
        a, b = numbers[tuple(np.array([link[:2] for link in set(maze.links)]).T)]
        graph += csr_array((np.ones(2 * len(a)), (np.r_[a, b], np.r_[b, a])), graph.shape)
    return graph


def length_of(maze: mp.Maze, offset: NDArray[Any]) -> float:
    is_unit = isinstance(maze.moves, mp.Stencil) or maze.moves == mp.Moves("always", 1)
    return 1.0 if is_unit else float(np.linalg.norm(offset * maze.spacing))


def scipy_route(graph: csr_array, even: bool, shape: Cell, start: Cell, goal: Cell) -> NDArray[Any]:
    source, target = np.ravel_multi_index(start, shape), np.ravel_multi_index(goal, shape)
    return np.column_stack(np.unravel_index(scipy_nodes(graph, even, source, target), shape))


def peers_of(maze: mp.Maze) -> tuple[Peers, Peers]:
    """Return those that take two ends to a route, and a source to a field. Inputs are ready."""
    routes: Peers = {}
    fields: Peers = {}
    is_open, count, shape = ~maze.walls, len(maze.moves.offsets), maze.shape
    is_unit = {length_of(maze, offset) for offset in maze.moves.offsets} == {1}
    even = maze.costs is None and is_unit
    if is_open.sum() * is_open.mean() * count < MOST_ARCS:
        graph = graph_of(maze)
        routes["SciPy"] = partial(scipy_route, graph, even, shape)
        fields["SciPy"] = partial(scipy_field, graph, shape)
    weights = np.where(is_open, 1 if maze.costs is None else maze.costs, np.inf).astype(np.float32)
    if count == 6 and is_unit and not maze.links:
        grid = envs.Grid3D(np.where(is_open, weights, -1).tolist(), passable_borders=any(maze.wrap))
        for name in ("BiBFS", "AStar", "BiAStar") if even else ("BiDijkstra",):
            routes[f"w9 {name}"] = partial(in_xyz, getattr(pf, name)(grid).find_path)
    if any(maze.wrap) or maze.links:
        return routes, fields
    if maze.costs is None:
        routes["tcod"] = partial(tcod_route, finder := tcod_graph(maze))
        if even:
            fields["tcod"] = partial(tcod_field, finder)
    if len(shape) == 2:
        return routes, fields
    # dijkstra3d is quickest in Fortran order, which the transposes are.
    if maze.costs is None:
        search = partial(dijkstra3d.binary_dijkstra, is_open.T, euclidean_metric=not even)
    else:
        sides = None if is_unit else maze.spacing[::-1]
        search = partial(dijkstra3d.dijkstra, weights.T, anisotropy=sides)
    routes["dijkstra3d"] = partial(in_xyz, partial(search, connectivity=count))
    if is_unit:
        fields["dijkstra3d"] = lambda a: dijkstra3d.distance_field(weights.T, a[::-1], count).T
        if count == 6:  # with 26 it takes many times as long as the others
            fields["scikit-image"] = partial(mcp_field, MCP(weights, fully_connected=False))
    elif maze.costs is None:
        fields["dijkstra3d"] = lambda a: dijkstra3d.euclidean_distance_field(is_open.T, a[::-1]).T
    return routes, fields


def in_xyz(find: Callable[[Cell, Cell], Any], start: Cell, goal: Cell) -> NDArray[Any]:
    return np.asarray(find(start[::-1], goal[::-1]))[:, ::-1]


def scipy_field(graph: csr_array, shape: Cell, source: Cell) -> NDArray[Any]:
    return csgraph.dijkstra(graph, indices=np.ravel_multi_index(source, shape)).reshape(shape)


def tcod_graph(maze: mp.Maze) -> tcod.path.CustomGraph:
    """Its costs are whole, so they are scaled up if they differ. It can aim on three axes."""
    lengths = [length_of(maze, offset) for offset in maze.moves.offsets]
    scale = 1 if max(lengths) == 1 else 10_000
    graph, entry = tcod.path.CustomGraph(maze.shape), (~maze.walls).astype(np.int8)
    for offset, length in zip(maze.moves.offsets.tolist(), lengths, strict=True):
        graph.add_edge(offset, round(scale * length), cost=entry)
    if len(lengths) == 6:
        graph.set_heuristic(cardinal=1, z=1)
    elif len(lengths) == 26:
        diagonal = round(scale * lengths[1])
        graph.set_heuristic(
            cardinal=scale, diagonal=diagonal, z=round(scale * lengths[-1]) - diagonal
        )
    return graph


def tcod_route(graph: tcod.path.CustomGraph, start: Cell, goal: Cell) -> NDArray[Any]:
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    return finder.path_to(goal)


def tcod_field(graph: tcod.path.CustomGraph, start: Cell) -> NDArray[Any]:
    finder = tcod.path.Pathfinder(graph)
    finder.add_root(start)
    finder.resolve()
    return finder.distance


def mcp_field(paths: MCP, start: Cell) -> NDArray[Any]:
    totals = paths.find_costs([start])[0]
    return totals - totals[start]


def compare(job: Job, ask: Callable[..., Any], asked: list[Any], peers: Peers) -> float:
    """Print a row. Each peer runs once, and the fastest with right answers is timed in full."""

    def each(call: Callable[..., Any]) -> list[Any]:
        return [call(*ends) for ends in asked]

    is_field, maze = ask is mp.distances, mp.Maze(**job.options)
    name = f"{job.name}: {'field' if is_field else f'routes ({len(asked)})'}"
    size = bytes_used(partial(ask, maze, *asked[0])) / math.prod(maze.shape)
    expected, trials, errors = each(partial(ask, maze)), {}, {}
    for peer, call in peers.items():
        trials[peer], found = best_time(partial(each, call), 1)
        errors[peer] = max(map(partial(error_in, maze), found, expected))
    right = [peer for peer in peers if errors[peer] <= ROUNDING]
    peer = min(right or peers, key=trials.__getitem__)
    for other in peers.keys() - {peer, *right}:
        drop(other, name, f"its answer is off by {errors[other]:.2%}")
    # As a user would, mazepath builds one Maze for all the queries.
    sides = [lambda: each(partial(ask, mp.Maze(**job.options))), lambda: each(partial(ask, maze))]
    if trials[peer] > 1:  # a peer that takes seconds is run only once, and then so is mazepath
        ours, built, theirs = *(best_time(side, 1)[0] for side in sides), trials[peer]
    else:
        ours, built, theirs = (time for time, _ in best_times(*sides, partial(each, peers[peer])))
    label = peer if right else f"{peer}, off by {errors[peer]:.1%}"
    target = job.field_target if is_field else job.route_target
    return ratio_row(name, ours, {label: theirs}, f"{target:g}x", duration(built), f"{size:.1f}")


def error_in(maze: mp.Maze, found: Any, expected: Any) -> float:
    """Return the share by which a peer's route, cost or field differs from mazepath's."""
    if isinstance(expected, mp.Route):
        cost = found if np.isscalar(found) else mp.route_cost(maze, found)
        assert cost >= expected.cost * (1 - 1e-12), "a peer found a cheaper route"
        return float(cost / expected.cost - 1)
    assert not ((found > 0) & (found < 1e9))[(expected < 0) & ~maze.walls].any()
    return float(abs(found[expected > 0] / expected[expected > 0] - 1).max())


def bytes_used(call: Callable[[], Any]) -> float:
    """Return how far the call, with its result, raises the peak of resident memory, on Linux."""
    if not Path("/proc/self/clear_refs").exists():
        return math.nan

    def kilobytes(field: str) -> int:
        return int(Path("/proc/self/status").read_text().partition(field)[2].split()[0])

    ctypes.CDLL(None).malloc_trim(0)  # or memory that was freed would be used again unseen
    Path("/proc/self/clear_refs").write_text("5")
    before = kilobytes("VmRSS:")
    call()
    return 1024 * (kilobytes("VmHWM:") - before)


def table(title: str) -> None:
    ratio_heading(title, "job, and neighbours", "target", "on a built Maze", "bytes a cell")


def volumes(side: int) -> None:
    table(f"Any grid at {side}³, with the time to build the Maze included")
    ratios = []
    for job in jobs(side):
        asked, (routes, fields) = queries(maze := mp.Maze(**job.options)), peers_of(maze)
        if job.route_target:
            ratios.append(compare(job, mp.shortest_path, asked, routes))
        if job.field_target:
            ratios.append(compare(job, mp.distances, [asked[0][:1]], fields))
        del routes, fields
    if side == 128:
        ratios.append(voxel_map())
    mean_row("mean", ratios)


def voxel_map() -> float:
    path = data_folder() / "voxels/Complex.3dmap"
    walls = np.zeros(np.loadtxt(path, int, max_rows=1, usecols=(3, 2, 1)), bool)
    walls[tuple(np.loadtxt(path, int, skiprows=1).T[::-1])] = True
    rows = np.loadtxt(f"{path}.3dscen", int, skiprows=2, usecols=(2, 1, 0, 5, 4, 3), max_rows=5)
    asked = [(tuple(row[:3]), tuple(row[3:])) for row in rows.tolist()]
    search = partial(dijkstra3d.binary_dijkstra, ~walls.T, euclidean_metric=True)
    job = Job("Complex voxel map, 26", {"walls": walls, "moves": CUT_CORNERS}, 15, None)
    peers = {
        "dijkstra3d": partial(in_xyz, search),
        "tcod": partial(tcod_route, tcod_graph(mp.Maze(**job.options))),
    }
    return compare(job, mp.shortest_path, asked, peers)


def slopes_and_turns() -> None:
    table("Directed costs and turns, against SciPy on a ready graph")
    heights = 20 * families.terrain("smooth", 3000)
    rises = np.stack([np.roll(heights, -each, (0, 1)) - heights for each in CUT_CORNERS.offsets])
    options = {"walls": np.zeros(heights.shape, bool), "moves": CUT_CORNERS}
    options["move_costs"] = (1 + 4 * rises.clip(0)).astype(np.float32)
    job, maze = Job("slopes, 3000², 8", options, 4, 4), mp.Maze(**options)
    graph, asked = graph_of(maze), queries(maze)
    compare(job, mp.shortest_path, asked, {"SciPy": partial(scipy_route, graph, False, maze.shape)})
    compare(job, mp.distances, [asked[0][:1]], {"SciPy": partial(scipy_field, graph, maze.shape)})
    for family in "backtracker", "braided", "random":
        maze = mp.Maze(walls := families.make(family))
        job = Job(f"turn_cost, {family} 2049², 4", {"walls": walls}, 4, None)
        route = partial(mp.shortest_path, turn_cost=TURN_COST)
        compare(job, route, queries(maze), {"SciPy": turning_peer(maze)})


def turning_peer(maze: mp.Maze) -> Callable[[Cell, Cell], float]:
    """Each cell has a node for each heading with which it can be entered."""
    steps, cols, olds = graph_of(maze).tocoo(), maze.shape[1], np.arange(4, dtype=np.int32)[:, None]
    news = np.select([steps.col - steps.row == d for d in (-cols, 1, cols)], [0, 1, 2], 3)
    costs = 1.0 + TURN_COST * np.take([0, 1, 2, 1], news - olds)
    tails, heads = 4 * steps.row + olds, np.tile(4 * steps.col + news.astype(np.int32), 4)
    graph = csr_array((costs.ravel(), (tails.ravel(), heads)), (4 * steps.shape[0],) * 2)

    def solve(*ends: Cell) -> float:
        starts, goals = (4 * (row * cols + col) + np.arange(4) for row, col in ends)
        return float(csgraph.dijkstra(graph, indices=starts, min_only=True)[goals].min())

    return solve


PARTS = {"128": partial(volumes, 128), "256": partial(volumes, 256), "2d": slopes_and_turns}


def run() -> None:
    for part in PARTS.values():
        part()


if __name__ == "__main__":
    for chosen in sys.argv[1:] or PARTS:
        PARTS[chosen]()
    print_dropped()
