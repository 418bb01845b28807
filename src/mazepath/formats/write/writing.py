"""Write a maze to a file, in the format that its extension names."""

from __future__ import annotations

import os
from typing import IO

from mazepath._inputs.checks import flag, one_of, whole_number
from mazepath._inputs.packing import Shape, wall_array
from mazepath.errors import MazeError
from mazepath.formats.read.reading import PathLike, check_path
from mazepath.formats.write import grids
from mazepath.formats.write.printout import RouteLike, Routes, route_cells
from mazepath.formats.write.replacing import replacing
from mazepath.maze import Maze, MazeLike, as_maze

EXTENSIONS = (".txt", ".npy", ".npz", ".map", ".png", ".svg", ".gif")
_MAZE_ONLY = {".npy": grids.write_npy, ".npz": grids.write_npz, ".map": grids.write_map}


def write(
    path: PathLike,
    maze: MazeLike,
    route: RouteLike = None,
    *,
    heatmap: bool = False,
    method: str = "bfs",
    scale: int | None = None,
) -> None:
    """Write a maze to a file. A failed write leaves an existing file whole.

    Parameters
    ----------
    path : str or path
        Its extension names the format. ``.npz`` holds everything about a `Maze`. ``.txt`` and
        ``.png`` hold walls and ends, and ``.npy`` and ``.map`` walls. ``.svg``, ``.gif``, and a
        ``.png`` with a route, a heatmap, costs, a spacing or an origin, are illustrations, which
        do not read back.
    maze : Maze or array_like
        One with costs, a spacing or an origin is refused by ``.npy``, ``.map``, and ``.txt``
        without a route.
    route : Route, sequence of (row, col), or a list of routes, optional
        Shown in text and pictures. Pictures join the cells by straight lines, so they may be
        waypoints.
    heatmap : bool, default False
        In ``.png`` or ``.svg``, colour cells by their distance from the start.
    method : {"bfs", "dfs"}
        The search that a ``.gif`` animates.
    scale : int, optional
        Pixels a cell.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.write("hills.npz", mp.Maze([[0, 0]], costs=[[1, 5]], moves="king"))
    >>> mp.read("hills.npz").costs.tolist()
    [[1, 5]]
    """
    extension = check_output(path, heatmap := flag(heatmap, "heatmap"))
    one_of(method, "method", ("bfs", "dfs"))
    scale = None if scale is None else whole_number(scale, "scale", least=1)
    maze = maze if isinstance(maze, Maze) else wall_array(maze)
    has_costs = isinstance(maze, Maze) and maze.costs is not None
    check_shape_fits(extension, (maze.shape[0], maze.shape[1]), scale, heatmap or has_costs)
    maze = as_maze(maze)
    routes = [] if extension in _MAZE_ONLY else route_cells(maze, route)
    check_nothing_is_lost(extension, maze, has_route=bool(routes))
    with replacing(path) as file:
        if extension == ".txt":
            grids.write_text(file, maze, routes)
        elif extension in _MAZE_ONLY:
            _MAZE_ONLY[extension](file, maze)
        else:
            _write_picture(file, extension, maze, routes, heatmap, method, scale)


def check_output(path: PathLike, heatmap: bool) -> str:
    """Return the extension, or refuse it."""
    if not isinstance(path, str | os.PathLike):
        raise MazeError(f"write takes a path first, not {type(path).__name__}")
    check_path(path)
    extension = os.path.splitext(path)[1].lower()
    if extension not in EXTENSIONS:
        raise MazeError(f"cannot write {path}: its name must end in one of {' '.join(EXTENSIONS)}")
    if heatmap and extension not in (".png", ".svg"):
        raise MazeError(f"a heatmap needs a .png or .svg file, not {extension}")
    return extension


def _held_only_by_npz(maze: Maze) -> list[str]:
    is_set = {
        "costs": maze.costs is not None,
        "spacing": maze.spacing != (1, 1),
        "origin": any(maze.origin),
    }
    return [name for name in is_set if is_set[name]]


def check_nothing_is_lost(extension: str, maze: Maze, has_route: bool) -> None:
    is_bare_grid = extension in (".npy", ".map") or (extension == ".txt" and not has_route)
    if is_bare_grid and (lost := _held_only_by_npz(maze)):
        raise MazeError(
            f"a {extension} file would lose this maze's {' and '.join(lost)}: write .npz, which "
            "holds everything"
        )


def check_shape_fits(extension: str, shape: Shape, scale: int | None, is_shaded: bool) -> None:
    """Refuse a picture that is too large. The default scale never takes one past its limit."""
    if extension in (".png", ".gif") or (extension == ".svg" and is_shaded):
        from mazepath.formats.write import drawing, gif

        pixels_a_cell = 1 if extension == ".svg" else scale or 1
        check = gif.check_pixels if extension == ".gif" else drawing.check_pixels
        check(shape[0] * pixels_a_cell, shape[1] * pixels_a_cell)


def _write_picture(
    file: IO[bytes],
    extension: str,
    maze: Maze,
    routes: Routes,
    heatmap: bool,
    method: str,
    scale: int | None,
) -> None:
    from mazepath.formats.write import drawing, gif, png, svg

    picture = drawing.Drawing(maze, routes, scale)
    if extension == ".gif":
        gif.write_gif(file, picture, method)
    elif extension == ".svg":
        svg.write_svg(file, picture, heatmap)
    elif heatmap or routes or _held_only_by_npz(maze):
        png.write_illustration(file, picture, heatmap)
    else:
        png.write_plain_png(file, maze, scale or 1)
