"""Find the shortest route through a maze, or any route."""

import argparse
import os
import re
import shutil
import sys

import mazepath as mp
from mazepath.cli import options
from mazepath.formats.write.printout import ROUTE_TITLE
from mazepath.formats.write.writing import check_output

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
    _check_output(arguments)
    maze = options.load_maze(arguments)
    is_dfs = arguments.method == "dfs"
    route = mp.any_path(maze) if is_dfs else mp.shortest_path(maze, method=arguments.method)
    if arguments.output:
        mp.write(
            arguments.output,
            maze,
            route,
            heatmap=arguments.heatmap,
            method="dfs" if is_dfs else "bfs",
            scale=arguments.scale,
        )
    solved = maze.replace(goal=route.cells[-1]) if route else maze
    if arguments.json:
        options.print_json(
            solved,
            steps=route and route.steps,
            cost=route and route.cost,
            cells=route and route.cells.tolist(),
        )
    elif route:
        cost = f", cost {route.cost:.6f}" * (route.cost != route.steps)
        steps = options.counted(route.steps, "step")
        print(f"{ROUTE_TITLE} {solved.start} to {solved.goal}: {steps}{cost}")
        _show(maze, route)
    else:
        print(options.no_route(maze))
    return options.SOLVED if route else options.NO_ROUTE


def _check_output(arguments: argparse.Namespace) -> None:
    if not arguments.output:
        if arguments.heatmap or arguments.scale:
            raise mp.MazeError("--heatmap and --scale need a picture to write: add -o OUT.png")
        return
    check_output(arguments.output, arguments.heatmap)
    try:
        source = os.fstat(0) if arguments.file == "-" else os.stat(arguments.file)
        is_input = os.path.samestat(source, os.stat(arguments.output))
    except OSError:
        return
    if is_input:
        raise mp.MazeError(f"{arguments.output} is the input: choose another name for the output")


def _show(maze: mp.Maze, route: mp.Route) -> None:
    width, height = shutil.get_terminal_size()
    if maze.shape[1] > width or maze.shape[0] > max(height, _TALLEST_SHOWN):
        return
    text = mp.render(maze, route)
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = re.sub(r"\*+|[SE$]", lambda run: f"\x1b[{_COLOURS[run[0][0]]}m{run[0]}\x1b[0m", text)
    print(text)
