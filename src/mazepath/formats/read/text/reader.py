"""Read a maze from text: find the grid, map its tokens to cells, and find the ends."""

import math
import re

import numpy as np
from numpy.typing import NDArray

from mazepath.errors import MazeError
from mazepath.formats.read.interface import Options, Reading, terrain_maze
from mazepath.formats.read.openings import outer_ring, reading_with_ends, usual_ends
from mazepath.formats.read.text.grid import find_grid
from mazepath.formats.read.text.notes import check_labels, check_notes
from mazepath.formats.read.text.plain import Grid
from mazepath.formats.read.text.rectangle import check_unbroken, floors_of, settle_blanks
from mazepath.formats.read.text.symbols import as_cells
from mazepath.formats.read.text.tokens import NAME_WALLS, Row, as_costs, shape_of
from mazepath.formats.signatures import ROUTE_TITLE
from mazepath.maze import Maze, goals_of
from mazepath.one_route import shortest_path
from mazepath.whole_map import components

Mask = NDArray[np.bool_]


def read_grid(lines: list[str], options: Options) -> Reading:
    grid = find_grid(lines, options.wall_symbols or "", options.floors)
    filled = [row for row in grid.rows if row.tokens not in ("", " ")] or grid.rows
    if grid.kind == "plain" and (grid.dialect.is_numeric or options.costs):
        check_unbroken((row.line for row in filled), grid.dialect)
    check_labels(filled, options.costs)
    spare: tuple[str, ...] = ()
    if options.costs:
        height, width = shape_of(filled)
        maze = terrain_maze(np.fromiter(map(as_costs, filled), (float, width), height))
        walls = maze.walls
    elif grid.dialect.is_numeric and (digits := _binary_digits(filled, options)) is not None:
        maze = Maze(walls := ~digits if options.invert else digits)
    else:
        maze, spare = _marked_maze(grid, options)
        walls = maze.walls
    maze = (_stacked(maze, floors_of(grid.rows)) if options.floors else maze).replace(**grid.ends)
    if not (options.invert or options.costs or options.wall_symbols or options.floors):
        _refuse_other_readings(maze, walls, grid.dialect.is_numeric)
    rooms = [(maze.shape[-2] // 2, maze.shape[-1] // 2)] if grid.kind == "drawing" else []
    has_ends = bool(maze.start or maze.goal or (options.start and options.goals))
    # Above symbols, 0 or 1 is no short row and no size, but a count.
    notes = [row for row in grid.notes if grid.dialect.is_numeric or row.text.strip() not in "01"]
    check_notes(notes, [maze.shape[-2:], *rooms], has_ends)
    return reading_with_ends(maze, options, walls, spare)


def _stacked(flat: Maze, floors: list[list[Row]]) -> Maze:
    """Fold a maze whose floors were read one below another."""
    shape = len(floors), (height := len(floors[0])), flat.shape[1]
    odd = [floor[0].line for floor in floors if len(floor) != height]
    for line in odd or [floors[0][0].line] * (flat.shape[0] != len(floors) * height):
        raise MazeError(f"the floor from line {line} differs in size: give each as many rows")
    ends = [(*divmod(row, height), col) for row, col in filter(None, (flat.start, *goals_of(flat)))]
    start, costs = (
        flat.start and ends.pop(0),
        None if flat.costs is None else flat.costs.reshape(shape),
    )
    return Maze(flat.walls.reshape(shape), costs=costs, start=start, goal=ends or None)


def _binary_digits(rows: list[Row], options: Options) -> Mask | None:
    """Big files are mostly 0 and 1, whose values are their meanings: far quicker than a table."""
    texts = [text for row in rows if isinstance(text := row.tokens, str) and text.isascii()]
    values = np.frombuffer(bytearray().join(map(str.encode, texts)), np.uint8)
    values -= ord("0")
    is_binary = len(texts) == len(rows) and values.max(initial=0) <= 1 and not options.marks
    return values.view(np.bool_).reshape(shape_of(rows)) if is_binary else None


def _marked_maze(grid: Grid, options: Options) -> tuple[Maze, tuple[str, ...]]:
    rows, spare = as_cells(grid, options)
    settled = settle_blanks(rows, grid.dialect) if grid.kind == "plain" else rows
    codes = np.frombuffer("".join(row.text for row in settled).encode(), np.uint8)
    walls, stars, start, goal, both = (
        codes.reshape(shape_of(settled)) == code for code in b"#*SE$"
    )
    start, goal = start | both, goal | both
    starts, goals = (np.transpose(np.divmod(np.flatnonzero(m), m.shape[1])) for m in (start, goal))
    if len(starts) > 1 and not options.start:
        marks = zip(grid.rows, (re.finditer("[S$]", row.text) for row in rows), strict=True)
        places = (row.where(mark.start()) for row, found in marks for mark in found)
        raise MazeError(
            f"there are two starts, on {next(places)} and {next(places)}: keep one, or give --start"
        )
    is_printout = start.any() and any(note.text.startswith(ROUTE_TITLE) for note in grid.notes)
    if stars.any() and not is_printout and _stars_are_walls(walls, stars, start, goal):
        walls = stars
    walls = ~(walls | start | goal) if options.invert else walls
    first = starts[0] if len(starts) else None
    return Maze(walls, start=first, goal=goals if len(goals) else None), spare


def _stars_are_walls(walls: Mask, stars: Mask, start: Mask, goal: Mask) -> bool:
    """Tell walls from a printed route, which is one unbroken chain from the start to a goal."""
    chain = stars | start | goal
    padded = np.pad(chain, 1).view(np.uint8)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    could_be_route = start.any() and ((rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:])[stars] > 2).all()
    if could_be_route:
        labels, _ = components(Maze(~chain, moves="king"))
        could_be_route = labels[stars | start].min() == labels[stars | start].max() in labels[goal]
    is_enclosed = outer_ring(stars).all() and np.count_nonzero(~chain) > 2
    if could_be_route if walls.any() else is_enclosed or not could_be_route:
        return not walls.any()
    raise MazeError(f"the * could be walls or a printed route: {NAME_WALLS}, as '#' or '#*'")


def _refuse_other_readings(maze: Maze, walls: Mask, is_numeric: bool) -> None:
    """Make the last check on a reading that no option has settled."""
    side = math.isqrt(walls.size)
    if 1 in walls.shape and side * side == walls.size and side > 3 and walls.any():
        raise MazeError(
            f"this is one long row, which may be a square grid of {side} by {side}: write a row "
            f"to a line or, if it is not, {NAME_WALLS}"
        )
    if (
        is_numeric
        and np.count_nonzero(outer_ring(walls)) <= 2
        and _walls_join_the_ends(maze, walls)
    ):
        raise MazeError(
            "this looks like a maze with 0 for its walls: use --invert (invert=True) if so, or "
            "--wall-symbols 1 (wall_symbols='1') if not"
        )


def _walls_join_the_ends(maze: Maze, walls: Mask) -> bool:
    """A maze with 1 for floor would be 'solved' by a walk along its outer wall."""
    ends = [end for end in (maze.start, *goals_of(maze)) if end]
    floor = walls.copy()
    for end in ends:
        floor[end] = True
    if len(ends) < 2:  # only corridors, and no block, make unmarked ends likely
        blocks = floor[1:, 1:] & floor[1:, :-1] & floor[:-1, 1:] & floor[:-1, :-1]
        if min(walls.shape) < 7 or blocks.any():
            return False
        ends += [end for end in usual_ends(~floor)[::-1] if end not in ends]
    route = shortest_path(~floor, ends[0], ends[1]) if ends[1:] else None
    return route is not None and route.steps > 1 and min(walls.shape) > 2
