"""Counting, ranking and listing, against Graphillion and rustworkx."""

import gc
import json
import math
from collections.abc import Callable
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import rustworkx
from graphillion import GraphSet

import mazepath as mp
from benchmarks.harness import (
    FEWEST_RUNS,
    best_time,
    best_times,
    data_folder,
    duration,
    heading,
    ratio_heading,
    ratio_row,
    row,
    times,
)
from mazepath._inputs.ends import Cell
from mazepath.every_route.job import Job
from mazepath.every_route.sweep_plan import Ordering, plan_sweep
from mazepath.every_route.tallies import Count, carried
from mazepath.maze import MazeLike
from tests.reference import step_graph

Edges = list[tuple[int, int]]


def run() -> None:
    expected = json.loads((data_folder() / "counting/expected.json").read_text())
    mazes = {
        name: mp.read(data_folder() / "counting" / name).replace(moves=facts["moves"])
        for name, facts in expected.items()
    }
    open_12, random_32 = open_grid(12), mazes["random32-30.txt"]
    ratio_heading("Every route", "task")
    yardstick = race_count("count, open 12x12", open_12, row_order(open_12))
    race_count("count, king 8x8", open_grid(8, "king"), row_order(open_grid(8, "king")))
    race_count("count, random32-30", random_32, row_order(random_32))
    race_count("the same, with Graphillion on our reduced graph", random_32, reduced(random_32))
    race_longest(open_12)
    race_listing(open_grid(6))
    time_dense_counts()
    time_step_limits()

    heading("Counting mazes", "maze", "count_paths", "share of Graphillion's open 12x12")
    for name, maze in mazes.items():
        seconds, count = best_time(fresh(mp.count_paths, maze), FEWEST_RUNS)
        assert count == expected[name]["count"]
        row(name, duration(seconds), f"{seconds / yardstick:.1%}")


def time_dense_counts() -> None:
    heading(
        "Dense counts", "grid", "one thread", "the general sweep", "ratio", "two threads", "gain"
    )
    for side, wall_count, ends in [
        *((side, wall_count, ()) for wall_count in (0, 4) for side in (13, 14, 15)),
        (13, 0, ((3, 4), (8, 9))),
    ]:
        walls = np.zeros((side, side), np.uint8)
        inner_cells = np.arange(2, side * side - 2)
        walls.flat[np.random.default_rng(side).choice(inner_cells, wall_count, replace=False)] = 1
        (one, count), (general, expected), (two, shared) = best_times(
            partial(mp.count_paths, walls, *ends),
            partial(general_count, walls, *ends),
            partial(mp.count_paths, walls, *ends, workers=2),
        )
        assert count == expected == shared
        name = f"{side}x{side}, {wall_count} walls, ends {'inside' if ends else 'in the corners'}"
        row(
            name,
            duration(one),
            duration(general),
            times(general / one),
            duration(two),
            times(one / two),
        )


def general_count(walls: MazeLike, start: Cell | None = None, goal: Cell | None = None) -> int:
    job = Job(walls, start, goal, 2**31, progress=False)
    counts = job.each_block(lambda layers: carried(Count, layers, job.budget).total)
    return math.prod(count ** len(block.occurrences) for block, count in counts)


def time_step_limits() -> None:
    heading(
        "The first 100 routes, open 141x141", "max_steps", "corner to corner", "past a dead end"
    )
    walls = np.zeros((141, 141), np.uint8)

    def first_routes(max_steps: int | None, start: Cell, goal: Cell) -> list[mp.Route]:
        return list(islice(mp.all_paths(walls, start, goal, max_steps=max_steps), 100))

    for max_steps in (None, 141 * 141, 15_000, 5000, 1000):
        pairs = [((0, 0), (140, 140)), ((140, 2), (140, 0))]
        timed = best_times(*(partial(first_routes, max_steps, *ends) for ends in pairs))
        assert [len(routes) for _, routes in timed] == [100, 100]
        row(max_steps, *(duration(seconds) for seconds, _ in timed))


