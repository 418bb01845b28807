"""Turn the shared arguments into the maze that a command works on."""

import argparse
import sys
from collections.abc import Callable
from itertools import compress

import mazepath as mp
from mazepath._inputs.ends import Cells, are_open, coordinates
from mazepath._inputs.packing import Shape
from mazepath.cli.report import note
from mazepath.formats.read.interface import Backdrop, Options, Reading, listed
from mazepath.formats.read.reading import load
from mazepath.maze import goals_of

_MOST_OPENINGS_LISTED = 12


def load_maze(
    arguments: argparse.Namespace, check_shape: Callable[[Shape], None], closest: bool = False
) -> tuple[mp.Maze, str, Backdrop | None]:
    """Return the maze, "given", "marked" or "guessed" for its ends, and any picture it came from.

    `check_shape` refuses a maze too large for the command. With `closest`, given goals may be on
    walls, and those are left off the maze.
    """
    options = Options(
        invert=arguments.invert,
        wall_symbols=arguments.wall_symbols,
        lattice=arguments.lattice,
        threshold=arguments.threshold,
        costs=arguments.costs,
        floors=arguments.floors,
        check_shape=check_shape,
    ).with_ends(arguments.start, arguments.goal)
    reading = load(sys.stdin.buffer if arguments.file == "-" else arguments.file, options)
    maze = reading.maze
    check_shape(maze.shape)
    for sentence in reading.notes:
        note(sentence)
    start, goal = options.start or maze.start, options.goals or maze.goal
    if missing := [name for name, end in (("start", start), ("goal", goal)) if end is None]:
        raise mp.MazeError(_request_for(missing, reading, options))
    if closest and options.goals:
        is_open = are_open(maze._map, coordinates(options.goals, "goal", len(maze.shape)))
        goal = tuple(compress(options.goals, is_open)) or None
    changes = {name: value for name in ("moves", "wrap") if (value := getattr(arguments, name))}
    maze = maze.replace(start=start, goal=goal, **changes)
    return maze, "given" if arguments.start and arguments.goal else reading.ends, reading.backdrop


def given_goals(arguments: argparse.Namespace) -> Cells:
    """Return the goals that were given as cells, and so may be on walls."""
    return Options().with_ends(None, arguments.goal).goals


def with_one_goal(maze: mp.Maze) -> mp.Maze:
    """Keep only the nearest of several goals."""
    goals = goals_of(maze)
    route = mp.shortest_path(maze) if len(goals) > 1 else None
    return maze.replace(goal=route.cells[-1] if route else goals[0])


def _request_for(missing: list[str], reading: Reading, options: Options) -> str:
    shape, gaps = reading.maze.shape, reading.openings
    cause = f"cannot tell the {' and '.join(missing)} of this maze of shape {shape}"
    places = " ".join(",".join(map(str, gap)) for gap in gaps[:_MOST_OPENINGS_LISTED])
    if len(gaps) == 1:
        cause += f", which has one opening, at {places}"
    elif gaps:
        which = "at" if len(gaps) <= _MOST_OPENINGS_LISTED else "the first at"
        cause += f", which has {len(gaps)} openings, {which} {places}"
    form = "FLOOR,ROW,COL" if len(shape) == 3 else "ROW,COL"
    remedy = f"give {' and '.join(f'--{name} {form}' for name in missing)}"
    is_settled = reading.ends == "marked" or options.costs or options.invert or options.wall_symbols
    if reading.marks:
        remedy += f", or in place of a cell one of its marks, {listed(reading.marks)}"
    elif not is_settled and not reading.maze._map.passable.any():
        remedy = "no cell is open, so give --costs if the numbers are terrain"
    elif not (gaps or is_settled):
        remedy += ", or --invert if walls and floor are swapped"
    return f"{cause}: {remedy}"
