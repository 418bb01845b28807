"""Stored data: all of a maze but its walls, as the arrays that formats/npz.py describes."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mazepath.errors import MazeError
from mazepath.maze import Maze
from mazepath.moves import Hex, Moves, Stencil

FEATURES = {"wrap": np.array(False), "climb": np.array(True)}  # as a plain maze has them
_REQUIRED = ("step_cost", "spacing", "origin", *FEATURES)
_OPTIONAL = ("costs", "start", "goal", "move_costs")
_LINKS = ("link_a", "link_b", "link_cost", "link_both_ways")
NAMES = (*_REQUIRED, *_OPTIONAL, *_LINKS, "diagonal", "diagonal_cost", "hex", "offsets", "lengths")


def stored_arrays(maze: Maze) -> dict[str, Any]:
    found = {name: getattr(maze, name) for name in (*_REQUIRED, *_OPTIONAL)}
    if isinstance(moves := maze.moves, Moves):
        found |= {"diagonal": moves.diagonal, "diagonal_cost": moves.diagonal_cost}
    elif isinstance(moves, Hex):
        found["hex"] = True
    else:
        found |= {"offsets": moves.offsets, "lengths": moves.lengths}
    found |= zip(_LINKS, zip(*maze.links, strict=True), strict=False)
    return {name: np.asarray(value) for name, value in found.items() if value is not None}


def stored_arguments(arrays: Mapping[str, Any]) -> dict[str, Any]:
    """Return the arguments of Maze. An array that is needed but missing is a KeyError."""
    names = (*_REQUIRED, *filter(arrays.__contains__, _OPTIONAL))
    found = {name: arrays[name][()] for name in names}  # which takes a lone value out of its array
    if "hex" in arrays:
        found["moves"] = "hex"
    elif "offsets" in arrays:
        found["moves"] = Stencil(arrays["offsets"], arrays.get("lengths"))
    else:
        found["moves"] = Moves(arrays["diagonal"].tolist(), arrays["diagonal_cost"].tolist())
    if any(name in arrays for name in _LINKS):
        columns = [np.atleast_1d(arrays[name]).tolist() for name in _LINKS]
        if len(set(map(len, columns))) > 1:
            raise MazeError("the stored maze is damaged, as its links are cut short: save it again")
        found["links"] = zip(*columns, strict=True)
    return found
