"""Stored data: the .npz file that holds everything about a Maze, as plain named arrays.

    mazepath        the format's version
    walls           bool, (rows, cols), as given: an infinite cost does not show here
    diagonal        the move rule, a string
    diagonal_cost
    costs           (rows, cols), in their own dtype
    start           (2,)
    goal            (2,) or (n, 2)
    step_cost       a string
    spacing         (2,)
    origin          (3,)

From costs on, they are arguments of Maze under their own names. Costs and ends are left out when
not set, and every other array is required. A plain 2-D maze is in format 1, which has only those.
Any other is in format 2, in which cells may have three axes, and which adds:

    wrap            bool, one for each axis
    climb           bool
    move_costs      (moves, *shape), if set
    hex             True for "hex" moves, in place of diagonal and diagonal_cost
    offsets         a Stencil's, in place of the same two; and its `lengths`, if set
    link_a, link_b, link_cost, link_both_ways       a row for each link, if there are any

A reader refuses a name that it does not know, so nothing is lost silently.
"""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from mazepath._inputs.packing import open_cells
from mazepath.errors import MazeError
from mazepath.maze import Maze, is_plain
from mazepath.storing import FEATURES, NAMES, stored_arguments, stored_arrays

VERSION_KEY = "mazepath"


def to_arrays(maze: Maze) -> dict[str, Any]:
    arrays = {"walls": ~open_cells(maze._map.bits, maze.shape), **stored_arrays(maze)}
    if not is_plain(maze):
        return {VERSION_KEY: 2, **arrays}
    return {VERSION_KEY: 1, **{name: arrays[name] for name in arrays if name not in FEATURES}}


def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> Maze:
    version = arrays[VERSION_KEY].tolist()
    if version not in (1, 2):
        raise MazeError(f"this .npz file is in format {version}: it needs a newer mazepath")
    if unknown := arrays.keys() - {VERSION_KEY, "walls", *NAMES}:
        raise MazeError(f"this .npz file holds {min(unknown)!r}: it needs a newer mazepath")
    arrays = {**(FEATURES if version == 1 else {}), **arrays}
    try:
        walls, options = arrays["walls"], stored_arguments(arrays)
    except KeyError as error:
        raise MazeError(f"this .npz file is damaged, as it has no {error}: save it again") from None
    return Maze(walls, **options)
