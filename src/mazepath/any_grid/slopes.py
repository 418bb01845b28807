"""Lower bounds on the cost of a route, from the moves alone, with which A* aims."""

import itertools
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from mazepath.any_grid.move_table import Delta

_GRAIN = 2.0**-22  # of slopes that count steps, so that sums over 2**30 cells are exact
_NEARLY = 1 - 1e-9


@lru_cache(64)
def steepest_slopes(
    deltas: tuple[Delta, ...], costs: tuple[float, ...] | None
) -> NDArray[np.float64]:
    """Return the slopes, three numbers each, that no move beats. With no costs, they count steps.

    A slope prices one cell's progress along each axis. If no move costs less than its progress,
    then nor does any route. Such slopes form a polyhedron, whose corners give the best bounds.
    """
    unit = max(costs or [1])
    moves = _distinct(np.c_[np.abs(deltas), np.divide(costs or [1] * len(deltas), unit)])
    faces = np.vstack([moves, np.eye(3, 4)])
    a, b, c = faces[np.transpose(list(itertools.combinations(range(len(faces)), 3)))]
    # Cramer's rule, as matrix routines round differently from one processor to another.
    bc, ca, ab = (np.cross(p[:, :3], q[:, :3]) for p, q in ((b, c), (c, a), (a, b)))
    with np.errstate(all="ignore"):
        corners = (a[:, 3:] * bc + b[:, 3:] * ca + c[:, 3:] * ab) / (a[:, :3] * bc).sum(1)[:, None]
        corners = corners.clip(0) if costs else corners.clip(0) // _GRAIN * _GRAIN
        excess = np.fmax.reduce((corners[:, None] * moves[:, :3]).sum(2) / moves[:, 3], 1)
        corners = (corners / excess.clip(1)[:, None])[excess * (_NEARLY if costs else 1) <= 1]
    corners = _distinct(corners)
    is_under = (corners[:, None] * _NEARLY <= corners).all(2)
    # Of two that are under each other, and so differ only by rounding, the first stays.
    is_needless = is_under & (~is_under.T | np.tri(len(corners), k=-1, dtype=bool))
    return np.ravel(unit * corners[~is_needless.any(1)])


def _distinct(rows: NDArray[np.float64]) -> NDArray[np.float64]:
    return np.array(sorted(set(map(tuple, rows.tolist())), reverse=True))
