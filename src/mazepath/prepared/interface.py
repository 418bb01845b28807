"""Prepare a maze for many queries."""

from __future__ import annotations

from mazepath._inputs.checks import real_number
from mazepath.maze import Maze, MazeLike, as_maze, map_of, maze_on, with_map
from mazepath.prepared.building import DEFAULT_MEMORY_LIMIT, build_index
from mazepath.prepared.payoff import most_work, pays
from mazepath.prepared.storing import Prepared


def prepare(
    maze: MazeLike, *, memory_limit: float = DEFAULT_MEMORY_LIMIT, progress: bool = False
) -> Maze:
    """Return the maze with an index, from which shortest routes come without a search.

    `shortest_path` to one goal, `batch.shortest_costs`, `batch.shortest_paths` and
    `batch.distance_matrix` use the index. Costs are the same as without it, though the route may
    be another of those that tie. Every other function treats the maze as before.

    The work of building an index is bounded in proportion to the cells. If that is not enough, or
    if searching proves quicker than the index, the maze that is returned has none.

    Parameters
    ----------
    maze : Maze or array_like
        Its cells must be square. If their costs differ, its steps must all be one length, as
        orthogonal and king moves are.
    memory_limit : float, default 2 GiB
        The most bytes to use at any time. With less, the index is smaller and queries slower.
    progress : bool
        Show a bar.

    Returns
    -------
    Maze
        It keeps the index when it is pickled, or when `replace` changes only its ends or origin.

    Raises
    ------
    LimitError
        If even the smallest index needs more than `memory_limit`.

    Examples
    --------
    >>> import mazepath as mp
    >>> maze = mp.prepare([[0, 1, 0], [0, 0, 0]])
    >>> mp.shortest_path(maze, (0, 0), (0, 2)).cost
    4.0
    """
    limit = int(min(real_number(memory_limit, "memory_limit", least=1), 2**60))
    maze = as_maze(maze)
    grid_map = map_of(maze, "prepare")
    if grid_map.prepared is not None and grid_map.prepared.memory_limit == limit:
        return maze
    plain = maze_on(grid_map.indexed_by(None))
    try:
        index = build_index(map_of(plain), limit, most_work(grid_map), progress)
    except TimeoutError:
        return with_map(maze, map_of(plain))
    indexed = Prepared(plain, index, limit).new_map()
    return with_map(maze, indexed if pays(indexed, map_of(plain)) else map_of(plain))
