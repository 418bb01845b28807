"""Settle what the blanks in and around the rows are, so that the rows make a rectangle."""

from collections.abc import Iterable
from itertools import pairwise
from statistics import mode

from mazepath.errors import MazeError
from mazepath.formats.read.text.plain import Dialect
from mazepath.formats.read.text.tokens import NAME_WALLS, Row, second_grid

Lines = dict[int, str]  # the cells on each line


def settle_blanks(lines: Lines, dialect: Dialect) -> Lines:
    """`lines` include the blank ones among and beside the rows."""
    walls, is_packed = dialect.walls, not dialect.delimiter
    rows = {line: row for line, cells in lines.items() if (row := cells.rstrip())}
    if not rows:
        raise MazeError("there is no maze in this text")
    left = min(len(row) - len(row.lstrip()) for row in rows.values())
    right, has_floor = max(map(len, rows.values())), "." in "".join(rows.values())
    if is_packed and right > left + 2 and not any(r[left + 1 :: 2].strip() for r in rows.values()):
        if has_floor or (len(rows) > 2 and right > left + 6):  # every other column is a gap
            cells = {line: row[left % 2 :: 2] for line, row in lines.items()}
            return settle_blanks(cells, dialect._replace(delimiter=" "))
        if not walls:
            raise MazeError(f"the spaces on line {min(rows)} could be floor: {NAME_WALLS}")
    gaps = [(line, column) for line, row in rows.items() if (column := row.find(" ", left) + 1)]
    if gaps and dialect.is_numeric:
        line, column = gaps[0]
        raise MazeError(f"line {line} has nothing in column {column}; if it is floor, {NAME_WALLS}")
    # Short rows lost their trailing spaces, unless one row juts out of a straight wall.
    usual = mode(map(len, rows.values()))
    juts_out = sum(row[usual - 1 :] in ("#", "*") for row in rows.values()) == len(rows) - 1 > 2
    is_padded = len(set(map(len, lines.values()))) == 1 < len(set(map(len, rows.values())))
    has_blanks = gaps or is_padded or not has_floor
    if dialect.is_numeric or not has_blanks or (juts_out and usual < right and not is_padded):
        check_unbroken(rows)
        return {line: row[left:] for line, row in rows.items()}

    # Blanks are floor. So are blank margins, unless a wall shuts them out.
    first, last = (
        "".join(row[i : i + 1] or " " for row in rows.values()) for i in (left, right - 1)
    )
    padded = min(len(lines[line]) for line in rows)
    if left and _margin_is_floor(first, "first", dialect):
        left = 0
    if padded > right and _margin_is_floor(last, "last", dialect):
        right = padded
    top, bottom = min(rows), max(rows)
    above, below = (not _is_wall(rows[line].ljust(right)[left:]) for line in (top, bottom))
    is_open = above, walls or not _is_wall(first), below
    rows = {
        line: cells[left:right].ljust(right - left)
        for line, cells in lines.items()
        if line in rows or (len(cells) >= right and is_open[(line > top) + (line > bottom)])
    }
    has_full_blanks = any(len(lines[n]) >= right for n in lines.keys() - rows if top < n < bottom)
    check_unbroken(rows, may_be_spaced=_is_wall(first) and len(rows) > 2 and not has_full_blanks)
    return rows


def _is_wall(edge: str, openings: int = 2) -> bool:
    return len(edge) - edge.count("#") - edge.count("*") <= min(openings, (len(edge) - 1) // 2)


def _margin_is_floor(edge: str, name: str, dialect: Dialect) -> bool:
    is_table = dialect.delimiter not in ("", " ")
    if _is_wall(edge, 1 if is_table else 2):
        return False
    if not dialect.walls and (_is_wall(edge) if is_table else name == "first"):
        raise MazeError(f"the blank {name} column could be floor: remove it, or {NAME_WALLS}")
    return True


def check_unbroken(lines: Iterable[int], may_be_spaced: bool = True) -> None:
    """Blank lines may come between all of the rows, or between none."""
    steps = [(below - above, below) for above, below in pairwise(lines)]
    usual = min(steps)[0] if steps and may_be_spaced else 1
    for line in (line for step, line in steps if step != usual):
        raise second_grid(line, f"; or, as line {line - 1} is blank, remove it or write its floor")


def shape_of(rows: list[Row]) -> tuple[int, int]:
    width = mode([len(row.tokens) for row in rows])
    for line, count in [(row.line, len(row.tokens)) for row in rows if len(row.tokens) != width]:
        fault = f"{abs(count - width)} too {'few' if count < width else 'many'}"
        raise MazeError(f"line {line} has {count} cells where other rows have {width}: {fault}")
    return len(rows), width
