"""Say whether walls make a maze, and find its outside and its openings.

One rule serves every shape: the outside is where a ball wider than a corridor can roll. The inside
is the largest region of floor that is left, and the openings are where the two meet.
"""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell, Cells
from mazepath.formats.read.openings import openings, outer_ring
from mazepath.formats.read.picture import masks
from mazepath.formats.read.picture.bands import lacks_border
from mazepath.formats.read.picture.masks import Box, Mask
from mazepath.maze import Maze
from mazepath.one_route import shortest_path
from mazepath.whole_map import clearance

# Lengths are in half-widths of a corridor, and areas in squares of corridor.
_BALL = 1.6  # its radius, less a pixel
_LEAST_OPENING = 0.25  # the clearance in it; a narrower gap is a faint spot in the wall
_NARROWEST = 0.45  # the clearance that a corridor keeps, and a door between rooms does not
_LEAST_ROUTE = 6  # between two openings; with less, they are two sides of one
_LEAST_AREA = 8
# Walls round this many squares are too intricate for a floor plan. They may have narrower
# passages, as between hexagonal cells, and openings that only a bigger ball stays out of.
_INTRICATE_AREA = 64

_MOST_OPEN = 0.26  # of the perimeter; with more, there is no outer wall
_TYPICAL_WIDTH = 60  # the percentile of the clearance along the corridors' middles
_ONE_PIECE = 0.8  # the share of the enclosed floor, and of its corridors, that hangs together
_LOOSE = 0.05  # a piece of wall, or a flaw in a frame, of less than this share is a stray mark
_LEAST_WALL = 0.5  # pixels in the largest piece of wall, for each along the maze's longer side
_LEAST_REGION = 0.2  # the share of the box's floor in its largest region
_MOUTH = 3  # pixels more than a half-width, round an opening, that stay floor
_LEAST_SPOKES = 32  # walls that meet a rectangular outer wall; no floor plan has so many
_THICKEST_RIM = 2  # times the width of those walls


class Outline(NamedTuple):
    """A maze's place in its picture."""

    box: Box
    openings: Cells
    corners: Cells  # cells of the inside, if any, towards the top left and the bottom right
    half_width: float  # of a corridor
    outside: Mask | None = None  # within the box, if any may be
    is_framed: bool = False

    def is_outside(self, cell: Cell) -> bool:
        row, col = (at - span.start for at, span in zip(cell, self.box, strict=True))
        is_in_box = all(
            span.start <= at < span.stop for at, span in zip(cell, self.box, strict=True)
        )
        return not is_in_box or (self.outside is not None and bool(self.outside[row, col]))

    def all_outside(self, shape: tuple[int, ...]) -> Mask:
        outside = np.ones(shape, np.bool_)
        outside[self.box] = False if self.outside is None else self.outside
        return outside

    def is_by_opening(self, cell: Cell) -> bool:
        return any(math.dist(cell, gap) <= 3 * self.half_width + 1 for gap in self.openings)

    def nearest_opening(self, cell: Cell) -> Cell | None:
        return min(self.openings, key=lambda opening: math.dist(opening, cell), default=None)

    def has_margin(self, shape: tuple[int, ...]) -> bool:
        fills_picture = self.box == (slice(0, shape[0]), slice(0, shape[1]))
        return not fills_picture or (self.outside is not None and bool(self.outside.any()))


def plain_rectangle(walls: Mask) -> Outline | None:
    """Recognise the usual big maze from its rim, with no work on the pixels within."""
    box = masks.bounding_box(walls)
    if box is None:
        return None
    maze = walls[box]
    rim = int(maze.diagonal().argmin())
    if not 0 < 2 * rim < min(maze.shape) or maze[-1 - rim, -1 - rim]:
        return None
    gaps, inner_ring = openings(maze), outer_ring(maze[rim:-rim, rim:-rim])
    spokes = np.count_nonzero(inner_ring[1:] > inner_ring[:-1])
    if len(gaps) not in (0, 2) or spokes < _LEAST_SPOKES:
        return None
    half = rim // 2
    if not (gaps or outer_ring(maze[half : -half or None, half : -half or None]).all()):
        return None  # it has notches
    corridor = np.count_nonzero(~outer_ring(maze)) / 2
    spoke = np.count_nonzero(inner_ring) / spokes
    if rim > _THICKEST_RIM * spoke or corridor > len(inner_ring) / spokes:
        return None
    corners = (rim, rim), (maze.shape[0] - 1 - rim, maze.shape[1] - 1 - rim)
    return _placed(box, gaps, corners, corridor / 2)


