"""Count the simple routes through a maze exactly, with the shortest and the longest."""

import argparse

import mazepath as mp
from mazepath.cli import options, report
from mazepath.cli.loading import load_maze, with_one_goal
from mazepath.every_route.listing import check_countable
from mazepath.maze import map_of

EXAMPLE = "maze.txt --moves king"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze_arguments(parser)
    parser.add_argument("--json", action="store_true", help="print one JSON object")
    parser.add_argument(
        "--total", action="store_true", help="leave out the shortest and longest, to reach further"
    )
    parser.add_argument(
        "--workers", type=options.positive, default=1, metavar="N", help="threads for --total"
    )
    options.add_memory_limit(parser)


def run(arguments: argparse.Namespace) -> int:
    maze, ends, _ = load_maze(arguments, check_countable)
    report.require_plain(maze, "count", "list the routes with mazepath routes")
    maze = with_one_goal(maze)
    sweep_options = options.sweep_options(arguments)
    if arguments.total or _steps_differ(maze):  # then routes cannot be ranked by their steps
        summary, total = None, mp.count_paths(maze, workers=arguments.workers, **sweep_options)
    else:
        try:
            summary = mp.path_summary(maze, **sweep_options)
        except mp.LimitError as error:
            if "memory" not in (cause := str(error).partition(". ")[0]):
                raise
            raise mp.LimitError(f"{cause}. Try --total, which needs far less memory") from None
        total = summary.total if summary else 0
    if arguments.json:
        report.print_json(
            maze,
            ends,
            count=str(total),
            shortest_steps=summary and summary.shortest_steps,
            shortest_count=summary and str(summary.shortest_count),
            longest_steps=summary and summary.longest_steps,
            longest_count=summary and str(summary.longest_count),
        )
    elif total:
        print(f"{report.counted(total, 'route')} from {maze.start} to {maze.goal} (ends {ends})")
        if summary:
            _print_extreme("Shortest", summary.shortest_steps, summary.shortest_count)
            _print_extreme("Longest", summary.longest_steps, summary.longest_count)
    else:
        print(report.no_route(maze, ends))
    return report.SOLVED if total else report.NO_ROUTE


def _steps_differ(maze: mp.Maze) -> bool:
    moves = map_of(maze, "count").moves
    has_long_diagonals = moves.diagonal != "never" and moves.diagonal_cost != 1
    return has_long_diagonals or maze.costs is not None or maze.spacing[0] != maze.spacing[1]


def _print_extreme(name: str, steps: int, count: int) -> None:
    print(f"{name}: {report.counted(steps, 'step')}, {report.counted(count, 'route')}")
