"""Moving AI's scenario files (.scen): queries on a map, with their published costs."""

import math
from typing import NamedTuple

from mazepath._inputs.ends import Cell
from mazepath._inputs.packing import Shape
from mazepath.errors import MazeError


class Scenario(NamedTuple):
    line: int
    map_name: str
    shape: Shape
    start: Cell
    goal: Cell
    cost: float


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
        if len(name) > 6 and min(width, height) > 0 and math.isfinite(float(cost)):
            ends = (start_y, start_x), (goal_y, goal_x)
            return Scenario(number, " ".join(name[:-6]), (height, width), *ends, float(cost))
    except ValueError:
        pass
    raise MazeError(
        f"line {number} is not a scenario: bucket, map, width, height, start x, start y, goal x, "
        "goal y, cost"
    )
