"""Random mazes with any mix of features, and their steps worked out plainly from the manual."""

import itertools
import math

import numpy as np
from scipy.sparse import csr_array
from scipy.sparse.csgraph import dijkstra

import mazepath as mp
from mazepath.maze import any_map_of, maze_on


def on_engine(maze):
    """Return a maze that the engine answers, even if the 2-D kernels could."""
    return maze_on(any_map_of(maze), maze.start, maze.goal)


def random_options(rng, longest=None):
    """Return the arguments of a Maze that has an open cell."""
    axes = int(rng.integers(2, 4))
    shape = tuple(rng.integers(1, 1 + (longest or (7 if axes == 3 else 14)), axes).tolist())
    walls = rng.random(shape) < rng.choice([0, 0.15, 0.4])
    walls[tuple(rng.integers(0, shape))] = False
    options = {"walls": walls, "moves": _random_moves(rng, axes)}
    if rng.random() < 0.4:
        options["wrap"] = (rng.random(axes) < 0.6).tolist()
        if options["moves"] == "hex" and shape[-2] % 2:
            options["wrap"][-2] = False
    if rng.random() < 0.4:
        options["costs"] = _random_costs(rng, shape)
        options["step_cost"] = rng.choice(["entered", "mean"])
    if rng.random() < 0.3:
        options["spacing"] = rng.choice([0.5, 1, 2, 3.3], axes).tolist()
    if rng.random() < 0.2:
        options["climb"] = False
    if rng.random() < 0.4:
        prices = [1] if rng.random() < 0.5 else [0.25, 1, 7, 300]
        options["links"] = [
            (*open_cells(rng, walls, 2), rng.choice(prices), rng.random() < 0.6)
            for _ in range(rng.integers(1, 6))
        ]
    if rng.random() < 0.3:
        size = (len(mp.Maze(**options).moves.offsets), *shape)
        factors = _random_costs(rng, size) if rng.random() < 0.6 else np.ones(size)
        options["move_costs"] = np.where(rng.random(size) < rng.choice([0, 0.2]), np.inf, factors)
    return options


def _random_moves(rng, axes):
    kind = rng.integers(7)
    if kind < 4:
        return ["orthogonal", "king", "octile", "hex"][kind]
    if kind < 6:
        rule = rng.choice(["no_corner", "no_squeeze", "always"])
        return mp.Moves(str(rule), rng.choice([1, 1.2, 2**0.5, 1.9, 2]))
    offsets = [each for each in itertools.product(range(-2, 3), repeat=axes) if any(each)]
    offsets = rng.permutation(offsets)[: rng.choice([3, 8, 32])]
    lengths = [None, np.ones(len(offsets)), rng.uniform(1, 3, len(offsets))]
    return mp.Stencil(offsets, lengths[rng.integers(3)])


def _random_costs(rng, shape):
    return [
        rng.integers(1, 9, shape),
        rng.uniform(1, 9, shape).astype(np.float32),
        10 ** rng.uniform(-2, 3, shape),
        np.full(shape, 2.5),
    ][rng.integers(4)]


def open_cells(rng, walls, count):
    return [tuple(cell) for cell in rng.choice(np.argwhere(~walls), count).tolist()]


