"""Settle a pictured maze's ends: given ones win, then dots, then a guess."""

import math
from contextlib import suppress
from itertools import combinations

import numpy as np

from mazepath._inputs.ends import Cell, Cells
from mazepath.errors import MazeError
from mazepath.formats.read.interface import Options, Reading, listed
from mazepath.formats.read.openings import openings, outer_ring
from mazepath.formats.read.picture import masks
from mazepath.formats.read.picture.dots import Ink, dots_of_the_ends
from mazepath.formats.read.picture.masks import Mask
from mazepath.formats.read.picture.outline import Outline
from mazepath.maze import Maze
from mazepath.one_route import shortest_path

Ends = tuple[Cells, Cells]  # the start, if there is one, and the goals
GIVE_ENDS = "give --start and --goal (start= and goal=)"
_LEAST_STEPS = 3  # between guessed ends
_CLEAR_EDGE = 0.02  # with less wall than this, a way along the picture's edge is a margin...
_ENCLOSING = 0.4  # ...if the walls cover or hem in this share of their box


def marked_ends(ink: Ink, outline: Outline | None, options: Options) -> Ends:
    """Return the ends that dots mark, leaving out those that the user gave as cells."""
    ends = dots_of_the_ends(ink.dots, options)
    if ends is None and outline and not options.marks:  # those in the margin may decorate the page
        ends = dots_of_the_ends([d for d in ink.dots if not outline.is_outside(d.cell)], options)
    if ends and outline and not ink.is_crisp:
        apart = (math.dist(one.cell, other.cell) for one, other in combinations(ends[1], 2))
        if any(gap < 2 * outline.half_width for gap in apart):
            ends = None  # one goal may be a wall that the other has tinted
    is_busy = ink.has_other_colours and len(ink.dots) > 2 <= sum(dot.is_end for dot in ink.dots)
    if ends is None or (is_busy and not (options.marks or options.start)):
        dots = listed(f"{dot.name} at {dot.cell[0]},{dot.cell[1]}" for dot in ink.dots)
        raise MazeError(f"several dots could be the same end, among {dots}: {GIVE_ENDS}")
    starts, goals = (tuple(_moved_in(dot.cell, outline, ink) for dot in dots) for dots in ends)
    if set(starts) & set(goals):
        raise MazeError(f"both dots stand for the opening at {starts[0]}: {GIVE_ENDS}")
    return starts, goals


def _moved_in(dot: Cell, outline: Outline | None, ink: Ink) -> Cell:
    """A dot in the margin stands for the nearest opening."""
    if outline is None or not outline.is_outside(dot):
        return dot
    # Within a frame, what seems a margin may be the maze's outer corridor.
    is_true_margin = len(outline.openings) == 2 and not (outline.is_framed or ink.has_other_colours)
    if (gap := outline.nearest_opening(dot)) and (is_true_margin or outline.is_by_opening(dot)):
        return gap
    raise MazeError(f"the dot at {dot} is outside the maze, and by no opening: {GIVE_ENDS}")


def likely_ends(walls: Mask, outline: Outline | None) -> tuple[Cells, Cells]:
    """Return the one or two cells that unmarked ends would be, and the openings."""
    if outline:
        gaps, corners = outline.openings, outline.corners
    elif (box := masks.bounding_box(~walls)) is None or has_clear_edge(walls):
        return (), ()
    else:
        gaps, corners = tuple(openings(walls)), masks.corners(box)
        if not (walls[0, 0] or walls[-1, -1]):
            return corners, gaps
        corners = () if any(walls[corner] for corner in corners) else corners
    return (gaps or corners) if len(gaps) <= 2 else (), gaps


def has_clear_edge(walls: Mask) -> bool:
    """Say whether a route from corner to corner could go round whatever is drawn."""
    walls = walls[masks.bounding_box(~walls) or ...]  # within any frame
    one_way, other_way = np.array_split(outer_ring(walls), 2)
    if not len(other_way) or min(one_way.mean(), other_way.mean()) >= _CLEAR_EDGE:
        return False
    box = masks.bounding_box(walls)
    return bool(box and (walls[box] | masks.hemmed_in(walls[box])).mean() >= _ENCLOSING)


def with_ends(walls: Mask | Maze, marked: Ends, likely: Cells, options: Options) -> Reading:
    """Set the marked ends, and guess the missing ones if that gives a real route."""
    maze = Maze(walls, start=marked[0][0] if marked[0] else None, goal=marked[1] or None)
    start, goals = options.start or maze.start, options.goals or marked[1]
    known = start or (goals[0] if goals else None)
    if (start and goals) or len(likely) < (1 if known else 2):
        return Reading(maze, "marked" if start and goals else "guessed")
    far = max(likely, key=lambda cell: math.dist(cell, known or likely[0]))
    guess = {"goal" if start else "start": far} if known else {"start": likely[0], "goal": far}
    with suppress(MazeError):  # if a given end is at fault, the command will say so
        route = shortest_path(maze, start or guess["start"], goals or guess["goal"])
        guess = guess if route and route.steps >= _LEAST_STEPS else {}
    return Reading(maze.replace(**guess))


def walled_in(walls: Mask, outline: Outline, options: Options) -> Mask:
    """Make the outside wall, but for a trail to the nearest opening from each given end there."""
    sealed = walls | outline.all_outside(walls.shape)
    for end in filter(None, (options.start, *options.goals)):
        with suppress(MazeError):  # as above
            if outline.is_outside(end) and (trail := shortest_path(walls, end, outline.openings)):
                sealed[tuple(trail.cells.T)] = False
    return sealed
