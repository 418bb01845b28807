"""Move a route to the middle of its corridors, where it cannot be taken for a wall."""

import numpy as np

import mazepath as mp
from mazepath.formats.write.overlay import corridor_width


def centred(maze: mp.Maze, route: mp.Route) -> tuple[mp.Maze, mp.Route]:
    """Return a maze that is open only near the route and is dearer near walls, and its best route.

    That route carries its cost on the given maze.
    """
    in_cells = maze.replace(costs=None, walls=(walls := maze.walls), spacing=1)
    clearance = mp.clearance(in_cells)
    is_far = mp.distances(in_cells, route.cells, limit=corridor_width(walls)) < 0
    costs = (1 if maze.costs is None else maze.costs) / np.maximum(clearance, 1) ** 2
    steered = maze.replace(walls=is_far, costs=costs, start=route[0], goal=route[-1])
    cells = (mp.shortest_path(steered) or route).cells
    return steered, mp.Route(cells, mp.route_cost(maze, cells))
