"""Find the lines of the one grid in a text. Those that could belong to it do."""

import re
from itertools import takewhile
from statistics import mode

from mazepath.errors import MazeError
from mazepath.formats.read.text.drawing import is_drawing, read_drawing
from mazepath.formats.read.text.literal import OPENING, read_literal
from mazepath.formats.read.text.notes import PADDING, RULE, SIZE, is_note, is_prose
from mazepath.formats.read.text.plain import Dialect, Grid, dialect_of
from mazepath.formats.read.text.tokens import CELLS, MARKS, NAME_WALLS, Row, second_grid, spare

_NUMBERED_TITLE = re.compile(r"\W{0,9}[A-Z][A-Za-z]{2,20}[ #:]*\d+\W{0,9}")


def find_grid(lines: list[str], walls: str) -> Grid:
    padding = spare(PADDING, walls)
    filled = [Row(line, text) for line, text in enumerate(lines, 1) if text.strip(padding)]
    heading = list(takewhile(lambda row: re.match(r"#\s*$|# .*[a-z]{3}", row.text), filled))
    if any(row.text.strip() != "#" for row in heading):  # so a lone # among them is no wall
        filled[: len(heading)] = [row for row in heading if row.text.strip() != "#"]
    wordy = [row for row in filled if row.text[0] not in "01#."]  # spares most rows of big grids
    if set(walls).isdisjoint("[{(") and any(OPENING.match(row.text) for row in wordy):
        return read_literal(lines, filled, walls)
    first, last = _sure_rows(filled, walls)
    sample = [row.text for row in filled[first : last + 1 : (last - first) // 16 + 1]]
    dialect, is_drawn = dialect_of(sample, walls), is_drawing(sample, walls)
    alphabet = set().union(*(dialect.split(text)[:200] for text in sample))
    widths = {len(dialect.split(text)) for text in sample}

    def could_belong(row: Row, beside: Row) -> bool:
        text, tokens = row.text.strip(padding), dialect.split(row.text)
        fits = len(tokens) in widths or len(dialect.split(row.text.rstrip(padding))) in widths
        if is_drawn:  # a plain line is the outer wall, unless there is one already
            stroke = "-" if "_" not in alphabet else "_" if row.line < beside.line else ""
            return "|" in beside.text and "-" not in beside.text and not text.strip(f" {stroke}")
        if SIZE.fullmatch(text):
            is_varied = len(tokens) > 2 or not alphabet <= {*CELLS, *MARKS, " "}
            is_row = (dialect.delimiter and is_varied) or set(tokens) <= {*"01", *alphabet}
            return fits and bool(is_row or text.isdigit())
        if {*alphabet, *walls, " "}.issuperset(tokens):
            return True
        if walls and isinstance(tokens, str):  # any character may be floor
            has_letters = any(token.isalpha() for token in alphabet - {*MARKS, *walls})
            is_title = re.search(r"\w\w \w", text) or _NUMBERED_TITLE.fullmatch(text)
            is_walled_off = sum(map(beside.text.count, {*walls})) >= len(tokens) - 1
            is_apart = abs(row.line - beside.line) > 1 or (is_walled_off and RULE.fullmatch(text))
            return fits and not (is_apart or (is_title and not has_letters))
        is_plain = len(set(text)) < 4 and not RULE.fullmatch(text)
        return fits and (is_plain or 2 * sum(token in CELLS for token in tokens) > len(tokens))

    while first and could_belong(filled[first - 1], filled[first]):
        first -= 1
    while last + 1 < len(filled) and could_belong(filled[last + 1], filled[last]):
        last += 1
    for row in (row for row in wordy if filled[first].line < row.line < filled[last].line):
        if _NUMBERED_TITLE.fullmatch(row.text) and is_prose(row.text, walls):
            raise second_grid(row.line + 1, f", or remove line {row.line}")
    notes, top, bottom = filled[:first] + filled[last + 1 :], filled[first].line, filled[last].line
    lengths = list(map(len, lines[top - 1 : bottom]))
    if max(lengths) * len(lengths) > 100 * sum(lengths) + 2**20:  # padding would take for ever
        raise MazeError(f"line {top + lengths.index(max(lengths))} is far longer than the rest")
    if is_drawn:
        rows = [Row(line, lines[line - 1]) for line in range(top, bottom + 1)]
        return Grid(read_drawing(rows, walls[:1] or "#"), notes, Dialect(walls), "drawing")
    blank = {*" \t", *(alphabet if walls else "")}  # rows of these may be floor
    while top > 1 and lines[top - 2] and not lines[top - 2].strip(padding):
        top -= 1
    while bottom < len(lines) and lines[bottom] and not lines[bottom].strip(padding):
        bottom += 1
    rows = [Row(n, t, 1, dialect.split(t)) for n, t in enumerate(lines[top - 1 : bottom], top) if t]
    rows = [row for row in rows if row.text.strip(padding) or blank.issuperset(row.tokens)]
    return Grid(rows, notes, dialect, "plain")


def _sure_rows(filled: list[Row], walls: str) -> tuple[int, int]:
    """Return the first and last lines that are no notes, or else one of the most usual length."""
    # Any line that has a named wall and the usual length is a row, whatever words it spells.
    usual = mode([len(row.text) for row in filled if walls[:1] in row.text] or [0]) if walls else 0

    def is_row(index: int) -> bool:
        text = filled[index].text
        return (len(text) == usual and walls[0] in text) or not is_note(text, walls)

    places = range(len(filled))
    if (first := next(filter(is_row, places), None)) is not None:
        return first, next(filter(is_row, reversed(places)))
    rest = [row for row in filled[::-1] if walls or re.search(r"[\d*]", row.text)]
    if not (rest := [row for row in rest if walls or not is_prose(row.text, walls)]):
        advice = f"; if its letters are one, {NAME_WALLS}" if filled[1:] else ""
        raise MazeError(f"there is no maze in this text{advice}")
    length = mode(len(row.text) for row in rest)
    return (filled.index(next(row for row in rest if len(row.text) == length)),) * 2
