"""Find the coloured dots that mark a pictured maze's ends."""

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell
from mazepath.errors import MazeError
from mazepath.formats.read.picture.colours import REDDER, TINTED, VIVID, WALL
from mazepath.formats.read.picture.outline import Mask, blobs, middle_of

_MOST_DOTS = 64
# In a photograph or JPEG, fewer vivid pixels than this are noise.
_LEAST_NOISY_DOT = 10


def take_dots(
    kinds: NDArray[np.uint8], is_crisp: bool
) -> tuple[Mask, Cell | None, tuple[Cell, ...]]:
    """Return the walls, the start and the goals, from the pixels that `Palette.classify` gives."""
    if kinds.max() <= WALL:
        return kinds.view(np.bool_), None, ()
    walls = (kinds & WALL).view(np.bool_)
    cells, numbers = blobs(kinds & TINTED != 0)
    is_vivid = kinds[tuple(cells.T)] & VIVID != 0
    vivid = np.flatnonzero(np.bincount(numbers, is_vivid) >= (1 if is_crisp else _LEAST_NOISY_DOT))
    cores = [cells[(numbers == number) & is_vivid] for number in vivid[: _MOST_DOTS + 1]]
    if len(vivid) > _MOST_DOTS or not all(_is_a_dot(core, kinds.shape) for core in cores):
        return walls, None, ()  # the walls are of several colours
    green: list[Cell] = []
    red: list[Cell] = []
    for number, core in zip(vivid, cores, strict=True):
        blob = cells[numbers == number]
        near = ((blob >= core.min(axis=0) - 2) & (blob <= core.max(axis=0) + 2)).all(axis=1)
        walls[tuple(blob[near].T)] = False
        (red if np.median(kinds[tuple(core.T)] & REDDER) else green).append(middle_of(core))
    return walls, *_ends(green, red)


def _is_a_dot(blob: NDArray[np.intp], shape: tuple[int, ...]) -> bool:
    short, long = sorted(np.ptp(blob, axis=0) + 1)
    return bool(long <= min(max(shape) / 3, 3 * short) and len(blob) > 0.35 * short * long)


def _ends(green: list[Cell], red: list[Cell]) -> tuple[Cell | None, tuple[Cell, ...]]:
    if len(green) > 1 or (len(red) > 1 and not green):
        row, col = (green or red)[1]
        raise MazeError(
            f"two dots of one colour, such as the one at row {row}, column {col}, could each be "
            "the start: make the start green and the goals red"
        )
    return (green[0] if green else None), tuple(red)
