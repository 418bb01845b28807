"""NumPy's .npy files."""

import warnings
from typing import IO

import numpy as np

from mazepath._inputs.packing import wall_array
from mazepath.errors import MazeError
from mazepath.formats.read.openings import maze_with_ends
from mazepath.maze import Maze

NPY_MAGIC = b"\x93NUMPY"


def read_npy(file: IO[bytes], invert: bool) -> Maze:
    """Map a file on disk rather than load it, and never unpickle."""
    path = getattr(file, "name", None)
    try:
        with warnings.catch_warnings(action="ignore"):
            array = np.load(path or file, mmap_mode="r" if path else None, allow_pickle=False)
    except Exception as error:  # a damaged header can raise nearly anything
        raise MazeError(f"this .npy file is damaged, or holds no numbers: {error}") from None
    walls = wall_array(array)
    return maze_with_ends(~Maze(walls).walls if invert else walls)
