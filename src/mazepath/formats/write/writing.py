"""Write a maze to a file, in the format that its extension names."""

import os
import stat
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

import numpy as np

from mazepath._inputs.checks import one_of, whole_number
from mazepath.errors import FileError, MazeError
from mazepath.formats.movingai import write_map
from mazepath.formats.read.reading import PathLike, check_path
from mazepath.formats.write.printout import ROUTE_TITLE, RouteLike, render, route_cells
from mazepath.maze import Maze, MazeLike, as_maze

EXTENSIONS = (".txt", ".npy", ".map", ".png", ".svg", ".gif")


def write(
    path: PathLike,
    maze: MazeLike,
    route: RouteLike = None,
    *,
    heatmap: bool = False,
    method: str = "bfs",
    scale: int | None = None,
) -> None:
    """Write .txt, .npy, .map, .png, .svg or .gif. A failed write leaves an existing file whole.

    heatmap: in .png or .svg, colour cells by their distance from the start.
    method: the search that a .gif animates, "bfs" or "dfs".
    scale: pixels a cell.
    """
    extension = check_output(path, heatmap)
    one_of(method, "method", ("bfs", "dfs"))
    scale = None if scale is None else whole_number(scale, "scale", least=1)
    maze = as_maze(maze)
    with _replacing(path) as file:
        if extension == ".txt":
            text = render(maze, route)
            title = f"{ROUTE_TITLE} S to E\n" * ("*" in text and "#" not in text)
            file.writelines([title.encode(), text.encode(), b"\n"])
        elif extension == ".npy":
            np.save(file, maze.walls.view(np.uint8))
        elif extension == ".map":
            write_map(file, maze)
        else:
            _write_picture(file, extension, maze, route, heatmap, method, scale)


def check_output(path: PathLike, heatmap: bool) -> str:
    """Return the extension, or refuse it."""
    if not isinstance(path, str | os.PathLike):
        raise MazeError(f"write takes a path first, not {type(path).__name__}")
    check_path(path)
    extension = os.path.splitext(path)[1].lower()
    if extension not in EXTENSIONS:
        raise MazeError(f"cannot write {path}: its name must end in one of {' '.join(EXTENSIONS)}")
    if heatmap and extension not in (".png", ".svg"):
        raise MazeError(f"a heatmap needs a .png or .svg file, not {extension}")
    return extension


def _write_picture(
    file: IO[bytes],
    extension: str,
    maze: Maze,
    route: RouteLike,
    heatmap: bool,
    method: str,
    scale: int | None,
) -> None:
    from mazepath.formats.write import drawing, gif, png, svg

    picture = drawing.Drawing(maze, route_cells(maze, route), scale)
    if extension == ".gif":
        gif.write_gif(file, picture, method)
    elif extension == ".svg":
        svg.write_svg(file, picture, heatmap)
    elif heatmap or route is not None:
        png.write_illustration(file, picture, heatmap)
    else:
        png.write_plain_png(file, maze, scale or 1)


@contextmanager
def _replacing(path: PathLike) -> Iterator[IO[bytes]]:
    """Write beside the target, and take its place only when all is on disk."""
    target = os.path.realpath(path)
    draft = os.path.join(os.path.dirname(target), f".mazepath-{os.urandom(8).hex()}")
    try:
        old = os.stat(target).st_mode if os.path.exists(target) else None
        if old is not None and not (stat.S_ISREG(old) and os.access(target, os.W_OK)):
            raise OSError("it is read-only, or not a regular file")
        with open(draft, "xb") as file:
            if old is not None:
                os.chmod(draft, stat.S_IMODE(old))
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)
    except OSError as error:
        raise FileError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        with suppress(OSError):
            os.unlink(draft)
