"""The Moving AI benchmarks' maps: flat ones (.map), and lists of voxels (.3dmap)."""

import re

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.packing import check_size
from mazepath.errors import MazeError

_FLOOR = ".GS"
_WALLS = "@OTW"  # water cannot be entered from land
_VOXEL = re.compile(r"(?a)\s*\d{1,10}\s+\d{1,10}\s+\d{1,10}\s*")


def _first_words(lines: list[str]) -> list[str]:
    return next((line for line in lines if line.strip()), "")[:80].lower().split()


def is_map(lines: list[str]) -> bool:
    return _first_words(lines) == ["type", "octile"]


def is_voxel_map(lines: list[str]) -> bool:
    return bool(re.fullmatch(r"voxel( \d+){3}", " ".join(_first_words(lines))))


def parse_voxels(lines: list[str]) -> NDArray[np.bool_]:
    """Return the walls, indexed by (z, y, x). The size, like each blocked voxel, is 'x y z'."""
    numbered = [(number, line) for number, line in enumerate(lines, 1) if line.strip()]
    numbered[0] = numbered[0][0], numbered[0][1].lstrip()[len("voxel") :]
    for number in (number for number, line in numbered if not _VOXEL.fullmatch(line)):
        raise MazeError(f"line {number} is no voxel: write x, y and z as whole numbers from 0")
    cells = np.array(" ".join(line for _, line in numbered).split(), np.int64).reshape(-1, 3)
    size, blocked = cells[0, ::-1].tolist(), cells[1:, ::-1]
    check_size(*(max(side, 1) for side in size))
    for index in np.flatnonzero((blocked >= size).any(axis=1)):
        raise MazeError(f"the voxel on line {numbered[index + 1][0]} is off the map: remove it")
    walls = np.zeros(size, np.bool_)
    walls[tuple(blocked.T)] = True
    return walls


def parse_map(lines: list[str], wall_symbols: str | None) -> NDArray[np.bool_]:
    numbered = [(number, text) for number, line in enumerate(lines, 1) if (text := line.strip())]
    header = sorted(" ".join(text.lower().split()) for _, text in numbered[1:4])
    sizes = re.fullmatch(r"height (\d{1,10}),map,width (\d{1,10})", ",".join(header))
    if not sizes:
        raise MazeError(
            f"the header is wrong: put 'height H', 'width W' and 'map' after line {numbered[0][0]}"
        )
    (height, width), rows = map(int, sizes.groups()), numbered[4:]
    if len(rows) != height or not rows:
        raise MazeError(f"the header gives a height of {height}, not {len(rows)} rows: correct it")
    walls = wall_symbols or _WALLS
    table = dict.fromkeys(map(ord, _FLOOR + _WALLS), "\0") | dict.fromkeys(map(ord, walls), "\1")
    unknown = re.compile(f"[^{re.escape(_FLOOR + _WALLS + walls)}]")
    for number, text in rows:
        if found := unknown.search(text):
            raise MazeError(
                f"unknown symbol {found[0]!r} on line {number}, column {found.end()}: write . or @"
            )
        if len(text) != width:
            raise MazeError(
                f"line {number} has {len(text)} cells, but the width is {width}: make them agree"
            )
    cells = "".join(text for _, text in rows).translate(table).encode()
    return np.frombuffer(cells, np.bool_).reshape(height, width)
