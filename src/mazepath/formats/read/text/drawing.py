"""The line-drawing dialect. Each post, wall and room is a cell: n by m rooms are 2n+1 by 2m+1."""

import math
import re
import unicodedata
from itertools import pairwise

import numpy as np

from mazepath.errors import MazeError
from mazepath.formats.read.text.tokens import Row, second_grid
from mazepath.whole_map import components

_BOX = {chr(code): unicodedata.name(chr(code)) for code in range(0x2500, 0x2580)}
_DOWN = {char for char, name in _BOX.items() if re.search("DOWN|VERTICAL", name)}
_UP = {char for char, name in _BOX.items() if re.search("UP|VERTICAL", name)}
_TO_ASCII = dict.fromkeys(map(ord, _BOX), ord("+")) | str.maketrans("─━═│┃║", "---|||")
_STROKES = {*"+-|_", *_BOX}
_HIDDEN = "\ufffc"  # where a mark stands in the place of an underscore, or of its absence


def is_drawing(sample: list[str], walls: str) -> bool:
    text = "\n".join(row[:200] for row in sample)
    has_strokes = re.search(r"(?m)^ *\|(?! ?[01] ?\|)|[+o] ?-+ ?[+o]|_\||[\u2500-\u257f]", text)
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
            raise MazeError(f"line {row.line} runs outside the drawing: remove what is outside")
        if i % 2 and not row.text.strip():
            raise second_grid(row.line + 1)
        tokens = ""
        for j, (left, right) in enumerate(pairwise(edges)):
            part = row.text[left:right].ljust(right - left)
            if pitch > 2 or j % 2 == 0:  # the rest of the room shows its wall
                part = part.replace(_HIDDEN, "-" if "-" in part else " ")
            content = "".join(set(part.replace("*", " ")) - {" "})
            if re.fullmatch(strokes[i % 2, j % 2], part):
                content = wall
            elif content[1:] or content in _STROKES or not (i % 2 or j % 2):
                place = f"line {row.line}, column {right - len(part.lstrip()) + 1}"
                raise _irregular(lines, f"unexpected {part.strip()!r} in the drawing on {place}")
            tokens += content or " "
        cells.append(row._replace(tokens=tokens))
    return _with_hidden_walls(cells, wall) if any(_HIDDEN in row.text for row in rows) else cells


def _with_hidden_walls(rows: list[Row], wall: str) -> list[Row]:
    """A mark hides a door if nothing else joins its rooms, and a wall if the maze has no loop."""
    cells = np.array([list(row.tokens) for row in rows])
    floor = (cells != wall) & (cells != _HIDDEN)
    labels, regions = components(~floor)
    steps = np.sum(floor[1:] & floor[:-1]) + np.sum(floor[:, 1:] & floor[:, :-1])
    has_loops, doors = steps > floor.sum() - regions, set()
    for row, col in np.argwhere(cells == _HIDDEN):
        sides = frozenset(labels[row - 1 : row + 2 : 2, col])
        if sides in doors or (has_loops and len(sides) == 1 and row + 1 < len(rows)):
            raise MazeError(
                f"the mark on line {rows[row].line} may hide a wall below it: put _ or a space "
                "there, and give the ends with --start and --goal (start= and goal=)"
            )
        cells[row, col] = wall if len(sides) == 1 else " "
        doors |= {sides} if len(sides) == 2 else set()
    return [row._replace(tokens="".join(line)) for row, line in zip(rows, cells, strict=True)]


def _full_height(lines: list[Row]) -> list[Row]:
    """Redraw in + - and |, with the rows of posts and of rooms on lines of their own."""
    if not any(row.text.strip() for row in lines[1::2]):
        lines = lines[::2]
    rows = [row._replace(text=row.text.translate(_TO_ASCII)) for row in lines]
    if any("_" in row.text for row in rows):  # an underscore is the wall below its room
        floors = [Row(n, re.sub("[^_| ]", _HIDDEN, t).replace("_", "-")) for n, t, *_ in rows]
        floors[0] = rows[0]._replace(text=rows[0].text.replace("_", "-"))
        rooms = [row._replace(text=row.text.replace("_", " ")) for row in rows[1:]]
    elif any(re.search("[-+]", row.text) for row in rows[1::2]) and not lines[0].text.isascii():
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