def find_outline(walls: Mask) -> Outline | None:
    """Return None for what is no maze: a floor plan, a game map, or walls with no border."""
    labels, sizes = unframed(walls)
    is_framed = sizes.sum() < np.count_nonzero(walls)
    walls, main = labels > 0, (sizes > _LOOSE * sizes.max())[labels]
    del labels
    box = masks.bounding_box(main)
    if box is None:
        return None
    walls, main = walls[box], main[box]
    if _is_clutter(walls, int(sizes.max())) or lacks_border(walls):
        return None
    half_width = _half_width(walls)
    if not half_width or _squares(walls.size, half_width) < _LEAST_AREA:
        return None
    is_intricate, first = _squares(walls.size, half_width) >= _INTRICATE_AREA, None
    narrowest = _LEAST_OPENING if is_intricate else _NARROWEST
    for ball in [_BALL, 2 * _BALL] if is_intricate else [_BALL]:
        # Loose pieces do not stop the ball, or an arrow would split its opening in two.
        outline = _enclosed_by(main, walls, box, half_width, ball, narrowest)
        outline = outline and outline._replace(is_framed=is_framed)
        if outline and len(outline.openings) in (0, 2):
            return outline if outline.openings else first or outline
        first = first or outline
    return first


def unframed(walls: Mask) -> tuple[NDArray[np.int32], NDArray[np.intp]]:
    """Return the pieces of wall and their sizes, less any frames round them."""
    labels, sizes = masks.pieces(walls)
    while len(frame := _frame(labels)):
        sizes[frame] = 0
        labels *= (sizes > 0)[labels]
    return labels, sizes


def _frame(labels: NDArray[np.int32]) -> NDArray[np.intp]:
    """Return the pieces of wall that face the page's edges, if nothing is attached inside them."""
    sides = (labels, labels[:, ::-1], labels.T, labels.T[:, ::-1])
    seen = np.concatenate([side[range(len(side)), (side > 0).argmax(axis=1)] for side in sides])
    counts = np.bincount(seen[seen > 0])
    rim = np.flatnonzero(counts > _LOOSE * counts.sum())
    ring = np.isin(labels, rim)
    for lines in ring, ring.T:
        crossings = (lines[:, 1:] > lines[:, :-1]).sum(axis=1) + lines[:, 0]
        if np.count_nonzero(crossings > 2) > _LOOSE * np.count_nonzero(crossings):
            return rim[:0]
    return rim if counts[rim].sum() > _ONE_PIECE * counts.sum() else rim[:0]


def _is_clutter(walls: Mask, largest_piece: int) -> bool:
    """Spare the ball where the walls, or the floor, are all in crumbs."""
    if largest_piece < _LEAST_WALL * max(walls.shape):
        return True
    regions = masks.pieces(~walls, "orthogonal")[1]
    return bool(regions.max() < _LEAST_REGION * regions.sum())


def _squares(pixels: int, half_width: float) -> float:
    """A clearance runs to the middle of the wall's pixel, so a corridor is a pixel narrower."""
    return pixels / (2 * half_width - 1) ** 2


def _half_width(walls: Mask) -> float:
    clear = clearance(walls)
    rough = clear.astype(np.float32)  # enough to compare, at half the memory
    around = np.maximum(np.maximum(rough[:-2], rough[2:]), rough[1:-1])
    around = np.maximum(np.maximum(around[:, :-2], around[:, 2:]), around[:, 1:-1])
    is_middle = (rough[1:-1, 1:-1] >= around) & masks.hemmed_in(walls)[1:-1, 1:-1]
    middles = clear[1:-1, 1:-1][is_middle]
    return float(np.percentile(middles, _TYPICAL_WIDTH)) if len(middles) else 0


def _enclosed_by(
    fence: Mask, walls: Mask, box: Box, half_width: float, ball: float, narrowest: float
) -> Outline | None:
    """Roll the ball round `fence`, which is some of the walls, and judge what it leaves."""
    radius = ball * half_width + 1
    outside, clear = _roll_ball(fence, radius)
    labels, sizes = masks.pieces(~(walls | outside[1:-1, 1:-1]), "orthogonal")
    if sizes.max() < _ONE_PIECE * sizes.sum() or _squares(sizes.max(), half_width) < _LEAST_AREA:
        return None
    inside = labels == sizes.argmax()
    del labels
    # A maze fills its box, and the ball cannot roll across it, as it can across a game map.
    labels, sizes = masks.pieces(inside & (clear > radius), "orthogonal")
    whole, rolled = (masks.box_area(each) for each in (inside, labels == max(sizes.argmax(), 1)))
    if 2 * rolled > whole or 2 * whole < inside.size:
        return None
    corridors = masks.pieces(inside & (clear >= narrowest * half_width))[1]
    if corridors.max() <= _ONE_PIECE * corridors.sum():
        return None
    gaps = _gaps(inside & masks.grown(outside)[1:-1, 1:-1], clear, half_width)
    gaps = _gaps(_notches(inside, outside), clear, half_width) if gaps == [] else gaps
    if gaps is None:
        return None
    if len(gaps) == 2:
        route = shortest_path(Maze(~inside), *gaps)
        if route is None or route.steps < _LEAST_ROUTE * half_width:
            return None
    outside = outside[1:-1, 1:-1] & ~walls
    gaps = _cleared_mouths(gaps, walls, outside, half_width)
    return _placed(box, gaps, _corners(inside, outside, clear, half_width), half_width, outside)


