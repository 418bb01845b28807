"""Draw a route on the picture that its maze was read from."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazepath.formats.read.interface import Backdrop
from mazepath.formats.read.picture.masks import grown
from mazepath.formats.read.picture.pixels import flatten
from mazepath.formats.read.reading import PathLike
from mazepath.formats.signatures import ILLUSTRATION
from mazepath.formats.write.drawing import NARROW, Drawing, check_pixels
from mazepath.formats.write.png import save_png
from mazepath.formats.write.printout import RouteLike, route_cells
from mazepath.formats.write.replacing import replacing
from mazepath.maze import Maze

_CORRIDORS_A_SIDE = 20  # at least, so that a tiny open map is enlarged too
_LINES_A_SIDE = 130  # the route is this many times thinner than the picture is long...
_LINES_A_CORRIDOR = 3  # ...and at least this many times thinner than a corridor
_DOTS_A_SIDE = 70  # likewise for the radius of an end
_FADE = 0.55  # towards white, for walls so fine that they would swamp the route


def write_overlay(
    path: PathLike, backdrop: Backdrop, maze: Maze, route: RouteLike, scale: int | None
) -> None:
    """Write a PNG of the picture's size. By default, only one with narrow corridors is enlarged."""
    image = Image.fromarray(flatten(backdrop.image)[0]).convert("RGB")
    drawing = Drawing(maze, route_cells(maze, route))
    rows, cols = backdrop.edges or (np.arange(image.height + 1), np.arange(image.width + 1))
    walls = maze.walls
    corridor = corridor_width(walls) * (rows[-1] - rows[0]) / maze.shape[0]
    corridor = min(corridor, max(image.size) / _CORRIDORS_A_SIDE)
    fitting = max(drawing.scale * max(maze.shape) // max(image.size), 1)
    scale = scale or (fitting if corridor <= NARROW else 1)
    check_pixels(image.width * scale, image.height * scale)
    image = image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)
    side, corridor = max(image.size), corridor * scale
    width = max(1, round(min(side / _LINES_A_SIDE, corridor / _LINES_A_CORRIDOR)))
    if corridor <= NARROW:
        image = Image.blend(image, Image.new("RGB", image.size, "white"), _FADE)
        width = max(1, round(drawing.line_width * scale))

    def places(xy: NDArray[np.float64]) -> NDArray[np.float64]:
        """Turn (x, y) in cells into pixels."""
        pairs = zip(xy.T, (cols, rows), strict=True)
        along = [np.interp(at, np.arange(len(edges)), edges) for at, edges in pairs]
        return np.asarray(np.column_stack(along) * scale - 0.5)

    pen, colours = ImageDraw.Draw(image), drawing.colours
    for corners, colour, _ in drawing.lines():
        if backdrop.edges is None and scale == 1 and corridor > NARROW:
            image.paste(colours[colour], mask=_spread(corners, walls, width))
        else:
            pen.line(places(corners).ravel().tolist(), colours[colour], width, "curve")
    radius = max(side / _DOTS_A_SIDE, width)
    for cell, colour in drawing.marks():
        x, y = places(np.array([cell])[:, ::-1] + 0.5)[0].tolist()
        pen.ellipse((x - radius, y - radius, x + radius, y + radius), colours[colour], "white")
    with replacing(path) as file:
        save_png(file, image, ILLUSTRATION)


def corridor_width(walls: NDArray[np.bool_]) -> float:
    """Return the floor's area over half the length of its edges."""
    edges = np.count_nonzero(walls[1:] != walls[:-1]) + np.count_nonzero(
        walls[:, 1:] != walls[:, :-1]
    )
    return float(2 * np.count_nonzero(~walls) / edges) if edges else min(walls.shape)


def _spread(corners: NDArray[np.float64], walls: NDArray[np.bool_], width: int) -> Image.Image:
    """Widen the route over the floor only: a shortest one hugs the walls, and would hide them."""
    line = Image.new("L", (walls.shape[1], walls.shape[0]))
    ImageDraw.Draw(line).line(corners.astype(int).ravel().tolist(), 1)
    painted, floor = np.asarray(line) != 0, ~walls
    for _ in range(max(width - 1, 1)):
        painted = grown(painted) & floor
    return Image.fromarray(painted)
