"""Find the coloured dots in a picture, and say which are the ends."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import ImageColor

from mazepath._inputs.ends import Cell
from mazepath.errors import MazeError
from mazepath.formats.read.interface import Options, listed
from mazepath.formats.read.picture import masks
from mazepath.formats.read.picture.colours import FAINT, HUE, VIVID, WALL_SHARE, Palette
from mazepath.formats.read.picture.masks import Mask, Points
from mazepath.formats.read.picture.pixels import Pixels

_MOST_DOTS, _MOST_FAINT = 64, 4  # more are coloured walls, or noise
_LEAST_MASS = 150  # the sum of the tints of a dot that is not sharp
_MOST_OBLONG = 3  # nor is a dot longer than this part of the picture
_STRONG = 0.75  # of the peak tint
_SAME_HUE = 0.5  # radians


class Dot(NamedTuple):
    cell: Cell
    name: str  # its colour, as #rrggbb
    is_end: bool  # unless named, a dot that is not vivid only forbids a guess


class Ink(NamedTuple):
    """What is drawn."""

    walls: Mask
    dots: Sequence[Dot] = ()
    has_other_colours: bool = False
    has_shades: bool = False  # more colours than those of floor, wall and dots
    is_crisp: bool = True
    doubt: str = ""  # why the floor may be wrong, and what to do


def find_ink(palette: Palette, light: bool, names: Sequence[str], walls: Mask | None = None) -> Ink:
    """Find the dots, and make floor of the ends. If the `walls` are given, only names make ends."""
    found, tints = palette.classify(light)
    may_guess, walls = walls is None and palette.noise < FAINT, found if walls is None else walls
    blobs = [] if tints is None else _blobs(tints, palette)
    covers, patches = {}, []
    for blob, strengths, peak, is_vivid in blobs or ():
        core, colours = blob[strengths >= 0.5], palette.colours_at(blob)
        # The peak itself may be on a wall that JPEG has tinted, and the core may run into shading.
        middle = masks.middle_of(blob[strengths >= _STRONG])
        at = (blob == middle).all(axis=1).argmax()
        name, length = f"#{colours[at].tobytes().hex()}", np.ptp(core, 0).max() + 1
        # Soft edges of coloured walls leave specks of their hue, but no stronger.
        inks = (ink for ink in palette.inks if peak < min(np.ptp(_rgb(ink)), 2 * VIVID))
        is_speck = any(_are_alike(name, ink) for ink in inks)
        if length * _MOST_OBLONG > min(max(walls.shape), _MOST_OBLONG**2 * len(core) / length):
            patches += [name] * is_vivid
        elif not is_speck:
            shares = palette.wall_shares(colours, light)
            is_floor = shares - strengths * shares[at] <= WALL_SHARE
            is_floor &= abs(blob - middle).max(axis=1) <= length  # the blob may run on along walls
            covers[Dot(middle, name, may_guess and is_vivid)] = blob[is_floor]
    # What has the hue of a larger patch is a piece of it.
    dots = [dot for dot in covers if not any(_are_alike(dot.name, patch) for patch in patches)]
    ends = {dot for dot in dots if dot.is_end}.union(*(_named(dots, name) for name in names))
    for dot in ends:
        walls[tuple(covers[dot].T)] = walls[dot.cell] = False
    is_colourful = blobs is None or bool(patches) or palette.noise >= FAINT
    has_shades = palette.colour_count > 2 + len({dot.name for dot in ends})
    return Ink(walls, dots, is_colourful, has_shades, palette.is_crisp)


def _blobs(tints: Pixels, palette: Palette) -> list[tuple[Points, Any, float, bool]] | None:
    """Return each tinted blob's pixels, strengths, peak tint and vividness; None if too many."""
    cells, numbers = masks.blobs(tints > tints.max() // 4 * palette.is_crisp)
    levels, peaks = tints[tuple(cells.T)], np.zeros(numbers.max() + 1)
    np.maximum.at(peaks, numbers, levels)
    # A dot stands out from the other blobs and from the noise, and is either large or strong.
    least = max(VIVID if palette.inks else FAINT, peaks.max() / 3, 4 * palette.noise)
    is_strong = peaks > (VIVID if palette.is_crisp else 2 * VIVID)
    is_vivid = (peaks > least) & (is_strong | (np.bincount(numbers, levels) >= _LEAST_MASS))
    is_faint = ~is_vivid & (peaks >= max(min(FAINT, peaks.max() - 2), peaks.max() / 4))
    is_faint &= (is_faint.sum() <= _MOST_FAINT) | (peaks >= max(FAINT, _STRONG * peaks.max()))
    if is_vivid.sum() > _MOST_DOTS:
        return None
    chosen = np.flatnonzero(is_vivid | (is_faint & (is_faint.sum() <= _MOST_FAINT))).tolist()
    members = ((n, numbers == n) for n in chosen)
    return [(cells[own], levels[own] / peaks[n], peaks[n], bool(is_vivid[n])) for n, own in members]


def dots_of_the_ends(dots: Sequence[Dot], options: Options) -> tuple[list[Dot], list[Dot]] | None:
    """Return the start's dot and the goals', or None if unclear. The greener hue is the start's."""
    starts = _named(dots, options.start_mark) if options.start_mark else []
    goals = [dot for name in options.goal_marks for dot in _named(dots, name)]
    rest = [dot for dot in dots if dot.is_end and dot not in starts + goals]
    if options.marks:
        starts, goals = starts or rest, goals or rest
    elif rest:
        greenest = max(rest, key=_greenness)
        starts = [dot for dot in rest if _are_alike(dot.name, greenest.name)]
        goals = [dot for dot in rest if dot not in starts]
        starts, goals = (starts, goals) if goals or _greenness(greenest) > 0 else ([], starts)
    starts, goals = [] if options.start else starts, [] if options.goals else goals
    # Several dots are goals only if they are alike, and something says where to start.
    are_alike = options.goal_marks or not goals or _named(goals, goals[0].name) == goals
    return (starts, goals) if are_alike and len(starts or goals * (not options.start)) < 2 else None


def _named(dots: Sequence[Dot], name: str) -> list[Dot]:
    """Return the dots that are most like the colour, by hue and then by shade."""
    gaps = [
        abs(_hue(name) - _hue(d.name)) + abs(_rgb(name) - _rgb(d.name)).max() / 512 for d in dots
    ]
    if min(gaps, default=2) > 2 * _SAME_HUE:
        found = listed({dot.name for dot in dots}) or "none"
        raise MazeError(f"no dot is {name}: give the end's cell. Colours of dots found: {found}")
    return [dot for dot, gap in zip(dots, gaps, strict=True) if gap < min(gaps) + _SAME_HUE / 4]


def _rgb(name: str) -> NDArray[Any]:
    try:
        return np.array(ImageColor.getrgb(name)[:3])
    except ValueError:
        raise MazeError(f"{name!r} is no cell or colour: write ROW,COL, red or #00f") from None


def _hue(name: str) -> complex:
    """Return a point on the unit circle, with red at 1, or else 0 for a grey."""
    chroma = complex(_rgb(name) @ HUE)
    return chroma / abs(chroma) if abs(chroma) > FAINT / 2 else 0


def _are_alike(name: str, other: str) -> bool:
    return abs(_hue(name) - _hue(other)) < _SAME_HUE


def _greenness(dot: Dot) -> float:
    return float((_hue(dot.name) * np.exp(-2.5j)).real)
