"""The formats that hold a maze cell for cell, and that are no pictures."""

from typing import IO

import numpy as np

from mazepath.formats import npz
from mazepath.formats.signatures import ROUTE_TITLE
from mazepath.formats.write.printout import Routes, as_text, symbols_of
from mazepath.maze import Maze, is_plain


def saved_text(maze: Maze, routes: Routes) -> str:
    """Return the text of a file, in which blank lines part the floors and no row is indented."""
    text = "\n\n".join(map(as_text, symbols_of(maze, routes)))
    is_in_doubt = "*" in text and not ("#" in text and is_plain(maze))
    return f"{ROUTE_TITLE} S to E\n{text}" if is_in_doubt else text


def write_npy(file: IO[bytes], maze: Maze) -> None:
    np.save(file, maze.walls.view(np.uint8))


def write_npz(file: IO[bytes], maze: Maze) -> None:
    np.savez(file, **npz.to_arrays(maze))


def write_map(file: IO[bytes], maze: Maze) -> None:
    file.write(b"type octile\nheight %d\nwidth %d\nmap\n" % maze.shape)
    for row in maze.walls:
        file.write(row.tobytes().translate(bytes.maketrans(b"\0\1", b".@")) + b"\n")
