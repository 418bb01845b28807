"""Find where a pictured maze ends and its margin begins, and the openings between the two."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath.ends import Cell
from mazepath.formats.openings import openings, outer_ring
from mazepath.maze import Maze
from mazepath.whole_map import components

Mask = NDArray[np.bool_]
Box = tuple[slice, slice]

# An outline is an outer wall if at least this share of it is wall.
_ENCLOSED = 0.7


class Outline(NamedTuple):
    box: Box
    outside: Mask | None  # within the box, if the maze is no rectangle
    gaps: list[Cell]  # within the box


def bounding_box(mask: Mask) -> Box | None:
    rows, cols = (np.flatnonzero(mask.any(axis=axis)).tolist() for axis in (1, 0))
    return (slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)) if rows else None


def find_outline(walls: Mask) -> Outline | None:
    """Return None for walls that enclose nothing, such as scattered obstacles."""
    box = frame(walls)
    if box:
        return Outline(box, None, openings(walls[box]))
    return _other_shape(walls) if outer_ring(walls).mean() < 0.1 and walls.any() else None


def frame(walls: Mask) -> Box | None:
    """Return the box of a rectangular outer wall, ignoring captions and specks beyond it."""
    box = bounding_box(walls)
    if box is None or _is_framed(walls[box], sides=0.99):
        return box
    box = _strongest_span(walls), _strongest_span(walls.T)
    return box if _is_framed(walls[box], sides=0.5) else None


def _is_framed(walls: Mask, sides: float) -> bool:
    if min(walls.shape) < 3:
        return False
    weakest = min(side.mean() for side in (walls[0], walls[-1], walls[:, 0], walls[:, -1]))
    return bool(weakest >= sides and outer_ring(walls).mean() >= _ENCLOSED)


def _strongest_span(walls: Mask) -> slice:
    """Run from the first row that is mostly wall to the last, skipping their blurred fringes."""
    counts = walls.view(np.uint8).sum(axis=1, dtype=np.uint32)
    strong = np.flatnonzero(counts > 0.6 * counts.max())
    first, last = int(strong[0]), int(strong[-1])
    for _ in range(2):
        first += first < last and _is_fringe(walls[first], walls[first + 1])
        last -= first < last and _is_fringe(walls[last], walls[last - 1])
    return slice(first, last + 1)


def _is_fringe(row: Mask, inner: Mask) -> bool:
    """A fringe has more breaks than the row inside it, and next to no wall that it lacks."""
    breaks, inner_breaks = (np.count_nonzero(line[1:] != line[:-1]) for line in (row, inner))
    return bool(breaks > inner_breaks and (row & ~inner).sum() <= 0.02 * row.sum())


def _other_shape(walls: Mask) -> Outline | None:
    """The inside of a round or slanting maze has walls on both sides, across or down."""
    labels, _ = components(Maze(~walls, moves="king"))
    sizes = np.bincount(labels.ravel())
    sizes[0] = 0
    main = (sizes >= sizes.max() / 20)[labels]
    box = bounding_box(main)
    assert box is not None
    inside = _between(main[box]) | _between(main[box].T).T
    padded = np.pad(inside, 1)
    rim = inside & ~(padded[:-2, 1:-1] & padded[2:, 1:-1] & padded[1:-1, :-2] & padded[1:-1, 2:])
    if walls[box][rim].mean() < _ENCLOSED or walls[box][inside].mean() > _ENCLOSED:
        return None
    gaps = blob_centres(rim & ~walls[box])
    # A notch in the outline looks like an opening, but leads nowhere.
    regions, _ = components(walls[box] | ~inside)
    largest = np.bincount(regions.ravel(), minlength=2)[1:].argmax() + 1
    return Outline(box, ~inside, [gap for gap in gaps if regions[gap] == largest])


def _between(mask: Mask) -> Mask:
    from_left = np.logical_or.accumulate(mask, axis=1)
    between: Mask = from_left & np.logical_or.accumulate(mask[:, ::-1], axis=1)[:, ::-1]
    return between


def blob_centres(mask: Mask) -> list[Cell]:
    """Return, for each connected blob, its cell nearest its centre."""
    labels, count = components(Maze(~mask, moves="king"))
    cells, blobs = np.argwhere(mask), labels[mask] - 1
    sizes = np.bincount(blobs, minlength=count)
    means = np.column_stack([np.bincount(blobs, axis, count) / sizes for axis in cells.T])
    order = np.lexsort((((cells - means[blobs]) ** 2).sum(axis=1), blobs))
    return sorted((row, col) for row, col in cells[order[sizes.cumsum() - sizes]].tolist())
