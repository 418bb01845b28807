"""Seeded random problems, of every kind that selects a different kernel."""

import math
from typing import NamedTuple

import numpy as np

import mazepath as mp
from tests.reference import Priced

SIDES = [1, 2, 3, 5, 7, 8, 9, 15, 16, 17, 31, 33, 56, 57, 63, 64, 65, 70, 129]
MOVES = [
    *[mp.Moves("never")] * 5,
    *[mp.Moves("no_corner", math.sqrt(2))] * 3,
    *[mp.Moves("always", 1)] * 3,
    *[
        mp.Moves(rule, cost)
        for rule in ("no_corner", "no_squeeze", "always")
        for cost in (1, 1.1, 1.5, 2)
    ],
]


class Problem(NamedTuple):
    walls: np.ndarray
    moves: mp.Moves
    costs: np.ndarray | Priced | None
    rng: np.random.Generator

    def maze(self):
        options = self.costs._asdict() if isinstance(self.costs, Priced) else {"costs": self.costs}
        return mp.Maze(self.walls, moves=self.moves, **options)

    def cells(self, count):
        floor = np.argwhere(self.walls == 0)
        return [tuple(cell) for cell in floor[self.rng.integers(len(floor), size=count)].tolist()]


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def random_walls(rng, shape):
    kind = rng.integers(4)
    if kind == 0:
        rooms = shape[0] // 2 + 1, shape[1] // 2 + 1
        maze = mp.generate(
            *rooms,
            algorithm=pick(rng, ["backtracker", "kruskal", "wilson"]),
            loops=pick(rng, [0, 0.1, 0.3, 0.9]),
            seed=rng.integers(2**32),
        )
        walls = maze.walls[rng.integers(2) :, rng.integers(2) :][: shape[0], : shape[1]]
        return walls | (rng.random(shape) < pick(rng, [0, 0, 0.02]))
    if kind == 1:
        walls = np.zeros(shape, bool)
        for _ in range(rng.integers(12)):
            top, left = rng.integers(shape)
            height, width = rng.permutation([rng.integers(1, 4), rng.integers(1, 90)])
            walls[top : top + height, left : left + width] = True
        return walls
    return rng.random(shape) < pick(rng, [0.02, 0.1, 0.25, 0.35, 0.5])


def random_costs(rng, shape):
    return pick(
        rng,
        [
            lambda: rng.integers(1, 10, shape),
            lambda: rng.integers(1, 256, shape).astype(np.uint8),
            lambda: rng.integers(1, 10**6, shape),
            lambda: rng.uniform(1, 9, shape).astype(np.float32),
            lambda: rng.random(shape) ** 2 + 1e-6,
            lambda: np.where(rng.random(shape) < 0.2, 1e6, 1),
            lambda: np.where(rng.random(shape) < 0.1, 5, 1),
            lambda: np.full(shape, 0.25),
        ],
    )()


def random_problem(seed, sides=SIDES, terrain=0.3):
    rng = np.random.default_rng(seed)
    shape = pick(rng, sides), pick(rng, sides)
    walls = random_walls(rng, shape)
    if walls.all():
        walls[tuple(rng.integers(shape))] = False
    costs = random_costs(rng, shape) if rng.random() < terrain else None
    if rng.random() < terrain * (0.3 if costs is None else 1.5):
        spacing = pick(rng, [(1, 1), (0.05, 0.05), (30, 30), (1, 2), (7.5, 0.3)])
        costs = Priced(costs, pick(rng, ["entered", "mean"]), spacing)
    return Problem(walls, pick(rng, MOVES), costs, rng)
