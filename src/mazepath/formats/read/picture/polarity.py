"""Choose between dark walls on a light floor, as usual, and light walls on a dark one."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from mazepath._inputs.ends import Cell
from mazepath.formats.read.openings import outer_ring
from mazepath.formats.read.picture import masks
from mazepath.formats.read.picture.dots import Ink
from mazepath.formats.read.picture.masks import Mask
from mazepath.formats.read.picture.outline import Outline, find_outline, plain_rectangle
from mazepath.one_route import shortest_path

# The share of a maze that light walls may cover. With more, they are a page, and its "corridors"
# are the lines drawn on it. Openings are further evidence, and so allow thicker walls.
_THICKEST_CLOSED, _THICKEST_OPEN = 0.7, 0.85
_ISLAND, _WHOLE = 0.7, 0.9  # of the inner walls, and of the floor


class Merit(NamedTuple):
    """How like a maze a reading is. The first field counts most."""

    joins_the_dots: bool = False
    does_so_with_dark_walls: bool = False
    has_two_openings: bool = False
    is_closed: bool = False
    is_maze: bool = False
    has_margin: bool = False


def choose_walls(
    ink_for: Callable[[bool], Ink], are_light: bool | None, invert: bool
) -> tuple[Ink, Outline | None]:
    """Return what is drawn, and the outline if it is a maze. `ink_for(True)` has light walls."""
    ink = cache(ink_for)
    rectangle = cache(lambda light: plain_rectangle(ink(light).walls))
    outline = cache(lambda light: rectangle(light) or find_outline(ink(light).walls))

    def merit(light: bool) -> Merit:
        walls, dots = ink(light).walls, [dot.cell for dot in ink(light).dots if dot.is_end]
        is_page = light and np.count_nonzero(walls) > _THICKEST_OPEN * masks.box_area(walls)
        if is_page or not (maze := outline(light)) or (light and _is_swapped(walls, maze, dots)):
            return Merit()
        holds = len(dots) > 1 and not any(map(maze.is_outside, dots))
        holds = holds and shortest_path(walls, dots[0], dots[1:]) is not None
        count, has_margin = len(maze.openings), maze.has_margin(walls.shape) and not maze.is_framed
        if holds and not light and _is_swapped(walls, maze, dots):
            return Merit(has_two_openings=count == 2, is_closed=count == 0, is_maze=True)
        return Merit(holds, holds and not light, count == 2, count == 0, True, has_margin)

    if are_light is None and not rectangle(False):
        dark = Merit() if rectangle(True) and merit(True).is_maze else merit(False)
        are_light = not (dark.has_two_openings and dark.has_margin) and merit(True) > dark
    return ink(bool(are_light) != invert), outline(bool(are_light) != invert)


def _is_swapped(walls: Mask, maze: Outline, dots: list[Cell]) -> bool:
    """Say whether these 'walls' are more likely a maze's floor."""
    count, within = len(maze.openings), ~maze.all_outside(walls.shape)
    share = np.count_nonzero(walls & within) / np.count_nonzero(within)
    if share > (_THICKEST_OPEN if count == 2 else _THICKEST_CLOSED):
        return True
    if count == 1 and walls[0, 0] and walls[-1, -1]:
        return True  # the corridor round a maze with no border
    if maze.outside is None:
        return False
    # Swapped, a maze's corridors are one island of wall, and its loose walls are shut rooms.
    floor, areas = masks.pieces(within & ~walls, "orthogonal")
    labels, sizes = masks.pieces(walls[masks.bounding_box(floor == areas.argmax())])
    is_island = sizes.max() > _ISLAND * sizes.sum() and sizes.argmax() not in outer_ring(labels)
    return bool(is_island or (dots and areas.max() < _WHOLE * areas.sum()))
