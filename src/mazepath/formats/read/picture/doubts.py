"""The last check on a picture's reading: does it make sense of all that is drawn?"""

import math

import numpy as np
from numpy.typing import NDArray

from mazepath.errors import MazeError
from mazepath.formats.read.interface import Options, Reading
from mazepath.formats.read.openings import outer_ring
from mazepath.formats.read.picture import masks
from mazepath.formats.read.picture.dots import Ink
from mazepath.formats.read.picture.ends import Ends, has_clear_edge
from mazepath.formats.read.picture.masks import Mask, Points
from mazepath.formats.read.picture.outline import Outline, unframed
from mazepath.one_route import shortest_path
from mazepath.whole_map import clearance

_NARROW = 3  # a gap is far narrower than a corridor if this many would fit across it
_LEAST_TILES = 10  # pieces of wall of one size
_HUGE = 2**21  # pixels; a plain rectangle of more is trusted, for speed
_SOFT_STEP = 24  # greys
_THRESHOLD = "give the ends and --threshold N (threshold=), a grey between wall and floor"
_ONE_INK = 0.9  # of the walls' edges
SHADED = f"the floor has many shades, and some may pass for walls or dots: {_THRESHOLD}"
ROUTE_LEAVES = "The shortest route goes through the margin, outside the maze."


def forbids_guessing(ink: Ink, outline: Outline | None, marked: Ends, options: Options) -> bool:
    """Say whether something that was not used may mark an end. Two openings outweigh that."""
    used, has_doors = [*marked[0], *marked[1]], outline and len(outline.openings) == 2
    if outline and has_doors:
        # Among other colours, an end's dot may have been missed, and may fill a door.
        is_blocked = ink.has_other_colours and (len(ink.dots) > len(used) or len(used) == 1)
        is_elsewhere = not all(map(outline.is_by_opening, used))
        return (is_blocked or is_elsewhere) and not (options.start or options.goals)
    given = bool(options.start) + len(options.goals)
    if ink.has_other_colours or len(ink.dots) > len(used) + given or (used and not ink.is_crisp):
        return True
    return not outline and ink.has_shades and not outer_ring(ink.walls).any()


def checked(reading: Reading, ink: Ink, outline: Outline | None, options: Options) -> Reading:
    """Refuse a reading whose flaws, rather than the maze, seem to decide the route."""
    maze, walls = reading.maze, ink.walls
    start, goal = options.start or maze.start, options.goals or maze.goal
    has_margin = outline.has_margin(walls.shape) if outline else has_clear_edge(walls)
    if not (start and goal):
        gaps = ", ".join(map(str, reading.openings if outline else ())) or "none"
        warning = (
            "This maze's ends are not known, and a route between its corners would go through its "
            f"margin: give start and goal. Openings found: {gaps}."
        )
        is_astray = has_margin and not ((start or walls[0, 0]) and (goal or walls[-1, -1]))
        return reading._replace(warning=warning) if is_astray and not reading.warning else reading
    is_huge_rectangle = outline and outline.outside is None and walls.size > _HUGE
    if is_huge_rectangle and not (has_margin or ink.has_shades):
        return reading
    try:
        route = shortest_path(maze, start, goal)
    except MazeError:
        return reading  # a given end is at fault, and the command will say so
    is_guess, is_given = options.threshold is None, bool(options.start and options.goals)
    if route is None and is_guess and ink.has_shades and not is_given:
        raise MazeError(f"no route joins the dots, but a shade may pass for wall: {_THRESHOLD}")
    # Narrow doors are real in plans and game maps, so any two of these signs are needed.
    has_corridors = sum([bool(outline), not ink.is_crisp, not is_given]) >= 2
    if (
        route
        and is_guess
        and not is_huge_rectangle
        and _slips_through(walls, route.cells, has_corridors)
    ):
        cause = "the route would use gaps far narrower than the corridors, such as seams in walls"
        remedy = "paint them shut or, if they are doors, give the ends and --threshold 128"
        return _without_ends(reading, f"{cause}: {remedy}")
    may_leave = has_margin if outline else (has_margin or ink.has_shades) and not is_given
    if route and may_leave and _leaves(route.cells, outline, walls):
        return reading._replace(notes=(*reading.notes, ROUTE_LEAVES), warning=ROUTE_LEAVES)
    return reading


def checked_tones(reading: Reading, ink: Ink, options: Options) -> Reading:
    """Keep a reading whose floor is in doubt only if the user has given both ends."""
    if not ink.doubt:
        return reading
    if (options.start or options.start_mark) and (options.goals or options.goal_marks):
        return reading._replace(notes=(*reading.notes, f"{ink.doubt}."))
    has_ends = (options.start or reading.maze.start) and (options.goals or reading.maze.goal)
    return _without_ends(reading, ink.doubt) if has_ends else reading


