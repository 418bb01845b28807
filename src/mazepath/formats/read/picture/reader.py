"""Read a maze from a picture: one cell a pixel, unless it is asked for the cells shown."""

import re
from functools import cache
from typing import IO

import numpy as np
from PIL import Image

from mazepath._inputs.ends import Cells, coordinates
from mazepath.formats.read.interface import Backdrop, Options, Reading, many_values, terrain_maze
from mazepath.formats.read.openings import reading_with_ends
from mazepath.formats.read.picture import doubts, masks, own, pixels
from mazepath.formats.read.picture.bands import shown_cells
from mazepath.formats.read.picture.colours import FAINT, Palette
from mazepath.formats.read.picture.decoding import load_pixels, open_picture
from mazepath.formats.read.picture.dots import Ink, find_ink
from mazepath.formats.read.picture.ends import likely_ends, marked_ends, walled_in, with_ends
from mazepath.formats.read.picture.outline import Outline, find_outline, plain_rectangle
from mazepath.formats.read.picture.polarity import choose_walls
from mazepath.formats.read.rasters import read_raster
from mazepath.formats.read.ros import UNKNOWN_GREY

_TIFF = re.compile(rb"II[*+]\0|MM\0[*+]")
_GEO_TAGS = {33550, 34264, 42113}  # pixel scale, transformation and no-data value
_MOST_TONES = 3  # floor, wall and unknown
WALLS_ADDED = (
    "The margin round the maze was made wall, so that no route goes round the outside. "
    "--threshold reads a picture pixel for pixel."
)


def read_picture(file: IO[bytes], options: Options) -> Reading | None:
    """Return None if Pillow says that the file is no picture."""
    image = open_picture(file)
    file.seek(0)
    if (order := _TIFF.match(file.read(4))) and (options.costs or _is_raster(image, order[0])):
        file.seek(0)
        return read_raster(file.read(), "GTiff", options)
    if image is None:
        return None
    options.refuse_others("a picture", "invert", "costs", "lattice", "threshold", "marks")
    for end in filter(None, (options.start, *options.goals)):
        coordinates(end, "an end in a picture")
    white = pixels.stored_white(image) if options.costs else None
    load_pixels(image, (lambda shape: None) if options.lattice else options.check_shape)
    if options.threshold is None and (ours := own.read_our_own(image, options)):
        return ours
    if options.costs:
        maze = terrain_maze(pixels.numbers(image, white))
        return reading_with_ends(maze, options)._replace(backdrop=Backdrop(image))
    read = _read_cells if options.lattice else _read_pixels
    return read(image, *_find_walls(image, options), options)


def _is_raster(tiff: Image.Image | None, head: bytes) -> bool:
    """Say whether Pillow would lose a TIFF's place, or garble its numbers."""
    if tiff is None or (pixels.is_deep(tiff) and head.startswith(b"MM") and tiff.mode != "I;16B"):
        return True
    return len(tiff.getbands()) == 1 and not _GEO_TAGS.isdisjoint(getattr(tiff, "tag_v2", ()))


def _find_walls(image: Image.Image, options: Options) -> tuple[Ink, Outline | None]:
    if options.threshold is not None:
        walls = (pixels.brightness(image) >= options.threshold) == options.invert
        ink = find_ink(Palette(pixels.flatten(image)[0]), False, options.marks, walls)
        return ink, plain_rectangle(walls) or find_outline(walls)
    if image.mode == "F" and len(np.unique(np.asarray(image))) > _MOST_TONES:
        raise many_values()
    if (dark := pixels.dark_tone(image)) is not None:
        return choose_walls(lambda light: Ink(~dark if light else dark), None, options.invert)
    colours, are_light = pixels.flatten(image)
    palette = Palette(colours)
    if palette.is_crisp and palette.tones[-2] == UNKNOWN_GREY:  # a robot's map, and so no maze
        return find_ink(palette, options.invert, options.marks), None
    ink_for = cache(lambda light: find_ink(palette, light, options.marks))
    ink, outline = choose_walls(ink_for, are_light, options.invert)
    for each in (ink, ink_for(False)) if ink.has_shades and not options.invert else ():
        doubts.refuse_shading(each.walls, pixels.greys(colours))
    if palette.noise >= FAINT or (ink.has_shades and doubts.is_shaded(ink.walls, colours)):
        ink = ink._replace(doubt=doubts.SHADED)
    return ink, outline


def _read_pixels(image: Image.Image, ink: Ink, found: Outline | None, options: Options) -> Reading:
    walls, marked = ink.walls, marked_ends(ink, found, options)
    likely, gaps = likely_ends(walls, found)
    notes: tuple[str, ...] = ()
    if found and len(gaps) == 2 and found.has_margin(walls.shape):
        if options.threshold is None:
            walls, notes = walled_in(walls, found, options), (WALLS_ADDED,)
        else:
            likely = ()  # a route between the openings would go round the outside
    if doubts.forbids_guessing(ink, found, marked, options):
        likely = ()
    reading = with_ends(walls, marked, likely, options)._replace(notes=notes, openings=gaps)
    marks = tuple({dot.name for dot in ink.dots})
    reading = reading._replace(backdrop=Backdrop(image), marks=marks)
    return doubts.checked(doubts.checked_tones(reading, ink, options), ink, found, options)


def _read_cells(image: Image.Image, ink: Ink, found: Outline | None, options: Options) -> Reading:
    box = found.box if found else masks.walled_box(ink.walls)
    cells, *starts = shown_cells(ink.walls[box])
    rows, cols = (np.append(at + on.start, on.stop) for at, on in zip(starts, box, strict=True))

    def cells_at(places: Cells) -> Cells:
        return tuple((int(sum(rows[1:-1] <= r)), int(sum(cols[1:-1] <= c))) for r, c in places)

    marked, (likely, gaps) = marked_ends(ink, found, options), likely_ends(cells, None)
    likely = () if doubts.forbids_guessing(ink, found, marked, options) else likely
    reading = with_ends(cells, (cells_at(marked[0]), cells_at(marked[1])), likely, options)
    reading = reading._replace(openings=gaps, backdrop=Backdrop(image, (rows, cols)))
    return doubts.checked_tones(reading, ink, options)
