"""Write a maze that was read from a file, with its route, to the file that -o names."""

import argparse
import os
from typing import Any

import mazepath as mp
from mazepath.formats.read.interface import Backdrop
from mazepath.formats.write.writing import check_output
from mazepath.moves import Hex


def checked_extension(arguments: argparse.Namespace, heatmap: bool = False) -> str:
    """Return the output's extension, which is empty if there is no output."""
    if not arguments.output:
        if heatmap or arguments.scale:
            option = "--heatmap" if heatmap else "--scale"
            raise mp.MazeError(f"{option} needs a picture to write: add -o OUT.png")
        return ""
    extension = check_output(arguments.output, heatmap)
    _refuse_overwriting(arguments.file, arguments.output)
    return extension


def write_output(
    arguments: argparse.Namespace,
    maze: mp.Maze,
    route: Any,
    backdrop: Backdrop | None,
    heatmap: bool = False,
    method: str = "bfs",
) -> None:
    if not arguments.output:
        return
    if backdrop and backdrop.path:
        _refuse_overwriting(backdrop.path, arguments.output)
    is_as_drawn = backdrop and not heatmap and not isinstance(maze.moves, Hex)
    if backdrop and is_as_drawn and check_output(arguments.output, heatmap) == ".png":
        from mazepath.formats.write.overlay import write_overlay

        write_overlay(arguments.output, backdrop, maze, route, arguments.scale)
    else:
        scale = arguments.scale
        mp.write(arguments.output, maze, route, heatmap=heatmap, method=method, scale=scale)


def _refuse_overwriting(source: str, output: str) -> None:
    if _is_same_file(source, output):
        raise mp.MazeError(f"{output} is the input: choose another name for the output")


def _is_same_file(source: str, output: str) -> bool:
    try:
        # `write` replaces the real path, which may exist though the path as typed does not.
        target = os.stat(os.path.realpath(output))
        return os.path.samestat(os.fstat(0) if source == "-" else os.stat(source), target)
    except OSError:
        return False
