"""Shapes in a mask: its box, its blobs, and what it hems in."""

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell
from mazepath.formats.read.openings import outer_ring
from mazepath.maze import Maze
from mazepath.whole_map import components

Mask = NDArray[np.bool_]
Box = tuple[slice, slice]
Points = NDArray[np.integer]  # (n, 2)
_WALLED = 0.7


def bounding_box(mask: Mask) -> Box | None:
    if all(edge.any() for edge in (mask[:1], mask[-1:], mask[:, :1], mask[:, -1:])):
        return slice(0, mask.shape[0]), slice(0, mask.shape[1])  # with no look inside
    rows, cols = (np.flatnonzero(mask.any(axis=axis)).tolist() for axis in (1, 0))
    return (slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)) if rows else None


def box_area(mask: Mask) -> int:
    return mask[box].size if (box := bounding_box(mask)) else 0


def walled_box(walls: Mask) -> Box:
    """Return the box of the walls if they run along most of its edge, and else the whole."""
    box = bounding_box(walls)
    is_walled = box and outer_ring(walls[box]).mean() >= _WALLED
    return box if box and is_walled else (slice(0, walls.shape[0]), slice(0, walls.shape[1]))


def corners(box: Box) -> tuple[Cell, Cell]:
    return (box[0].start, box[1].start), (box[0].stop - 1, box[1].stop - 1)


def points(mask: Mask) -> Points:
    return np.transpose(np.divmod(np.flatnonzero(mask), mask.shape[1]))


def pieces(mask: Mask, moves: str = "king") -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """Return the number of the connected piece that each pixel is in, and each piece's size."""
    labels, count = components(Maze(~mask, moves=moves))
    # A picture has far fewer runs than pixels.
    flat = labels.ravel()
    lasts = np.append(np.flatnonzero(flat[:-1] != flat[1:]), flat.size - 1)
    sizes = np.bincount(flat[lasts], np.diff(lasts, prepend=-1), count + 1).astype(np.intp)
    sizes[0] = 0
    return labels, sizes


def blobs(mask: Mask) -> tuple[Points, NDArray[np.int32]]:
    """Return the pixels that are set, and the number of the piece that each is in."""
    return points(mask), components(Maze(~mask, moves="king"))[0][mask]


def middle_of(blob: Points) -> Cell:
    row, col = blob[((blob - blob.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
    return row, col


def grown(mask: Mask) -> Mask:
    """Add the pixels beside the mask."""
    wider = mask.copy()
    wider[1:] |= mask[:-1]
    wider[:-1] |= mask[1:]
    wider[:, 1:] |= mask[:, :-1]
    wider[:, :-1] |= mask[:, 1:]
    return wider


def hemmed_in(walls: Mask) -> Mask:
    """Return the floor that has a wall somewhere in each of the four directions."""
    hemmed = ~walls
    for lines, view in (walls, hemmed), (walls.T, hemmed.T):
        places = np.arange(lines.shape[1])
        first, last = lines.argmax(axis=1), places[-1] - lines[:, ::-1].argmax(axis=1)
        view &= (places > first[:, None]) & (places < last[:, None]) & lines.any(1, keepdims=True)
    return hemmed
