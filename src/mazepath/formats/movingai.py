"""The Moving AI benchmark formats: maps (.map) and scenarios (.scen)."""

import re

import numpy as np
from numpy.typing import NDArray

from mazepath.errors import MazeError

_FLOOR = ".GS"
_WALLS = "@OTW"  # water cannot be entered from land


def is_map(lines: list[str]) -> bool:
    first = next((line for line in lines if line.strip()), "")
    return first.lower().split() == ["type", "octile"]


def parse_map(lines: list[str], wall_symbols: str | None) -> NDArray[np.bool_]:
    numbered = [(number, text) for number, line in enumerate(lines, 1) if (text := line.strip())]
    header = sorted(" ".join(text.lower().split()) for _, text in numbered[1:4])
    sizes = re.fullmatch(r"height (\d{1,10}),map,width (\d{1,10})", ",".join(header))
    if not sizes:
        raise MazeError(
            f"line {numbered[0][0]} begins a .map file, but 'height H', 'width W' and 'map' do "
            "not follow it"
        )
    (height, width), rows = map(int, sizes.groups()), numbered[4:]
    if len(rows) != height or not rows:
        raise MazeError(f"the header gives a height of {height}, but there are {len(rows)} rows")
    walls = wall_symbols or _WALLS
    table = dict.fromkeys(map(ord, _FLOOR + _WALLS), "\0") | dict.fromkeys(map(ord, walls), "\1")
    unknown = re.compile(f"[^{re.escape(_FLOOR + _WALLS + walls)}]")
    for number, text in rows:
        if found := unknown.search(text):
            raise MazeError(f"unknown symbol {found[0]!r} on line {number}, column {found.end()}")
        if len(text) != width:
            raise MazeError(f"line {number} has {len(text)} cells, but the width is {width}")
    cells = "".join(text for _, text in rows).translate(table).encode()
    return np.frombuffer(cells, np.bool_).reshape(height, width)
