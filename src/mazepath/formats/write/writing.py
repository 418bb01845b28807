"""Write a maze to a file, in the format that its extension names."""

from __future__ import annotations

import os
from typing import IO, TYPE_CHECKING

import numpy as np
from numpy.typing import ArrayLike

from mazepath._inputs.checks import numeric_array, one_of, whole_number
from mazepath._inputs.packing import wall_array
from mazepath.errors import MazeError
from mazepath.formats.read.reading import PathLike, check_path
from mazepath.formats.signatures import ILLUSTRATION
from mazepath.formats.write import grids
from mazepath.formats.write.layout import Layout
from mazepath.formats.write.printout import RouteLike, route_cells
from mazepath.formats.write.replacing import replacing
from mazepath.maze import Maze, MazeLike, any_map_of, as_maze, is_plain
from mazepath.moves import Hex, Stencil

if TYPE_CHECKING:
    from PIL.Image import Image

    from mazepath.formats.write.drawing import Drawing

EXTENSIONS = (".txt", ".npy", ".npz", ".map", ".png", ".svg", ".gif")
_MAZE_ONLY = {".npy": grids.write_npy, ".npz": grids.write_npz, ".map": grids.write_map}


def write(
    path: PathLike,
    maze: MazeLike,
    route: RouteLike = None,
    *,
    heatmap: bool | ArrayLike = False,
    background: Image | ArrayLike | None = None,
    method: str = "bfs",
    scale: int | None = None,
) -> None:
    """Write a maze to a file. A failed write leaves an existing file whole.

    Parameters
    ----------
    path : str or path
        Its extension names the format. ``.npz`` holds everything about a `Maze`. ``.txt`` and
        ``.png`` hold walls and ends, and ``.npy`` and ``.map`` walls. ``.svg``, ``.gif``, and a
        ``.png`` of more than flat walls and ends, are illustrations, which do not read back.
    maze : Maze or array_like
        ``.npy``, ``.map``, and ``.txt`` without a route, refuse one that has something that they
        would lose, such as costs or links. The first and last can hold floors.
    route : Route, sequence of cells, or a list of routes, optional
        Shown in text and pictures. Pictures join the cells by straight lines, so they may be
        waypoints.
    heatmap, background : optional
        For ``.png`` and ``.svg``: see `picture`.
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
    has_heatmap = heatmap is not None and bool(
        np.ma.isMaskedArray(heatmap) or numeric_array(heatmap, "heatmap").ndim or heatmap
    )
    is_layered = has_heatmap or background is not None
    extension = check_output(path, is_layered)
    one_of(method, "method", ("bfs", "dfs"))
    maze, scale = checked_for(extension, maze, scale, is_layered)
    routes = [] if extension in _MAZE_ONLY else route_cells(maze, route)
    check_nothing_is_lost(extension, maze, has_route=bool(routes))
    with replacing(path) as file:
        if extension == ".txt":
            file.writelines([grids.saved_text(maze, routes).encode(), b"\n"])
        elif extension in _MAZE_ONLY:
            _MAZE_ONLY[extension](file, maze)
        elif extension == ".png" and not (routes or is_layered or _lost_by(extension, maze)):
            from mazepath.formats.write.png import write_plain_png

            write_plain_png(file, maze, scale or 1)
        else:
            from mazepath.formats.write.drawing import Drawing

            _illustrate(file, extension, Drawing(maze, routes, scale, heatmap, background), method)


def checked_for(
    extension: str, maze: MazeLike, scale: int | None, is_shaded: bool
) -> tuple[Maze, int | None]:
    """Check the size of the picture before any work is done on the cells."""
    scale = None if scale is None else whole_number(scale, "scale", least=1)
    maze = maze if isinstance(maze, Maze) else wall_array(maze)
    has_costs = isinstance(maze, Maze) and maze.costs is not None
    check_shape_fits(extension, maze.shape, scale, is_shaded or has_costs)
    return as_maze(maze), scale


def check_output(path: PathLike, is_layered: bool = False) -> str:
    """Return the extension, or refuse it."""
    if not isinstance(path, str | os.PathLike):
        raise MazeError(
            f"write takes a path first, not {type(path).__name__}: call write(path, maze)"
        )
    check_path(path)
    extension = os.path.splitext(path)[1].lower()
    if extension not in EXTENSIONS:
        raise MazeError(f"cannot write {path}: its name must end in one of {' '.join(EXTENSIONS)}")
    if is_layered and extension not in (".png", ".svg"):
        raise MazeError(f"a heatmap or background needs a .png or .svg file, not {extension}")
    return extension


def _lost_by(extension: str, maze: Maze) -> list[str]:
    """Name what a file of bare walls would lose, apart from ends and a rule for diagonals."""
    is_lost = {
        "floors": len(maze.shape) == 3 and extension not in (".txt", ".npy"),
        "costs": maze.costs is not None,
        "spacing": set(maze.spacing) != {1},
        "origin": any(maze.origin),
        "wrap": any(maze.wrap),
        "links": bool(maze.links),
        "climb=False": not maze.climb,
        "move_costs": maze.move_costs is not None,
        "hex moves": isinstance(maze.moves, Hex),
        "Stencil": isinstance(maze.moves, Stencil),
    }
    return [name for name in is_lost if is_lost[name]]


def check_nothing_is_lost(extension: str, maze: Maze, has_route: bool) -> None:
    is_bare_grid = extension in (".npy", ".map") or (extension == ".txt" and not has_route)
    if is_bare_grid and (lost := _lost_by(extension, maze)):
        raise MazeError(
            f"a {extension} file would lose this maze's {' and '.join(lost)}: write .npz, which "
            "holds everything"
        )
    if extension == ".gif" and not is_plain(maze):
        raise MazeError(
            f"a .gif file cannot animate a maze with {any_map_of(maze).feature}: write .png"
        )


def check_shape_fits(
    extension: str, shape: tuple[int, ...], scale: int | None, is_shaded: bool
) -> None:
    """Refuse a picture that is too large. The default scale never takes one past its limit."""
    if extension in (".png", ".gif") or (extension == ".svg" and is_shaded):
        from mazepath.formats.write import drawing, gif

        pixels_a_cell = 1 if extension == ".svg" else scale or 1
        check = gif.check_pixels if extension == ".gif" else drawing.check_pixels
        layout = Layout(shape)
        check(layout.width * pixels_a_cell, layout.height * pixels_a_cell)


def _illustrate(file: IO[bytes], extension: str, drawing: Drawing, method: str) -> None:
    from mazepath.formats.write import gif, png, svg

    if extension == ".gif":
        gif.write_gif(file, drawing, method)
    elif extension == ".svg":
        svg.write_svg(file, drawing)
    else:
        png.save_png(file, drawing.image(drawing.fill()), ILLUSTRATION)
