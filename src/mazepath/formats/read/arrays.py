"""NumPy's .npy and .npz files. Nothing is ever unpickled."""

import io
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

from numpy.lib import format as npy
from numpy.typing import NDArray

from mazepath._inputs.packing import check_size, wall_array
from mazepath.errors import MazeError
from mazepath.formats import npz
from mazepath.formats.read.interface import Options, Reading, terrain_maze
from mazepath.formats.read.openings import reading_with_ends
from mazepath.formats.read.other_kinds import not_read
from mazepath.maze import Maze

NPY_MAGIC, ZIP_MAGIC = b"\x93NUMPY", b"PK\x03\x04"


def read_npy(file: IO[bytes], options: Options) -> Reading:
    """Map a file on disk rather than load it."""
    options.refuse_others("an array", "invert", "costs", "floors")
    with _damage_reported(".npy"):
        _check_header(file, options)
        if isinstance(file, io.BytesIO):
            array = npy.read_array(file, allow_pickle=False)
        else:
            array = npy.open_memmap(file.name, "r")
    return array_reading(array, options)


def read_npz(file: IO[bytes], options: Options) -> Reading:
    """Read our own file, or anyone's that holds one array."""
    options.refuse_others("an array", "invert", "costs", "floors")
    with _damage_reported(".npz"), zipfile.ZipFile(file) as archive:
        members = {name.removesuffix(".npy"): name for name in archive.namelist()}
        if members.keys() & members.values():
            raise not_read("a ZIP archive or an office file", "unpack it, or save the sheet as CSV")
        if npz.VERSION_KEY not in members and len(members) != 1:
            raise MazeError(
                f"this .npz file holds {len(members)} arrays, and any could be the maze: save "
                "that one alone, with numpy.save"
            )
        arrays = {}
        for name, member in members.items():
            with archive.open(member) as stream:
                is_grid = name == "walls" or len(members) == 1
                _check_header(stream, options if is_grid else Options())
                arrays[name] = npy.read_array(stream, allow_pickle=False)
    if npz.VERSION_KEY not in arrays:
        return array_reading(arrays.popitem()[1], options)
    maze = npz.from_arrays(arrays)
    if options.invert or (options.costs and maze.costs is None):
        name = "invert" if options.invert else "costs"
        raise MazeError(f"this .npz file says what its walls and costs are: leave out {name}")
    return Reading(maze, "marked")


def array_reading(array: NDArray[Any], options: Options) -> Reading:
    walls = wall_array(array)
    if options.costs:
        return reading_with_ends(terrain_maze(walls), options)
    walls = ~Maze(walls).walls if options.invert else walls
    return reading_with_ends(Maze(walls), options, walls)


def _check_header(file: IO[bytes], options: Options) -> None:
    """Refuse an array for its size or its type before any of it is read, and rewind."""
    is_short = npy.read_magic(file) == (1, 0)
    shape, _, dtype = (npy.read_array_header_1_0 if is_short else npy.read_array_header_2_0)(file)
    if dtype.hasobject:
        raise MazeError("this array holds no numbers, but Python objects: save it as numbers")
    if len(shape) >= 2:  # a maze's move_costs have one axis more
        check_size(*shape[-3:])
        options.check_shape(shape[-3:])
    file.seek(0)


@contextmanager
def _damage_reported(extension: str) -> Iterator[None]:
    try:
        yield
    except (MazeError, MemoryError):
        raise
    except Exception as error:  # a damaged header can raise nearly anything
        raise MazeError(f"this {extension} file is damaged ({error}): save it again") from None
