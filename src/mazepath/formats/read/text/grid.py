"""Read a text grid: its walls and its marked ends."""

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell
from mazepath.errors import MazeError
from mazepath.formats.read.openings import maze_with_ends, outer_ring
from mazepath.formats.read.text.brackets import bracketed_rows, opens_brackets
from mazepath.formats.read.text.cells import split_cells
from mazepath.formats.read.text.line_drawing import begins_drawing, drawing_cells
from mazepath.formats.read.text.preamble import Preamble
from mazepath.formats.read.text.rows import Row
from mazepath.formats.read.text.symbols import (
    BOTH_ENDS,
    GOAL,
    OPEN,
    STAR,
    START,
    WALL,
    Codes,
    Symbols,
)
from mazepath.formats.write.printout import ROUTE_TITLE
from mazepath.maze import Maze
from mazepath.whole_map import components


def parse_grid(lines: list[str], invert: bool, wall_symbols: str | None) -> Maze:
    symbols = Symbols(wall_symbols)
    rows = [Row(n, 1, "" if line.startswith("```") else line) for n, line in enumerate(lines, 1)]
    preamble = Preamble(rows, symbols)
    first = rows[preamble.size].text if preamble.size < len(rows) else ""
    is_drawing = begins_drawing(first)
    if opens_brackets(first):
        rows, declared = bracketed_rows(rows[preamble.size :])
        preamble.numbers = preamble.numbers or declared
    else:
        rows = rows[preamble.last_line :]
    rows, codes = drawing_cells(rows, symbols) if is_drawing else split_cells(rows, symbols)
    height, width = codes.shape
    highest = int(codes.max())
    has_marks, has_stars = highest >= START, highest >= STAR and STAR in codes
    preamble.check([(height, width), *[(height // 2, width // 2)] * is_drawing], has_marks)

    starts = _cells((codes == START) | (codes == BOTH_ENDS)) if has_marks else []
    goals = _cells(codes >= GOAL) if has_marks else []
    if len(starts) > 1:
        where = " and ".join(f"line {rows[r].line}, column {c + 1}" for r, c in starts[:2])
        raise MazeError(f"there are two starts, on {where}: a maze may have only one")
    walls = codes == WALL if highest > WALL else codes.view(np.bool_)
    is_printout = has_marks and any(row.text.startswith(ROUTE_TITLE) for row in preamble.titles)
    if not is_printout and has_stars and _stars_are_walls(codes, len(starts), len(goals)):
        walls = codes == STAR
    if invert:
        walls = ~walls & (codes < START)
    elif not symbols.are_given and not has_marks and "1" in rows[len(rows) // 2].text:
        _refuse_inverted_lattice(walls)
    return maze_with_ends(walls, starts[0] if starts else None, tuple(goals))


def _cells(found: NDArray[np.bool_]) -> list[Cell]:
    return [(row, col) for row, col in np.argwhere(found).tolist()]


def _stars_are_walls(codes: Codes, starts: int, goals: int) -> bool:
    """Tell walls from a printed route, which is one unbroken chain from the start to a goal."""
    chain = codes >= STAR
    padded = np.pad(chain, 1).view(np.uint8)
    rows = padded[:-2] + padded[1:-1] + padded[2:]
    block = rows[:, :-2] + rows[:, 1:-1] + rows[:, 2:]
    could_be_route = bool(starts and goals and (block[codes == STAR] > 2).all())
    if could_be_route:
        labels, _ = components(Maze(~chain, moves="king"))
        on_route = labels[(codes == STAR) | (codes == START)]
        could_be_route = on_route.min() == on_route.max() in labels[codes >= GOAL]
    has_other_walls = (codes == WALL).any()
    is_enclosed = (outer_ring(codes) == STAR).all() and (codes == OPEN).sum() > 2
    if has_other_walls and could_be_route:
        return False
    if not has_other_walls and (is_enclosed or not could_be_route):
        return True
    raise MazeError(
        "the * could be walls or a printed route: list the walls with --wall-symbols "
        "(wall_symbols=), such as '#' or '#*'"
    )


def _refuse_inverted_lattice(walls: NDArray[np.bool_]) -> None:
    """A classic maze with 1 for floor would be 'solved' by a walk along its outer wall."""
    if min(walls.shape) < 7 or np.count_nonzero(outer_ring(walls)) > 2:
        return
    rooms = walls[1::2, 1::2]
    if rooms.all() and not walls[::2, ::2].any() and walls.sum() >= 2 * rooms.size - 1:
        raise MazeError(
            "this looks like a maze with 0 for its walls: use --invert (invert=True) if so, or "
            "--wall-symbols 1 (wall_symbols='1') if not"
        )
