"""Find the coloured dots that mark a pictured maze's ends."""

import numpy as np
from numpy.typing import NDArray

from mazepath.ends import Cell
from mazepath.errors import MazeError
from mazepath.formats.picture.outline import Mask, blobs, middle_of

_GREENER, _REDDER = 2, 3
_MOST_DOTS = 64
# In a photograph or JPEG, smaller blobs are coloured noise.
_LEAST_NOISY_DOT = 12


def take_dots(
    kinds: NDArray[np.uint8], is_crisp: bool
) -> tuple[Mask, Cell | None, tuple[Cell, ...]]:
    """Return the walls, the start and the goals, from the pixels that `Palette.classify` gives."""
    if kinds.max() < _GREENER:
        return kinds.view(np.bool_), None, ()
    walls, marks = kinds != 0, kinds >= _GREENER
    cells, numbers = blobs(marks)
    sizes = np.bincount(numbers)
    large = np.flatnonzero(sizes >= max(sizes.max() / 5, 1 if is_crisp else _LEAST_NOISY_DOT))
    candidates = [cells[numbers == number] for number in large[: _MOST_DOTS + 1]]
    if len(large) > _MOST_DOTS or not all(_is_a_dot(blob, kinds.shape) for blob in candidates):
        return walls, None, ()  # the walls are of several colours
    dots: dict[int, list[Cell]] = {_GREENER: [], _REDDER: []}
    for blob in candidates:
        walls[tuple(blob.T)] = False
        dots[int(np.median(kinds[tuple(blob.T)]))].append(middle_of(blob))
    return walls, *_ends(dots[_GREENER], dots[_REDDER])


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
