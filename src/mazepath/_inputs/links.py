"""Links: steps between any two cells, such as stairs and portals."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import numeric_array
from mazepath._inputs.ends import CELL_FORMS, CellLike, cells_inside
from mazepath.errors import MazeError

# The layout of Link in _kernels/any_grid/graph.pxd.
_ONE_WAY = np.dtype([("cell", "i8"), ("to", "i8"), ("number", "i8"), ("cost", "f8")])
_NUMBERS = (int, float, np.integer, np.floating)


class Link(NamedTuple):
    """One step between any two open cells, such as stairs or a portal.

    Parameters
    ----------
    a, b : cell
        Its two ends.
    cost : float, default 1
        All that the step costs, whatever the terrain and spacing. It must be above 0.
    both_ways : bool, default True
        If False, it leads only from `a` to `b`.

    Examples
    --------
    >>> import mazepath as mp
    >>> maze = mp.Maze([[0, 1, 0]], links=[mp.Link((0, 0), (0, 2), cost=5)])
    >>> mp.shortest_path(maze).cost
    5.0
    """

    a: CellLike
    b: CellLike
    cost: float = 1.0
    both_ways: bool = True


class LinkTable(NamedTuple):
    """Each way of each link, sorted by the cell that it leaves, and by the cell that it enters."""

    forward: NDArray[np.void]
    backward: NDArray[np.void]
    most_at_a_cell: int


NO_LINKS = LinkTable(np.empty(0, _ONE_WAY), np.empty(0, _ONE_WAY), 0)


def checked_links(links: Any, shape: tuple[int, ...]) -> tuple[Link, ...] | None:
    """Return links of plain Python values, or None if there are none."""
    if not isinstance(links, Iterable) or isinstance(links, Link | str):
        raise MazeError(f"links must be a list of links, such as [Link(a, b)], not {links!r}")
    if not (rows := [_as_link(i, link, len(shape)) for i, link in enumerate(links)]):
        return None
    a, b, costs, both_ways = zip(*rows, strict=True)
    a, b = (cells_inside(shape, list(ends), "a link's end").tolist() for ends in (a, b))
    prices = numeric_array(costs, "the cost of links").astype(np.float64)
    if not (usable := (prices > 0) & (prices < np.inf)).all():
        i = usable.argmin()
        raise MazeError(f"links[{i}] costs {costs[i]}: a link's cost must be finite and above 0")
    return tuple(map(Link, map(tuple, a), map(tuple, b), prices.tolist(), map(bool, both_ways)))


def _as_link(i: int, given: Any, axes: int) -> Link:
    fields = list(given) if isinstance(given, tuple | list) or getattr(given, "ndim", None) else []
    if 2 <= len(fields) <= 4 and all(_has_length(end, axes) for end in fields[:2]):
        link = Link(*fields)
        is_cost = isinstance(link.cost, _NUMBERS) and not isinstance(link.cost, bool)
        if (
            is_cost
            and isinstance(link.both_ways, (int, np.generic))
            and link.both_ways in (True, False)
        ):
            return link
    raise MazeError(
        f"links[{i}] is {given!r}: a link is (a, b, cost=1, both_ways=True), where a and b are "
        f"each {CELL_FORMS[axes]}"
    )


def _has_length(cell: Any, axes: int) -> bool:
    return (
        isinstance(cell, (tuple, list, np.ndarray))
        and getattr(cell, "ndim", 1) == 1
        and len(cell) == axes
    )


def link_table(
    links: tuple[Link, ...] | None, shape: tuple[int, ...], move_count: int
) -> LinkTable:
    """Number the links that leave each cell in the order given, going on from the moves."""
    if links is None:
        return NO_LINKS
    a, b, costs, both_ways = map(np.array, zip(*links, strict=True))
    a, b = (np.ravel_multi_index(tuple(cells.T), shape) for cells in (a, b))
    ways = np.zeros((len(a), 2), _ONE_WAY)
    ways["cell"], ways["to"] = np.stack([a, b], 1), np.stack([b, a], 1)
    ways["cost"] = costs[:, None]
    forward, ranks = _by_cell(ways[np.stack([np.ones(len(a), bool), both_ways], 1)])
    forward["number"] = move_count + ranks
    turned = forward.copy()
    turned["cell"], turned["to"] = forward["to"], forward["cell"]
    backward, ranks_in = _by_cell(turned)
    return LinkTable(forward, backward, 1 + int(max(ranks.max(), ranks_in.max())))


def _by_cell(ways: NDArray[np.void]) -> tuple[NDArray[np.void], NDArray[np.int64]]:
    """Sort the ways by cell, and return them with each one's rank among its cell's."""
    ways = ways[ways["cell"].argsort(kind="stable")]
    return ways, np.arange(len(ways)) - ways["cell"].searchsorted(ways["cell"])
