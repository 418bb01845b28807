"""Draw a maze, its route and its ends: what the PNG, GIF and SVG writers share."""

import io
from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from mazepath._inputs.ends import Cell
from mazepath.formats.read.picture.decoding import MAX_PIXELS, too_many_pixels
from mazepath.formats.write.printout import Routes, shown_ends
from mazepath.maze import Maze
from mazepath.whole_map import distances

# Indices into the palette. Terrain runs from cheap to dear, and the shades from near to far.
FLOOR, WALL, START, GOAL, WAITING, ABANDONED, FIRST_ROUTE = range(7)
_ROUTE_COLOURS = [(230, 40, 120), (0, 110, 220), (220, 170, 0), (130, 60, 190), (0, 165, 165)]
FIRST_TERRAIN = FIRST_ROUTE + len(_ROUTE_COLOURS)
TERRAINS = 48
FIRST_SHADE = FIRST_TERRAIN + TERRAINS
SHADES = 256 - FIRST_SHADE
_COMFORTABLE_PIXELS = 800
_TERRAIN_STOPS = [(252, 248, 235), (226, 196, 135), (165, 115, 60)]
_SHADE_STOPS = [(255, 244, 170), (150, 220, 170), (90, 170, 215), (125, 110, 200)]


class Drawing:
    """Sizes are in cells. On a big maze the route and ends are many cells wide, to stay visible."""

    def __init__(self, maze: Maze, routes: Routes, scale: int | None = None) -> None:
        self.maze, self.routes = maze, routes
        self.starts, self.goals = shown_ends(maze, routes)
        self.start = self.starts[0] if self.starts else None
        side = max(maze.shape)
        self.scale = scale or min(max(_COMFORTABLE_PIXELS // side, 1), 40)
        self.line_width, self.radius = max(0.45, side / 300), max(0.45, side / 90)
        # Walls too fine to see as lines would swamp the route if they were dark.
        wall = (40, 44, 52) if side < 400 or not routes else (150, 154, 162)
        self.colours = [(255, 255, 255), wall, (0, 170, 60), (225, 30, 30)]
        self.colours += [(255, 150, 20), (200, 208, 222), *_ROUTE_COLOURS]

    def plain_fill(self) -> NDArray[np.uint8]:
        """Walls and floor, with any terrain shaded by the logarithm of its cost."""
        fill = self.maze.walls.view(np.uint8)
        if self.maze.costs is not None and (floor := fill == FLOOR).any():
            levels = np.log(self.maze.costs[floor], dtype=np.float64)
            levels -= levels.min()
            levels *= (TERRAINS - 1) / (levels.max() or 1)
            fill[floor] = FIRST_TERRAIN + levels.round().astype(np.uint8)
        return fill

    def heat_fill(self) -> NDArray[np.uint8]:
        steps, fill = distances(self.maze, self.starts or None), self.plain_fill()
        reached = steps >= 0
        fill[reached] = shades(steps[reached], steps.max())
        return fill

    def lines(self) -> Iterator[tuple[NDArray[np.float64], int]]:
        """Yield the (x, y) at which each route begins, turns and ends, and its colour."""
        for number, cells in enumerate(self.routes):
            moves = np.diff(cells, axis=0)
            kept = np.ones(len(cells), np.bool_)
            kept[1:-1] = (moves[1:] != moves[:-1]).any(axis=1)
            corners = cells[kept, ::-1].astype(np.float64) + 0.5
            yield corners, FIRST_ROUTE + number % len(_ROUTE_COLOURS)

    def marks(self) -> list[tuple[Cell, int]]:
        """Return each end and its colour, in the order of drawing."""
        return [(goal, GOAL) for goal in self.goals] + [(start, START) for start in self.starts]

    def ends(self) -> list[tuple[float, float, int]]:
        """Return the (x, y, colour) of each end."""
        # A marker many cells wide is moved in from the edge, as far as still covers its cell.
        inset = np.minimum(0.7 * self.radius, np.divide(self.maze.shape, 2))
        places = [(np.add(cell, 0.5), colour) for cell, colour in self.marks()]
        places = [(at.clip(inset, self.maze.shape - inset), colour) for at, colour in places]
        return [(float(x), float(y), colour) for (y, x), colour in places]

    def background(self, fill: NDArray[np.uint8], scale: int) -> Image.Image:
        image = Image.fromarray(fill)
        ramps = _ramp(_TERRAIN_STOPS, TERRAINS), _ramp(_SHADE_STOPS, SHADES)
        image.putpalette(np.vstack([self.colours, *ramps]).astype(np.uint8).tobytes())
        return image.resize((image.width * scale, image.height * scale), Image.Resampling.NEAREST)

    def image(self, fill: NDArray[np.uint8], with_route: bool = True) -> Image.Image:
        image, scale = self.background(fill, self.scale), self.scale
        pen = ImageDraw.Draw(image)
        width = max(1, round(self.line_width * scale))
        for corners, colour in self.lines() if with_route else ():
            points = corners * scale - 0.5
            pen.line(points.ravel().tolist(), colour, width)
            for x, y in points.tolist() if width > 2 else ():
                pen.ellipse(_square(x, y, (width - 1) / 2), colour)
        radius = self.radius * scale
        for x, y, colour in self.ends():
            box = _square(x * scale - 0.5, y * scale - 0.5, radius)
            pen.ellipse(box, colour, FLOOR, round(radius / 6))
        return image


def check_pixels(height: int, width: int) -> None:
    if height * width > MAX_PIXELS:
        raise too_many_pixels()


def _ramp(stops: list[tuple[int, int, int]], count: int) -> NDArray[np.float64]:
    places = np.linspace(0, len(stops) - 1, count)
    return np.transpose(
        [np.interp(places, range(len(stops)), part) for part in np.transpose(stops)]
    )


def shades(values: NDArray[Any], most: float) -> NDArray[np.uint8]:
    return np.asarray(FIRST_SHADE + values * ((SHADES - 1) / (most or 1)), np.uint8)


def _square(x: float, y: float, radius: float) -> tuple[float, float, float, float]:
    return x - radius, y - radius, x + radius, y + radius


def png_bytes(image: Image.Image) -> bytes:
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def thumbnail_png(maze: Maze) -> bytes | None:
    """Return a picture of comfortable size, or None for a maze too big to show."""
    if maze.shape[0] * maze.shape[1] > 2**26:
        return None
    scale = min(max(400 // max(maze.shape), 1), 24)
    drawing = Drawing(maze, [], scale)
    image = drawing.image(drawing.plain_fill()).convert("RGB")
    image.thumbnail((_COMFORTABLE_PIXELS, _COMFORTABLE_PIXELS))
    return png_bytes(image)
