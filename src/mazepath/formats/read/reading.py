"""Read a maze from a file of any kind, recognised by its content."""

import io
import os
import re
from typing import IO

from mazepath.errors import FileError, MazeError
from mazepath.formats.movingai import is_map, parse_map
from mazepath.formats.npy import NPY_MAGIC, read_npy
from mazepath.formats.read.openings import maze_with_ends
from mazepath.formats.read.text.grid import parse_grid
from mazepath.maze import Maze

PathLike = str | os.PathLike[str]
# Pictures whose headers may hold no zero byte: Netpbm, XPM and XBM.
_PLAIN_PICTURE = rb"P[1-6]\s+(#.*\s+)*\d+\s+\d|/\* XPM|#define "


def read(
    path: PathLike | IO[bytes],
    *,
    invert: bool = False,
    wall_symbols: str | None = None,
    lattice: bool = False,
) -> Maze:
    """Read text, a picture, .npy or .map, from a path or a binary file, with its ends if clear.

    invert: swap walls and floor.
    wall_symbols: for text, the characters that are walls; all others are then floor or marks.
    lattice: for a crisp picture, read its cells rather than its pixels.
    """
    try:
        if isinstance(path, str | os.PathLike):
            check_path(path)
            with open(path, "rb") as file:
                return _read_file(file, invert, wall_symbols, lattice)
        if not isinstance(path, io.BufferedIOBase | io.RawIOBase):
            raise MazeError(f"read takes a path or a binary file, not {type(path).__name__}")
        return _read_file(io.BytesIO(path.read()), invert, wall_symbols, lattice)
    except OSError as error:
        raise FileError(f"cannot read {path}: {error.strerror or error}") from error


def parse(text: str, *, invert: bool = False, wall_symbols: str | None = None) -> Maze:
    """Read a maze from text: digits, symbols, a line drawing or a Moving AI map."""
    if not isinstance(text, str):
        raise MazeError(f"parse takes a str, not {type(text).__name__}")
    return _parse_lines(split_lines(text), invert, wall_symbols)


def _parse_lines(lines: list[str], invert: bool, wall_symbols: str | None) -> Maze:
    if wall_symbols is not None and not (isinstance(wall_symbols, str) and wall_symbols):
        raise MazeError(f"wall_symbols must be one or more characters, not {wall_symbols!r}")
    if is_map(lines):
        return maze_with_ends(parse_map(lines, wall_symbols) != invert)
    return parse_grid(lines, invert, wall_symbols)


def check_path(path: PathLike) -> None:
    if "\0" in os.fsdecode(path):
        raise MazeError(f"the path {path!r} has a zero byte in it")


def decode(data: bytes) -> str:
    try:
        return data.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise MazeError(f"line {line} is not UTF-8: save the file as UTF-8 text") from None


def split_lines(text: str) -> list[str]:
    text = text.removeprefix("\ufeff").removesuffix("\x1a").replace("\xa0", " ")
    if "\r" in text:
        text = re.sub(r"\r\r?\n|\r", "\n", text)
    return text.split("\n")


def _read_file(file: IO[bytes], invert: bool, wall_symbols: str | None, lattice: bool) -> Maze:
    if not file.seekable():
        file = io.BytesIO(file.read())
    head = file.read(1024)
    file.seek(0)
    is_array = head.startswith(NPY_MAGIC)
    is_picture = not is_array and bool(b"\0" in head or re.match(_PLAIN_PICTURE, head))
    if lattice and not is_picture:
        raise MazeError("lattice (--lattice) is for pictures, and this file is not one")
    if wall_symbols is not None and (is_picture or is_array):
        raise MazeError("wall_symbols (--wall-symbols) is for text, and this file is not text")
    if is_picture:
        from mazepath.formats.read.picture.reader import read_picture

        return read_picture(file, invert, lattice)
    if is_array:
        return read_npy(file, invert)
    return _parse_lines(split_lines(decode(file.read())), invert, wall_symbols)
