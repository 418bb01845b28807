"""The calls of the crossed suite, each with the peers that can do the same job.

Where a peer has no such option, it does what its users would: a search for each goal, or a field.
"""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage
from scipy.sparse import csgraph

import mazepath as mp
from benchmarks import families, peers
from benchmarks.families import Cell, Walls
from benchmarks.harness import Call
from tests.reference import step_graph

Answer = Callable[[Any], Any]  # turns a side's result into numbers that can be compared
GOALS = 4
RANGE = 10  # in typical steps


class Task(NamedTuple):
    ours: Call
    answer: Answer
    peers: dict[str, tuple[Call, Answer]]


class Setting:
    def __init__(self, walls: Walls, moves: str, costs: NDArray[Any] | None, count: int) -> None:
        self.walls, self.moves, self.costs = walls, moves, costs
        self.maze = partial(mp.Maze, walls, moves=peers.MOVES[moves], costs=costs)
        self.graph = step_graph(walls, peers.MOVES[moves], costs)
        self.rng, floor = np.random.default_rng(1), families.largest_region(self.maze())
        chosen = (self.rng.choice(floor, 1 + GOALS, replace=False).tolist() for _ in range(count))
        self.ends = [(tuple(start), [*map(tuple, goals)]) for start, *goals in chosen]

    def each(self, call: Callable[[Cell, list[Cell]], Any]) -> Call:
        return lambda: [call(start, goals) for start, goals in self.ends]

    def flat(self, cells: Any) -> Any:
        return np.ravel_multi_index(np.transpose(cells), self.walls.shape)

    def route_costs(self, results: list[Any]) -> list[float]:
        return [peers.cost_of(cells, self.moves, self.costs) for cells in results]

    def fields(self, results: list[Any]) -> NDArray[np.float64]:
        found = np.reshape(results, (len(results), *self.walls.shape)).astype(float)
        return np.where((found < 2**30) & (self.walls == 0), found, -1)

    def scipy_route(self, start: Cell, pick: Callable[[NDArray[Any]], int]) -> NDArray[Any]:
        """Return the route to the cell that `pick` chooses from the field."""
        source = self.flat(start)
        field, parents = csgraph.dijkstra(self.graph, indices=source, return_predecessors=True)
        route = [pick(field)]
        while route[-1] != source:
            route.append(parents[route[-1]])
        return np.column_stack(np.divmod(route[::-1], self.walls.shape[1]))


def tasks(setting: Setting) -> dict[str, Task]:
    return route_tasks(setting) | field_tasks(setting)


def route_tasks(s: Setting) -> dict[str, Task]:
    finders = peers.route_finders(s.walls, s.moves, s.costs, s.graph)
    plain = {
        peer: (s.each(lambda a, goals, find=find: find(a, goals[0])), s.route_costs)
        for peer, find in finders.items()
    }
    goal_by_goal = {
        peer: (
            s.each(lambda a, goals, find=find: [find(a, goal) for goal in goals]),
            lambda results: [min(s.route_costs(routes)) for routes in results],
        )
        for peer, find in finders.items()
    }
    to_cheapest = s.each(
        lambda a, goals: s.scipy_route(a, lambda field: min(s.flat(goals), key=field.__getitem__))
    )

    def ours(**options: Any) -> Call:
        return s.each(lambda a, goals: mp.shortest_path(s.maze(), a, goals[0], **options))

    found = {
        "shortest_path": Task(ours(), s.route_costs, plain),
        # No peer can count turns, so they are raced without.
        "fewest_turns": Task(ours(fewest_turns=True), s.route_costs, plain),
        "four goals": Task(
            s.each(lambda a, goals: mp.shortest_path(s.maze(), a, goals)),
            s.route_costs,
            goal_by_goal | {"SciPy": (to_cheapest, s.route_costs)},
        ),
    }
    if s.walls.any():
        wall = tuple(s.rng.choice(np.argwhere(s.walls)).tolist())

        def nearest(field: NDArray[Any]) -> int:
            cells = np.flatnonzero(np.isfinite(field))
            down, across = np.divmod(cells, s.walls.shape[1])
            gaps = (down - wall[0]) ** 2 + (across - wall[1]) ** 2
            return int(min(cells[gaps == gaps.min()], key=field.__getitem__))

        found["closest"] = Task(
            s.each(lambda a, _: mp.shortest_path(s.maze(), a, wall, closest=True)),
            s.route_costs,
            {"SciPy": (s.each(lambda a, _: s.scipy_route(a, nearest)), s.route_costs)},
        )
    return found


def field_tasks(s: Setting) -> dict[str, Task]:
    finders = peers.field_finders(s.walls, s.moves, s.costs, s.graph)
    backward, limit = s.graph.T.tocsr(), RANGE * (1 if s.costs is None else 5) + 0.01
    search = partial(csgraph.dijkstra, return_predecessors=True)
    tree = partial(search, backward)
    if peers.is_even(s.moves, s.costs):
        tree = lambda indices: csgraph.breadth_first_order(backward, indices)  # noqa: E731
    links = ndimage.generate_binary_structure(2, 1 + (peers.MOVES[s.moves].diagonal == "always"))
    floor = s.walls == 0
    return {
        "distances": Task(
            s.each(lambda a, _: mp.distances(s.maze(), a)),
            s.fields,
            {peer: (s.each(lambda a, _, f=find: f(a)), s.fields) for peer, find in finders.items()},
        ),
        # Moves may tie, so only the cells that have one are compared. The tests check the rest.
        "next_moves": Task(
            s.each(lambda a, _: mp.next_moves(s.maze(), a)),
            lambda results: [field.ravel() >= 0 for field in results],
            {
                "SciPy": (
                    s.each(lambda a, _: tree(indices=s.flat(a))),
                    lambda results: [parents >= 0 for _, parents in results],
                )
            },
        ),
        "nearest_source": Task(
            s.each(lambda _, goals: mp.nearest_source(s.maze(), goals)),
            lambda results: [labels.ravel() >= 0 for labels in results],
            {
                "SciPy": (
                    s.each(lambda _, goals: search(s.graph, indices=s.flat(goals), min_only=True)),
                    lambda results: [sources >= 0 for *_, sources in results],
                )
            },
        ),
        "distances(limit)": Task(
            s.each(lambda a, _: mp.distances(s.maze(), a, limit=limit)),
            s.fields,
            {
                "SciPy": (
                    s.each(lambda a, _: csgraph.dijkstra(s.graph, indices=s.flat(a), limit=limit)),
                    s.fields,
                )
            },
        ),
        "components": Task(
            s.each(lambda *_: mp.components(s.maze())),
            lambda results: [labels for labels, _ in results],
            {
                "SciPy": (
                    s.each(lambda *_: ndimage.label(floor, links)),
                    lambda results: [labels for labels, _ in results],
                )
            },
        ),
    }
