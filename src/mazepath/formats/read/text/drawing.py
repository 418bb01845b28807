"""The line-drawing dialect. Each post, wall and room is a cell: n by m rooms are 2n+1 by 2m+1."""

import math
import re
import unicodedata
from itertools import pairwise

from mazepath.errors import MazeError
from mazepath.formats.read.text.tokens import Row, second_grid

_BOX = {chr(code): unicodedata.name(chr(code)) for code in range(0x2500, 0x2580)}
_DOWN = {char for char, name in _BOX.items() if re.search("DOWN|VERTICAL", name)}
_UP = {char for char, name in _BOX.items() if re.search("UP|VERTICAL", name)}
_TO_ASCII = dict.fromkeys(map(ord, _BOX), ord("+")) | str.maketrans("─━═│┃║", "---|||")
_STROKES = {*"+-|_", *_BOX}


def is_drawing(sample: list[str], walls: str) -> bool:
    text = "\n".join(row[:200] for row in sample)
    has_strokes = re.search(r"(?m)^ *\|(?![01]\|)|[+o] ?-+ ?[+o]|_\||[\u2500-\u257f]", text)
    return bool(has_strokes) and not any(wall in text or wall in _STROKES for wall in walls)


def read_drawing(lines: list[Row], wall: str) -> list[Row]:
    """Return the rows, with the token `wall` for each post and stroke."""
    rows = _full_height(lines)
    # Some drawings leave out the posts along an unbroken wall, so any row may show one.
    marks = [re.finditer("[|+]" if i % 2 else "[|+o]", row.text) for i, row in enumerate(rows)]
    marks += [re.finditer("(?<=-)[.:](?=-)", row.text) for row in rows[::2]]
    if not any("+" in row.text or "o" in row.text for row in rows[::2]):
        marks += [re.finditer("(?<=-) (?=-)", row.text) for row in rows[::2]]
    posts = sorted({found.start() for row in marks for found in row}) or [0]
    pitch = math.gcd(*(post - posts[0] for post in posts))
    if pitch < 2:
        raise _irregular(lines, f"the posts of the drawing from line {rows[0].line} do not line up")
    if len(rows) % 2 == 0 or len(rows) < 3:
        raise _irregular(lines, f"line {rows[-1].line} ends the drawing before its bottom wall")
    edges = [post + side for post in range(posts[0], posts[-1] + 1, pitch) for side in (0, 1)]
    strokes = {(0, 0): r"[-+|o.:* ]?", (0, 1): r"( *)-+\1| -|- ", (1, 0): r"[|:]", (1, 1): "(?!)"}
    cells = []
    for i, row in enumerate(rows):
        if row.text[: edges[0]].strip() or row.text[edges[-1] :].strip():
            raise _irregular(lines, f"line {row.line} runs outside the drawing")
        if i % 2 and not row.text.strip():
            raise second_grid(row.line + 1)
        tokens = ""
        for j, (left, right) in enumerate(pairwise(edges)):
            part = row.text[left:right].ljust(right - left)
            content = "".join(set(part.replace("*", " ")) - {" "})
            if re.fullmatch(strokes[i % 2, j % 2], part):
                content = wall
            elif content[1:] or content in _STROKES or not (i % 2 or j % 2):
                place = f"line {row.line}, column {row.text.index(part.strip(), left) + 1}"
                raise _irregular(lines, f"unexpected {part.strip()!r} in the drawing on {place}")
            tokens += content or " "
        cells.append(row._replace(tokens=tokens))
    return cells


def _full_height(lines: list[Row]) -> list[Row]:
    """Redraw in + - and |, with the rows of posts and of rooms on lines of their own."""
    if not any(row.text.strip() for row in lines[1::2]):
        lines = lines[::2]
    rows = [row._replace(text=row.text.translate(_TO_ASCII)) for row in lines]
    if any("_" in row.text for row in rows):  # an underscore is the wall below its room
        floors = [Row(n, re.sub(r"[^_|]", " ", text).replace("_", "-")) for n, text, *_ in rows]
        rooms = [row._replace(text=row.text.replace("_", " ")) for row in rows[1:]]
    elif any("-" in row.text for row in rows[1::2]) and not lines[0].text.isascii():
        floors, rooms = rows, []  # each line has posts, and only their arms show the side walls
        for above, below in pairwise(lines):
            down = "".join("|" if char in _DOWN else " " for char in above.text).rstrip()
            if down != "".join("|" if char in _UP else " " for char in below.text).rstrip():
                raise _irregular(lines, f"the strokes on line {below.line} miss those above them")
            rooms.append(above._replace(text=down))
    else:
        return rows
    return [floors[0], *(row for pair in zip(rooms, floors[1:], strict=True) for row in pair)]


def _irregular(lines: list[Row], fault: str) -> MazeError:
    strokes = "".join(sorted({*_STROKES, "#"}.intersection("".join(row.text for row in lines))))
    return MazeError(f"{fault}; --wall-symbols='{strokes}' reads each character as a cell")
