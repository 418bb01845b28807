"""The delimited and packed dialects: a row to a line, with or without a mark between cells."""

import csv
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from statistics import mode
from typing import Any, Literal, NamedTuple

from mazepath.formats.read.text.tokens import MARKS, VALUE, Row, spare

_QUOTED_ROW = re.compile(r"""\s*(["'])((?:(?!\1).){2,}+)\1[\s,;]*""")
_RUN_OF_WALLS = re.compile(r"[Xx*@█](?:\W{0,4}[Xx*@█]){4}")


class Dialect(NamedTuple):
    walls: str
    delimiter: str = ""  # nothing if packed; a space stands for any run of blanks
    is_numeric: bool = False  # so that a blank is never floor
    has_floors: bool = False  # so that blank lines may come anywhere

    def split(self, text: str) -> Sequence[str]:
        if not self.delimiter and text[:1].isalnum() and text[-1].isalnum():
            return text  # nothing to take off, as in most rows of a big grid
        text = _unquoted(text, self.walls)
        text = text.rstrip(" \t,;") if self.is_numeric else text
        if not self.delimiter:
            text = text.strip(" \t" if self.is_numeric else spare("\t", self.walls))
            return text if self.walls else text.rstrip(",;")
        if text[1::2] == self.delimiter * (len(cells := text[::2]) - 1) and cells.isalnum():
            return cells  # one character each, as in most rows of a big table
        fields, quotes = text.split(self.delimiter.strip(" ") or None), spare("\"'", self.walls)
        if self.delimiter != " " and '"' in quotes and '"' in text:
            with suppress(csv.Error):  # a field too long to be a cell, and refused as such
                fields = next(csv.reader([text], delimiter=self.delimiter, skipinitialspace=True))
        bare = {field: field.strip().strip(quotes).strip() or " " for field in set(fields)}
        tokens = list(map(bare.__getitem__, fields))
        return "".join(tokens) if set(map(len, bare.values())) <= {1} else tokens


class Grid(NamedTuple):
    rows: list[Row]
    notes: list[Row]
    dialect: Dialect
    kind: Literal["plain", "literal", "drawing"]
    ends: Mapping[str, Any] = {}  # those that an object names


def dialect_of(sample: list[str], walls: str) -> Dialect:
    """Choose by some of the rows. The rest must then conform."""
    texts = (_unquoted(row.replace("\n", " "), walls) for row in sample)
    text = "\n".join(row.rstrip(spare(" \t,;", walls)).lstrip(spare(" \t", walls)) for row in texts)
    has_symbols = "#" in text or "\\u2588" in text or _RUN_OF_WALLS.search(text)
    has_numbers = not has_symbols and bool(re.search(r"\d|(?i:true|false)", text))
    is_numeric = has_numbers and not walls
    for delimiter in spare(";,|" if is_numeric else ";,\t", walls):
        # It is floor instead if it leaves named walls stuck to other cells.
        fields = re.split(f"[{delimiter}\n]", text) if walls else []
        words = {field.strip(spare(" \"'", walls)) for field in fields}
        stuck = (w for w in words if w not in walls and not walls[2:] and spare(w, walls) != w)
        if delimiter in text and all(map(VALUE.fullmatch, stuck)):
            return Dialect(walls, delimiter, is_numeric)
    rows = [row.split() for row in text.split("\n")]
    count, words = mode(map(len, rows)), {word for row in rows for word in row}
    if is_numeric:
        is_spaced = count > 1 or all(re.fullmatch(r"\d\.\d\S*", word) for word in words)
    elif is_spaced := has_numbers and count > 1 and bool(spare("".join(words), walls + MARKS)):
        # Blanks may be floor, unless they part the rows evenly into values.
        is_spaced = 2 * sum(len(row) == count for row in rows) > len(rows)
        is_spaced &= all(len(word) == 1 or VALUE.fullmatch(word) for word in words)
    is_spaced |= bool(re.search(r"'.'\s+'.'", text)) and "'" not in walls  # as NumPy prints them
    is_spaced |= count > 1 and walls in words and bool(re.fullmatch(r"-\d+|[a-z]{3,}", walls))
    return Dialect(walls, " " if is_spaced else "", is_numeric)


def _unquoted(text: str, walls: str) -> str:
    found = _QUOTED_ROW.fullmatch(text)
    return found[2] if found and found[1] not in walls else text
