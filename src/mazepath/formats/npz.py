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
not set, and every other array is required. A reader refuses a name that it does not know, so
nothing is lost silently, and the version changes only if an array changes its meaning.
"""

from collections.abc import Mapping
from typing import Any

from numpy.typing import NDArray

from mazepath.errors import MazeError
from mazepath.maze import Maze
from mazepath.moves import Moves

VERSION_KEY = "mazepath"
_VERSION = 1
_GEOMETRY = ("step_cost", "spacing", "origin")
_REQUIRED = (VERSION_KEY, "walls", "diagonal", "diagonal_cost", *_GEOMETRY)
_ARGUMENTS = ("costs", "start", "goal", *_GEOMETRY)


def to_arrays(maze: Maze) -> dict[str, Any]:
    return {
        VERSION_KEY: _VERSION,
        "walls": maze.replace(costs=None).walls,
        "diagonal": maze.moves.diagonal,
        "diagonal_cost": maze.moves.diagonal_cost,
        **{name: value for name in _ARGUMENTS if (value := getattr(maze, name)) is not None},
    }


def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> Maze:
    version = arrays[VERSION_KEY].tolist()
    if version != _VERSION:
        raise MazeError(f"this .npz file is in format {version}: it needs a newer mazepath")
    if unknown := arrays.keys() - {*_REQUIRED, *_ARGUMENTS}:
        raise MazeError(f"this .npz file holds {min(unknown)!r}: it needs a newer mazepath")
    if missing := set(_REQUIRED) - arrays.keys():
        raise MazeError(f"this .npz file is damaged: it has no {min(missing)!r}")
    moves = Moves(arrays["diagonal"].tolist(), arrays["diagonal_cost"].tolist())
    # Indexing by () takes a lone string out of its array.
    options: dict[str, Any] = {name: arrays[name][()] for name in _ARGUMENTS if name in arrays}
    return Maze(arrays["walls"], moves=moves, **options)
