"""Read a maze from a picture, one cell a pixel."""

import json
import math
from typing import IO

import numpy as np
from PIL import Image

from mazepath._inputs.ends import Cell
from mazepath.errors import MazeError
from mazepath.formats.read.openings import complete_ends, maze_with_ends
from mazepath.formats.read.picture.colours import WALL, Palette
from mazepath.formats.read.picture.decoding import decode_picture, our_pixel_limit
from mazepath.formats.read.picture.dots import take_dots
from mazepath.formats.read.picture.lattice import lattice_cells
from mazepath.formats.read.picture.outline import Mask, Outline, bounding_box, find_outline
from mazepath.formats.read.picture.polarity import light_is_wall
from mazepath.formats.write.png import ILLUSTRATION, PNG_KEY
from mazepath.maze import Maze


def read_picture(file: IO[bytes], invert: bool, lattice: bool) -> Maze:
    image = decode_picture(file)
    if own := _read_our_own(image, invert):
        return own
    with our_pixel_limit():
        walls, start, goals = _walls_and_dots(Palette(image), invert)
    del image
    outline = find_outline(walls)
    if outline is None:
        return _as_lattice(walls, start, goals) if lattice else maze_with_ends(walls, start, goals)
    inside = walls[outline.box] if outline.outside is None else walls[outline.box] | outline.outside
    if start:
        start = _moved_inside(start, inside, outline)
    goals = tuple(_moved_inside(goal, inside, outline) for goal in goals)
    if lattice:
        return _as_lattice(inside, start, goals)
    start, goals = complete_ends(start, goals, _unmarked_ends(inside, outline))
    top, left = outline.box[0].start, outline.box[1].start
    if inside.shape != walls.shape:
        # The margin becomes wall, so that no route can sneak round the outside.
        walls = np.ones_like(walls)
        walls[outline.box] = inside
    return Maze(
        inside if inside.shape == walls.shape else walls,
        start=start and (top + start[0], left + start[1]),
        goal=[(top + row, left + col) for row, col in goals] or None,
    )


def _read_our_own(image: Image.Image, invert: bool) -> Maze | None:
    """A plain PNG from `write` says that it is exactly the cells, and holds the ends."""
    note = image.info.get(PNG_KEY)
    if note == ILLUSTRATION:
        raise MazeError("this picture illustrates a route or distances: use the maze's own file")
    try:
        fields = json.loads(note or "")
        shape, start, goal = fields["shape"], fields["start"], fields["goal"]
    except (ValueError, KeyError, TypeError):
        return None
    if image.mode != "1" or shape != [image.height, image.width]:
        return None  # it has been edited since
    walls = np.asarray(image) == invert
    if invert or (start is None and goal is None):
        return maze_with_ends(walls)
    return Maze(walls, start=start, goal=goal)


def _walls_and_dots(palette: Palette, invert: bool) -> tuple[Mask, Cell | None, tuple[Cell, ...]]:
    light, dark = palette.main_colours()
    kinds = palette.classify(floor=light, wall=dark)
    if palette.is_mostly_clear:
        walls_are_light = palette.backdrop == 0
    else:
        walls_are_light = light_is_wall(kinds & WALL == 0)
    if walls_are_light != invert:
        kinds = palette.classify(floor=dark, wall=light)
    return take_dots(kinds, palette.is_crisp)


def _moved_inside(dot: Cell, inside: Mask, outline: Outline) -> Cell:
    """Return a dot's place within the outline's box. One in the margin marks an opening."""
    row, col = dot[0] - outline.box[0].start, dot[1] - outline.box[1].start
    if 0 <= row < inside.shape[0] and 0 <= col < inside.shape[1] and not inside[row, col]:
        return row, col
    if not outline.gaps:
        raise MazeError(f"the dot at {dot} is outside the maze, which has no opening")
    return min(outline.gaps, key=lambda gap: math.dist(gap, (row, col)))


def _unmarked_ends(inside: Mask, outline: Outline) -> list[Cell]:
    if outline.gaps or outline.outside is not None:
        return outline.gaps if len(outline.gaps) <= 2 else []
    floor = bounding_box(~inside)
    if floor is None:
        return []
    corners = [(floor[0].start, floor[1].start), (floor[0].stop - 1, floor[1].stop - 1)]
    return [] if any(inside[corner] for corner in corners) else corners


def _as_lattice(walls: Mask, start: Cell | None, goals: tuple[Cell, ...]) -> Maze:
    cells, rows, cols = lattice_cells(walls)

    def cell_at(pixel: Cell) -> Cell:
        row, col = rows.searchsorted(pixel[0], "right"), cols.searchsorted(pixel[1], "right")
        return int(row) - 1, int(col) - 1

    return maze_with_ends(cells, start and cell_at(start), tuple(map(cell_at, goals)))
