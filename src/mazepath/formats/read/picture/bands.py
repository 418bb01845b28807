"""Read a crisp picture as the cells that it shows, from its bands of identical pixels."""

import math

import numpy as np
from numpy.typing import NDArray

from mazepath.errors import MazeError
from mazepath.formats.read.picture.masks import Mask

Starts = NDArray[np.intp]

# Squares are cells only if this share of them differ from the next: with fewer, each
# corridor is many squares wide. Those of a few pixels may be chance, and need more.
_LEAST_CHANGES, _LEAST_FINE_CHANGES = 0.05, 0.2
_FINE = 3  # pixels; a band that is no wider must be exact, where others may be off by one


def shown_cells(walls: Mask) -> tuple[Mask, Starts, Starts]:
    """Return the cells, and the pixel at which each of their rows and columns starts."""
    rows, cols = _band_starts(walls), _band_starts(walls.T)
    heights, widths = np.diff(rows, append=walls.shape[0]), np.diff(cols, append=walls.shape[1])
    rows, cols = _with_hidden_bands(rows, cols, walls.shape, int(min(heights[0], widths[0])))
    cells = walls[np.ix_(rows, cols)]
    bands = np.diff(rows, append=walls.shape[0]), np.diff(cols, append=walls.shape[1])
    if all(map(_alternate, bands)) and not cells[1::2, 1::2].any():
        if bands[0][0] < bands[0][1] - 1:
            cells[::2, ::2] = True  # thin lines leave out a post where no wall meets it
        return cells, rows, cols
    side = _square_side(walls)
    cells = walls[::side, ::side]
    least = _LEAST_FINE_CHANGES if side <= _FINE else _LEAST_CHANGES
    if np.count_nonzero(cells[:, 1:] != cells[:, :-1]) >= least * cells.size:
        return cells, np.arange(0, walls.shape[0], side), np.arange(0, walls.shape[1], side)
    raise MazeError(
        "the picture is no lattice: its walls are blurred, slanted or unevenly spaced, so read it "
        "without --lattice (lattice=False)"
    )


def lacks_border(walls: Mask) -> bool:
    """Say whether square cells make a maze whose rooms, not its walls, are on an edge."""
    side = _square_side(walls)
    cells = walls[::side, ::side]

    def has_posts_from(row: int, col: int) -> bool:
        posts, rooms = cells[row::2, col::2], cells[1 - row :: 2, 1 - col :: 2]
        return bool(posts.all() and not rooms.any())

    is_odd = all(count % 2 for count in cells.shape)
    has_posts = any(has_posts_from(row, col) for row in (0, 1) for col in (0, 1))
    return has_posts and not (is_odd and has_posts_from(0, 0))


def _square_side(walls: Mask) -> int:
    """Return the side of the largest squares, each of one tone, that tile the picture."""
    return int(np.gcd.reduce([*_band_starts(walls), *_band_starts(walls.T), *walls.shape]))


def _band_starts(walls: Mask) -> Starts:
    """Return where each run of identical rows starts."""
    return np.flatnonzero(np.append(True, (walls[1:] != walls[:-1]).any(axis=1)))


def _with_hidden_bands(
    rows: Starts, cols: Starts, shape: tuple[int, ...], wall: int
) -> tuple[Starts, Starts]:
    """A line with no wall along it looks like the rooms beside it. An exact pitch reveals it."""
    span, starts = math.gcd(*(side - wall for side in shape)), np.concatenate([rows, cols])
    for pitch in range(span, wall, -1):
        if span % pitch == 0 and np.isin(starts % pitch, (0, wall)).all():
            rows, cols = (np.add.outer(range(0, n, pitch), (0, wall)).ravel()[:-1] for n in shape)
            break
    return rows, cols


def _alternate(sizes: NDArray[np.intp]) -> bool:
    """Say whether the bands are wall, room, wall, ..., each kind even to within rounding."""
    if len(sizes) < 3 or len(sizes) % 2 == 0:
        return False
    inner_walls, rooms = sizes[2:-1:2] if len(sizes) > 3 else sizes[:1], sizes[1::2]
    slack = int(rooms.min() > _FINE)
    return bool(np.ptp(inner_walls) <= slack and np.ptp(rooms) <= slack)
