"""Find the shortest route through a maze, or any route."""

import argparse
import os
import re
import shutil
import sys

import mazepath as mp
from mazepath.cli import options, report
from mazepath.cli.loading import load_maze
from mazepath.cli.output import checked_extension, write_output
from mazepath.formats.write.printout import ROUTE_TITLE
from mazepath.formats.write.writing import check_costs_fit, check_shape_fits

EXAMPLE = "maze.png --moves octile -o solved.png"
_TALLEST_SHOWN = 60
_COLOURS = {"*": "1;35", "S": "1;32", "$": "1;32", "E": "1;31"}


def add_arguments(parser: argparse.ArgumentParser) -> None:
    options.add_maze_arguments(parser)
    add = parser.add_argument
    add(
        "--method",
        choices=("auto", "bfs", "dfs"),
        default="auto",
        help="auto: the shortest route, fastest; bfs: the same by the textbook; dfs: any route",
    )
    add("--json", action="store_true", help="print one JSON object, with the route's cells")
    options.add_output_arguments(parser)
    add("--heatmap", action="store_true", help="colour the picture by distance from the start")


def run(arguments: argparse.Namespace) -> int:
    extension = checked_extension(arguments, arguments.heatmap)
    is_shaded = arguments.heatmap or arguments.costs
    maze, ends, backdrop = load_maze(
        arguments, lambda shape: check_shape_fits(extension, shape, arguments.scale, is_shaded)
    )
    if maze.costs is not None:
        check_costs_fit(extension, has_route=True)
    is_dfs = arguments.method == "dfs"
    route = mp.any_path(maze) if is_dfs else mp.shortest_path(maze, method=arguments.method)
    write_output(arguments, maze, route, backdrop, arguments.heatmap, "dfs" if is_dfs else "bfs")
    solved = maze.replace(goal=route.cells[-1]) if route else maze
    if arguments.json:
        report.print_json(
            solved,
            ends,
            steps=route and route.steps,
            cost=route and route.cost,
            cells=route and route.cells.tolist(),
        )
    elif route:
        cost = "" if route.cost == route.steps else f", cost {route.cost:.6f}"
        steps = report.counted(route.steps, "step")
        print(f"{ROUTE_TITLE} {solved.start} to {solved.goal}: {steps}{cost} (ends {ends})")
        _show(maze, route)
    else:
        print(report.no_route(maze, ends))
    return report.SOLVED if route else report.NO_ROUTE


def _show(maze: mp.Maze, route: mp.Route) -> None:
    width, height = shutil.get_terminal_size()
    if maze.shape[1] > width or maze.shape[0] > max(height, _TALLEST_SHOWN):
        return
    text = mp.render(maze, route)
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = re.sub(r"\*+|[SE$]", lambda run: f"\x1b[{_COLOURS[run[0][0]]}m{run[0]}\x1b[0m", text)
    print(text)
