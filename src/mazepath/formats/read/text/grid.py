"""Find the lines of the one grid in a text. Those that could belong to it do."""

import re
from collections.abc import Sequence
from itertools import pairwise, takewhile, zip_longest
from statistics import mode

from mazepath.errors import MazeError
from mazepath.formats.read.text.drawing import is_drawing, read_drawing
from mazepath.formats.read.text.literal import OPENING, read_literal
from mazepath.formats.read.text.notes import PADDING, RULE, SIZE, is_note, is_prose
from mazepath.formats.read.text.plain import Dialect, Grid, dialect_of
from mazepath.formats.read.text.rectangle import floors_of
from mazepath.formats.read.text.tokens import CELLS, MARKS, VALUE, Row, second_grid, spare
from mazepath.formats.signatures import FLOOR_DIVIDER

_SIDE_BY_SIDE = re.compile(rf"[#.*SE$O]+({re.escape(FLOOR_DIVIDER)}[#.*SE$O]+)+")
_NUMBERED_TITLE = re.compile(r"\W{0,9}[A-Z][A-Za-z]{2,20}[ #:]*\d+\W{0,9}")


def find_grid(lines: list[str], walls: str, has_floors: bool) -> Grid:
    if has_floors:
        lines = ["" if _parts_floors(*pair, walls) else pair[1] for pair in pairwise(["", *lines])]
        lines = _one_below_another(lines)
    filled = _filled_lines(lines, walls)
    wordy = [row for row in filled if row.text[0] not in "01#."]  # spares most rows of big grids
    if set(walls).isdisjoint("[{(") and any(OPENING.match(row.text) for row in wordy):
        return read_literal(lines, filled, walls)
    first, last = _sure_rows(filled, walls)
    look = _Look([row.text for row in filled[first : last + 1 : (last - first) // 16 + 1]], walls)
    while first and look.could_be_row(filled[first - 1], filled[first]):
        first -= 1
    while last + 1 < len(filled) and look.could_be_row(filled[last + 1], filled[last]):
        last += 1
    notes, top, bottom = filled[:first] + filled[last + 1 :], filled[first].line, filled[last].line
    for row in (row for row in wordy if top < row.line < bottom and _is_title(row.text, walls)):
        raise second_grid(row.line + 1, f"remove line {row.line}, or give --floors for 3-D")
    lengths = [len(row.text) for row in notes if row.text.strip().isalpha()] or [0]
    if lengths.count(mode(lengths)) > max(last + 1 - first, 2):
        raise MazeError("the lines of letters could be the maze: give --wall-symbols")
    _refuse_odd_lines(lines[top - 1 : bottom], top, bool(first) and not look.is_drawn)
    if not look.is_drawn:
        dialect = look.dialect._replace(has_floors=has_floors)
        return Grid(look.rows_between(lines, top, bottom), notes, dialect, "plain")
    rows = [Row(line, lines[line - 1]) for line in range(top, bottom + 1)]
    floors = floors_of([row for row in rows if row.text]) if has_floors else [rows]
    rows = [row for floor in floors for row in read_drawing(floor, walls[:1] or "#")]
    return Grid(rows, notes, Dialect(walls), "drawing")


def _one_below_another(lines: list[str]) -> list[str]:
    """Rearrange floors that `render` printed side by side."""
    found = [i for i, line in enumerate(lines) if _SIDE_BY_SIDE.fullmatch(line)]
    if not found or found[-1] - found[0] >= len(found):
        return lines
    floors = zip_longest(*(lines[i].split(FLOOR_DIVIDER) for i in found), fillvalue="")
    rows = [row for floor in floors for row in (*floor, "")]
    return lines[: found[0]] + rows + lines[found[-1] + 1 :]


def _is_title(text: str, walls: str) -> bool:
    return bool(_NUMBERED_TITLE.fullmatch(text)) and is_prose(text, walls)


def _parts_floors(above: str, text: str, walls: str) -> bool:
    """A title does, and so does a blank line, unless it could be a row of spaces."""
    is_blank = not text.strip(spare(PADDING, walls))
    return _is_title(text, walls) or (is_blank and text != " " * len(above))


def _refuse_odd_lines(lines: list[str], top: int, is_under_a_note: bool) -> None:
    lengths = list(map(len, lines))
    if is_under_a_note and RULE.fullmatch(lines[0]) and lengths[0] < lengths[-1]:
        raise MazeError(f"line {top} could be a row or underline a title: remove the title")
    if max(lengths) * len(lengths) > 100 * sum(lengths) + 2**20:  # padding would take for ever
        raise MazeError(f"line {top + lengths.index(max(lengths))} is far longer than most: cut it")


class _Look:
    """What the rows of a grid look like, from a sample of those that are sure."""

    def __init__(self, sample: list[str], walls: str) -> None:
        self.dialect, self.is_drawn = dialect_of(sample, walls), is_drawing(sample, walls)
        self.walls, self.padding = walls, spare(PADDING, walls)
        self.alphabet = set().union(*(self.dialect.split(text)[:200] for text in sample))
        self.widths = {len(self.dialect.split(text)) for text in sample}

    def could_be_row(self, row: Row, beside: Row) -> bool:
        text, tokens = row.text.strip(self.padding), self.dialect.split(row.text)
        if self.is_drawn:  # a plain line is the outer wall, unless there is one already
            stroke = "-" if "_" not in self.alphabet else "_" if row.line < beside.line else ""
            return "|" in beside.text and "-" not in beside.text and not text.strip(f" {stroke}")
        trimmed = self.dialect.split(row.text.rstrip(self.padding))
        fits = not self.widths.isdisjoint([len(tokens), len(trimmed)])
        if SIZE.fullmatch(text):
            return fits and (text.isdigit() or self._is_no_size(tokens))
        if {*self.alphabet, *self.walls, " "}.issuperset(tokens):
            return True
        if self.walls and isinstance(tokens, str):  # any character may be floor
            return fits and abs(row.line - beside.line) == 1 and not self._heads(text, beside)
        return fits and self._holds_cells(text, tokens)

    def _is_no_size(self, tokens: Sequence[str]) -> bool:
        is_varied = len(tokens) > 2 or not self.alphabet <= {*CELLS, *MARKS, " "}
        return bool(self.dialect.delimiter and is_varied) or set(tokens) <= {*"01", *self.alphabet}

    def _heads(self, text: str, beside: Row) -> bool:
        """Say whether the text is a title, or a rule along an outer wall."""
        if RULE.fullmatch(text):
            return sum(map(beside.text.count, {*self.walls})) >= len(self.dialect.split(text)) - 1
        has_letters = any(token.isalpha() for token in self.alphabet - {*MARKS, *self.walls})
        return not has_letters and bool(
            re.search(r"\w\w \w", text) or _NUMBERED_TITLE.fullmatch(text)
        )

    def _holds_cells(self, text: str, tokens: Sequence[str]) -> bool:
        """A table's header has no values, and no name twice."""
        fields = [token for token in tokens if token != " "]
        if self.dialect.delimiter.strip(" ") and (
            any(map(VALUE.fullmatch, fields)) or len(set(fields)) < len(fields)
        ):
            return True
        is_plain = len(set(text)) < 4 and not RULE.fullmatch(text)
        return is_plain or 2 * sum(token in CELLS for token in tokens) > len(tokens)

    def rows_between(self, lines: list[str], top: int, bottom: int) -> list[Row]:
        """Split those lines, and the blank ones beside them, which may be floor."""
        while top > 1 and lines[top - 2] and not lines[top - 2].strip(self.padding):
            top -= 1
        while bottom < len(lines) and lines[bottom] and not lines[bottom].strip(self.padding):
            bottom += 1
        blank, split = {*" \t", *(self.alphabet if self.walls else "")}, self.dialect.split
        rows = [Row(n, t, 1, split(t)) for n, t in enumerate(lines[top - 1 : bottom], top) if t]
        return [row for row in rows if row.text.strip(self.padding) or blank.issuperset(row.tokens)]


def _filled_lines(lines: list[str], walls: str) -> list[Row]:
    padding = spare(PADDING, walls)
    filled = [Row(line, text) for line, text in enumerate(lines, 1) if text.strip(padding)]
    heading = list(takewhile(lambda row: re.match(r"#\s*$|# .*[a-z]{3}", row.text), filled))
    if any(row.text.strip() != "#" for row in heading):  # so a lone # among them is no wall
        filled[: len(heading)] = [row for row in heading if row.text.strip() != "#"]
    return filled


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
        advice = ": if it is a file's name, give it to read, not parse" if filled else ""
        advice = ": if its letters are one, give --wall-symbols" if filled[1:] else advice
        raise MazeError(f"there is no maze in this text{advice}")
    length = mode(len(row.text) for row in rest)
    return (filled.index(next(row for row in rest if len(row.text) == length)),) * 2
