"""List every simple route through a maze, or only the shortest or the longest."""

import argparse
import itertools
import sys

import mazepath as mp
from mazepath._inputs.packing import Shape
from mazepath.cli import options, report
from mazepath.cli.loading import load_maze, with_one_goal
from mazepath.cli.output import checked_extension, write_output
from mazepath.every_route.listing import check_countable
from mazepath.formats.write.writing import check_nothing_is_lost, check_shape_fits
from mazepath.maps import require_equal_steps
from mazepath.maze import map_of

EXAMPLE = "maze.txt --moves king --shortest --limit 10"
_TERMINAL_LIMIT = 100


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze_arguments(parser)
    limit_help = f"stop after N routes; default: {_TERMINAL_LIMIT} on a terminal, else all"
    parser.add_argument("--limit", type=options.positive, metavar="N", help=limit_help)
    which = parser.add_mutually_exclusive_group()
    which.add_argument("--shortest", action="store_true", help="only those of the fewest steps")
    which.add_argument("--longest", action="store_true", help="only those of the most steps")
    options.add_memory_limit(parser)
    options.add_output_arguments(parser)


def run(arguments: argparse.Namespace) -> int:
    extension = checked_extension(arguments)

    def check_shape(shape: Shape) -> None:
        check_countable(shape)
        check_shape_fits(extension, shape, arguments.scale, arguments.costs)

    maze, ends, backdrop = load_maze(arguments, check_shape)
    check_nothing_is_lost(extension, maze, has_route=True)
    if arguments.shortest or arguments.longest:
        report.require_plain(maze, option := "--shortest" if arguments.shortest else "--longest")
        require_equal_steps(map_of(maze), option, "leave it out")
    maze = with_one_goal(maze)
    if sys.stderr.isatty():  # standard output is for routes alone
        report.note(f"from {maze.start} to {maze.goal} (ends {ends})")
    if arguments.longest:
        routes = mp.all_longest_paths(maze, **options.sweep_options(arguments))
    else:
        routes = mp.all_shortest_paths(maze) if arguments.shortest else mp.all_paths(maze)
    first = next(routes, None)
    write_output(arguments, maze, first, backdrop)  # now, since the list may never end
    if first is None:
        print(report.no_route(maze, ends))
        return report.NO_ROUTE
    limit = arguments.limit or (_TERMINAL_LIMIT if sys.stdout.isatty() else None)
    for number, route in enumerate(itertools.islice(itertools.chain([first], routes), limit), 1):
        print(f"{number}: {report.chain(route)}", flush=number < 100)
    if not arguments.limit and next(routes, None):
        sys.stdout.flush()
        report.note(f"stopped after {limit} routes: give --limit N for more, or a pipe for all")
    return report.SOLVED
