"""The arguments that several commands share, and what they turn into."""

import argparse
import json
import re
import sys
from typing import Any, NoReturn

import mazepath as mp
from mazepath._inputs.ends import Cell
from mazepath.every_route.budget import DEFAULT_MEMORY_LIMIT
from mazepath.formats.read.interface import Options
from mazepath.formats.read.reading import load
from mazepath.moves import PRESETS

SOLVED, NO_ROUTE, BAD_INPUT = 0, 1, 2


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message} (see {self.prog} --help)\n")


def cell(text: str) -> Cell:
    found = re.fullmatch(r"\s*[(\[]?\s*(\d{1,12})\s*[, ]\s*(\d{1,12})\s*[)\]]?\s*", text)
    if not found:
        raise argparse.ArgumentTypeError(f"{text!r} is not ROW,COL in whole numbers from 0")
    return int(found[1]), int(found[2])


def positive(text: str) -> int:
    if not re.fullmatch(r"\d{1,18}", text) or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def add_maze_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="text, a picture, .npy or .map; - is standard input")
    add("--start", type=cell, metavar="R,C", help="default: the file's mark, corner or opening")
    add("--goal", type=cell, metavar="R,C", action="append", help="repeat it for the nearest one")
    add("--moves", choices=PRESETS, default="orthogonal", help="default: orthogonal")
    add("--invert", action="store_true", help="swap walls and floor")
    add("--wall-symbols", metavar="CHARS", help="the characters that are walls in a text file")
    add("--lattice", action="store_true", help="read a crisp picture as cells, not pixels")
    add("--threshold", type=float, metavar="N", help="pixels darker than this are the walls")
    add("--costs", action="store_true", help="the numbers are costs; 0, NaN and inf are walls")


def add_memory_limit(parser: argparse.ArgumentParser) -> None:
    default = DEFAULT_MEMORY_LIMIT // 2**20
    parser.add_argument(
        "--memory-limit", type=positive, default=default, metavar="MIB", help=f"default: {default}"
    )


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="OUT", help="a .txt, .npy, .map, .png, .svg or .gif file")
    add("--scale", type=positive, metavar="N", help="pixels a cell in the picture")


def sweep_options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {"memory_limit": arguments.memory_limit * 2**20, "progress": sys.stderr.isatty()}


def load_maze(arguments: argparse.Namespace) -> mp.Maze:
    """Read the maze, with the moves and both ends that the command is to use."""
    choices = Options(
        invert=arguments.invert,
        wall_symbols=arguments.wall_symbols,
        lattice=arguments.lattice,
        threshold=arguments.threshold,
        costs=arguments.costs,
        start=arguments.start,
        goals=tuple(arguments.goal or ()),
    )
    reading = load(sys.stdin.buffer if arguments.file == "-" else arguments.file, choices)
    for note in reading.notes:
        print(f"mazepath: {note}", file=sys.stderr)
    maze = reading.maze
    start, goal = arguments.start or maze.start, arguments.goal or maze.goal
    rows, cols = maze.shape
    if missing := [name for name, end in (("start", start), ("goal", goal)) if end is None]:
        raise mp.MazeError(
            f"cannot tell the {' and '.join(missing)} of this maze of shape {maze.shape}: give "
            f"{' and '.join(f'--{name} ROW,COL' for name in missing)}"
            + "; if walls and floor are swapped, use --invert"
            * (not maze._grid.is_open(0, 0) and not maze._grid.is_open(rows - 1, cols - 1))
        )
    return maze.replace(moves=arguments.moves, start=start, goal=goal)


def with_one_goal(maze: mp.Maze) -> mp.Maze:
    """Keep only the nearest of several goals."""
    goals = maze._goal_cells(None)
    route = mp.shortest_path(maze) if len(goals) > 1 else None
    return maze.replace(goal=route.cells[-1] if route else goals[0])


def print_json(maze: mp.Maze, **fields: Any) -> None:
    print(json.dumps({"shape": maze.shape, "start": maze.start, "goal": maze.goal, **fields}))


def no_route(maze: mp.Maze) -> str:
    return f"No route from {maze.start} to {maze.goal}."


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}{'s' * (count != 1)}"
