"""List every simple route through a maze, or only the shortest or the longest."""

import argparse
import itertools
import sys

import mazepath as mp
from mazepath.cli import options, report
from mazepath.cli.loading import load_maze, with_one_goal
from mazepath.every_route.listing import check_countable

EXAMPLE = "maze.txt --moves king --shortest --limit 10"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze_arguments(parser)
    parser.add_argument("--limit", type=options.positive, metavar="N", help="stop after N routes")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--shortest", action="store_true", help="only those of the fewest steps")
    which.add_argument("--longest", action="store_true", help="only those of the most steps")
    options.add_memory_limit(parser)


def run(arguments: argparse.Namespace) -> int:
    maze, ends, _ = load_maze(arguments, check_countable)
    maze = with_one_goal(maze)
    if sys.stderr.isatty():  # standard output is for routes alone
        report.note(f"from {maze.start} to {maze.goal} (ends {ends})")
    if arguments.longest:
        routes = mp.all_longest_paths(maze, **options.sweep_options(arguments))
    else:
        routes = mp.all_shortest_paths(maze) if arguments.shortest else mp.all_paths(maze)
    number = 0
    for number, route in enumerate(itertools.islice(routes, arguments.limit), 1):
        print(f"{number}: " + "->".join(f"({row},{col})" for row, col in route), flush=number < 100)
    if not number:
        print(report.no_route(maze, ends))
    return report.SOLVED if number else report.NO_ROUTE
