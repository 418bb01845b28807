"""Six kinds of square maze, and the four corner-to-corner queries on each."""

import numpy as np
from numpy.typing import NDArray

import mazepath as mp

Walls = NDArray[np.uint8]
Cell = tuple[int, int]

OBSTACLES = ("backtracker", "kruskal", "braided", "random", "rooms")
FAMILIES = (*OBSTACLES, "open")


def make(family: str, size: int = 2049, seed: int = 1) -> Walls:
    rng = np.random.default_rng(seed)
    if family == "open":
        return np.full((size, size), 0, np.uint8)
    if family == "random":
        return (rng.random((size, size), np.float32) < 0.3).astype(np.uint8)
    if family == "rooms":
        return rooms(size, rng)
    algorithm, loops = ("backtracker", 0.1) if family == "braided" else (family, 0)
    maze = mp.generate(size // 2, size // 2, algorithm=algorithm, loops=loops, seed=seed)
    return maze.walls.astype(np.uint8)


def rooms(size: int, rng: np.random.Generator) -> Walls:
    """Rooms of 32x32, with a door in 80% of their walls."""
    walls = np.zeros((size, size), np.uint8)
    walls[::32] = walls[:, ::32] = 1
    for view in walls, walls.T:
        lines, starts = np.mgrid[32 : size - 1 : 32, 0 : size - 32 : 32]
        has_door = rng.random(lines.shape) < 0.8
        view[lines[has_door], (starts + rng.integers(1, 32, lines.shape))[has_door]] = 0
    return walls


def queries(walls: Walls) -> list[tuple[Cell, Cell]]:
    """Return the four diagonal queries, between the largest region's cells nearest each corner."""
    labels, _ = mp.components(walls)
    cells = np.argwhere(labels == np.bincount(labels.ravel())[1:].argmax() + 1)
    down, up = cells.sum(axis=1), cells[:, 1] - cells[:, 0]
    nw, se, ne, sw = (
        tuple(cells[i].tolist()) for i in (down.argmin(), down.argmax(), up.argmax(), up.argmin())
    )
    return [(nw, se), (se, nw), (ne, sw), (sw, ne)]


def small_mazes(count: int) -> Walls:
    """Return a stack of 32x32 mazes with 25% walls and open corners."""
    stack = (np.random.default_rng(1).random((count, 32, 32)) < 0.25).astype(np.uint8)
    stack[:, 0, 0] = stack[:, -1, -1] = 0
    return stack


def solvable_small_mazes(count: int) -> Walls:
    stack = small_mazes(3 * count)
    return stack[mp.batch.shortest_costs(stack) >= 0][:count]
