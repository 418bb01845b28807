"""Find the shortest route through a maze, or any route."""

import argparse
import math
import os
import re
import shutil
import sys
from typing import Any

from numpy.typing import NDArray

import mazepath as mp
from mazepath.cli import options, report
from mazepath.cli.loading import given_goals, load_maze
from mazepath.cli.output import checked_extension, write_output
from mazepath.formats.signatures import ROUTE_TITLE
from mazepath.formats.write.writing import check_nothing_is_lost, check_shape_fits
from mazepath.maze import goals_of

EXAMPLE = "maze.png --moves octile -o solved.png"
_ONLY_FOR_PLAIN_MAZES = ("--radius", "--centre", "--smooth", "--fewest-turns", "--method bfs")
_CLASHES = {
    "--method dfs": ("--closest", "--fewest-turns", "--turn-cost"),
    "--turn-cost": ("--centre", "--fewest-turns", "--method bfs"),
    "--fewest-turns": ("--centre", "--method bfs"),
}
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
    add("--closest", action="store_true", help="if no goal can be reached, go as near as possible")
    add("--fewest-turns", action="store_true", help="of the shortest routes, one that turns least")
    add("--turn-cost", type=float, metavar="COST", help="what each 90 degrees of turning costs")
    add(
        "--radius",
        type=float,
        metavar="R",
        help="keep further than this from the walls: in cells or pixels, or metres on a ROS map",
    )
    add("--centre", action="store_true", help="keep to the middle of the corridors")
    add("--smooth", action="store_true", help="also give waypoints, joined by straight lines")
    add("--json", action="store_true", help="print one JSON object, with the route's cells")
    options.add_output_arguments(parser)
    add("--heatmap", action="store_true", help="colour the picture by distance from the start")


def run(arguments: argparse.Namespace) -> int:
    extension = checked_extension(arguments, arguments.heatmap)
    is_shaded = arguments.heatmap or arguments.costs
    maze, ends, backdrop = load_maze(
        arguments,
        lambda shape: check_shape_fits(extension, shape, arguments.scale, is_shaded),
        arguments.closest,
    )
    check_nothing_is_lost(extension, maze, has_route=True)
    _refuse_clashes(maze, arguments)
    searched = maze if arguments.radius is None else _inflated(maze, arguments)
    route = _find(searched, maze, arguments)
    steered = searched
    if route and arguments.centre:
        from mazepath.cli.centring import centred

        steered, route = centred(searched, route)
    waypoints = mp.smooth(steered, route) if route and arguments.smooth else None
    write_output(
        arguments,
        searched if extension == ".gif" else maze,
        route if waypoints is None or extension == ".txt" else waypoints,
        backdrop,
        arguments.heatmap,
        "dfs" if arguments.method == "dfs" else "bfs",
    )
    _report(arguments, maze, ends, route, waypoints)
    return report.SOLVED if route else report.NO_ROUTE


def _refuse_clashes(maze: mp.Maze, arguments: argparse.Namespace) -> None:
    given = {f"--{name.replace('_', '-')}" for name, value in vars(arguments).items() if value}
    given.add(f"--method {arguments.method}")
    for option in (option for option in _ONLY_FOR_PLAIN_MAZES if option in given):
        report.require_plain(maze, option)
    for option, others in _CLASHES.items():
        for other in (other for other in others if {option, other} <= given):
            raise mp.MazeError(f"{other} cannot go with {option}: leave out one of them")


def _inflated(maze: mp.Maze, arguments: argparse.Namespace) -> mp.Maze:
    """With --closest the goals stay where they are, so they are left off the result."""
    maze = maze.replace(goal=None) if arguments.closest else maze
    inflated = mp.inflate(maze, arguments.radius)
    if inflated.start is None:
        raise mp.MazeError(f"no cell has room for --radius {arguments.radius:g}: make it smaller")
    for name in "start", "goal":
        if (old := getattr(maze, name)) != (new := getattr(inflated, name)):
            report.note(f"The {name} {old} is within --radius of a wall, so it is now {new}.")
    return inflated


def _find(searched: mp.Maze, as_read: mp.Maze, arguments: argparse.Namespace) -> mp.Route | None:
    if arguments.method == "dfs":
        return mp.any_path(searched)
    return mp.shortest_path(
        searched,
        goal=(given_goals(arguments) or as_read.goal) if arguments.closest else None,
        method=arguments.method,
        fewest_turns=arguments.fewest_turns,
        closest=arguments.closest,
        turn_cost=arguments.turn_cost or 0,
    )


def _report(
    arguments: argparse.Namespace,
    maze: mp.Maze,
    ends: str,
    route: mp.Route | None,
    waypoints: NDArray[Any] | None,
) -> None:
    solved = maze.replace(start=route.cells[0], goal=route.cells[-1]) if route else maze
    extras: dict[str, Any] = {}
    if arguments.closest:
        extras["reached"] = solved.goal in (given_goals(arguments) or goals_of(maze))
        if not extras["reached"]:
            report.note(f"No goal can be reached: {solved.goal} is as near as a route gets.")
    if arguments.smooth:
        extras["waypoints"] = None if waypoints is None else waypoints.tolist()
    if arguments.json:
        report.print_json(
            solved,
            ends,
            steps=route and route.steps,
            cost=route and route.cost,
            cells=route and route.cells.tolist(),
            **extras,
        )
    elif route:
        cost = "" if route.cost == route.steps else f", cost {route.cost:.6f}"
        steps = report.counted(route.steps, "step")
        print(f"{ROUTE_TITLE} {solved.start} to {solved.goal}: {steps}{cost} (ends {ends})")
        if arguments.smooth:
            print("Waypoints:", report.chain(extras["waypoints"]))
        _show(maze, route)
    else:
        print(report.no_route(maze, ends))


def _show(maze: mp.Maze, route: mp.Route) -> None:
    width, height = shutil.get_terminal_size()
    rows = maze.shape[-2]
    if math.prod(maze.shape) > width * rows or rows > max(height, _TALLEST_SHOWN):
        return
    if max(map(len, (text := mp.render(maze, route)).splitlines())) > width:
        return
    if sys.stdout.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb":
        text = re.sub(r"\*+|[SE$]", lambda run: f"\x1b[{_COLOURS[run[0][0]]}m{run[0]}\x1b[0m", text)
    print(text)
