"""What several commands print, and their exit statuses."""

import json
import sys
from collections.abc import Iterable, Sequence
from typing import Any

import mazepath as mp
from mazepath.maze import any_map_of, is_plain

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


def chain(cells: Iterable[Sequence[int]]) -> str:
    return "->".join(f"({','.join(map(str, cell))})" for cell in cells)


def require_plain(maze: mp.Maze, what: str, remedy: str = "leave it out") -> None:
    if not is_plain(maze):
        feature = any_map_of(maze).feature
        raise mp.MazeError(f"{what} needs a plain 2-D maze, and this one has {feature}: {remedy}")
