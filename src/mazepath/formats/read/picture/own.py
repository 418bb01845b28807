"""Recognise the pictures that `write` made."""

import json

import numpy as np
from PIL import Image

from mazepath.errors import MazeError
from mazepath.formats.signatures import ILLUSTRATION, PNG_KEY
from mazepath.maze import Maze

# Stored data: the colours by which a GIF, or a PNG that has lost its note, is known to be ours.
_START, _ROUTE = (0, 170, 60), (230, 40, 120)


def refuse_illustration(image: Image.Image) -> None:
    if image.info.get(PNG_KEY) == ILLUSTRATION or _has_our_colours(image):
        raise MazeError(
            "this picture illustrates a route, a search, costs or a scale: use the maze's own file"
        )


def _has_our_colours(image: Image.Image) -> bool:
    if image.mode not in ("P", "RGB", "RGBA"):
        return False
    palette = image.getpalette() or []
    if image.mode == "P":
        listed = set(zip(palette[::3], palette[1::3], palette[2::3], strict=True))
        if _START not in listed:
            return False
    shown = image.convert("RGBA") if image.mode == "P" else image
    colours = {tuple(np.atleast_1d(colour)[:3].tolist()) for _, colour in shown.getcolors() or ()}
    is_animation = image.format == "GIF" and "loop" in image.info
    return _START in colours and (_ROUTE in colours or is_animation)


def stored_maze(image: Image.Image) -> tuple[Maze, int] | None:
    """Return the maze in a plain PNG of ours, and its scale; None if it is not, or was edited."""
    try:
        fields = json.loads(image.info[PNG_KEY])
        rows, cols = fields["shape"]
        scale = image.height // rows
        if image.mode != "1" or image.size != (cols * scale, rows * scale):
            return None
        floor = np.asarray(image)
        cells = floor[::scale, ::scale]
        if scale > 1 and (floor.reshape(rows, scale, cols, scale) != cells[:, None, :, None]).any():
            return None
        return Maze(~cells, start=fields["start"], goal=fields["goal"]), scale
    except (MazeError, ValueError, KeyError, TypeError, ArithmeticError, RecursionError):
        return None
