"""Read a maze from a file of any kind, recognised by its content."""

from __future__ import annotations

import io
import os
import re
import warnings
from collections.abc import Sequence
from typing import IO, Any

from mazepath._inputs.ends import CellLike, CellsLike
from mazepath.errors import FileError, LimitError, MazeError
from mazepath.formats.movingai import is_map, is_voxel_map, parse_map, parse_voxels
from mazepath.formats.read.arrays import NPY_MAGIC, ZIP_MAGIC, array_reading, read_npy, read_npz
from mazepath.formats.read.interface import Options, Reading
from mazepath.formats.read.other_kinds import refuse_binary, refuse_known_kinds, refuse_tables
from mazepath.formats.read.ros import LONGEST_YAML, is_ros_map, read_ros_map
from mazepath.formats.read.text.reader import read_grid
from mazepath.maze import Maze

PathLike = str | os.PathLike[str]
_HEAD_BYTES = 1024
# No picture begins with sixteen digits, signs and spaces, so most text never imports Pillow.
_GRID_OF_TEXT = re.compile(rb"[\s!-@\[\]_|]{16}")
_ESRI_HEADER = re.compile(r"(?i)\s*(n(col|row)s\s+\d+\s+){2}[xy]ll")
MAX_TEXT_SIZE = 2**31


def read(
    path: PathLike | IO[bytes],
    *,
    start: CellLike | str | None = None,
    goal: CellsLike | str | Sequence[str] | None = None,
    invert: bool = False,
    wall_symbols: str | None = None,
    lattice: bool = False,
    threshold: float | None = None,
    costs: bool = False,
    floors: bool = False,
) -> Maze:
    """Read a maze from text, a picture, a raster, ``.npy``, ``.npz``, a Moving AI or a ROS map.

    Parameters
    ----------
    path : str, path or binary file
        The kind of file comes from its content, not its name. For a ROS map, give its YAML.
    start, goal : (row, col) or str, optional
        A cell, or the symbol (``"m"``) or colour (``"red"``, ``"#00f"``) that marks it.
        `goal` may be a list of either.
    invert : bool, default False
        Swap walls and floor.
    wall_symbols : str, optional
        For text: the characters that are walls. All others are then floor, or marks.
    lattice : bool, default False
        For a crisp picture: read its cells rather than its pixels.
    threshold : float, optional
        For a picture: pixels darker than this are the walls, and nothing is guessed about them.
    costs : bool, default False
        Read the numbers as terrain costs, where 0, NaN, inf and one negative value are walls.
    floors : bool, default False
        For text: grids of one size, parted by blank lines, are the floors of a 3-D maze.

    Returns
    -------
    Maze
        Its `start` and `goal` are ``(row, col)``: as given, or marked, or guessed from the corners
        and openings, or else None.

    Warns
    -----
    UserWarning
        If a picture's ends are in doubt, or their route would go through the maze's margin.

    Examples
    --------
    >>> import mazepath as mp
    >>> mp.write("maze.png", mp.generate(2, 4, seed=1))
    >>> maze = mp.read("maze.png")
    >>> maze.shape, maze.start, maze.goal
    ((5, 9), (1, 1), (3, 7))
    """
    options = Options(invert, wall_symbols, lattice, threshold, costs, floors).with_ends(
        start, goal
    )
    return _with_given_ends(load(path, options), options)


def parse(
    text: str,
    *,
    start: CellLike | str | None = None,
    goal: CellsLike | str | Sequence[str] | None = None,
    invert: bool = False,
    wall_symbols: str | None = None,
    costs: bool = False,
    floors: bool = False,
) -> Maze:
    """Read a maze from a string, as `read` does from a text file.

    Parameters
    ----------
    text : str
        Digits, symbols, a line drawing or a Moving AI map.
    start, goal, invert, wall_symbols, costs, floors
        As for `read`.

    Returns
    -------
    Maze

    Examples
    --------
    >>> import mazepath as mp
    >>> maze = mp.parse("S.#\\n#.E")
    >>> maze.walls.astype(int).tolist(), maze.start, maze.goal
    ([[0, 0, 1], [1, 0, 0]], (0, 0), (1, 2))
    """
    if not isinstance(text, str):
        raise MazeError(f"parse takes a str, not {type(text).__name__}: give files to read")
    options = Options(invert, wall_symbols, costs=costs, floors=floors).with_ends(start, goal)
    return _with_given_ends(_read_text(text, options), options)


