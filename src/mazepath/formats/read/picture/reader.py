"""Read a maze from a picture: one cell a pixel, unless it is asked for the cells shown."""

import re
from typing import IO

import numpy as np
from PIL import Image

from mazepath._inputs.ends import Cell, Cells
from mazepath.formats.read.interface import Backdrop, Options, Reading, many_values, terrain_maze
from mazepath.formats.read.openings import outer_ring
from mazepath.formats.read.picture import margin, masks, own, pixels
from mazepath.formats.read.picture.bands import shown_cells
from mazepath.formats.read.picture.colours import Palette
from mazepath.formats.read.picture.decoding import load_pixels, open_picture
from mazepath.formats.read.picture.dots import Ink, take_dots
from mazepath.formats.read.picture.ends import Ends, likely_ends, marked_ends, with_ends
from mazepath.formats.read.picture.masks import Mask
from mazepath.formats.read.picture.outline import Outline, find_outline, plain_rectangle
from mazepath.formats.read.picture.polarity import choose_walls
from mazepath.formats.read.rasters import read_raster
from mazepath.maze import Maze, goals_of

_TIFF = re.compile(rb"II[*+]\0|MM\0[*+]")
_GEO_TAGS = {33550, 34264, 42113}  # pixel scale, transformation and no-data value
_MOST_FLOATS = 3  # floor, wall and unknown
_WALLED = 0.7  # the share of a box's edge that makes it an outer wall


def read_picture(file: IO[bytes], options: Options) -> Reading | None:
    """Return None if Pillow says that the file is no picture."""
    image = open_picture(file)
    file.seek(0)
    if (order := _TIFF.match(file.read(4))) and (options.costs or _is_raster(image, order[0])):
        file.seek(0)
        return read_raster(file.read(), "GTiff", options)
    if image is None:
        return None
    options.refuse_others("a picture", "invert", "costs", "lattice", "threshold")
    white = pixels.stored_white(image) if options.costs else None
    load_pixels(image, (lambda shape: None) if options.lattice else options.check_shape)
    if options.threshold is None:
        own.refuse_illustration(image)
        if not options.costs and (stored := own.stored_maze(image)):
            return _read_our_own(*stored, options)
    if options.costs:
        maze = terrain_maze(pixels.numbers(image, white))
        return _reading(maze, maze.walls, None, Ends(), options)._replace(backdrop=Backdrop(image))
    ink, outline = _find_walls(image, options)
    read = _read_cells if options.lattice else _read_pixels
    return read(image, ink, outline, options)


def _is_raster(tiff: Image.Image | None, head: bytes) -> bool:
    """Say whether Pillow would lose a TIFF's place, or garble its numbers."""
    if tiff is None or (tiff.mode in ("I", "F") and head.startswith(b"MM")):
        return True
    return len(tiff.getbands()) == 1 and not _GEO_TAGS.isdisjoint(getattr(tiff, "tag_v2", ()))


def _find_walls(image: Image.Image, options: Options) -> tuple[Ink, Outline | None]:
    if options.threshold is not None:
        walls = (pixels.brightness(image) >= options.threshold) == options.invert
        return Ink(walls), plain_rectangle(walls) or find_outline(walls)
    if image.mode == "F" and len(np.unique(np.asarray(image))) > _MOST_FLOATS:
        raise many_values()
    if (dark := pixels.dark_tone(image)) is not None:
        return choose_walls(lambda light: Ink(~dark if light else dark), None, options.invert)
    flattened = pixels.flatten(image)
    palette = Palette(flattened.pixels)
    return choose_walls(
        lambda light: take_dots(palette.classify(light), palette.is_crisp),
        flattened.walls_are_light,
        options.invert,
    )


def _read_pixels(
    image: Image.Image, ink: Ink, outline: Outline | None, options: Options
) -> Reading:
    walls, given = ink.walls, Ends(options.start, options.goals)
    marked = marked_ends(ink, outline, options)
    notes = []
    if outline and len(outline.openings) == 2 and outline.has_margin(walls.shape):
        if options.threshold is None:
            ends = (given.start, *given.goals) if given.start else given.goals
            walls = margin.walled_in(walls, outline, ends)
            notes.append(margin.WALLS_ADDED)
        elif not (given.start and given.goals):
            # A route between the openings would go round the outside, so nothing is guessed.
            maze = Maze(walls)
            warning = margin.corners_warning(maze, walls, outline)
            return Reading(maze, openings=outline.openings, warning=warning)
    reading = _reading(Maze(walls), walls, outline, marked, options)
    warning = margin.corners_warning(reading.maze, walls, outline)
    if outline and margin.route_leaves(reading.maze, outline, given):
        notes.append(warning := margin.ROUTE_LEAVES)
    return reading._replace(notes=tuple(notes), backdrop=Backdrop(image), warning=warning)


def _read_cells(image: Image.Image, ink: Ink, outline: Outline | None, options: Options) -> Reading:
    box = outline.box if outline else masks.bounding_box(ink.walls)
    if box is None or not (outline or outer_ring(ink.walls[box]).mean() >= _WALLED):
        box = slice(0, image.height), slice(0, image.width)
    cells, *starts = shown_cells(ink.walls[box])
    rows, cols = (
        np.append(at + span.start, span.stop) for at, span in zip(starts, box, strict=True)
    )

    def cell_at(pixel: Cell) -> Cell:
        row, col = (
            rows[1:-1].searchsorted(pixel[0], "right"),
            cols[1:-1].searchsorted(pixel[1], "right"),
        )
        return int(row), int(col)

    start, goals = marked_ends(ink, outline, options)
    marked = Ends(start and cell_at(start), tuple(map(cell_at, goals)))
    reading = _reading(Maze(cells), cells, None, marked, options)
    return reading._replace(backdrop=Backdrop(image, (rows, cols)))


def _read_our_own(maze: Maze, scale: int, options: Options) -> Reading:
    """A plain PNG from `write` is exactly the cells, and holds the ends."""
    if options.invert:
        maze = Maze(~maze.walls)
    scale = 1 if options.lattice else scale

    def centres(cells: Cells) -> Cells:
        return tuple((row * scale + scale // 2, col * scale + scale // 2) for row, col in cells)

    marked = Ends(
        maze.start and centres((maze.start,))[0], centres(goals_of(maze) if maze.goal else ())
    )
    likely, found = ((), ()) if maze.start or maze.goal else likely_ends(maze.walls, None)
    if scale > 1:
        maze = Maze(maze.walls.repeat(scale, axis=0).repeat(scale, axis=1))
    return _with_ends(maze, marked, centres(likely), centres(found), options)


def _reading(
    maze: Maze, walls: Mask, outline: Outline | None, marked: Ends, options: Options
) -> Reading:
    return _with_ends(maze, marked, *likely_ends(walls, outline), options)


def _with_ends(maze: Maze, marked: Ends, likely: Cells, found: Cells, options: Options) -> Reading:
    given = Ends(options.start, options.goals)
    is_marked = (given.start or marked.start) and (given.goals or marked.goals)
    maze = with_ends(maze, marked, given, likely)
    return Reading(maze, "marked" if is_marked else "guessed", openings=found)
