"""Moving AI's scenario files (.scen and .3dscen): queries on a map, with their published costs."""

import math
from contextlib import suppress
from typing import NamedTuple

from mazepath._inputs.ends import Cell
from mazepath._inputs.packing import Shape
from mazepath.errors import MazeError

_FLAT = "bucket, map, width, height, start x, start y, goal x, goal y, cost"
_SOLID = "the start's x, y and z, the goal's, the cost and a ratio"


class Scenario(NamedTuple):
    line: int
    map_name: str
    shape: Shape | None  # a .3dscen gives none
    start: Cell
    goal: Cell
    cost: float


def parse_scenarios(lines: list[str]) -> list[Scenario]:
    rows = [(number, line.split()) for number, line in enumerate(lines, 1) if line.strip()]
    # In a .3dscen, the map's name has a line to itself.
    voxels = " ".join(rows[1][1]) if rows[1:] and rows[1][1][-1].endswith(".3dmap") else ""
    if not rows[1 + bool(voxels) :] or rows[0][1][0].lower() != "version":
        raise MazeError("there are no scenarios: write 'version 1', and then one to a line")
    return [_scenario(number, fields, voxels) for number, fields in rows[1 + bool(voxels) :]]


def _scenario(number: int, fields: list[str], voxels: str) -> Scenario:
    with suppress(ValueError):
        *head, cost = fields[:7] if voxels else fields
        numbers, name = tuple(map(int, head[-6:]))[::-1], " ".join(head[1:-6])  # z, y, x order
        if voxels and len(fields) in (7, 8) and math.isfinite(float(cost)):
            return Scenario(number, voxels, None, numbers[3:], numbers[:3], float(cost))
        if name and min(numbers[4:]) > 0 and math.isfinite(float(cost)):
            return Scenario(number, name, numbers[4:], numbers[2:4], numbers[:2], float(cost))
    raise MazeError(f"line {number} is not a scenario: write {_SOLID if voxels else _FLAT}")
