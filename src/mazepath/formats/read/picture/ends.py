"""Settle a pictured maze's ends: given ones win, then dots, then a guess."""

import math
from typing import NamedTuple

import numpy as np

from mazepath._inputs.ends import Cell, Cells
from mazepath.errors import MazeError
from mazepath.formats.read.interface import Options
from mazepath.formats.read.openings import openings, outer_ring
from mazepath.formats.read.picture import masks
from mazepath.formats.read.picture.dots import Ink
from mazepath.formats.read.picture.masks import Mask
from mazepath.formats.read.picture.outline import Outline
from mazepath.maze import Maze
from mazepath.one_route import shortest_path

_LEAST_STEPS = 3  # between guessed ends
_CLEAR_EDGE = 0.02  # with less wall than this, a way along the picture's edge is a margin...
_ENCLOSING = 0.25  # ...if the walls hem in this share of their box


class Ends(NamedTuple):
    start: Cell | None = None
    goals: Cells = ()


def marked_ends(ink: Ink, outline: Outline | None, options: Options) -> Ends:
    """Return the ends that dots mark, leaving out those that the user gave."""
    green, red = () if options.start else ink.green, () if options.goals else ink.red
    # Several red dots are goals only if something says where to start.
    unclear = green if len(green) > 1 else red if not (green or options.start) else ()
    if len(unclear) > 1:
        if outline and all(map(outline.is_outside, green + red)):
            return Ends()  # they decorate the page
        raise MazeError(
            f"two dots of one colour, such as the one at row {unclear[1][0]}, column "
            f"{unclear[1][1]}, could each be the start: make the start green and the goals red, "
            "or give the command --start and --goal"
        )
    starts, goals = (tuple(_moved_in(dot, outline) for dot in dots) for dots in (green, red))
    return Ends(starts[0] if starts else None, goals)


def _moved_in(dot: Cell, outline: Outline | None) -> Cell:
    """A dot in the margin stands for the nearest opening."""
    if outline is None or not outline.is_outside(dot):
        return dot
    if opening := outline.nearest_opening(dot):
        return opening
    raise MazeError(f"the dot at {dot} is outside the maze, which has no opening")


def likely_ends(walls: Mask, outline: Outline | None) -> tuple[Cells, Cells]:
    """Return the one or two cells that unmarked ends would be, and the openings."""
    if outline:
        found = outline.openings
        return (found or outline.corners) if len(found) <= 2 else (), found
    last_row, last_col = (side - 1 for side in walls.shape)
    if has_clear_edge(walls):
        return (), ()
    gaps = tuple(openings(walls))
    if not walls[0, 0] and not walls[-1, -1]:
        return ((0, 0), (last_row, last_col)), gaps
    if gaps:
        return gaps if len(gaps) <= 2 else (), gaps
    box = masks.bounding_box(~walls)
    corners = (masks.origin(box), (box[0].stop - 1, box[1].stop - 1)) if box else ()
    return () if any(walls[corner] for corner in corners) else corners, ()


def has_clear_edge(walls: Mask) -> bool:
    """Say whether a route from corner to corner could go round whatever is drawn."""
    one_way, other_way = np.array_split(outer_ring(walls), 2)
    if not len(other_way) or min(one_way.mean(), other_way.mean()) >= _CLEAR_EDGE:
        return False
    box = masks.bounding_box(walls)
    return box is not None and bool(masks.hemmed_in(walls[box]).mean() >= _ENCLOSING)


def with_ends(maze: Maze, marked: Ends, given: Ends, likely: Cells) -> Maze:
    """Set the marked ends, and guess the missing ones if that gives a real route."""
    maze = maze.replace(start=marked.start, goal=marked.goals or None)
    start, goals = given.start or marked.start, given.goals or marked.goals
    known = start or (goals[0] if goals else None)
    if (start and goals) or len(likely) < (1 if known else 2):
        return maze
    if known:
        farthest = max(likely, key=lambda cell: math.dist(cell, known))
        guess = {"goal" if start else "start": farthest}
    else:
        guess = {"start": likely[0], "goal": likely[1]}
    try:
        route = shortest_path(maze, start or guess["start"], goals or guess["goal"])
    except MazeError:
        return maze.replace(**guess)  # a given end is at fault, and the command will say so
    return maze.replace(**guess) if route and route.steps >= _LEAST_STEPS else maze
