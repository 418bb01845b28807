"""Find where a pictured maze ends and its margin begins, and the openings between the two."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell
from mazepath.formats.read.openings import openings, outer_ring
from mazepath.maze import Maze
from mazepath.whole_map import components

Mask = NDArray[np.bool_]
Box = tuple[slice, slice]

# An outline is an outer wall if at least this share of it is wall.
_ENCLOSED = 0.7
_MOST_GAPS = 64


class Outline(NamedTuple):
    box: Box
    outside: Mask | None  # within the box, if the maze is no rectangle
    gaps: list[Cell]  # within the box


def bounding_box(mask: Mask) -> Box | None:
    rows, cols = (np.flatnonzero(mask.any(axis=axis)).tolist() for axis in (1, 0))
    return (slice(rows[0], rows[-1] + 1), slice(cols[0], cols[-1] + 1)) if rows else None


def find_outline(walls: Mask) -> Outline | None:
    """Return None for walls that enclose nothing, such as scattered obstacles."""
    outline = _outermost(walls)
    if outline is None or outline.gaps or outline.outside is not None:
        return outline
    # A closed frame with a clear band inside it may be only a border round the picture.
    page = bounding_box(~walls[outline.box])
    if page is None or outer_ring(walls[outline.box][page]).any():
        return outline
    inner = _outermost(walls[outline.box][page])
    if inner is None or len(inner.gaps) < 2:
        return outline
    rows, cols = (
        slice(a.start + b.start + c.start, a.start + b.start + c.stop)
        for a, b, c in zip(outline.box, page, inner.box, strict=True)
    )
    return inner._replace(box=(rows, cols))


def _outermost(walls: Mask) -> Outline | None:
    if box := _frame(walls):
        inside = walls[box]
        return Outline(box, None, [gap for gap in openings(inside) if _leads_in(inside, gap)])
    return _other_shape(walls) if outer_ring(walls).mean() < 0.1 and walls.any() else None


def _leads_in(walls: Mask, gap: Cell) -> bool:
    """Tell an opening from a nick in a thick wall."""
    row, col = (min(max(at, 1), side - 2) for at, side in zip(gap, walls.shape, strict=True))
    return not walls[row, col]


def _frame(walls: Mask) -> Box | None:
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
    cells, numbers = blobs(rim & ~walls[box])
    # A notch in the outline looks like an opening, but leads nowhere.
    regions, _ = components(walls[box] | ~inside)
    largest = np.bincount(regions.ravel(), minlength=2)[1:].argmax() + 1
    leading_in = np.unique(numbers[regions[tuple(cells.T)] == largest])[:_MOST_GAPS]
    return Outline(box, ~inside, sorted(middle_of(cells[numbers == gap]) for gap in leading_in))


def _between(mask: Mask) -> Mask:
    from_left = np.logical_or.accumulate(mask, axis=1)
    between: Mask = from_left & np.logical_or.accumulate(mask[:, ::-1], axis=1)[:, ::-1]
    return between


def blobs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.int32]]:
    """Return the cells that are set, and the number of the connected blob that each is in."""
    return np.argwhere(mask), components(Maze(~mask, moves="king"))[0][mask]


def middle_of(blob: NDArray[np.intp]) -> Cell:
    row, col = blob[((blob - blob.mean(axis=0)) ** 2).sum(axis=1).argmin()].tolist()
    return row, col