def _without_ends(reading: Reading, doubt: str) -> Reading:
    """Take back the ends that were guessed, or refuse if there are none to take back."""
    if reading.ends == "marked":
        raise MazeError(doubt)
    unset = reading.maze.replace(start=None, goal=None)
    return reading._replace(maze=unset, notes=(f"{doubt}.",), warning=f"{doubt}.")


def _slips_through(walls: Mask, route: Points, has_corridors: bool) -> bool:
    """Say whether the route needs a gap far narrower than the walls' tiles, or the corridors."""
    if _is_narrow(~walls, 2):
        return False
    labels, sizes = unframed(walls)
    tile = np.median(sizes[sizes > 0]) if sizes.any() else 0
    tiles = np.count_nonzero(abs(sizes - tile) < tile / 2)
    if tiles * tile > sizes.sum() / 2 > _LEAST_TILES * tile:
        width = max(math.sqrt(tile), _NARROW + 1) if tile >= _NARROW**2 else 1
    elif has_corridors and (inner := masks.hemmed_in(labels > 0) & ~walls).any():
        width = 4 * clearance(walls)[inner].mean() - 2
    else:
        return False
    side = math.ceil(width / _NARROW)
    wide, lead = _fits_squares(~walls, side), _NARROW * side
    if not wide[tuple(route[lead:-lead].T)].all():
        return True
    # A dot leaves crumbs of wall round an end, so a narrow gap there counts only as a short cut.
    for way in route[: lead + 1], route[::-1][: lead + 1]:
        if not wide[tuple(way.T)].all():
            wide[tuple(way[[0, -1]].T)] = True
            if (detour := shortest_path(~wide, way[0], way[-1])) and detour.steps > len(way) + side:
                return True
    return False


def _leaves(route: Points, outline: Outline | None, walls: Mask) -> bool:
    """Say whether the route is in the margin for longer than it needs to reach an opening."""
    if outline is None:
        drawn = unframed(walls)[0] > 0
        return not outer_ring(drawn).any() and masks.hemmed_in(drawn)[tuple(route.T)].mean() < 0.5
    within = np.flatnonzero(~outline.all_outside(walls.shape)[tuple(route.T)])
    if len(within) == 0 or np.ptp(within) >= len(within):
        return True
    leads = route[[[0, within[0]], [-1, within[-1]]]].tolist()
    return any(outline.nearest_opening(end) != outline.nearest_opening(at) for end, at in leads)


def refuse_shading(walls: Mask, greys: NDArray[np.uint8]) -> None:
    """Where walls have hard edges, flat floor beside flat wall of nearly its shade is all floor."""
    patches = []
    for mask, grey in (walls, greys), (walls.T, greys.T):
        rows, cols = np.nonzero(mask[:-2, 1:-2] != mask[:-2, 2:-1])
        patches.append(grey[rows + np.arange(3)[:, None, None], cols + np.arange(4)[:, None]])
    near = np.concatenate(patches, axis=2).astype(np.int16)  # 3 rows, and 2 columns of each side
    step, is_flat = abs(near[0, 1] - near[0, 2]), np.ptp(near.reshape(3, 2, 2, -1), (0, 2)) <= 1
    is_soft = (step < _SOFT_STEP) & (is_flat.all(axis=0) | _is_narrow(~walls, _NARROW))
    if is_soft.any() and np.median(step) > 3 * _SOFT_STEP:
        raise MazeError(SHADED)


def is_shaded(walls: Mask, colours: NDArray[np.uint8]) -> bool:
    """Say whether the floor varies along walls that do not. Blur and noise would vary both."""
    rows, cols = np.nonzero(walls[:, :-1] > walls[:, 1:])
    if not len(rows):
        return False
    wall, floor = (colours[rows, at].reshape(len(rows), -1) for at in (cols, cols + 1))
    wall, floor = wall.sum(axis=1, dtype=np.intp), floor.min(axis=1)
    is_varied = np.bincount(floor).max() < len(rows) / 2 and np.ptp(floor) > _SOFT_STEP
    return bool(is_varied and np.bincount(wall).max() > _ONE_INK * len(rows))


def _is_narrow(floor: Mask, side: int) -> bool:
    return bool(2 * np.count_nonzero(_fits_squares(floor, side)) < np.count_nonzero(floor))


def _fits_squares(mask: Mask, side: int) -> Mask:
    """Return what is covered by the squares that fit in the mask."""
    fits = np.pad(mask, side - 1, "edge")
    for combine in [np.logical_and] * (side - 1) + [np.logical_or] * (side - 1):
        fits = combine(fits[1:], fits[:-1])
        fits = combine(fits[:, 1:], fits[:, :-1])
    return fits
