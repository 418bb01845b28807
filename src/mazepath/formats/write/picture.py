"""A maze as a Pillow image, with no file."""

from __future__ import annotations

from numpy.typing import ArrayLike
from PIL import Image

from mazepath.formats.write.drawing import Drawing
from mazepath.formats.write.printout import RouteLike, route_cells
from mazepath.formats.write.writing import checked_for
from mazepath.maze import MazeLike


def picture(
    maze: MazeLike,
    route: RouteLike = None,
    *,
    heatmap: bool | ArrayLike = False,
    background: Image.Image | ArrayLike | None = None,
    scale: int | None = None,
) -> Image.Image:
    """Draw a maze, as `write` draws its illustrations. A notebook shows the result.

    Parameters
    ----------
    maze : Maze or array_like
        Dearer terrain is darker. Floors stand side by side, and links are thin orange lines.
    route : Route, sequence of cells, or a list of routes, optional
        Its ends are shown in place of the maze's: the start green, and the goal red. It may
        cross walls. Each of several routes has its own colour, and shows where they overlap.
    heatmap : bool or array_like, default False
        True colours the cells by their distance from the start. An array of the maze's shape
        colours them from its least value, yellow, to its greatest, purple. Walls, NaN, inf and
        masked cells are left as they are.
    background : PIL.Image.Image or array_like, optional
        An image to draw on, in place of the walls and floor. It is stretched to cover the maze.
    scale : int, optional
        Pixels a cell. By default as many as fit in 800 pixels, from 1 to 40. A background keeps
        its size if it has more than 3 pixels a cell.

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
    maze, scale = checked_for(".png", maze, scale, is_shaded=True)
    drawing = Drawing(maze, route_cells(maze, route), scale, heatmap, background)
    return drawing.image(drawing.fill()).convert("RGB")
