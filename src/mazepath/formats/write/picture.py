"""A maze as a Pillow image, with no file."""

from __future__ import annotations

from PIL import Image

from mazepath._inputs.checks import flag, whole_number
from mazepath._inputs.packing import wall_array
from mazepath.formats.write.drawing import Drawing, check_pixels
from mazepath.formats.write.printout import RouteLike, route_cells
from mazepath.maze import Maze, MazeLike, as_maze


def picture(
    maze: MazeLike, route: RouteLike = None, *, heatmap: bool = False, scale: int | None = None
) -> Image.Image:
    """Draw a maze, as `write` draws its illustrations. A notebook shows the result.

    Parameters
    ----------
    maze : Maze or array_like
        Dearer terrain is darker.
    route : Route, sequence of (row, col), or a list of routes, optional
        Its ends are shown in place of the maze's: the start green, and the goal red.
    heatmap : bool, default False
        Colour cells by their distance from the start.
    scale : int, optional
        Pixels a cell. By default as many as fit in 800 pixels, from 1 to 40.

    Returns
    -------
    PIL.Image.Image
        In RGB.

    Examples
    --------
    >>> import mazepath as mp
    >>> maze = mp.generate(4, 6, seed=1)
    >>> mp.picture(maze, mp.shortest_path(maze)).size
    (520, 360)
    """
    scale = None if scale is None else whole_number(scale, "scale", least=1)
    maze = maze if isinstance(maze, Maze) else wall_array(maze)
    check_pixels(maze.shape[0] * (scale or 1), maze.shape[1] * (scale or 1))
    maze = as_maze(maze)
    drawing = Drawing(maze, route_cells(maze, route), scale)
    fill = drawing.heat_fill() if flag(heatmap, "heatmap") else drawing.plain_fill()
    return drawing.image(fill).convert("RGB")
