"""Work out what the engine needs to know of a rule for moves: lengths and angles."""

import itertools
import math
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath.moves import HEX_ROW_PITCH, Hex, MoveRule, Moves, Stencil

Delta = tuple[int, ...]
Spacing = tuple[float, ...]

# diagonal_cost ** log2(3) for the usual costs, free of any platform's rounding.
_THREE_AXES = {1.0: 1.0, math.sqrt(2): math.sqrt(3), 2.0: 3.0}


class MoveTable(NamedTuple):
    """Everything here has three axes, even for a 2-D maze."""

    lengths: list[float]  # by number
    # The usable moves by number: forward and backward, and in each from even and from odd rows.
    deltas: list[list[dict[int, Delta]]]
    reach: list[int]
    staggered: bool
    corners: str
    two_way: bool


@lru_cache(64)
def move_table(moves: MoveRule, spacing: Spacing, free_axes: tuple[bool, ...]) -> MoveTable:
    """Only moves that keep to the free axes are usable."""
    staggered, free = isinstance(moves, Hex), (False, *free_axes)[-3:]
    offsets = [tuple(offset) for offset in moves.offsets.tolist()]
    lengths = [_length(moves, number, offset, spacing) for number, offset in enumerate(offsets)]
    even: dict[int, Delta] = {
        number: delta
        for number, offset in enumerate(offsets)
        if not any(itertools.compress(delta := (0, *offset)[-3:], np.logical_not(free)))
    }
    odd: dict[int, Delta] = {
        number: (z, y, x + (staggered and y % 2)) for number, (z, y, x) in even.items()
    }
    forward = [even, odd]
    backward = [
        {n: tuple(-d for d in forward[(parity + y) % 2][n]) for n, (_, y, _) in even.items()}
        for parity in (0, 1)
    ]
    used = np.array([(0, 0, 0), *even.values(), *odd.values()])
    return MoveTable(
        lengths,
        [forward, backward],
        np.abs(used).max(axis=0).tolist(),
        staggered,
        moves.diagonal if isinstance(moves, Moves) and moves.diagonal != "never" else "always",
        set(even.values()) == set(backward[0].values()),
    )


def _length(moves: MoveRule, number: int, offset: Delta, spacing: Spacing) -> float:
    if isinstance(moves, Stencil) and moves.lengths is not None:
        return float(moves.lengths[number])
    if isinstance(moves, Hex) and offset[-2]:
        dy, dx = spacing[-2:]
        return dx if dy == dx else math.sqrt(3 * dy * dy + dx * dx) / 2
    sides = [abs(change) * side for change, side in zip(offset, spacing, strict=True) if change]
    squares = math.fsum(side * side for side in sides)
    if len(sides) == 1 or not isinstance(moves, Moves):
        return sides[0] if len(sides) == 1 else math.sqrt(squares)
    factor = moves.diagonal_cost
    if len(sides) == 3:
        factor = _THREE_AXES.get(factor, factor ** math.log2(3))
    return factor * (sides[0] if len(set(sides)) == 1 else math.sqrt(squares / len(sides)))


def positions(cells: NDArray[np.int64], moves: MoveRule, spacing: Spacing) -> NDArray[np.float64]:
    """Return where the centres of (n, axes) cells lie, along the same axes."""
    places = cells.astype(np.float64)
    if isinstance(moves, Hex):
        places[:, -1] += cells[:, -2] % 2 / 2
        places[:, -2] *= HEX_ROW_PITCH
    return places * spacing


@lru_cache(64)
def quarter_turns(moves: MoveRule, spacing: Spacing, heading: Delta | None) -> NDArray[np.float64]:
    """Return the angle from each move to each, with the start's heading as a last move.

    The heading is an offset from an even row. With none, every first step is free.
    """
    offsets = np.vstack([moves.offsets, heading or moves.offsets[0]])
    rays = positions(offsets, moves, spacing)
    rays /= np.linalg.norm(rays, axis=1, keepdims=True)
    apart, together = (np.linalg.norm(rays[:, None] + sign * rays, axis=2) for sign in (-1, 1))
    # Rounding makes the usual angles exact, and all of them the same on every platform.
    turns: NDArray[np.float64] = np.degrees(2 * np.arctan2(apart, together)).round(10) / 90
    if heading is None:
        turns[:, -1] = 2  # so that no arrival beats one that is still free to choose
        turns[-1] = 0
    return turns.ravel()
