"""Which steps a route may take."""

from __future__ import annotations

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import one_of, real_number

DIAGONAL_RULES = ("never", "no_corner", "no_squeeze", "always")
_CLOCKWISE = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


@dataclass(frozen=True)
class Moves:
    """A rule for diagonal steps, and their length.

    Three rules have names, which `Maze` takes too: "orthogonal" is ``Moves("never")``, "king" is
    ``Moves("always", 1)`` and "octile" is ``Moves("no_corner", 2**0.5)``.

    Parameters
    ----------
    diagonal : {"never", "no_corner", "no_squeeze", "always"}
        With "no_corner" both cells beside the step must be open; with "no_squeeze", one.
    diagonal_cost : float, default 1
        The length of a diagonal step, from 1 to 2.

    Examples
    --------
    >>> import mazepath as mp
    >>> maze = mp.Maze([[0, 1], [0, 0]], moves=mp.Moves("no_squeeze", 1.5))
    >>> mp.shortest_path(maze).cost
    1.5
    """

    diagonal: str = "never"
    diagonal_cost: float = 1.0

    def __post_init__(self) -> None:
        one_of(self.diagonal, "diagonal", DIAGONAL_RULES)
        cost = real_number(self.diagonal_cost, "diagonal_cost", 1, 2)
        object.__setattr__(self, "diagonal_cost", cost)

    @property
    def offsets(self) -> NDArray[np.int32]:
        """The (row, col) change of each move, clockwise from north."""
        return np.array(_CLOCKWISE[:: 2 if self.diagonal == "never" else 1], np.int32)


PRESETS = {
    "orthogonal": Moves("never"),
    "king": Moves("always", 1),
    "octile": Moves("no_corner", math.sqrt(2)),
}


def as_moves(moves: Moves | str) -> Moves:
    if type(moves) is str and moves in PRESETS:
        return PRESETS[moves]
    return moves if isinstance(moves, Moves) else PRESETS[one_of(moves, "moves", PRESETS)]
