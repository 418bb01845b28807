"""Choose between dark walls on a light floor, as usual, and light walls on a dark one."""

from collections.abc import Callable
from functools import cache

import numpy as np

from mazepath.formats.read.openings import outer_ring
from mazepath.formats.read.picture import masks
from mazepath.formats.read.picture.dots import Ink
from mazepath.formats.read.picture.ends import GIVE_ENDS
from mazepath.formats.read.picture.masks import Mask
from mazepath.formats.read.picture.outline import Outline, find_outline, plain_rectangle
from mazepath.one_route import shortest_path

# The share of a maze that walls may cover. With more, they are a page, and its "corridors" are
# the lines drawn on it. Openings are further evidence, and so allow thicker walls.
_THICKEST_CLOSED, _THICKEST_OPEN = 0.7, 0.85
_ISLAND, _WHOLE = 0.7, 0.98  # of the inner walls, and of the floor
_NO_MAZE, _SWAPPED, _FLAWED, _SOUND = range(4)
_EITHER = (
    "the dark parts could be the walls or the floor: give --invert if they are the floor, or else "
    + GIVE_ENDS
)


def choose_walls(
    ink_for: Callable[[bool], Ink], are_light: bool | None, invert: bool
) -> tuple[Ink, Outline | None]:
    """Return what is drawn, and the outline if it is a maze. `ink_for(True)` has light walls.

    The walls are light only if that makes a sound maze and dark ones do not. If dark ones are
    not clearly the better, the ink says so.
    """
    ink = cache(ink_for)
    rectangle = cache(lambda light: plain_rectangle(ink(light).walls))
    outline = cache(lambda light: rectangle(light) or find_outline(ink(light).walls))
    if are_light is None and not rectangle(False):
        walls = ink(True).walls
        is_page = np.count_nonzero(walls) > _THICKEST_OPEN * masks.box_area(walls)
        maze = None if is_page else outline(True)
        # A wall with one opening may be the corridor round a maze that has no border.
        is_corridor = maze and len(maze.openings) == 1 and walls[0, 0] and walls[-1, -1]
        light = _SWAPPED if is_corridor else _grade(walls, maze)
        is_plain = light == _SOUND and rectangle(True)
        dark = _NO_MAZE if is_plain else _grade(ink(False).walls, outline(False))
        are_light = dark < light == _SOUND
        is_in_doubt = dark == _SWAPPED or light >= max(dark, _FLAWED)
        is_in_doubt |= dark == _NO_MAZE and _walls_join_the_dots(ink(False), walls)
        if is_in_doubt and not (are_light or invert):
            return ink(False)._replace(doubt=_EITHER), outline(False)
    return ink(bool(are_light) != invert), outline(bool(are_light) != invert)


def _grade(walls: Mask, maze: Outline | None) -> int:
    """Say how like a maze's walls these are, rather than like its floor."""
    if maze is None:
        return _NO_MAZE
    count, within = len(maze.openings), ~maze.all_outside(walls.shape)
    box = masks.bounding_box(within & ~walls)  # less the outer wall, which may be of any width
    share = np.count_nonzero((walls & within)[box]) / np.count_nonzero(within[box])
    if share > (_THICKEST_OPEN if count == 2 else _THICKEST_CLOSED):
        return _SWAPPED
    if maze.outside is None:
        return _SOUND
    # Swapped, a maze's corridors are one island of wall, and its loose walls are shut rooms.
    floor, areas = masks.pieces(within & ~walls, "orthogonal")
    labels, sizes = masks.pieces(walls[masks.bounding_box(floor == areas.argmax())])
    if sizes.max() > _ISLAND * sizes.sum() and sizes.argmax() not in outer_ring(labels):
        return _SWAPPED
    is_thin = share < 1 - _THICKEST_CLOSED  # too thin to be a floor, whatever it shuts in
    return _SOUND if is_thin or areas.max() >= _WHOLE * areas.sum() else _FLAWED


def _walls_join_the_dots(dark: Ink, light_walls: Mask) -> bool:
    """Say whether the dark 'walls' lead from dot to dot, where the floor is unclear or does not."""
    dots = [dot.cell for dot in dark.dots if dot.is_end and not light_walls[dot.cell]]
    if len(dots) < 2 or not shortest_path(light_walls & ~dark.walls, dots[0], dots[1:]):
        return False
    return dark.has_shades or not shortest_path(dark.walls, dots[0], dots[1:])
