"""Draw a maze, its routes and its ends: what the PNG, GIF and SVG writers share."""

import io
from collections.abc import Iterator
from itertools import pairwise
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.ends import Cell
from mazepath.errors import LimitError, MazeError
from mazepath.formats.read.picture.decoding import MAX_PIXELS, load_pixels
from mazepath.formats.read.picture.pixels import flatten
from mazepath.formats.write import shading
from mazepath.formats.write.layout import layout_of
from mazepath.formats.write.printout import Routes, shown_ends
from mazepath.formats.write.shading import FLOOR, GOAL, LINK, PAGE, ROUTE_COLOURS, START
from mazepath.maze import Maze
from mazepath.whole_map import distances

NARROW = 3  # pixels; corridors no wider cannot show a route within them
_COMFORTABLE_PIXELS = 800
_HEAT_OPACITY = 170  # of 255, over a background


class Line(NamedTuple):
    corners: NDArray[np.float64]  # each (x, y)
    colour: int
    width: float


class Dot(NamedTuple):
    x: float
    y: float
    radius: float
    colour: int


class Drawing:
    """Lengths are in cells. On a big maze the route and ends are many cells wide, to be seen."""

    def __init__(
        self,
        maze: Maze,
        routes: Routes,
        scale: int | None = None,
        heatmap: Any = False,
        background: Any = None,
    ) -> None:
        self.maze, self.routes, self.layout = maze, routes, layout_of(maze)
        self.heatmap = shading.checked_heatmap(heatmap, maze.shape)
        self.starts, self.goals = shown_ends(maze, routes)
        self.extent = self.layout.width, self.layout.height
        side = max(self.extent)
        self.usual_scale = min(max(_COMFORTABLE_PIXELS // side, 1), 40)
        self.scale = scale or self.usual_scale
        self.size = self.layout.width * self.scale, self.layout.height * self.scale
        self.background = None if background is None else _rgb_image(background)
        if self.background and not scale:
            is_fine = min(np.divide(self.background.size, self.extent)) > min(NARROW, self.scale)
            self.size = self.background.size if is_fine else self.size
        elif self.background:  # which even an SVG holds at this scale
            check_pixels(*self.size)
        self.line_width, self.radius = max(0.45, side / 300), max(0.45, side / 90)
        # Walls too fine to see as lines would swamp the route if they were dark.
        self.colours = shading.palette(has_pale_walls=side >= 400 and bool(routes))

    def fill(self) -> NDArray[np.uint8]:
        """Return each cell's index into `colours`."""
        fill = shading.plain_fill(self.maze)
        if self.heatmap is True:
            sources = [start for start in self.starts if fill[start] != shading.WALL]
            if len(self.maze.shape) == 3 and not (sources or self.maze.start):
                raise MazeError("heatmap=True needs a start, and this maze has none: give a route")
            steps = distances(self.maze, sources or None)
            fill[steps >= 0] = shading.shades(steps[steps >= 0], steps.max())
        elif self.heatmap is not False:
            shading.shade(fill, self.heatmap)
        return fill

    def lines(self) -> Iterator[Line]:
        """Yield the links and then the routes. A route is wider than those drawn over it."""
        for link in self.maze.links:
            yield Line(self.layout.centres(np.array(link[:2])), LINK, self.line_width / 6)
        layers = self._layers()
        thinnest = self.line_width * 2 / (max(layers, default=1) + 1)
        if len(set(layers)) > 1:
            thinnest = max(thinnest, 2 / self.scale)  # a pixel shows on each side
        for number, (cells, layer) in enumerate(zip(self.routes, layers, strict=True)):
            for stretch in np.split(self.layout.centres(cells), self._jumps(cells) + 1):
                yield Line(_corners(stretch), _route_colour(number), thinnest * layer)

    def _jumps(self, cells: NDArray[np.int64]) -> NDArray[np.intp]:
        """Find the steps that no line can show: to another floor, round an edge or by a link."""
        sizes = abs(np.diff(cells, axis=0))
        wraps = (sizes > 1) & (2 * sizes > self.maze.shape) & self.maze.wrap
        is_jump = wraps.any(axis=1) | sizes[:, :-2].any(axis=1)
        if self.maze.links:
            ends = {frozenset(link[:2]) for link in self.maze.links}
            steps = pairwise(map(tuple, cells.tolist()))
            is_jump |= np.array([frozenset(step) in ends for step in steps], np.bool_)
        return np.flatnonzero(is_jump)

    def _layers(self) -> list[int]:
        """Give each route a number one above those of the later routes that share a cell."""
        if len(self.routes) < 2:
            return [1] * len(self.routes)
        depths, layers = np.zeros(self.maze.shape, np.uint8), []
        for cells in reversed(self.routes):
            layers.append(min(int(depths[tuple(cells.T)].max()) + 1, len(ROUTE_COLOURS)))
            depths[tuple(cells.T)] = layers[-1]
        return layers[::-1]

    def marks(self) -> list[tuple[Cell, int]]:
        """Return each end and its colour, in the order of drawing."""
        return [(goal, GOAL) for goal in self.goals] + [(start, START) for start in self.starts]

    def dots(self) -> Iterator[Dot]:
        """Yield where links can be entered, where routes jump from and to, and the ends."""
        for link in self.maze.links:
            for x, y in self.layout.centres(np.array(link[: 1 + link.both_ways])).tolist():
                yield Dot(x, y, self.line_width, LINK)
        for number, cells in enumerate(self.routes):
            jumps = self._jumps(cells)
            for x, y in self.layout.centres(cells[np.union1d(jumps, jumps + 1)]).tolist():
                yield Dot(x, y, 0.75 * self.line_width, _route_colour(number))
        # A dot many cells wide is moved in from the edge, as far as still covers its cell.
        inset = np.minimum(0.7 * self.radius, np.divide(self.extent, 2))
        for cell, colour in self.marks():
            x, y = (
                self.layout.centres(np.array([cell]))[0].clip(inset, self.extent - inset).tolist()
            )
            yield Dot(x, y, self.radius, colour)

    def ground(self, fill: NDArray[np.uint8], scale: int) -> Image.Image:
        """Return what lies under the routes. A background takes the place of all but a heatmap."""
        pixels = self.layout.paint(fill, scale, PAGE)
        image = Image.fromarray(pixels)
        image.putpalette(np.array(self.colours, np.uint8).tobytes())
        if self.background is None:
            return image
        opacity = Image.fromarray((pixels >= shading.FIRST_SHADE) * np.uint8(_HEAT_OPACITY))
        layers = image.convert("RGB"), self.background, opacity
        return Image.composite(
            *(each.resize(self.size, Image.Resampling.NEAREST) for each in layers)
        )

    def image(self, fill: NDArray[np.uint8], with_route: bool = True) -> Image.Image:
        image = self.ground(fill, self.scale)
        pen, scales = ImageDraw.Draw(image), np.divide(self.size, self.extent)
        inks = self.colours if self.background else range(len(self.colours))
        for corners, colour, width in self.lines() if with_route else ():
            points, width = corners * scales - 0.5, max(1, round(width * scales.min()))
            pen.line(points.ravel().tolist(), inks[colour], width)
            for x, y in points.tolist() if width > 2 else ():
                pen.ellipse(_square(x, y, (width - 1) / 2), inks[colour])
        for x, y, radius, colour in self.dots():
            radius *= scales.min()
            box = _square(x * scales[0] - 0.5, y * scales[1] - 0.5, radius)
            pen.ellipse(box, inks[colour], inks[FLOOR], round(radius / 6))
        return image


def _route_colour(number: int) -> int:
    return shading.FIRST_ROUTE + number % len(ROUTE_COLOURS)


def _corners(points: NDArray[np.float64]) -> NDArray[np.float64]:
    """Keep the points at which a line begins, turns and ends."""
    moves = np.diff(points, axis=0).round(6)
    kept = np.ones(len(points), np.bool_)
    kept[1:-1] = (moves[1:] != moves[:-1]).any(axis=1)
    return points[kept]


def _rgb_image(given: Any) -> Image.Image:
    if not isinstance(given, Image.Image) and hasattr(given, "__array__"):
        pixels = numeric_array(given, "background")
        if pixels.ndim == 3 and pixels.dtype.kind == "f" and ((pixels >= 0) & (pixels <= 1)).all():
            pixels = (pixels * 255).round().astype(np.uint8)
        if pixels.ndim == 2:
            given = Image.fromarray(pixels if pixels.dtype == "u1" else pixels.astype(np.float32))
        elif pixels.shape[2:] in ((3,), (4,)) and pixels.dtype == "u1":
            given = Image.fromarray(pixels)
    if not isinstance(given, Image.Image) or 0 in given.size:
        raise MazeError(
            "background is not an image: give one from PIL.Image.open, a 2-D array of greys, or a "
            "(height, width, 3 or 4) array of RGB or RGBA in uint8 or in floats from 0 to 1"
        )
    load_pixels(given, check_shape=lambda _: None, as_shown=False)  # Image.open is lazy
    return Image.fromarray(flatten(given)[0]).convert("RGB")


def check_pixels(width: int, height: int) -> None:
    if width * height > MAX_PIXELS:
        raise LimitError(
            f"this picture would be {width:,} by {height:,} pixels, past the limit of "
            f"{MAX_PIXELS:,}: use a smaller scale or maze"
        )


def _square(x: float, y: float, radius: float) -> tuple[float, float, float, float]:
    return x - radius, y - radius, x + radius, y + radius


def png_bytes(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def thumbnail_png(maze: Maze) -> bytes | None:
    """Return a picture of comfortable size, or None for a maze too big to show."""
    layout = layout_of(maze)
    if layout.width * layout.height > 2**26:
        return None
    drawing = Drawing(maze, [], min(max(400 // max(layout.width, layout.height), 1), 24))
    image = drawing.image(drawing.fill()).convert("RGB")
    image.thumbnail((_COMFORTABLE_PIXELS, _COMFORTABLE_PIXELS))
    return png_bytes(image)
