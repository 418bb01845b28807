"""The literal dialect: rows in the brackets of JSON, Python, NumPy or C, perhaps in an object."""

import ast
import json
import re
from contextlib import suppress
from itertools import accumulate
from typing import Any

from mazepath.errors import LimitError, MazeError
from mazepath.formats.read.text.notes import check_notes, is_note
from mazepath.formats.read.text.plain import Grid, dialect_of
from mazepath.formats.read.text.tokens import Row, second_grid

MAX_NESTING = 32
OPENING = re.compile(
    r"""\s*+(?P<name>[A-Za-z_][^=]{0,200}=\s*+)? (?:new\ \w+[\[\] ]+ | [A-Za-z_][\w.]{0,40}\(\s*)?
    (?=[\[{(]\s*+(?: $ | [\[{("'] | // | \#\ \w\w | list\(  # not yet a row
    | (?: (?:[-+]?[\d.]++ | (?i:true|false) | [^\s,]) [\s,]++ ){2}  # or a row's first cells
    | (?(name)(?!)|[01][\s,]*+[01]?[\]}]) ))""",
    re.VERBOSE,
)
_STRING = re.compile(r""""(?:[^"\\\n]|\\.)*+"?|'(?:[^'\\\n]|\\.)*+'?""")  # or one left open
_COMMENT = re.compile(rf"({_STRING.pattern})|//.*|/\*(?s:.*?)(?:\*/|\Z)|# *([A-Za-z]{{2}}|\d).*")
_PART = re.compile(
    rf"""(?:list)?[\[{{(]((?:[^\[\]{{}}()"']++|{_STRING.pattern})*+)[\]}})]|[^\s,;]"""
)
_LIKE_A_ROW = re.compile(r"[\s\[{(]*+[01#.][\s,]*+[01#.]")
_ENDS = re.compile(r"(?i)(start|source|src|begin|entr|player)|goal|end|target|exit|finish|dest")


def read_literal(lines: list[str], filled: list[Row], walls: str) -> Grid:
    line, opening = next((row.line, found) for row in filled if (found := OPENING.match(row.text)))
    text, begin = "\n".join(lines), sum(map(len, lines[: line - 1])) + line - 1 + opening.end()
    notes = [row for row in filled if row.line < line and not row.text.rstrip().endswith("=")]
    begin, object_end, ends = _in_object(text, begin)
    rows, end = _rows(text, begin)
    end = max(end, object_end)
    rest = Row(text.count("\n", 0, end) + 1, text[end:].partition("\n")[0])
    notes += [rest, *(row for row in filled if row.line > rest.line)]
    for number, note, *_ in notes:
        if OPENING.match(note) or (_LIKE_A_ROW.match(note) and not is_note(note, walls)):
            raise second_grid(max(number, line))
    dialect = dialect_of([row.text for row in rows[:16]], walls)
    rows = [row._replace(tokens=dialect.split(row.text.replace("\n", " ").strip())) for row in rows]
    if not rows or not all(row.tokens for row in rows):
        raise MazeError(f"the brackets from line {line} hold no maze, or an empty row")
    if any("..." in row.tokens for row in rows if not isinstance(row.tokens, str)):
        raise MazeError(f"NumPy left cells out of the array on line {line}: use numpy.save")
    if dialect.is_numeric and len(sizes := re.findall(r"\[(\d+)\]", opening["name"] or "")) == 2:
        check_notes([Row(line, " ".join(sizes))], [(len(rows), len(rows[0].tokens))], True)
    return Grid(rows, notes, dialect, "literal", ends)


def _in_object(text: str, begin: int) -> tuple[int, int, dict[str, Any]]:
    """Return where the grid begins, where any object around it stops, and the ends it names."""
    if not (quote := re.match(r"""\{\s*(["'])[\w -]*\1\s*:""", text[begin:])):
        return begin, 0, {}
    brackets = re.finditer(r"([\[{(])|[\]})]", _STRING.sub("", text[begin:]))
    if any(depth > MAX_NESTING for depth in accumulate(1 if b[1] else -1 for b in brackets)):
        raise LimitError(f"brackets nest past the limit of {MAX_NESTING} deep: save the rows alone")
    end, ends, grids = text.rfind("}") + 1, {}, []
    try:
        members = dict((json.loads if quote[1] == '"' else ast.literal_eval)(text[begin:end]))
    except (ValueError, SyntaxError, TypeError, RecursionError, MemoryError) as error:
        raise MazeError(f"this is not one object of JSON or Python: {error}") from None
    for key, value in ((str(key), value) for key, value in members.items()):
        if (name := _ENDS.match(key)) and re.search(r"\d", str(value)):
            if isinstance(value, dict):
                value = value.get("y", value.get("row")), value.get("x", value.get("col"))
            ends["start" if name[1] else "goal"] = value
        elif isinstance(value, list) and value and isinstance(value[0], list | str):
            grids.append(key)
    grids = [key for key in grids if key.lower() in ("maze", "grid", "map")] or grids
    found = grids and re.search(rf"{quote[1]}{re.escape(grids[0])}.\s*:\s*(?=\[)", text)
    if len(grids) != 1 or not found:
        raise MazeError(f"this object has {len(grids)} lists of rows: give it one, named maze")
    return found.end(), end, ends


def _rows(source: str, begin: int) -> tuple[list[Row], int]:
    """Return the innermost lists from `begin` on, and where they end. C and NumPy are no JSON."""
    text = source[:begin] + _COMMENT.sub(lambda c: c[1] or re.sub(".", " ", c[0]), source[begin:])
    spans: list[tuple[int, int]] = []
    is_inside, end = False, begin
    for part in _PART.finditer(text, begin):
        opens = part[0][0] in "[{("
        if spans and not (is_inside or opens):
            break
        if part[1] is not None:
            spans.append(part.span(1))
        elif spans and not is_inside:
            raise second_grid(text.count("\n", 0, part.start()) + 1)
        elif part[0] in (")}]" if is_inside else "[{("):
            is_inside = opens
        else:
            fault = "brackets three deep" if opens else repr(part[0])
            line = text.count("\n", 0, part.start()) + 1
            remedy = "a maze is a list of whole rows"
            remedy = "if NumPy left rows out, use numpy.save" if part[0] == "." else remedy
            raise MazeError(f"unexpected {fault} on line {line}: {remedy}")
        end = part.end()
    if is_inside or not spans:
        raise MazeError("the brackets do not pair up: add the one that is missing")
    if spans[0][0] == begin + 1 and len(spans) == 1:  # a flat list, of strings or laid out in rows
        strings = [found.span() for found in _STRING.finditer(text, *spans[0])]
        lines = [found.span() for found in re.compile(r"[^\s;][^\n;]*").finditer(text, *spans[0])]
        spans = strings if any(right - left > 3 for left, right in strings) else lines
    rows, line, line_began, done = [], 1, 0, 0
    for left, right in spans:
        line += text.count("\n", done, left)
        line_began, done = text.rfind("\n", done, left) + 1 or line_began, left
        row = text[left:right].rstrip(", \t\n")
        with suppress(ValueError):  # undo JSON's escapes
            row = _STRING.sub(lambda s: f'"{json.loads(s[0])}"', row) if "\\" in row else row
        rows.append(Row(line, row, left - line_began + 1))
    return rows, end
