"""Which of one set of points lie nearest to another, by halving the sets and skipping far boxes."""

import itertools
import math

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.any_grid.graph import slack_of_ties

Points = NDArray[np.float64]

_PAIRS_AT_ONCE = 2**14


def nearest_points(points: Points, others: Points, periods: Points) -> NDArray[np.int64]:
    """Return the indices of all that tie. An axis wraps round if its period is not 0."""
    shifts = itertools.product(*({-period, 0, period} for period in periods.tolist()))
    everything, slack = np.arange(len(points)), 1 + slack_of_ties(False)
    pending = [(everything, others + shift) for shift in sorted(shifts, key=np.any, reverse=True)]
    squares, best = np.full(len(points), np.inf), math.inf
    while pending:
        ours, theirs = pending.pop()
        mine = points[ours]
        if _squared_gap(mine, theirs) > best * slack:
            continue
        if len(theirs) == 1 or len(ours) * len(theirs) <= _PAIRS_AT_ONCE:
            found = np.square(mine[:, None] - theirs).sum(axis=2).min(axis=1)
            squares[ours], best = np.minimum(squares[ours], found), min(best, found.min())
            continue
        if np.ptp(mine, axis=0).max() > np.ptp(theirs, axis=0).max():
            halves = [(ours[half], theirs) for half in _halves(mine)]
        else:
            halves = [(ours, theirs[half]) for half in _halves(theirs)]
        pending += sorted(halves, key=lambda pair: -_squared_gap(points[pair[0]], pair[1]))
    return np.flatnonzero(squares <= best * slack)


def _squared_gap(a: Points, b: Points) -> float:
    """Return that between the boxes round two sets."""
    gaps = np.maximum(a.min(axis=0) - b.max(axis=0), b.min(axis=0) - a.max(axis=0))
    return float(np.square(gaps.clip(0)).sum())


def _halves(points: Points) -> list[NDArray[np.int64]]:
    along = points[:, np.ptp(points, axis=0).argmax()]
    return np.array_split(along.argpartition(len(points) // 2), 2)
