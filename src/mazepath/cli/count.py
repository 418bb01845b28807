"""Count the simple routes through a maze exactly, with the shortest and the longest."""

import argparse

import mazepath as mp
from mazepath.cli import options

EXAMPLE = "maze.txt --moves king"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    options.add_memory_limit(parser)


def run(arguments: argparse.Namespace) -> int:
    maze = options.with_one_goal(options.load_maze(arguments))
    if arguments.moves == "octile":  # its steps differ in cost, so routes cannot be ranked
        summary, total = None, mp.count_paths(maze, **options.sweep_options(arguments))
    else:
        summary = mp.path_summary(maze, **options.sweep_options(arguments))
        total = summary.total if summary else 0
    if arguments.json:
        options.print_json(
            maze,
            count=str(total),
            shortest_steps=summary and summary.shortest_steps,
            shortest_count=summary and str(summary.shortest_count),
            longest_steps=summary and summary.longest_steps,
            longest_count=summary and str(summary.longest_count),
        )
    elif total:
        print(f"{options.counted(total, 'route')} from {maze.start} to {maze.goal}")
        if summary:
            _print_extreme("Shortest", summary.shortest_steps, summary.shortest_count)
            _print_extreme("Longest", summary.longest_steps, summary.longest_count)
    else:
        print(options.no_route(maze))
    return options.SOLVED if total else options.NO_ROUTE


def _print_extreme(name: str, steps: int, count: int) -> None:
    print(f"{name}: {options.counted(steps, 'step')}, {options.counted(count, 'route')}")