def _with_given_ends(reading: Reading, options: Options) -> Maze:
    if reading.warning:
        warnings.warn(reading.warning, stacklevel=3)
    maze = reading.maze
    return maze.replace(start=options.start or maze.start, goal=options.goals or maze.goal)


def load(path: PathLike | IO[bytes], options: Options) -> Reading:
    """Do the work of `read`, and keep what the command reports."""
    try:
        if isinstance(path, str | os.PathLike) and not isinstance(path, io.IOBase):
            check_path(path)
            with open(path, "rb") as file:
                return _read_file(file, options, os.fsdecode(path))
        return _read_file(io.BytesIO(_contents(path)), options, _path_of(path))
    except OSError as error:
        message = f"cannot read {path}: {error.strerror or error}"
        as_text = "read takes a path, and this is text of several lines: give it to parse"
        raise FileError(as_text if "\n" in str(path).strip() else message) from error


def _contents(file: Any) -> bytes:
    if getattr(file, "closed", False):
        raise OSError("it is closed")
    if not hasattr(file, "read") or isinstance(file.read(0), str):
        raise MazeError(
            f"read takes a path or a binary file, not {type(file).__name__}: open files with "
            "'rb', and give text to parse"
        )
    return bytes(file.read())


def _path_of(file: Any) -> str | None:
    name = file.name if isinstance(getattr(file, "raw", file), io.FileIO) else None
    return name if isinstance(name, str) and os.path.isfile(name) else None


def _read_text(text: str, options: Options, path: str | None = None) -> Reading:
    _check_text_size(len(text))
    lines = split_lines(text)
    if len(text) <= LONGEST_YAML and is_ros_map(text := "\n".join(lines)):
        return read_ros_map(text, path, options)
    if _ESRI_HEADER.match("\n".join(line[:80] for line in lines[:12])):
        from mazepath.formats.read.rasters import read_esri_grid

        return read_esri_grid(lines, options)
    if (is_flat := is_map(lines)) or is_voxel_map(lines):
        options.refuse_others("a Moving AI map", "invert", "wall_symbols" if is_flat else "floors")
        walls = parse_map(lines, options.wall_symbols) if is_flat else parse_voxels(lines)
        return array_reading(walls, options)
    options.refuse_others("text", "invert", "wall_symbols", "costs", "marks", "floors")
    try:
        return read_grid(lines, options)
    except MazeError:
        refuse_tables(lines)
        raise


def _check_text_size(size: int) -> None:
    if size > MAX_TEXT_SIZE:
        raise LimitError(f"text is limited to {MAX_TEXT_SIZE:,} bytes: save the maze as .npy")


def check_path(path: PathLike) -> None:
    if "\0" in os.fsdecode(path):
        raise MazeError(f"the path {path!r} has a zero byte in it: remove that byte")


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MazeError(f"line {line} is not UTF-8: save the file as UTF-8 text") from None


def split_lines(text: str) -> list[str]:
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\xa0", " ")
    text = text.replace("\ufe0f", "")  # asks for an emoji's colours, and is no cell
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    return text.split("\n")


def _read_file(file: IO[bytes], options: Options, path: str | None) -> Reading:
    if not file.seekable():
        file = io.BytesIO(file.read())
    head = file.read(_HEAD_BYTES)
    file.seek(0)
    refuse_known_kinds(head)
    if head.startswith((NPY_MAGIC, ZIP_MAGIC)):
        return (read_npy if head.startswith(NPY_MAGIC) else read_npz)(file, options)
    if not _GRID_OF_TEXT.match(head):
        from mazepath.formats.read.picture.reader import read_picture

        if reading := read_picture(file, options):
            return reading
    refuse_binary(head)
    _check_text_size(file.seek(0, os.SEEK_END))
    file.seek(0)
    return _read_text(decode(file.read()), options, path)