def open_grid(side: int, moves: str = "orthogonal") -> mp.Maze:
    return mp.Maze(np.zeros((side, side)), moves=moves, start=(0, 0), goal=(side - 1, side - 1))


def fresh(solve: Callable[[mp.Maze], Any], maze: mp.Maze) -> Callable[[], Any]:
    walls = maze.walls.view(np.uint8)
    return lambda: solve(mp.Maze(walls, moves=maze.moves, start=maze.start, goal=maze.goal))


def row_order(maze: mp.Maze) -> tuple[Edges, int, int]:
    tails, heads = step_graph(maze.walls, maze.moves).nonzero()
    edges = sorted((a, b) for a, b in zip(tails.tolist(), heads.tolist(), strict=True) if a < b)
    start, goal = np.ravel_multi_index(np.transpose([maze.start, maze.goal]), maze.shape).tolist()
    return edges, start, goal


def reduced(maze: mp.Maze) -> tuple[Edges, int, int]:
    """Our contracted blocks, joined end to end, with their edges in our sweep's order."""
    job = Job(maze, None, None, 2**31, progress=False)
    assert job._reduced is not None
    edges: dict[tuple[int, int], None] = {}
    way_in, spare = 0, 1
    for block in job._reduced.blocks:
        steps = plan_sweep(block, Ordering(block, job.budget).improve(), job.budget)
        order = [edge for step in steps for edge in step.edges]
        for _ in block.occurrences:
            base, spare = spare, spare + len(order) + 1
            for tail, head in block.edges[order, :2].tolist():
                edge = (base + tail if tail else way_in, base + head)
                if edge in edges:  # Graphillion takes no parallel edges
                    edges[edge[0], spare] = edges[spare, edge[1]] = None
                    spare += 1
                edges[edge] = None
            way_in = base + 1
    return list(edges), 0, way_in


def race_count(name: str, maze: mp.Maze, graph: tuple[Edges, int, int]) -> float:
    edges, start, goal = graph
    GraphSet.set_universe(edges, traversal="as-is")
    (ours, count), (theirs, expected) = best_times(
        fresh(mp.count_paths, maze), lambda: GraphSet.paths(start, goal).len()
    )
    assert count == expected
    ratio_row(name, ours, {"Graphillion": theirs})
    return theirs


def race_longest(maze: mp.Maze) -> None:
    edges, start, goal = row_order(maze)
    GraphSet.set_universe(edges, traversal="as-is")
    (ours, route), (theirs, longest) = best_times(
        fresh(mp.longest_path, maze), lambda: next(GraphSet.paths(start, goal).max_iter())
    )
    assert route.steps == len(longest)
    ratio_row("longest route, open 12x12", ours, {"Graphillion": theirs})


def race_listing(maze: mp.Maze) -> None:
    edges, start, goal = row_order(maze)
    graph = rustworkx.PyGraph()
    graph.extend_from_edge_list(edges)
    peer = partial(rustworkx.all_simple_paths, graph, start, goal)
    routes = fresh(lambda maze: list(mp.all_paths(maze)), maze)
    arrays = fresh(lambda maze: [route.cells for route in mp.all_paths(maze)], maze)
    for name, our_call, their_call in [
        ("list all 1,262,816 routes, open 6x6", routes, peer),
        ("the same, taking each route's `.cells`", arrays, peer),
        ("the first, with garbage collection on", collecting(routes), collecting(peer)),
    ]:
        (ours, found), (theirs, paths) = best_times(our_call, their_call)
        assert sorted(map(len, found)) == sorted(map(len, paths))
        del found, paths
        ratio_row(name, ours, {"rustworkx": theirs})


def collecting(call: Callable[[], Any]) -> Callable[[], Any]:
    def run_with_collection() -> Any:
        gc.enable()
        return call()

    return run_with_collection
