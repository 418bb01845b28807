"""One route: any, or the shortest."""

from mazepath._inputs.checks import one_of
from mazepath._inputs.ends import Cell, CellLike, Cells, CellsLike, as_cells
from mazepath._kernels.grid import PackedGrid
from mazepath._kernels.one_route import find_closest, find_route
from mazepath._kernels.route import Route
from mazepath.errors import MazeError
from mazepath.maze import MazeLike, as_maze, require_equal_steps

_AUTO = "auto"


def any_path(
    maze: MazeLike, start: CellLike | None = None, goal: CellsLike | None = None
) -> Route | None:
    """Return the first route that depth-first search finds, or None if there is none.

    It tries moves clockwise from the right: right, down, left, up.
    """
    maze = as_maze(maze)
    return find_route(maze._grid, "dfs", *maze._ends(start, goal))


def shortest_path(
    maze: MazeLike,
    start: CellLike | None = None,
    goal: CellsLike | None = None,
    *,
    method: str = "auto",
    fewest_turns: bool = False,
    closest: bool = False,
) -> Route | None:
    """Return a cheapest route to the nearest goal, or None if there is none.

    method: "auto" picks the fastest kernel; "bfs" is the textbook breadth-first search.
    fewest_turns: among the cheapest routes, return one that turns least.
    closest: if no goal can be reached, go to the reachable cell nearest to one.
    """
    maze = as_maze(maze)
    if method is not _AUTO and one_of(method, "method", (_AUTO, "bfs")) == "bfs":
        require_equal_steps(maze, 'method="bfs"')
        if fewest_turns:
            raise MazeError('method="bfs" fixes the route, so it cannot go with fewest_turns')
    kernel = "fewest_turns" if fewest_turns else method
    origin, goals = maze._ends(start, goal, "goal" if closest else None)
    if closest:
        return _closest_route(maze._grid, kernel, origin, goals)
    return find_route(maze._grid, kernel, origin, goals)


def _closest_route(grid: PackedGrid, kernel: str, start: Cell, goals: Cells) -> Route | None:
    open_goals = tuple(cell for cell in goals if grid.is_open(*cell))
    if open_goals and (route := find_route(grid, kernel, start, open_goals)):
        return route
    return find_route(grid, kernel, start, as_cells(find_closest(grid, start, goals), "goal"))
