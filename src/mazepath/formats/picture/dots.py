"""Find the coloured dots that mark a pictured maze's ends."""

import numpy as np
from numpy.typing import NDArray

from mazepath.ends import Cell
from mazepath.errors import MazeError
from mazepath.formats.picture.outline import Mask, bounding_box
from mazepath.maze import Maze
from mazepath.whole_map import components

_GREENER, _REDDER = 2, 3
_MOST_BLOBS = 64


def take_dots(kinds: NDArray[np.uint8]) -> tuple[Mask, Cell | None, tuple[Cell, ...]]:
    """Return the walls, the start and the goals, from the pixels that `Palette.classify` gives."""
    if kinds.max() < _GREENER:
        return kinds.view(np.bool_), None, ()
    walls, marks = kinds == 1, kinds >= _GREENER
    if np.count_nonzero(marks) > max(np.count_nonzero(walls) // 2, 2):
        return walls | marks, None, ()  # the walls are of many colours
    labels, count = components(Maze(~marks, moves="king"))
    sizes = np.bincount(labels[marks])
    dots: dict[int, list[Cell]] = {_GREENER: [], _REDDER: []}
    # Smaller blobs are a JPEG's coloured noise.
    blobs = np.flatnonzero(sizes * 5 >= sizes.max())
    if count > 1 and len(blobs) > _MOST_BLOBS:
        return walls | marks, None, ()
    for number in blobs:
        blob = labels == number
        box = bounding_box(blob)
        assert box is not None
        if not _is_a_dot(blob[box], kinds.shape):
            raise MazeError(
                f"the coloured shape near row {box[0].start}, column {box[1].start} is no small "
                "dot, and could be a wall or a drawn route: erase it, or give it the walls' colour"
            )
        cells = np.argwhere(blob[box])
        row, col = cells[((cells - cells.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
        kind = int(np.median(kinds[box][blob[box]]))
        dots[kind].append((box[0].start + row, box[1].start + col))
    walls |= marks & (sizes * 5 < sizes.max())[labels]
    return walls, *_ends(dots[_GREENER], dots[_REDDER])


def _is_a_dot(blob: Mask, shape: tuple[int, ...]) -> bool:
    is_small = max(blob.shape) <= max(max(shape) / 3, 1)
    return bool(is_small and blob.mean() > 0.35 and max(blob.shape) <= 3 * min(blob.shape))


def _ends(green: list[Cell], red: list[Cell]) -> tuple[Cell | None, tuple[Cell, ...]]:
    if len(green) > 1 or (len(red) > 1 and not green):
        row, col = (green or red)[1]
        raise MazeError(
            f"two dots of one colour, such as the one at row {row}, column {col}, could each be "
            "the start: make the start green and the goals red"
        )
    return (green[0] if green else None), tuple(red)
