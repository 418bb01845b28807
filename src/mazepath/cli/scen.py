"""Run Moving AI scenarios with octile moves, and compare with their published costs."""

import argparse
import functools
import io
import os
import sys
import time
from pathlib import Path, PureWindowsPath

import numpy as np

import mazepath as mp
from mazepath._inputs.packing import Shape
from mazepath.cli import report
from mazepath.formats.movingai import is_map
from mazepath.formats.read.reading import decode, split_lines
from mazepath.formats.read.scenarios import Scenario, parse_scenarios

EXAMPLE = "arena.map.scen --map arena.map"
# Some files round their costs to two decimal places, and others to six digits.
_TOLERANCE, _RELATIVE_TOLERANCE = 0.0051, 5.1e-6
_ALL_BUT_WATER = ".GS@OT"
_MOST_SCALED_CELLS = 2**28


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.scen", help="a .scen or .3dscen file; - is stdin")
    parser.add_argument("--map", metavar="FILE", help="default: the map they name, beside them")
    parser.add_argument("--prepare", action="store_true", help="index each map before its queries")


def run(arguments: argparse.Namespace) -> int:
    scenarios = parse_scenarios(split_lines(decode(_contents(arguments.file))))

    @functools.lru_cache(maxsize=4)
    def surfaces(name: str, shape: Shape | None) -> list[mp.Maze]:
        path = arguments.map or _find_map(Path(arguments.file), name)
        mazes = [_scaled(maze, shape).replace(moves="octile") for maze in _land_and_water(path)]
        return [mp.prepare(maze) for maze in mazes] if arguments.prepare else mazes

    seconds, mismatches = 0.0, 0
    for scenario in scenarios:
        mazes = surfaces(scenario.map_name, scenario.shape)
        began = time.perf_counter()
        found = _solve(mazes, scenario)
        seconds += time.perf_counter() - began
        tolerance = max(_TOLERANCE, _RELATIVE_TOLERANCE * scenario.cost)
        if isinstance(found, str) or abs(found - scenario.cost) > tolerance:
            mismatches += 1
            shown = found if isinstance(found, str) else f"{found:.6f}"
            print(f"line {scenario.line}: expected {scenario.cost}, found {shown}")
    print(
        f"{report.counted(len(scenarios), 'scenario')}, {mismatches} mismatched, "
        f"{seconds / len(scenarios) * 1e6:.1f} microseconds a query"
    )
    return report.NO_ROUTE if mismatches else report.SOLVED


def _contents(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise mp.FileError(f"cannot read {name}: {error.strerror}") from error


def _find_map(scenarios: Path, name: str) -> str:
    # The directory in the map's name is often wrong, so only the last part counts.
    path = scenarios.parent / PureWindowsPath(name).name
    if not os.path.isfile(path):
        raise mp.MazeError(f"there is no map {path.name!r} beside the scenarios: give --map FILE")
    return str(path)


def _land_and_water(path: str) -> list[mp.Maze]:
    """No step crosses a shore, so a map with water is two mazes."""
    data = _contents(path)
    mazes = [mp.read(io.BytesIO(data))]
    if b"W" in data and is_map(split_lines(data.decode(errors="replace"))):
        mazes.append(mp.read(io.BytesIO(data), wall_symbols=_ALL_BUT_WATER))
    return mazes


def _scaled(maze: mp.Maze, shape: Shape | None) -> mp.Maze:
    """The format says to scale a map to the size that a scenario gives."""
    if (len(maze.shape) == 3) != (shape is None):
        raise mp.MazeError("a .3dscen needs a 3-D map, and a .scen a flat one: give --map FILE")
    if shape is None or maze.shape == shape:
        return maze
    if shape[0] * shape[1] > _MOST_SCALED_CELLS:
        raise mp.LimitError("a scenario scales its map past the limit of 2**28 cells: correct it")
    report.note(f"the map of shape {maze.shape} is scaled to the scenarios' {shape}")
    rows, cols = (np.arange(new) * old // new for old, new in zip(maze.shape, shape, strict=True))
    return mp.Maze(maze.walls[np.ix_(rows, cols)])


def _solve(mazes: list[mp.Maze], scenario: Scenario) -> float | str:
    """Return the cost, or else what was found in its place."""
    for maze in mazes:
        try:
            route = mp.shortest_path(maze, scenario.start, scenario.goal)
        except mp.MazeError:
            continue
        return route.cost if route else "no route"
    return "an end on a wall, off the map or across a shore"
