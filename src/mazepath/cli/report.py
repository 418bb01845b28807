"""What several commands print, and their exit statuses."""

import json
import sys
from typing import Any

import mazepath as mp

SOLVED, NO_ROUTE, BAD_INPUT = 0, 1, 2


def note(message: str) -> None:
    print(f"mazepath: {message}", file=sys.stderr)


def print_json(maze: mp.Maze, ends: str, **fields: Any) -> None:
    problem = {"shape": maze.shape, "start": maze.start, "goal": maze.goal, "ends": ends}
    print(json.dumps(problem | fields))


def no_route(maze: mp.Maze, ends: str) -> str:
    return f"No route from {maze.start} to {maze.goal} (ends {ends})."


def counted(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count} {noun}s"
