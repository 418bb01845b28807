"""The arguments that several commands share."""

import argparse
import re
import sys
from typing import Any, NoReturn

from mazepath._inputs.ends import Cell
from mazepath.cli.report import BAD_INPUT
from mazepath.every_route.budget import DEFAULT_MEMORY_LIMIT
from mazepath.moves import PRESETS


class Parser(argparse.ArgumentParser):
    def __init__(self, **options: Any) -> None:
        super().__init__(formatter_class=argparse.RawDescriptionHelpFormatter, **options)

    def error(self, message: str) -> NoReturn:
        self.exit(BAD_INPUT, f"{self.prog}: {message} (see {self.prog} --help)\n")


def end(text: str) -> Cell | str:
    """Return a cell, or else the text as a symbol or a colour."""
    if re.fullmatch(r"\s*[(\[]?\s*\d{1,12}(\s*[, ]\s*\d{1,12}){1,2}\s*[)\]]?\s*", text):
        return tuple(map(int, re.findall(r"\d+", text)))
    if re.fullmatch(r"\W*\d[\d.]*[\s,;]\W*\d[\W\d]*", text):
        raise argparse.ArgumentTypeError(f"{text!r} is not ROW,COL in whole numbers from 0")
    return text


def positive(text: str) -> int:
    if not re.fullmatch(r"\d{1,18}", text) or int(text) == 0:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number from 1")
    return int(text)


def add_maze_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", metavar="FILE", help="text, picture, raster, .npy, .npz, map or ROS; - is stdin")
    add("--start", type=end, metavar="END", help="[FLOOR,]ROW,COL, a symbol or a colour")
    add("--goal", type=end, metavar="END", action="append", help="repeat it for the nearest one")
    add("--moves", choices=PRESETS, help="default: orthogonal, or those in an .npz file")
    add("--wrap", action="store_true", help="a move off one edge comes in at the opposite one")
    add("--floors", action="store_true", help="grids parted by blank lines are floors of one maze")
    add("--invert", action="store_true", help="swap walls and floor")
    add("--wall-symbols", metavar="CHARS", help="the characters that are walls in a text file")
    add("--lattice", action="store_true", help="read a crisp picture as cells, not pixels")
    add("--threshold", type=float, metavar="N", help="pixels darker than this are the walls")
    add("--costs", action="store_true", help="the numbers are costs; 0, -1 and NaN are walls")


def add_memory_limit(parser: argparse.ArgumentParser) -> None:
    default = DEFAULT_MEMORY_LIMIT // 2**20
    parser.add_argument(
        "--memory-limit", type=positive, default=default, metavar="MIB", help=f"default: {default}"
    )


def add_output_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", metavar="OUT", help="a .txt, .npy, .npz, .map, .png, .svg or .gif file")
    add("--scale", type=positive, metavar="N", help="pixels a cell in the picture")


def sweep_options(arguments: argparse.Namespace) -> dict[str, Any]:
    return {"memory_limit": arguments.memory_limit * 2**20, "progress": sys.stderr.isatty()}
