"""Six kinds of square maze, and the four corner-to-corner queries on each."""

import numpy as np
from numpy.typing import NDArray

import mazepath as mp

Walls = NDArray[np.uint8]
Cell = tuple[int, int]

OBSTACLES = ("backtracker", "kruskal", "braided", "random", "rooms")
FAMILIES = (*OBSTACLES, "open")


def make(family: str, size: int = 2049, seed: int = 1) -> Walls:
    """Make one of the families, "buildings", or scattered walls such as "10% walls"."""
    rng = np.random.default_rng(seed)
    if family == "buildings":
        return buildings(size, seed)
    if family.endswith("% walls"):
        return scattered(int(family.partition("%")[0]) / 100, size, seed)
    if family == "open":
        return np.full((size, size), 0, np.uint8)
    if family == "random":
        return scattered(0.3, size, seed)
    if family == "rooms":
        return rooms(size, rng)
    algorithm, loops = ("backtracker", 0.1) if family == "braided" else (family, 0)
    maze = mp.generate(size // 2, size // 2, algorithm=algorithm, loops=loops, seed=seed)
    return maze.walls.astype(np.uint8)


def scattered(share: float, size: int, seed: int = 1) -> Walls:
    return (np.random.default_rng(seed).random((size, size), np.float32) < share).astype(np.uint8)


def buildings(size: int, seed: int = 1) -> Walls:
    """Open ground, about an eighth of which is under rectangles."""
    rng, walls = np.random.default_rng(seed), np.zeros((size, size), np.uint8)
    longest = min(40, size // 4)
    for _ in range(size * size // (2 * longest * longest)):
        (top, left), (height, width) = rng.integers(size, size=2), rng.integers(2, longest, 2)
        walls[top : top + height, left : left + width] = 1
    return walls


def terrain(kind: str, size: int, seed: int = 1) -> NDArray[np.float64]:
    """Real costs from 1 to 9: "noisy" from cell to cell, or "smooth" hills."""
    rng = np.random.default_rng(seed)
    if kind == "noisy":
        return rng.uniform(1, 9, (size, size))
    down, across = np.mgrid[:size, :size] / min(size / 8, 100)
    waves = rng.normal(size=(8, 3))
    hills = sum(np.sin(a * down + b * across + 9 * phase) for a, b, phase in waves)
    return 1 + 8 * (hills - hills.min()) / np.ptp(hills)


def largest_region(maze: mp.Maze | Walls) -> NDArray[np.int64]:
    labels, _ = mp.components(maze)
    return np.argwhere(labels == np.bincount(labels.ravel())[1:].argmax() + 1)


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
    cells = largest_region(walls)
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
