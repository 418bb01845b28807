"""Choose between dark walls on a light floor, as usual, and light walls on a dark one."""

from collections.abc import Callable
from functools import cache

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


def choose_walls(
    ink_for: Callable[[bool], Ink], are_light: bool | None, invert: bool
) -> tuple[Ink, Outline | None]:
    """Return what is drawn, and the outline if it is a maze. `ink_for(True)` has light walls."""
    ink = cache(ink_for)
    rectangle = cache(lambda light: plain_rectangle(ink(light).walls))
    outline = cache(lambda light: rectangle(light) or find_outline(ink(light).walls))

    def merit(light: bool) -> tuple[bool, ...]:
        """Say how like a maze a reading is. The first answer counts most."""
        walls, box = ink(light).walls, masks.bounding_box(ink(light).walls)
        if (
            not box
            or (light and walls[box].mean() > _THICKEST_OPEN)
            or not (maze := outline(light))
        ):
            return ()
        count, within = len(maze.openings), walls[maze.box]
        area = within.size - (0 if maze.outside is None else maze.outside.sum())
        is_thick = within.sum() > area * (_THICKEST_OPEN if count == 2 else _THICKEST_CLOSED)
        # One opening in light walls is as likely the corridor round a maze with no border.
        if light and (is_thick or (count == 1 and walls[0, 0] and walls[-1, -1])):
            return ()
        dots = [dot.cell for dot in ink(light).dots if dot.is_end]
        if light and maze.outside is not None and _looks_swapped(walls, maze, bool(dots)):
            return ()
        holds = len(dots) > 1 and not any(map(maze.is_outside, dots))
        holds = holds and shortest_path(walls, dots[0], dots[1:]) is not None
        return (
            holds,
            holds and not light,
            count == 2,
            count == 0,
            maze.has_margin(walls.shape) and not maze.is_framed,
        )

    if are_light is None and not rectangle(False):
        dark = () if rectangle(True) and merit(True) else merit(False)
        are_light = not (dark and dark[2] and dark[4]) and merit(True) > dark
    return ink(bool(are_light) != invert), outline(bool(are_light) != invert)


def _looks_swapped(walls: Mask, maze: Outline, has_dots: bool) -> bool:
    """Swapped, a maze's corridors are one island of wall, and its loose walls are shut rooms."""
    floor, areas = masks.pieces(~(walls | maze.all_outside(walls.shape)), "orthogonal")
    labels, sizes = masks.pieces(walls[masks.bounding_box(floor == areas.argmax())])
    is_island = sizes.max() > _ISLAND * sizes.sum() and sizes.argmax() not in outer_ring(labels)
    return bool(is_island or (has_dots and areas.max() < _WHOLE * areas.sum()))