def _roll_ball(walls: Mask, radius: float) -> tuple[Mask, NDArray[np.float64]]:
    """Return the floor that the ball covers, with a pixel of padding, and the clearance."""
    pad = 2 * math.ceil(radius) + 2
    walls = np.pad(walls, pad)
    clear = clearance(walls)
    labels, _ = masks.pieces(clear > radius, "orthogonal")
    # The first piece in reading order is the one that runs round the walls.
    covered = clearance(labels == 1) <= radius + 0.5
    # Whole pixels leave slivers along a slanting wall. A longer reach would pass through it.
    covered = masks.grown(covered & ~walls) & ~walls
    return covered[pad - 1 : 1 - pad, pad - 1 : 1 - pad], clear[pad:-pad, pad:-pad]


def _notches(inside: Mask, outside: Mask) -> Mask:
    """Return the floor in the outer half of the outer wall: openings that a plot's axes cross."""
    depths = clearance(outside)[1:-1, 1:-1].astype(np.intp)
    floor = np.bincount(depths[inside])
    rim = np.argmax(floor > _MOST_OPEN * np.bincount(depths.ravel())[: len(floor)])
    return inside & (depths <= rim // 2)


def _gaps(contact: Mask, clear: NDArray[np.float64], half_width: float) -> list[Cell] | None:
    """Return the widest place of each opening, or None if they leave no outer wall."""
    cells, numbers = masks.blobs(masks.grown(contact))
    widths = clear[tuple(cells.T)] * contact[tuple(cells.T)]
    wide = np.unique(numbers[widths >= _LEAST_OPENING * half_width])
    if np.isin(numbers[widths > 0], wide).sum() > _MOST_OPEN * 2 * sum(contact.shape):
        return None
    widest = [(numbers == n) & (widths == widths[numbers == n].max()) for n in wide]
    return [masks.middle_of(cells[chosen]) for chosen in widest]


def _cleared_mouths(gaps: list[Cell], walls: Mask, outside: Mask, half_width: float) -> list[Cell]:
    """The ball dips into each opening. Take that out of `outside`, and return the openings.

    One in a straight side of the box moves out to the middle of its gap in that side.
    """
    reach, on_edge, moved = half_width + _MOUTH, openings(walls), []
    for gap in gaps:
        radius = min([reach] + [math.dist(gap, other) / 2 - 1 for other in gaps if other != gap])
        top, left = (max(at - math.ceil(reach), 0) for at in gap)
        near = np.s_[top : gap[0] + math.ceil(reach) + 1, left : gap[1] + math.ceil(reach) + 1]
        rows, cols = np.indices(outside[near].shape)
        disc = np.hypot(rows + top - gap[0], cols + left - gap[1]) <= max(radius, 0)
        labels, _ = masks.pieces(disc & ~walls[near], "orthogonal")
        mouth = labels == labels[gap[0] - top, gap[1] - left]
        outside[near] &= ~mouth
        middles = [cell for cell in on_edge if math.dist(cell, gap) <= radius]
        middles = [cell for cell in middles if np.abs(np.subtract(cell, gap)).min() <= 1]
        moved.append(next((cell for cell in middles if mouth[cell[0] - top, cell[1] - left]), gap))
    return moved


def _corners(inside: Mask, outside: Mask, clear: NDArray[np.float64], half_width: float) -> Cells:
    """Return none if the floor of a rectangle juts out, as openings do where wall meets page."""
    box = masks.bounding_box(inside)
    assert box is not None
    corners = masks.corners(box)
    if all(inside[corner] for corner in corners):
        return corners
    roomy = masks.points(inside & (clear >= min(_NARROWEST * half_width, clear[inside].max())))
    along = roomy.sum(axis=1)
    ends = tuple(masks.middle_of(roomy[along == end]) for end in (along.min(), along.max()))
    return (
        ends if outside.any() or abs(np.subtract(ends, corners)).max() < _BALL * half_width else ()
    )


def _placed(
    box: Box, gaps: list[Cell], corners: Cells, half_width: float, outside: Mask | None = None
) -> Outline:
    top, left = box[0].start, box[1].start
    gaps_at, corners_at = (
        tuple((r + top, c + left) for r, c in at) for at in (sorted(gaps), corners)
    )
    return Outline(box, gaps_at, corners_at, half_width, outside)
