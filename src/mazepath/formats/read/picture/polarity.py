"""Choose between dark walls on a light floor, as usual, and light walls on a dark one."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from mazepath.formats.read.picture import masks
from mazepath.formats.read.picture.dots import Ink
from mazepath.formats.read.picture.masks import Box, Mask
from mazepath.formats.read.picture.outline import Outline, find_outline, plain_rectangle

# The share of a maze that light walls may cover. With more, they are a page, and its "corridors"
# are the lines drawn on it. Openings are further evidence, and so allow thicker walls.
_THICKEST_CLOSED, _THICKEST_OPEN = 0.7, 0.85


class Merit(NamedTuple):
    """How like a maze a reading is. The first field counts most."""

    has_two_openings: bool = False
    is_closed: bool = False
    is_maze: bool = False
    has_margin: bool = False


def choose_walls(
    ink_for: Callable[[bool], Ink], walls_are_light: bool | None, invert: bool
) -> tuple[Ink, Outline | None]:
    """Return what is drawn, and the outline if it is a maze. `ink_for(True)` has light walls."""
    ink = cache(ink_for)

    @cache
    def rectangle(light: bool) -> Outline | None:
        return plain_rectangle(ink(light).walls)

    @cache
    def outline(light: bool) -> Outline | None:
        return rectangle(light) or find_outline(ink(light).walls)

    @cache
    def merit(light: bool) -> Merit:
        walls = ink(light).walls
        # This spares the search for an outline in most pictures.
        if light and _share(walls, masks.bounding_box(walls)) > _THICKEST_OPEN:
            return Merit()
        if (found := outline(light)) is None:
            return Merit()
        count = len(found.openings)
        thickest = _THICKEST_OPEN if count == 2 else _THICKEST_CLOSED
        if light and _share(walls, found.box, found.outside) > thickest:
            return Merit()
        if light and count == 1 and walls[0, 0] and walls[-1, -1]:
            return Merit()  # as likely the corridor round a maze with no border
        return Merit(count == 2, count == 0, True, found.has_margin(walls.shape))

    def light_makes_the_better_maze() -> bool:
        if rectangle(False):
            return False
        if rectangle(True) and merit(True).is_maze:
            return True
        dark = merit(False)
        return not (dark.has_two_openings and dark.has_margin) and merit(True) > dark

    if walls_are_light is None:
        walls_are_light = light_makes_the_better_maze()
    return ink(walls_are_light != invert), outline(walls_are_light != invert)


def _share(walls: Mask, box: Box | None, outside: Mask | None = None) -> float:
    """Return how much of the box is wall, leaving out what is outside the maze."""
    if box is None:
        return 0
    area = walls[box].size - (0 if outside is None else np.count_nonzero(outside))
    return float(np.count_nonzero(walls[box]) / area)
