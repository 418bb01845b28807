"""Type a maze in a random style, and judge how it is read."""

import json
from typing import NamedTuple

import numpy as np

import mazepath as mp
from tests.formats.read.generated.truth import MISREAD, REFUSED, RIGHT, Truth, pick, random_truth

# Wall, then floor.
USUAL = ["10", "10", "10", "#.", "# ", "X ", "x.", "XO", "█ ", "@.", "* ", "*.", "#0"]
UNUSUAL = ["01", "01", "#-", "#_", "█░", "W.", "% ", "wc", "+ ", "O ", "O.", "0.", "=.", "21"]
MARKS = ["SE", "SE", "SG", "AB", "sf", "23", "me", "SZ", "PQ", "@E", "ox", "EX", "S*"]
HEADERS = [
    "",
    "",
    "",
    "Maze 7",
    "{0} {1}",
    "{1}x{0}",
    "{0}\n{1}",
    "0",
    "1",
    "# made by hand",
    "My maze\n=====",
]
FOOTERS = ["", "", "", "", "\n", "Good luck!", "end"]
LAYOUTS = {
    "packed": lambda rows: "\n".join(map("".join, rows)),
    "trimmed": lambda rows: "\n".join("".join(row).rstrip() for row in rows),
    "indented": lambda rows: "\n".join("    " + "".join(row) for row in rows),
    "spaced": lambda rows: "\n".join(map(" ".join, rows)),
    "commas": lambda rows: "\n".join(map(",".join, rows)),
    "semicolons": lambda rows: "\n".join(";".join(row) + ";" for row in rows),
    "tabs": lambda rows: "\n".join(map("\t".join, rows)),
    "lists": lambda rows: "maze = " + str(rows).replace("], ", "],\n"),
    "strings": lambda rows: json.dumps(list(map("".join, rows)), indent=2),
}


class Typed(NamedTuple):
    text: str
    truth: Truth
    style: str
    options: dict  # those that say what each symbol is


def typed(seed):
    rng = np.random.default_rng([seed, 1])
    truth, is_usual = random_truth(rng), rng.random() < 0.5
    wall, floor = pick(rng, USUAL if is_usual else UNUSUAL)
    marks = [pair for pair in (MARKS[:6] if is_usual else MARKS) if {wall, floor}.isdisjoint(pair)]
    cells, options = np.where(truth.walls, wall, floor), {"wall_symbols": wall}
    if truth.is_marked:
        options["start"], options["goal"] = cells[truth.start], cells[truth.goal] = pick(rng, marks)
    header, body = pick(rng, HEADERS), pick(rng, list(LAYOUTS.values()))(cells.tolist())
    text = "\n".join([header.format(*cells.shape), body, pick(rng, FOOTERS)])
    text = text.replace("\n", pick(rng, ["\n", "\r\n"]))
    return Typed(text, truth, "usual symbols" if is_usual else "other symbols", options)


def verdict(sample, **options):
    try:
        maze = mp.parse(sample.text, **options)
    except mp.MazeError:
        return REFUSED
    if maze.start is None or maze.goal is None:
        return REFUSED
    walls, start, goal, _ = sample.truth
    is_right = np.array_equal(maze.walls, walls) and {maze.start, maze.goal} == {start, goal}
    return RIGHT if is_right else MISREAD
