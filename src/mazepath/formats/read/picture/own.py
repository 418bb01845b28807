"""Recognise the pictures that `write` made."""

import json

import numpy as np
from PIL import Image

from mazepath._inputs.ends import Cells
from mazepath.errors import MazeError
from mazepath.formats.read.interface import Options, Reading
from mazepath.formats.read.picture.ends import likely_ends, with_ends
from mazepath.formats.signatures import ILLUSTRATION, PNG_KEY
from mazepath.maze import Maze, goals_of

# Stored data: the colours by which a GIF, or a PNG that has lost its note, is known to be ours.
_START, _ROUTE = (0, 170, 60), (230, 40, 120)


def read_our_own(image: Image.Image, options: Options) -> Reading | None:
    """Read a plain PNG of ours, which holds its ends; None if it is not one, or was edited."""
    if image.info.get(PNG_KEY) == ILLUSTRATION or _has_our_colours(image):
        raise MazeError("this picture illustrates a route or costs: use the maze's own file")
    if options.costs or image.mode != "1":
        return None
    try:
        fields, floor = json.loads(image.info[PNG_KEY]), np.asarray(image)
        (rows, cols), scale = fields["shape"], image.height // fields["shape"][0]
        cells, blocks = floor[::scale, ::scale], floor.reshape(rows, scale, cols, scale)
        if scale > 1 and (blocks != cells[:, None, :, None]).any():
            return None
        ends = {} if options.invert else {end: fields[end] for end in ("start", "goal")}
        maze = Maze(cells if options.invert else ~cells, **ends)
    except (MazeError, ValueError, LookupError, TypeError, ArithmeticError, RecursionError):
        return None
    scale = 1 if options.lattice else scale

    def centres(cells: Cells) -> Cells:
        return tuple((row * scale + scale // 2, col * scale + scale // 2) for row, col in cells)

    marked = centres((maze.start,) if maze.start else ()), centres(goals_of(maze))
    likely, gaps = ((), ()) if any(marked) else map(centres, likely_ends(maze.walls, None))
    walls = maze if scale == 1 else floor == options.invert
    return with_ends(walls, marked, likely, options)._replace(openings=gaps)


def _has_our_colours(image: Image.Image) -> bool:
    if image.mode == "P" and bytes(_START) in bytes(image.getpalette() or ()):
        shown = image.convert("RGBA").getcolors()
    else:
        shown = image.getcolors() if image.mode in ("RGB", "RGBA") else None
    colours = {tuple(np.atleast_1d(colour)[:3].tolist()) for _, colour in shown or ()}
    return _START in colours and (_ROUTE in colours or "loop" in image.info)
