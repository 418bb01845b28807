"""Read a maze from text: find the grid, map its tokens to cells, and find the ends."""

import re
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cells, coordinates
from mazepath.errors import MazeError
from mazepath.formats.read.interface import Options, Reading, terrain_maze
from mazepath.formats.read.openings import outer_ring, reading_with_ends
from mazepath.formats.read.text.cells import as_cells, as_costs
from mazepath.formats.read.text.grid import find_grid
from mazepath.formats.read.text.notes import check_labels, check_notes
from mazepath.formats.read.text.plain import Grid
from mazepath.formats.read.text.rectangle import check_unbroken, settle_blanks, shape_of
from mazepath.formats.read.text.tokens import NAME_WALLS, Row
from mazepath.formats.write.printout import ROUTE_TITLE
from mazepath.maze import Maze
from mazepath.whole_map import components

Mask = NDArray[np.bool_]


def read_grid(lines: list[str], options: Options) -> Reading:
    grid = find_grid(lines, options.wall_symbols or "")
    filled = [row for row in grid.rows if row.tokens not in ("", " ")] or grid.rows
    has_blank_lines = filled[-1].line - filled[0].line >= len(filled)
    if has_blank_lines and grid.kind == "plain" and (grid.dialect.is_numeric or options.costs):
        check_unbroken(row.line for row in filled)
    check_labels(filled, options.costs)
    marks: dict[str, Cells] = {}
    if options.costs:
        shape = shape_of(filled)
        maze = terrain_maze(np.fromiter(map(as_costs, filled), (float, shape[1]), shape[0]))
        walls = maze.walls
    else:
        digits = _binary_digits(filled) if grid.dialect.is_numeric else None
        walls, marks = _walls_and_marks(grid, options) if digits is None else (digits, {})
        if grid.dialect.is_numeric and not (options.invert or any(marks.values())):
            _refuse_inverted_lattice(walls)
        walls = ~walls if options.invert else walls
        maze = Maze(walls)
    for name, cells in (grid.ends or {}).items():
        marks[name] = tuple((r, c) for r, c in coordinates(cells, name).reshape(-1, 2).tolist())
    start, *others = marks.get("start") or [None]
    if others:
        raise MazeError("the object has two starts: a maze may have only one")
    shapes = [maze.shape, (maze.shape[0] // 2, maze.shape[1] // 2)][: 1 + (grid.kind == "drawing")]
    check_notes(grid.notes, shapes, any(marks.values()) or bool(options.start and options.goals))
    return reading_with_ends(maze, walls, options, start, marks.get("goal", ()))


def _binary_digits(rows: list[Row]) -> Mask | None:
    """Big files are mostly 0 and 1, whose values are their meanings: far quicker than a table."""
    texts = [text for row in rows if isinstance(text := row.tokens, str) and text.isascii()]
    values = np.frombuffer(bytearray().join(map(str.encode, texts)), np.uint8)
    values -= ord("0")
    is_binary = len(texts) == len(rows) and values.max(initial=0) <= 1
    return values.view(np.bool_).reshape(shape_of(rows)) if is_binary else None


def _walls_and_marks(grid: Grid, options: Options) -> tuple[Mask, dict[str, Cells]]:
    """The marked cells are open, and stay so if the walls are then inverted."""
    rows = list(zip(grid.rows, as_cells(grid.rows, grid.dialect.walls), strict=True))
    starts = ((row, mark.start()) for row, cells in rows for mark in re.finditer("[S$]", cells))
    lines = [(row.line, cells) for row, cells in rows]
    lines = [*settle_blanks(dict(lines), grid.dialect).items()] if grid.kind == "plain" else lines
    shape = shape_of([Row(line, "", 1, cells) for line, cells in lines])
    codes = np.frombuffer("".join(cells for _, cells in lines).encode(), np.uint8).reshape(shape)
    walls, stars, start, goal, both = (codes == code for code in b"#*SE$")
    start, goal = start | both, goal | both
    if np.count_nonzero(start) > 1 and not options.start:
        where = " and ".join(row.where(index) for row, index in islice(starts, 2))
        raise MazeError(f"there are two starts, on {where}: a maze may have only one")
    is_printout = start.any() and any(note.text.startswith(ROUTE_TITLE) for note in grid.notes)
    if stars.any() and not is_printout and _stars_are_walls(walls, stars, start, goal):
        walls = stars
    starts_at, goals_at = (
        tuple(divmod(int(i), shape[1]) for i in np.flatnonzero(m)) for m in (start, goal)
    )
    return walls | start | goal if options.invert else walls, {
        "start": starts_at[:1],
        "goal": goals_at,
    }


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


def _refuse_inverted_lattice(walls: Mask) -> None:
    """A classic maze with 1 for floor would be 'solved' by a walk along its outer wall."""
    if min(walls.shape) < 7 or np.count_nonzero(outer_ring(walls)) > 2:
        return
    rooms = walls[1::2, 1::2]
    if rooms.all() and not walls[::2, ::2].any() and walls.sum() >= 2 * rooms.size - 1:
        raise MazeError(
            "this looks like a maze with 0 for its walls: use --invert (invert=True) if so, or "
            "--wall-symbols 1 (wall_symbols='1') if not"
        )