class Reference:
    """`steps[cell]` lists (number, to, cost), with links numbered after the moves."""

    def __init__(self, options):
        self.options, self.maze = options, mp.Maze(**options)
        self.walls, self.is_hex = options["walls"], options["moves"] == "hex"
        self.offsets = self.maze.moves.offsets.tolist()
        self.spacing = np.broadcast_to(options.get("spacing", 1.0), self.walls.ndim)
        self.wrap = np.broadcast_to(options.get("wrap", False), self.walls.ndim).tolist()
        self.lengths = [self._length(*each) for each in enumerate(self.offsets)]
        self.cells = [tuple(cell) for cell in np.argwhere(~self.walls).tolist()]
        self.steps = {cell: list(self._moves_from(cell)) for cell in self.cells}
        numbers = dict.fromkeys(self.cells, len(self.offsets))
        for a, b, cost, both_ways in options.get("links", ()):
            for here, there in [(a, b), (b, a)][: 1 + both_ways]:
                self.steps[here].append((numbers[here], there, cost))
                numbers[here] += 1

    def position(self, cell):
        place = np.array(cell, float)
        if self.is_hex:
            place[-2:] = cell[-2] * 3**0.5 / 2, cell[-1] + cell[-2] % 2 / 2
        return place * self.spacing

    def _length(self, number, offset):
        moves, line = self.maze.moves, np.linalg.norm(self.position(offset))
        if isinstance(moves, mp.Moves):
            k = np.count_nonzero(offset)
            return moves.diagonal_cost ** math.log2(k) * line / k**0.5
        return line if self.is_hex or moves.lengths is None else moves.lengths[number]

    def _open_at(self, cell, offset):
        sides = self.walls.shape
        to = tuple(
            (x + d) % side if wraps else x + d
            for x, d, side, wraps in zip(cell, offset, sides, self.wrap, strict=True)
        )
        inside = all(0 <= x < side for x, side in zip(to, sides, strict=True))
        return to if inside and not self.walls[to] else None

    def _passes_corners(self, cell, offset):
        rule = getattr(self.maze.moves, "diagonal", "always")
        if rule in ("always", "never"):
            return True
        walks = (
            all(
                self._open_at(cell, [d * (axis in order[:n]) for axis, d in enumerate(offset)])
                for n in range(1, len(order))
            )
            for order in itertools.permutations(np.flatnonzero(offset).tolist())
        )
        return all(walks) if rule == "no_corner" else any(walks)

    def _moves_from(self, cell):
        costs, factors = self.options.get("costs"), self.options.get("move_costs")
        for number, offset in enumerate(self.offsets):
            if self.is_hex and offset[-2] and cell[-2] % 2:
                offset = [*offset[:-1], offset[-1] + 1]
            if len(cell) == 3 and offset[0] and not self.options.get("climb", True):
                continue
            if (to := self._open_at(cell, offset)) and self._passes_corners(cell, offset):
                cost = self.lengths[number]
                if costs is not None:
                    is_mean = self.options["step_cost"] == "mean"
                    cost *= (float(costs[to]) + float(costs[cell if is_mean else to])) / 2
                cost *= 1 if factors is None else float(factors[number][cell])
                if cost < math.inf:
                    yield number, to, cost

    def fields(self, sources, reverse=False):
        """Return a field for each source, with inf where it does not reach."""
        arcs = [(cell, to, cost) for cell in self.cells for _, to, cost in self.steps[cell]]
        arcs = [(b, a, cost) for a, b, cost in arcs] if reverse else arcs
        totals = cheapest(list(np.ndindex(self.walls.shape)), arcs, sources)
        return totals.reshape(len(sources), *self.walls.shape)

    def price(self, cells):
        return sum(
            min((cost for _, to, cost in self.steps[a] if to == b != a), default=math.inf)
            for a, b in itertools.pairwise(cells)
        )

    def turning_steps(self, cell, facing, turn_cost):
        """Yield (to, facing, cost). A link keeps the facing, which is None while it is free."""
        for number, to, cost in self.steps[cell]:
            ray = facing
            if number < len(self.offsets):
                ray = tuple(self.position(self.offsets[number]).tolist())
                cost += turn_cost * quarter_turns(facing or ray, ray)
            yield to, ray, cost


def quarter_turns(a, b):
    dot = sum(x * y for x, y in zip(a, b, strict=True))
    cross = math.hypot(*(a[i] * b[j] - a[j] * b[i] for i in range(len(a)) for j in range(i)))
    return math.atan2(cross, dot) / (math.pi / 2)


def cheapest(nodes, arcs, sources):
    number, least = {node: i for i, node in enumerate(nodes)}, {}
    for a, b, cost in arcs:
        least[number[a], number[b]] = min(cost, least.get((number[a], number[b]), math.inf))
    pairs = np.array(list(least), np.int32).reshape(-1, 2)
    graph = csr_array((list(least.values()), tuple(pairs.T)), (len(nodes),) * 2, float)
    return dijkstra(graph, indices=[number[source] for source in sources])
