"""One route: any, or the shortest."""

from __future__ import annotations

from mazepath._inputs.checks import flag, one_of, real_number
from mazepath._inputs.ends import CellLike, CellsLike
from mazepath._kernels.one_route.solve import find_route
from mazepath._kernels.route import Route
from mazepath._kernels.search.query import MapQuery
from mazepath.errors import MazeError
from mazepath.maps import require_equal_steps
from mazepath.maze import MazeLike, query_on

_AUTO = "auto"


def any_path(
    maze: MazeLike, start: CellLike | None = None, goal: CellsLike | None = None
) -> Route | None:
    """Find a route by depth-first search, trying moves clockwise from the right.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    start : (row, col), optional
        By default the maze's own, or else its top left corner.
    goal : (row, col) or (n, 2) array_like, optional
        By default the maze's own, or else its bottom right corner.

    Returns
    -------
    Route or None
        The first route found to any goal, or None if there is none.

    Examples
    --------
    >>> import mazepath as mp
    >>> list(mp.any_path([[0, 0], [0, 0]], goal=(1, 0)))
    [(0, 0), (0, 1), (1, 1), (1, 0)]
    """
    return find_route(textbook_search(query_on(maze, start, goal), "dfs"))


def shortest_path(
    maze: MazeLike,
    start: CellLike | None = None,
    goal: CellsLike | None = None,
    *,
    method: str = "auto",
    fewest_turns: bool = False,
    closest: bool = False,
    limit: float | None = None,
) -> Route | None:
    """Find a cheapest route from the start to any of the goals.

    Parameters
    ----------
    maze : Maze or array_like
        In an array, 0 is open and anything else is a wall.
    start : (row, col), optional
        By default the maze's own, or else its top left corner.
    goal : (row, col) or (n, 2) array_like, optional
        By default the maze's own, or else its bottom right corner.
    method : {"auto", "bfs"}
        "auto" picks the fastest kernel. "bfs" is the textbook breadth-first search, which needs
        steps of equal cost.
    fewest_turns : bool
        Among the cheapest routes, return one that turns least.
    closest : bool
        If no goal can be reached, go to the reachable cell nearest to one in a straight line.
    limit : float, optional
        The most that the route may cost. Unless `closest` is set, the search looks no further.

    Returns
    -------
    Route or None
        None if there is no route, or it would cost more than `limit`.

    Examples
    --------
    >>> import mazepath as mp
    >>> route = mp.shortest_path([[0, 1, 0], [0, 0, 0]], (0, 0), (0, 2))
    >>> list(route), route.cost
    ([(0, 0), (1, 0), (1, 1), (1, 2), (0, 2)], 4.0)
    """
    if fewest_turns is not False or closest is not False:
        fewest_turns, closest = flag(fewest_turns, "fewest_turns"), flag(closest, "closest")
    query = query_on(maze, start, goal, "goal" if closest else None)
    if fewest_turns or closest:
        query.set_route_options("fewest_turns" if fewest_turns else "cheapest", closest)
    if limit is not None:
        query.set_limit(real_number(limit, "limit"))
    if method is not _AUTO and one_of(method, "method", (_AUTO, "bfs")) == "bfs":
        require_equal_steps(query.map, 'method="bfs"')
        if fewest_turns:
            raise MazeError('method="bfs" fixes the route, so it cannot go with fewest_turns')
        textbook_search(query, "bfs")
    return find_route(query)


def textbook_search(query: MapQuery, method: str) -> MapQuery:
    """Make the query run "bfs" or "dfs", and return it."""
    if method == "bfs":
        query.force("breadth_first")
    else:
        query.set_route_options("any", False)
    return query
