"""Random mazes."""

from __future__ import annotations

import random
from typing import Any, NamedTuple

import numpy as np

from mazepath._inputs.checks import one_of, real_number, seed_or_none, whole_number
from mazepath._inputs.packing import Shape, check_size
from mazepath._kernels.generators.algorithms import ALGORITHMS, carve
from mazepath.errors import LimitError
from mazepath.maze import Maze

MAX_ROOMS = 2**30


class Recipe(NamedTuple):
    """All that decides a maze but its seed."""

    shape: Shape
    algorithm: str
    extra_doors: int


def generate(
    rows: int,
    cols: int,
    *,
    depth: int | None = None,
    algorithm: str = "backtracker",
    loops: float = 0.0,
    seed: int | None = None,
) -> Maze:
    """Make a random maze.

    Parameters
    ----------
    rows, cols : int
        Rooms down and across. The grid is ``2 * rows + 1`` by ``2 * cols + 1`` cells.
    depth : int, optional
        Makes a 3-D maze that is so many rooms deep, and so has ``2 * depth + 1`` floors.
    algorithm : {"backtracker", "kruskal", "wilson", "prim", "division"}
        In turn: long corridors; short dead ends; uniform among all perfect mazes; passages that
        radiate from one room; and long straight walls, by recursive division.
    loops : float, default 0
        The share of the remaining inner walls to remove. At 0 there is exactly one route.
    seed : int, optional
        Gives the same maze on every platform and in every release.

    Returns
    -------
    Maze
        Its start is the top left room, and its goal the opposite one.

    Examples
    --------
    >>> import mazepath as mp
    >>> print(mp.render(mp.generate(2, 4, loops=0.4, seed=1)))
    #########
    #S....#.#
    #.#.###.#
    #......E#
    #########
    """
    shape, algorithm, extra_doors = checked_recipe(rows, cols, algorithm, loops, depth)
    states = np.array([first_draw(seed_or_none(seed))], np.uint64)
    grids = np.empty((1, *shape), np.uint8)
    carve(grids, states, algorithm, extra_doors)
    return Maze(grids[0], start=(1,) * len(shape), goal=tuple(side - 2 for side in shape))


def checked_recipe(rows: Any, cols: Any, algorithm: Any, loops: Any, depth: Any = None) -> Recipe:
    rows, cols = whole_number(rows, "rows", least=1), whole_number(cols, "cols", least=1)
    floors = 1 if depth is None else whole_number(depth, "depth", least=1)
    one_of(algorithm, "algorithm", ALGORITHMS)
    loops = real_number(loops, "loops", 0, 1)
    if rows * cols > MAX_ROOMS:
        raise LimitError(f"{rows} x {cols} rooms is past the limit of 2**30 rooms: ask for fewer")
    check_size(*(shape := (2 * floors + 1, 2 * rows + 1, 2 * cols + 1)[depth is None :]))
    # Of the doors that a perfect maze leaves shut, so many are on its floors, and so many between.
    doors = loops * (rows - 1) * (cols - 1) * floors + loops * (floors - 1) * (rows * cols - 1)
    return Recipe(shape, algorithm, round(doors))


def first_draw(seed: int | None) -> int:
    """Return the state in which a seed starts the carver's stream of numbers."""
    # Python promises that random() repeats across versions; it has 53 bits.
    return int(random.Random(seed).random() * 2**53)
