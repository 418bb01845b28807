"""Random mazes."""

from __future__ import annotations

import random

from mazepath._inputs.checks import one_of, real_number, seed_or_none, whole_number
from mazepath._inputs.packing import check_size
from mazepath._kernels.generators import Carver
from mazepath.errors import LimitError
from mazepath.maze import Maze

ALGORITHMS = ("backtracker", "kruskal", "wilson")
MAX_ROOMS = 2**30


def generate(
    rows: int,
    cols: int,
    *,
    algorithm: str = "backtracker",
    loops: float = 0.0,
    seed: int | None = None,
) -> Maze:
    """Make a random maze.

    Parameters
    ----------
    rows, cols : int
        Rooms down and across. The grid is ``2 * rows + 1`` by ``2 * cols + 1`` cells.
    algorithm : {"backtracker", "kruskal", "wilson"}
        Long corridors, short dead ends, or uniform among all perfect mazes.
    loops : float, default 0
        The share of the remaining inner walls to remove. At 0 there is exactly one route.
    seed : int, optional
        Gives the same maze on every platform and in every release.

    Returns
    -------
    Maze
        Its start is the top left room, and its goal the bottom right one.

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
    rows, cols = whole_number(rows, "rows", least=1), whole_number(cols, "cols", least=1)
    one_of(algorithm, "algorithm", ALGORITHMS)
    walls_to_open = round(real_number(loops, "loops", 0, 1) * (rows - 1) * (cols - 1))
    if rows * cols > MAX_ROOMS:
        raise LimitError(f"{rows} x {cols} rooms is past the generators' limit of 2**30 rooms")
    check_size(2 * rows + 1, 2 * cols + 1)
    # Python promises that random() repeats across versions; it has 53 bits.
    carver = Carver(rows, cols, int(random.Random(seed_or_none(seed)).random() * 2**53))
    getattr(carver, algorithm)()
    if walls_to_open:
        carver.open_walls(walls_to_open)
    return Maze(carver.finish(), start=(1, 1), goal=(2 * rows - 1, 2 * cols - 1))
