"""Random mazes whose right reading is known, and the three verdicts on a reading."""

from typing import NamedTuple

import numpy as np

import mazepath as mp

RIGHT, REFUSED, MISREAD = "right", "refused", "misread"
ALGORITHMS = ("backtracker", "kruskal", "wilson", "prim", "division")


class Truth(NamedTuple):
    walls: np.ndarray
    start: tuple[int, int]
    goal: tuple[int, int]
    is_marked: bool


def pick(rng, choices):
    return choices[rng.integers(len(choices))]


def random_truth(rng):
    """Return a maze that is closed or has two openings, and whose ends may need marks."""
    rows, cols = rng.integers(4, 12, 2).tolist()
    loops, seed = pick(rng, [0, rng.uniform(0, 0.3)]), int(rng.integers(2**31))
    walls = mp.generate(rows, cols, algorithm=pick(rng, ALGORITHMS), loops=loops, seed=seed).walls
    rooms = [(row, col) for row in range(1, 2 * rows, 2) for col in range(1, 2 * cols, 2)]
    is_marked = rng.random() < 0.5
    if rng.random() < 0.5:
        (top, left), (bottom, right) = pick(rng, rooms), pick(rng, rooms)
        ends = pick(rng, [((0, left), (2 * rows, right)), ((top, 0), (bottom, 2 * cols))])
        walls[ends[0]] = walls[ends[1]] = False
    elif is_marked:
        start = pick(rng, rooms)
        ends = (
            start,
            pick(rng, [room for room in rooms if np.abs(np.subtract(room, start)).sum() > 4]),
        )
    else:
        ends = rooms[0], rooms[-1]
    return Truth(walls, *ends, is_marked)
