"""Line drawings, such as +--+ and the micromouse o---o. Each post, wall and room is one cell."""

import re
from itertools import pairwise

import numpy as np

from mazepath.errors import MazeError
from mazepath.formats.read.text.rows import Row
from mazepath.formats.read.text.symbols import OPEN, STAR, UNKNOWN, WALL, Codes, Symbols

_TOP = re.compile(r"\s*([+o])(?:[-\sSAEGFBsaegfb]+\1)+\s*")


def begins_drawing(line: str) -> bool:
    return "-" in line and bool(_TOP.fullmatch(line))


def drawing_cells(rows: list[Row], symbols: Symbols) -> tuple[list[Row], Codes]:
    rows = [
        row._replace(text=row.text.rstrip()) for row in rows if row.text.strip(" \t,;\"'").strip()
    ]
    post = rows[0].text.lstrip()[0]
    # Some drawings leave out the posts along an unbroken wall, so any row may show one.
    posts = sorted(
        {found.start() for row in rows for found in re.finditer(re.escape(post), row.text)}
    )
    spans = [(posts[0], posts[0] + 1)]
    for left, right in pairwise(posts):
        spans += [(left + 1, right), (right, right + 1)]
    _check_layout(rows, posts)
    codes = (
        _code(row, *span, (i % 2, j % 2), post, symbols)
        for i, row in enumerate(rows)
        for j, span in enumerate(spans)
    )
    return rows, np.fromiter(codes, np.uint8).reshape(len(rows), len(spans))


def _check_layout(rows: list[Row], posts: list[int]) -> None:
    pitch = posts[1] - posts[0]
    expected = range(posts[0], posts[-1] + 1, pitch)
    if pitch < 2 or posts != list(expected):
        raise MazeError(f"the posts of the drawing from line {rows[0].line} on do not line up")
    for row in rows:
        if row.text[: posts[0]].strip() or len(row.text) > posts[-1] + 1:
            raise MazeError(f"line {row.line} runs outside the drawing")
    if len(rows) % 2 == 0 or len(rows) < 3:
        raise MazeError(f"the drawing stops at line {rows[-1].line}, before its bottom wall")


def _code(
    row: Row, begin: int, end: int, parity: tuple[int, int], post: str, symbols: Symbols
) -> int:
    text = row.text[begin:end].ljust(end - begin)
    stroke = {(0, 0): post + "-|.", (0, 1): "-", (1, 0): "|", (1, 1): ""}[parity]
    if stroke and not text.strip(stroke + " " * (parity == (0, 0))):
        return WALL
    content = text.strip()
    code = symbols.encode(content)[0] if content else OPEN
    if (len(content) > 1 and content.strip(content[0])) or code == UNKNOWN or parity == (0, 0):
        raise MazeError(
            f"unexpected {content!r} in the drawing on {row.where(begin + text.index(content))}"
        )
    return OPEN if code == STAR else code
