"""Find the coloured dots that may mark a pictured maze's ends."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell, Cells
from mazepath.formats.read.picture.colours import REDDER, TINTED, VIVID, WALL
from mazepath.formats.read.picture.masks import Mask, Points, blobs, middle_of

_MOST_DOTS = 64
_LEAST_NOISY_DOT = 10  # in a photograph or JPEG, fewer vivid pixels than this are noise
_SOFT_EDGE = 2  # pixels round a dot's vivid core
_LARGEST_DOT = 1 / 3  # of the picture's longer side
_MOST_OBLONG = 3
_LEAST_FILL = 0.35  # of its box


class Ink(NamedTuple):
    """What is drawn: walls, and dots, which are floor."""

    walls: Mask
    green: Cells = ()
    red: Cells = ()


def take_dots(kinds: NDArray[np.uint8], is_crisp: bool) -> Ink:
    """Split the pixels that `Palette.classify` gives."""
    if kinds.max() <= WALL:
        return Ink(kinds.view(np.bool_))
    walls = (kinds & WALL).view(np.bool_)
    cells, numbers = blobs(kinds & TINTED != 0)
    is_vivid = kinds[tuple(cells.T)] & VIVID != 0
    vivid = np.flatnonzero(np.bincount(numbers, is_vivid) >= (1 if is_crisp else _LEAST_NOISY_DOT))
    cores = [cells[(numbers == number) & is_vivid] for number in vivid[: _MOST_DOTS + 1]]
    if len(vivid) > _MOST_DOTS or not all(_is_a_dot(core, kinds.shape) for core in cores):
        return Ink(walls)  # the walls are of several colours
    green: list[Cell] = []
    red: list[Cell] = []
    for number, core in zip(vivid, cores, strict=True):
        blob = cells[numbers == number]
        near = (blob >= core.min(axis=0) - _SOFT_EDGE) & (blob <= core.max(axis=0) + _SOFT_EDGE)
        walls[tuple(blob[near.all(axis=1)].T)] = False
        (red if np.median(kinds[tuple(core.T)] & REDDER) else green).append(middle_of(core))
    return Ink(walls, tuple(green), tuple(red))


def _is_a_dot(blob: Points, shape: tuple[int, ...]) -> bool:
    short, long = sorted(np.ptp(blob, axis=0) + 1)
    is_small = long <= min(_LARGEST_DOT * max(shape), _MOST_OBLONG * short)
    return bool(is_small and len(blob) > _LEAST_FILL * short * long)
