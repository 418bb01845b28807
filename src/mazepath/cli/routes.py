"""List every simple route through a maze, or only the shortest or the longest."""

import argparse
import itertools

import mazepath as mp
from mazepath.cli import options

EXAMPLE = "maze.txt --moves king --shortest --limit 10"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze_arguments(parser)
    parser.add_argument("--limit", type=options.positive, metavar="N", help="stop after N routes")
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--shortest", action="store_true", help="only those of the fewest steps")
    which.add_argument("--longest", action="store_true", help="only those of the most steps")
    options.add_memory_limit(parser)


def run(arguments: argparse.Namespace) -> int:
    maze = options.with_one_goal(options.load_maze(arguments))
    if arguments.longest:
        routes = mp.all_longest_paths(maze, **options.sweep_options(arguments))
    else:
        routes = mp.all_shortest_paths(maze) if arguments.shortest else mp.all_paths(maze)
    number = 0
    for number, route in enumerate(itertools.islice(routes, arguments.limit), 1):
        print(f"{number}: " + "->".join(f"({row},{col})" for row, col in route), flush=number < 100)
    if not number:
        print(options.no_route(maze))
    return options.SOLVED if number else options.NO_ROUTE
