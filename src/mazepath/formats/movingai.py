"""The Moving AI benchmark formats: maps (.map) and scenarios (.scen)."""

import math
import re
from typing import IO, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell
from mazepath._inputs.packing import Shape
from mazepath.errors import MazeError
from mazepath.maze import Maze

_FLOOR = ".GS"
_WALLS = "@OTW"  # water cannot be entered from land


class Scenario(NamedTuple):
    line: int
    map_name: str
    shape: Shape
    start: Cell
    goal: Cell
    cost: float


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


def write_map(file: IO[bytes], maze: Maze) -> None:
    file.write(b"type octile\nheight %d\nwidth %d\nmap\n" % maze.shape)
    for row in maze.walls:
        file.write(row.tobytes().translate(bytes.maketrans(b"\0\1", b".@")) + b"\n")


def parse_scenarios(lines: list[str]) -> list[Scenario]:
    numbered = [(number, line.split()) for number, line in enumerate(lines, 1) if line.strip()]
    if not numbered or numbered[0][1][0].lower() != "version":
        raise MazeError("a .scen file begins with a line such as 'version 1', and this does not")
    if len(numbered) == 1:
        raise MazeError("the .scen file has no scenarios")
    return [_scenario(number, fields) for number, fields in numbered[1:]]


def _scenario(number: int, fields: list[str]) -> Scenario:
    try:
        _, *name, cost = fields
        width, height, start_x, start_y, goal_x, goal_y = map(int, name[-6:])
        if len(name) > 6 and math.isfinite(float(cost)):
            ends = (start_y, start_x), (goal_y, goal_x)
            return Scenario(number, " ".join(name[:-6]), (height, width), *ends, float(cost))
    except ValueError:
        pass
    raise MazeError(
        f"line {number} is not a scenario: bucket, map, width, height, start x, start y, goal x, "
        "goal y, cost"
    )
