"""Rows inside the brackets of Python, JSON, NumPy or C."""

import re

from mazepath.errors import MazeError
from mazepath.formats.read.text.rows import Row

_OPENING = re.compile(
    r"""(?:(?P<name>[A-Za-z_][^=]{0,200})=)?\s*(?:[A-Za-z_][\w.]{0,40}\()?\s*"""
    r"""(?:\[\[|[\[{(][\[{(\s]*(?:$|["'\d]|[Tt]rue|[Ff]alse)|(?(name)$|(?!)))"""
)
_GROUP = re.compile(r"[\[{(]([^\[\]{}()]*)[\]})]")
_LONG_STRING = re.compile(r"""(["'])((?:(?!\1).)*)\1""")
_COMMENT = re.compile(r"//.*|/\*.*?\*/|(?<=[\]}),\[] ) ?# [A-Za-z].*")
_WRAPPING = re.compile(r"(?:[\s\[\]{}(),;]|(?:dtype|shape)=[\w.'\"]*)*")


def opens_brackets(line: str) -> bool:
    return bool(_OPENING.match(line.strip()))


def bracketed_rows(lines: list[Row]) -> tuple[list[Row], list[Row]]:
    """Return the rows, and the sizes in a C declaration as if they were a size line."""
    first = lines[0]
    name = re.match(r"\s*(?:[A-Za-z_][^=]{0,200}=)?\s*(?:[A-Za-z_][\w.]{0,40}\()?", first.text)
    prefix = name[0] if name else ""
    sizes = re.findall(r"\[(\d+)\]", prefix)
    text = "\n".join([" " * len(prefix) + first.text[len(prefix) :], *(r.text for r in lines[1:])])
    whole = Row(first.line, 1, _COMMENT.sub(lambda found: " " * len(found[0]), text))
    spans = [group.span(1) for group in _GROUP.finditer(whole.text)]
    if len(spans) == 1:  # perhaps a list of strings, one for each row
        strings = [found.span(2) for found in _LONG_STRING.finditer(whole.text, *spans[0])]
        spans = strings if any(end - begin > 1 for begin, end in strings) else spans
    if re.match(r"\s*(?:[\[{]\s*){3}", whole.text):
        raise MazeError(f"the brackets on line {first.line} are three deep, but a maze is 2-D")
    rows, line, done, line_began = [], first.line, -1, 0
    for begin, end in [*spans, (len(text) + 1, 0)]:
        wrapping = _WRAPPING.match(whole.text, done + 1, begin - 1)
        if wrapping and (stray := wrapping.end()) < begin - 1:
            raise MazeError(f"unexpected {text[stray]!r} outside the rows, on {whole.where(stray)}")
        if newlines := whole.text.count("\n", max(done, 0), begin):
            line, line_began = line + newlines, whole.text.rfind("\n", 0, begin) + 1
        rows.append(Row(line, begin - line_began + 1, whole.text[begin:end]))
        if newlines := rows[-1].text.count("\n"):
            line, line_began = line + newlines, whole.text.rfind("\n", 0, end) + 1
        done = end
    if sum(map(whole.text.count, "[{")) != sum(map(whole.text.count, "]}")):
        raise MazeError(f"the brackets from line {first.line} on do not pair up: is some missing?")
    rows.pop()
    if len(rows) == 1 and not re.match(r"\s*(?:[\[{(]\s*){2}", whole.text):
        # A flat list, laid out a row to a line.
        flat = rows[0]
        rows = [
            Row(flat.line + i, 1 if i else flat.column, part)
            for i, part in enumerate(flat.text.split("\n"))
        ]
    return rows, [Row(first.line, 1, " ".join(sizes))] if len(sizes) == 2 else []
