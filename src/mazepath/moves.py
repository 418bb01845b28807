"""Which steps a route may take."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import ClassVar, NoReturn

import numpy as np
from numpy.typing import ArrayLike, NDArray

from mazepath._inputs.checks import numeric_array, one_of, real_number
from mazepath.errors import MazeError

Offsets = Sequence[tuple[int, ...]]

HEX_ROW_PITCH = math.sqrt(3) / 2
MOST_MOVES = 32
DIAGONAL_RULES = ("never", "no_corner", "no_squeeze", "always")
_CLOCKWISE = ((-1, 0), (-1, 1), (0, 1), (1, 1), (1, 0), (1, -1), (0, -1), (-1, -1))


class _Rule:
    """An immutable value. As dataclasses, the rules would add a quarter to the time to import."""

    __match_args__: ClassVar[tuple[str, ...]] = ()  # the names of its fields
    _axes = 2  # of the maze that holds this rule

    def _values(self) -> tuple[object, ...]:
        return tuple(map(vars(self).__getitem__, self.__match_args__))

    def __eq__(self, other: object) -> bool:
        return self._values() == other._values() if type(other) is type(self) else NotImplemented

    def __hash__(self) -> int:
        return hash(self._values())

    def __repr__(self) -> str:
        fields = (f"{name}={getattr(self, name)!r}" for name in self.__match_args__)
        return f"{type(self).__name__}({', '.join(fields)})"

    def __setattr__(self, name: str, *_: object) -> NoReturn:
        raise AttributeError(f"a rule for moves cannot change its {name}: make a new one")

    __delattr__ = __setattr__


class Moves(_Rule):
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

    __match_args__ = ("diagonal", "diagonal_cost")
    diagonal: str
    diagonal_cost: float

    def __init__(self, diagonal: str = "never", diagonal_cost: float = 1.0) -> None:
        vars(self).update(
            diagonal=one_of(diagonal, "diagonal", DIAGONAL_RULES),
            diagonal_cost=real_number(diagonal_cost, "diagonal_cost", 1, 2),
        )

    @property
    def offsets(self) -> NDArray[np.int32]:
        """Each move's change of cell: clockwise from north, then any to the floors each side."""
        is_straight = self.diagonal == "never"
        level = _CLOCKWISE[:: 1 + is_straight]
        return _on_floors(level, () if is_straight else level, self._axes)


class Hex(_Rule):
    """The rule that "hex" names: hexagons, whose odd rows lie half a cell to the right."""

    @property
    def offsets(self) -> NDArray[np.int32]:
        """From an even row. From an odd one, a move to another row ends one column further on."""
        return _on_floors([_CLOCKWISE[i] for i in (0, 2, 4, 5, 6, 7)], (), self._axes)


def _on_floors(level: Offsets, slanted: Offsets, axes: int) -> NDArray[np.int32]:
    if axes == 2:
        return np.array(level, np.int32)
    climbs = [(floor, *offset) for floor in (-1, 1) for offset in ((0, 0), *slanted)]
    return np.array([*((0, *offset) for offset in level), *climbs], np.int32)


class Stencil(_Rule):
    """Any set of moves, for a Maze's `moves`. A move needs only its last cell to be open.

    Parameters
    ----------
    offsets : (k, 2) or (k, 3) array_like
        Up to 32 different changes of (row, col), or of (floor, row, col).
    lengths : (k,) array_like, optional
        By default, each move is as long as its straight line, by the maze's spacing.

    Examples
    --------
    >>> import mazepath as mp
    >>> knight = mp.Stencil([(1, 2), (2, 1), (-1, 2), (2, -1)], lengths=[1, 1, 1, 1])
    >>> maze = mp.Maze([[0, 1, 1, 1, 0], [1, 1, 0, 1, 1]], moves=knight)
    >>> list(mp.shortest_path(maze, goal=(0, 4)))
    [(0, 0), (1, 2), (0, 4)]
    """

    __match_args__ = ("_offsets", "lengths")
    _offsets: Offsets
    lengths: tuple[float, ...] | None

    def __init__(self, offsets: ArrayLike, lengths: ArrayLike | None = None) -> None:
        table = numeric_array(offsets, "offsets")
        if table.shape[1:] not in ((2,), (3,)) or not 0 < len(table) <= MOST_MOVES:
            raise MazeError(
                f"offsets has shape {table.shape}: give from 1 to {MOST_MOVES} moves, each as "
                "(rows, cols) or (floors, rows, cols)"
            )
        rows = [checked_offset(row, f"offsets[{i}]", len(row)) for i, row in enumerate(table)]
        if repeats := [row for row in rows if rows.count(row) > 1]:
            raise MazeError(f"offsets has {repeats[0]} more than once: give each move once")
        if lengths is not None:
            sizes = numeric_array(lengths, "lengths").astype(np.float64)
            if sizes.shape != (len(rows),) or not ((sizes > 0) & (sizes < np.inf)).all():
                raise MazeError(
                    f"lengths must be {len(rows)} finite numbers above 0, not {sizes.tolist()}"
                )
            lengths = tuple(sizes.tolist())
        vars(self).update(_offsets=tuple(rows), lengths=lengths)

    @property
    def offsets(self) -> NDArray[np.int32]:
        """Each move's change of cell, in the order given."""
        return np.array(self._offsets, np.int32)

    def __repr__(self) -> str:
        return f"Stencil({list(self._offsets)}, lengths={self.lengths})"


def checked_offset(given: ArrayLike, name: str, axes: int) -> tuple[int, ...]:
    offset = np.zeros(0) if isinstance(given, str) else numeric_array(given, name)
    real = offset.astype(np.float64)
    is_whole = offset.dtype.kind != "b" and (abs(real) < 2**30).all() and not (real % 1).any()
    if offset.shape != (axes,) or not is_whole or not offset.any():
        raise MazeError(
            f"{name} must be the offset to another cell, such as {(0, 0, 1)[-axes:]}, "
            f"not {given if isinstance(given, str) else offset.tolist()!r}"
        )
    return tuple(map(int, offset))


MoveRule = Moves | Hex | Stencil
PRESETS: dict[str, MoveRule] = {
    "orthogonal": Moves("never"),
    "king": Moves("always", 1),
    "octile": Moves("no_corner", math.sqrt(2)),
    "hex": Hex(),
}


def as_moves(moves: MoveRule | str, axes: int = 2) -> MoveRule:
    """Return the rule as a maze with so many axes holds it."""
    if type(moves) is str and axes == 2 and moves in PRESETS:
        return PRESETS[moves]
    rule = moves if isinstance(moves, MoveRule) else PRESETS[one_of(moves, "moves", PRESETS)]
    if isinstance(rule, Stencil):
        if rule.offsets.shape[1] != axes:
            raise MazeError(
                f"the Stencil's offsets have {rule.offsets.shape[1]} numbers, but the maze has "
                f"{axes} axes: give a number for each axis"
            )
    elif rule._axes != axes:
        twin = object.__new__(type(rule))
        vars(twin).update(vars(rule), _axes=axes)
        return twin
    return rule
