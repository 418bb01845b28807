"""One route: any, or the shortest."""

from __future__ import annotations

from mazepath._inputs.checks import flag, one_of, real_number
from mazepath._inputs.ends import CellLike, CellsLike
from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.one_route.solve import find_route
from mazepath._kernels.route import Route
from mazepath._kernels.search.query import MapQuery
from mazepath.errors import MazeError
from mazepath.maps import require_equal_steps
from mazepath.maze import Maze, MazeLike, query_on
from mazepath.moves import checked_offset

_AUTO, _FREE = "auto", 0


def any_path(
    maze: MazeLike, start: CellLike | None = None, goal: CellsLike | None = None
) -> Route | None:
    """Find a route by depth-first search, trying moves clockwise from the right.

    On a maze that is not a plain 2-D one, it tries them in the order of ``maze.moves.offsets``.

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
    if not isinstance(maze, Maze):
        maze = Maze(maze)
    if type(maze._map) is not GridMap:
        from mazepath.any_grid.routes import routes_in_turn

        return next(routes_in_turn(maze, start, goal), None)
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
    turn_cost: float = 0,
    heading: CellLike | None = None,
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
    turn_cost : float
        What each 90 degrees of turning adds to the route's cost. Other angles cost in proportion.
    heading : (rows, cols), optional
        The offset that the start faces, such as (0, 1). By default the first step turns freely.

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
    if limit is not None:
        limit = real_number(limit, "limit")
    is_textbook = method is not _AUTO and one_of(method, "method", (_AUTO, "bfs")) == "bfs"
    if not isinstance(maze, Maze):
        maze = Maze(maze)
    if type(maze._map) is not GridMap or turn_cost is not _FREE or heading is not None:
        turn_cost = real_number(turn_cost, "turn_cost")
        if heading is not None:
            heading = checked_offset(heading, "heading", len(maze.shape))
        if turn_cost or type(maze._map) is not GridMap:
            from mazepath.any_grid.routes import refuse_option, shortest_route

            if fewest_turns or is_textbook:
                refuse_option(maze, "fewest_turns" if fewest_turns else 'method="bfs"')
            return shortest_route(maze, start, goal, limit, closest, turn_cost, heading)
    query = query_on(maze, start, goal, "goal" if closest else None)
    if fewest_turns or closest:
        query.set_route_options("fewest_turns" if fewest_turns else "cheapest", closest)
    if limit is not None:
        query.set_limit(limit)
    if is_textbook:
        require_equal_steps(query.map, 'method="bfs"', "leave the method out")
        if fewest_turns:
            raise MazeError('method="bfs" cannot go with fewest_turns: leave the method out')
        textbook_search(query, "bfs", closest)
    return find_route(query)


def textbook_search(query: MapQuery, method: str, closest: bool = False) -> MapQuery:
    """Make the query run "bfs" or "dfs", and return it."""
    query.set_route_options("bfs" if method == "bfs" else "dfs", closest)
    return query
