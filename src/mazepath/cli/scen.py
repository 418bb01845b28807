"""Run Moving AI scenarios with octile moves, and compare with their published costs."""

import argparse
import functools
import sys
import time
from pathlib import Path, PureWindowsPath

import mazepath as mp
from mazepath.cli import options
from mazepath.formats.movingai import Scenario, parse_scenarios
from mazepath.formats.read.reading import decode, split_lines

EXAMPLE = "arena.map.scen --map arena.map"
# Some files round their costs to two decimal places, and others to six digits.
_TOLERANCE, _RELATIVE_TOLERANCE = 0.0051, 5.1e-6


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", metavar="FILE.scen", help="the scenarios; - is standard input")
    parser.add_argument("--map", metavar="FILE", help="default: the map they name, beside them")


def run(arguments: argparse.Namespace) -> int:
    scenarios = parse_scenarios(split_lines(decode(_contents(arguments.file))))

    @functools.lru_cache(maxsize=4)
    def load(name: str) -> mp.Maze:
        path = arguments.map or _find_map(Path(arguments.file), name)
        return mp.read(path).replace(moves="octile")

    seconds, mismatches = 0.0, 0
    for scenario in scenarios:
        maze = load(scenario.map_name)
        began = time.perf_counter()
        route = _solve(maze, scenario)
        seconds += time.perf_counter() - began
        tolerance = max(_TOLERANCE, _RELATIVE_TOLERANCE * scenario.cost)
        if not route or abs(route.cost - scenario.cost) > tolerance:
            mismatches += 1
            found = f"{route.cost:.6f}" if route else "no route"
            print(f"line {scenario.line}: expected {scenario.cost}, found {found}")
    print(
        f"{options.counted(len(scenarios), 'scenario')}, {mismatches} mismatched, "
        f"{seconds / len(scenarios) * 1e6:.1f} microseconds a query"
    )
    return options.NO_ROUTE if mismatches else options.SOLVED


def _contents(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise mp.FileError(f"cannot read {name}: {error.strerror}") from error


def _find_map(scenarios: Path, name: str) -> Path:
    # The directory in the map's name is often wrong, so only the last part counts.
    path = scenarios.parent / PureWindowsPath(name).name
    if not path.is_file():
        raise mp.MazeError(f"there is no map {path.name!r} beside the scenarios: give --map FILE")
    return path


def _solve(maze: mp.Maze, scenario: Scenario) -> mp.Route | None:
    try:
        if maze.shape != scenario.shape:
            raise mp.MazeError(f"it is for a map of shape {scenario.shape}, not {maze.shape}")
        return mp.shortest_path(maze, scenario.start, scenario.goal)
    except mp.MazeError as error:
        raise mp.MazeError(f"the scenario on line {scenario.line} cannot run: {error}") from None
