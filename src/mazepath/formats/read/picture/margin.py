"""Keep routes out of a maze's margin, or say that one goes through it."""

import numpy as np

from mazepath._inputs.ends import Cells
from mazepath.errors import MazeError
from mazepath.formats.read.picture.ends import Ends, has_clear_edge
from mazepath.formats.read.picture.masks import Mask
from mazepath.formats.read.picture.outline import Outline
from mazepath.maze import Maze
from mazepath.one_route import shortest_path

WALLS_ADDED = (
    "The margin round the maze was made wall, so that no route goes round the outside; "
    "--threshold reads a picture pixel for pixel."
)
ROUTE_LEAVES = "The shortest route goes through the margin, outside the maze."


def walled_in(walls: Mask, outline: Outline, given: Cells) -> Mask:
    """Make the outside wall, but for a trail to the nearest opening from each given end there."""
    sealed = walls | _outside(outline, walls.shape)
    for end in given:
        if end[0] < walls.shape[0] and end[1] < walls.shape[1] and sealed[end] and not walls[end]:
            trail = shortest_path(Maze(walls), end, outline.openings)
            if trail:
                sealed[tuple(trail.cells.T)] = False
    return sealed


def route_leaves(maze: Maze, outline: Outline, ends: Ends) -> bool:
    """Say whether the route is in the margin for longer than it needs to reach an opening."""
    start, goals = ends.start or maze.start, ends.goals or maze.goal
    if start is None or goals is None or not outline.has_margin(maze.shape):
        return False
    try:
        route = shortest_path(maze, start, goals)
    except MazeError:
        return False  # a given end is at fault, and the command will say so
    if route is None:
        return False
    is_outside = _outside(outline, maze.shape)[tuple(route.cells.T)]
    within = np.flatnonzero(~is_outside)
    if len(within) == 0 or is_outside[within[0] : within[-1]].any():
        return True
    # An end in the margin must be joined to the opening nearest it.
    leads = route.cells[[[0, within[0]], [-1, within[-1]]]].tolist()
    return any(outline.nearest_opening(end) != outline.nearest_opening(at) for end, at in leads)


def corners_warning(maze: Maze, walls: Mask, outline: Outline | None) -> str:
    """An end that is None defaults to a corner. Return a warning if that is in the margin."""
    defaults = (maze.start, walls[0, 0]), (maze.goal, walls[-1, -1])
    if not any(end is None and not is_wall for end, is_wall in defaults):
        return ""
    if not (outline.has_margin(walls.shape) if outline else has_clear_edge(walls)):
        return ""
    listed = ", ".join(map(str, outline.openings)) if outline else ""
    return (
        "The ends of this maze are not known, and a route between the default corners would go "
        f"through its margin: give start and goal. Openings found: {listed or 'none'}."
    )


def _outside(outline: Outline, shape: tuple[int, ...]) -> Mask:
    outside = np.ones(shape, np.bool_)
    outside[outline.box] = False if outline.outside is None else outline.outside
    return outside
