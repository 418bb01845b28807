"""Which steps a route may take."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import one_of, real_number

# In the order of the kernels' Diagonal enum.
DIAGONAL_RULES = ("never", "no_corner", "no_squeeze", "always")
_CLOCKWISE = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


@dataclass(frozen=True)
class Moves:
    """A rule for diagonal steps, and their length, from 1 to 2.

    `diagonal` is "never", "no_corner" (both cells beside the step must be open), "no_squeeze"
    (one must be) or "always".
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
