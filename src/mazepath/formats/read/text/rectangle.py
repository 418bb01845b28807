"""Settle what the blanks in and around the rows are, so that the rows make a rectangle."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import mode

from mazepath.errors import MazeError
from mazepath.formats.read.text.plain import Dialect
from mazepath.formats.read.text.tokens import NAME_WALLS, Row, second_grid


def settle_blanks(lines: list[Row], dialect: Dialect) -> list[Row]:
    """Make a rectangle of the cells on the lines, which include blank ones beside the rows."""
    rows = {line: row for line, cells, *_ in lines if (row := cells.rstrip())}
    if not rows:
        raise MazeError("there is no maze in this text")
    left = min(len(row) - len(row.lstrip()) for row in rows.values())
    right, has_floor = max(map(len, rows.values())), "." in "".join(rows.values())
    gutters = (row[(left + i + 1) % 2 :: 2] for i, row in enumerate(rows.values()))
    if has_floor and len(rows) > 1 and right > left + 3 and not any(map(str.strip, gutters)):
        raise MazeError("the rows are staggered like hexagons: unindent them, and give --moves hex")
    has_gutters = right > left + 2 and not any(row[left + 1 :: 2].strip() for row in rows.values())
    if has_gutters and not dialect.delimiter:
        if has_floor or (len(rows) > 2 and right > left + 6):
            lines = [row._replace(text=row.text[left % 2 :: 2]) for row in lines]
            return settle_blanks(lines, dialect._replace(delimiter=" "))
        if not dialect.walls:
            raise MazeError(f"the spaces on line {min(rows)} could be floor: {NAME_WALLS}")
    gaps = [(line, column) for line, row in rows.items() if (column := row.find(" ", left) + 1)]
    for line, column in gaps if dialect.is_numeric else ():
        raise MazeError(f"line {line} has nothing in column {column}; if it is floor, {NAME_WALLS}")
    # Short rows lost their trailing spaces, unless one row juts out of a straight wall.
    usual = mode(map(len, rows.values()))
    juts_out = sum(row[usual - 1 :] in ("#", "*") for row in rows.values()) == len(rows) - 1 > 2
    is_padded = len({len(row.text) for row in lines}) == 1 < len(set(map(len, rows.values())))
    has_blanks = is_padded or ((gaps or not has_floor) and not (juts_out and usual < right))
    if has_blanks and not dialect.is_numeric:
        return _with_margins(lines, left, right, dialect)
    check_unbroken(rows, dialect)
    return [Row(line, row[left:], 1, row[left:]) for line, row in rows.items()]


def _with_margins(lines: list[Row], left: int, right: int, dialect: Dialect) -> list[Row]:
    """Where blanks are floor, so are blank margins, unless a wall shuts them out."""
    rows = {line: cells.ljust(right)[left:right] for line, cells, *_ in lines if cells.strip()}
    top, bottom, is_table = min(rows), max(rows), dialect.delimiter not in ("", " ")
    first, last = ("".join(row[i] for row in rows.values()) for i in (0, -1))
    is_shut = [_is_wall(edge) for edge in (rows[top], rows[bottom], first, last)]
    # A table's empty cells are cells, except round a maze that is walled on every side.
    above, below, before, after = [all(is_shut)] * 4 if is_table else is_shut
    padded = min(len(row.text) for row in lines if row.line in rows)
    if is_table:  # a column may join two openings
        before, after = before and _is_wall(first, 1), after and _is_wall(last, 1)
    keeps = {"first": left and not before, "last": padded > right and not after}
    in_doubt = all(is_shut) if is_table else keeps["first"]
    for name in (name for name in keeps if keeps[name] and in_doubt and not dialect.walls):
        raise MazeError(f"the blank {name} column could be floor: remove it, or {NAME_WALLS}")
    left, right = 0 if keeps["first"] else left, padded if keeps["last"] else right
    is_open = not above, dialect.walls or not is_shut[2], not below
    blanks = [row.line for row in lines if row.line not in rows and len(row.text) >= right]
    kept = {*rows, *(line for line in blanks if is_open[(line > top) + (line > bottom)])}
    drops_a_row = any(top < line < bottom and line not in kept for line in blanks)
    check_unbroken(sorted(kept), dialect, is_shut[2] and len(kept) > 2 and not drops_a_row)
    cells = {line: text.ljust(right)[left:right] for line, text, *_ in lines if line in kept}
    return [Row(line, row, 1, row) for line, row in cells.items()]


def _is_wall(edge: str, openings: int = 2) -> bool:
    return len(edge) - edge.count("#") - edge.count("*") <= min(openings, (len(edge) - 1) // 2)


def check_unbroken(lines: Iterable[int], dialect: Dialect, may_be_spaced: bool = True) -> None:
    """Blank lines may come between all of the rows, or between none."""
    steps = [(below - above, below) for above, below in pairwise(lines)]
    usual = min(steps)[0] if steps and may_be_spaced else 1
    for line in (line for step, line in steps if step != usual and not dialect.has_floors):
        raise second_grid(line, f"line {line - 1} is blank, so fill or remove it, or give --floors")


def floors_of(rows: list[Row]) -> list[list[Row]]:
    """Part the rows wherever a line was skipped."""
    firsts = [i for i, row in enumerate(rows) if i == 0 or row.line > rows[i - 1].line + 1]
    return [rows[first:end] for first, end in pairwise([*firsts, len(rows)])]
