"""Tell light walls on a dark floor from the usual dark walls on a light one."""

import numpy as np

from mazepath.formats.read.openings import openings, outer_ring
from mazepath.formats.read.picture.outline import Mask, bounding_box, find_outline
from mazepath.maze import Maze
from mazepath.whole_map import components

_THIN = 0.3


def light_is_wall(light: Mask) -> bool:
    """The floor is the lighter colour, unless that one makes a maze's outer wall."""
    box = bounding_box(light)
    if box is None or min(light[box].shape) < 5:
        return False
    share = np.count_nonzero(light[box]) / light[box].size
    if share > _THIN and (outer_ring(light[box]).mean() < 0.6 or len(openings(light[box])) > 2):
        return False
    if outer_ring(light[box]).all():  # a closed wall, or else a margin round a dark maze
        dark = bounding_box(~light[box])
        has_dark_frame = dark is not None and outer_ring(light[box][dark]).mean() < 0.3
        return bool(share < _THIN or (share < 0.55 and not has_dark_frame))
    outline = find_outline(light)
    if outline is None or len(outline.gaps) > 2:
        return False
    if len(outline.gaps) < 2:
        return bool(share < 0.2 and outer_ring(light).mean() < 0.1)
    # The way between two openings cuts the walls in two. A floor is all of one piece.
    inside = light[outline.box]
    labels, _ = components(Maze(~inside, moves="king"))
    pieces = np.bincount(outer_ring(labels) if outline.outside is None else labels.ravel())[1:]
    return bool(np.count_nonzero(pieces) > 1 and share < 0.85)
