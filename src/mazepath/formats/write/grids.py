"""The formats that hold a maze cell for cell, and that are no pictures."""

from typing import IO

import numpy as np

from mazepath.formats import npz
from mazepath.formats.signatures import ROUTE_TITLE
from mazepath.formats.write.printout import RouteLike, render
from mazepath.maze import Maze


def write_text(file: IO[bytes], maze: Maze, route: RouteLike) -> None:
    text = render(maze, route)
    if "*" in text and "#" not in text:
        file.write(f"{ROUTE_TITLE} S to E\n".encode())
    file.writelines([text.encode(), b"\n"])


def write_npy(file: IO[bytes], maze: Maze) -> None:
    np.save(file, maze.walls.view(np.uint8))


def write_npz(file: IO[bytes], maze: Maze) -> None:
    np.savez(file, **npz.to_arrays(maze))


def write_map(file: IO[bytes], maze: Maze) -> None:
    file.write(b"type octile\nheight %d\nwidth %d\nmap\n" % maze.shape)
    for row in maze.walls:
        file.write(row.tobytes().translate(bytes.maketrans(b"\0\1", b".@")) + b"\n")
