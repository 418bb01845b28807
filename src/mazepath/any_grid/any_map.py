"""The second kind of map, for any maze that the 2-D kernels cannot take."""

from __future__ import annotations

import math
import sys
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell, are_open, end_cells, refuse_walls
from mazepath._inputs.geometry import Geometry
from mazepath._inputs.links import Link, link_table
from mazepath._inputs.move_costs import MoveCosts, checked_move_costs
from mazepath._inputs.packing import PADDING_ROWS, cell_numbered, check_size, pack_walls
from mazepath._inputs.terrain import survey
from mazepath._kernels.any_grid.graph import GraphOwner, is_faint, widened_limit
from mazepath._kernels.any_grid.search import Searcher
from mazepath._kernels.any_grid.walks import Walker
from mazepath.any_grid.move_table import move_table
from mazepath.any_grid.slopes import steepest_slopes
from mazepath.errors import LimitError, MazeError
from mazepath.moves import Hex, MoveRule, Stencil

Numbers = NDArray[np.int64]  # cells, counted in reading order

FORWARD, BACKWARD = 0, 1
_GUESSING_RATIO = 64  # of the dearest move to the least step: see the engine's spread.pxd


class AnyMap:
    """Walls, moves, costs and links, bound into the engine's graph. Its bits are all in one row."""

    prepared = None

    def __init__(
        self,
        walls: NDArray[Any],
        moves: MoveRule,
        costs: Any,
        geometry: Geometry,
        wrap: tuple[bool, ...],
        links: tuple[Link, ...] | None,
        climb: bool,
        move_costs: Any,
    ) -> None:
        """Only the costs of both kinds have yet to be checked."""
        check_size(*(shape := walls.shape), is_plain=False)
        self.shape, self.size, self.moves, self.geometry = shape, walls.size, moves, geometry
        self.wrap, self.links, self.climb = wrap, links, climb
        self.bits = self.passable = pack_walls(walls.reshape(1, -1), shape)
        self.terrain = terrain = None
        if costs is not None:
            self.terrain = terrain = survey(costs, self.bits, shape)
            self.passable = terrain.passable
        if isinstance(moves, Hex) and self.wrap[-2] and shape[-2] % 2:
            raise MazeError(
                f"hexagons cannot wrap round {shape[-2]} rows, since odd rows are shifted: use an "
                "even number of rows"
            )
        free = [side > 1 or wraps for side, wraps in zip(shape, self.wrap, strict=True)]
        free[-1] |= isinstance(moves, Hex)  # whose columns zigzag
        self.table = move_table(moves, geometry.spacing, (free[0] and climb, *free[1:]))
        self.move_count = len(self.table.lengths)
        for ends in list(zip(*links, strict=True))[:2] if links else ():
            refuse_walls(self, np.array(ends), "a link's end")
        self.link_table = link_table(links, shape, self.move_count)
        factors = self.move_costs = None
        if move_costs is not None:
            factors = checked_move_costs(move_costs, shape, self.move_count, self.passable)
            self.move_costs = np.moveaxis(factors.by_cell, -1, 0)
        values = terrain and terrain.values
        scale = terrain.lowest if terrain and values is None else 1.0
        lengths = [length * scale for length in self.table.lengths]
        self._survey_steps(lengths, scale, factors)
        self.graph = GraphOwner(
            shape,
            self.wrap,
            self.passable[PADDING_ROWS:],
            self.table._replace(lengths=lengths),
            self.link_table,
            values,
            factors and factors.by_cell,
            geometry.step_cost == "mean",
        )
        self.idle_searchers: list[Searcher] = []

    def _survey_steps(self, lengths: list[float], scale: float, costs: MoveCosts | None) -> None:
        """Find the range of the steps' costs, and what follows from it."""
        terrain = self.terrain if self.terrain and self.terrain.values is not None else None
        ones = [1.0] * self.move_count
        lows, highs = (costs.lowest, costs.highest) if costs else (ones, ones)
        used = [number for number in self.table.deltas[FORWARD][0] if highs[number]]
        steps = [lengths[n] * lows[n] * (terrain.lowest if terrain else 1) for n in used]
        steps += [lengths[n] * highs[n] * (terrain.highest if terrain else 1) for n in used]
        dearest_move, prices = max(steps, default=0), self.link_table.forward["cost"]
        if self.links:
            steps += [float(prices.min()), float(prices.max())]
        self.least_step, dearest = min(steps, default=1.0), max(steps, default=1.0)
        self.dearest_route = dearest * self.size
        if self.least_step < sys.float_info.min or math.isinf(4 * self.dearest_route):
            raise LimitError(
                f"steps that cost from {self.least_step} to {dearest} could give totals that "
                "float64 cannot hold: bring the costs nearer to 1"
            )
        self.even_step_cost = dearest if self.least_step == dearest else None
        self._guesses = dearest_move > _GUESSING_RATIO * self.least_step
        self._whole = (
            all(lengths[number] % 1 == 0 for number in used)
            and all(part.whole for part in (terrain, costs) if part)
            and not (self.links and (prices % 1).any())
        )
        # A* pays only where its bound is tight: on even ground, with no short cuts.
        factors = {bounds[number] for bounds in (lows, highs) for number in used}
        is_even = len(factors) == 1 and len(used) == len(self.table.deltas[FORWARD][0])
        self._aiming_costs = None
        if is_even and not (terrain or self.links or self.table.staggered):
            self._aiming_costs = tuple(steps[: len(used)])

    @cached_property
    def slopes(self) -> NDArray[np.float64] | None:
        """What A* aims by, if it may be used."""
        if self._aiming_costs is None:
            return None
        deltas = tuple(self.table.deltas[FORWARD][0].values())
        return steepest_slopes(deltas, None if self.even_step_cost else self._aiming_costs)

    @property
    def feature(self) -> str:
        """What keeps this maze from the 2-D kernels, for messages."""
        found = {
            "three axes": len(self.shape) == 3,
            "wrap": any(self.wrap),
            "links": self.links is not None,
            "move_costs": self.move_costs is not None,
            "hex moves": isinstance(self.moves, Hex),
            "a Stencil": isinstance(self.moves, Stencil),
        }
        return " and ".join(name for name, is_set in found.items() if is_set)

    def sums_are_exact(self, total: float) -> bool:
        return self._whole and total < 2.0 ** (52 if self.geometry.step_cost == "mean" else 53)

    def loses(self, term: float, total: float, whole_terms: bool = True) -> bool:
        """Say whether rounding may hide a term in a total. Any other terms may be whole."""
        return is_faint(term, total) and not (whole_terms and self.sums_are_exact(total))

    def widened(self, limit: float, whole_terms: bool = True) -> float:
        return widened_limit(limit, whole_terms and self.sums_are_exact(abs(limit)))

    def numbered(self, cells: NDArray[np.int64]) -> Numbers:
        """Number (n, axes) cells that are on the map."""
        return np.asarray(np.ravel_multi_index(tuple(cells.T), self.shape), np.int64)

    def coordinates(self, numbers: Numbers) -> NDArray[np.int64]:
        return np.stack(np.unravel_index(numbers, self.shape), axis=-1)

    def cell(self, number: int) -> Cell:
        return cell_numbered(number, self.shape)

    def checked_ends(self, given: Any, name: str, walls_too: bool = False) -> Numbers:
        """Number the cells that a user gave, in their order."""
        if (number := self.graph.index_of(given)) >= 0:
            return np.array([number], np.int64)
        return self.numbered(end_cells(self, given, name, walls_too))

    def within(self, sources: Any, limit: float) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
        numbers = self.checked_ends(sources, "source")
        with self.lend() as searcher:
            return searcher.within(numbers, self.widened(limit))

    def follow(self, field: NDArray[np.int8], cells: Numbers, out: NDArray[np.int32]) -> int:
        """Move (n, axes) cells a step, and return how many moved before one that could not."""
        if not (usable := are_open(self, cells)).all():
            return int(usable.argmin())
        stuck = Walker(self.graph).follow(field[tuple(cells.T)], numbers := self.numbered(cells))
        out[:] = self.coordinates(numbers)
        return len(cells) if stuck < 0 else stuck

    def label_components(self, labels: NDArray[np.int32]) -> int:
        is_two_way = self.table.two_way and all(link.both_ways for link in self.links or ())
        may_be_one_way = self.move_costs is not None or not is_two_way
        if may_be_one_way and (step := Walker(self.graph).one_way_step()):
            a, b = map(self.cell, step)
            raise MazeError(
                f"components needs every step to go both ways, but the one from {a} to {b} is "
                "one-way: use distances to see what a cell can reach"
            )
        with self.lend() as searcher:
            return searcher.label_components(labels.reshape(-1))

    def lend(self, cancelled: NDArray[np.uint8] | None = None) -> Loan:
        """Lend a searcher to a `with` block. Setting the item of `cancelled` stops its work."""
        try:
            searcher = self.idle_searchers.pop()
        except IndexError:
            searcher = Searcher(self.graph, self.least_step, self.even_step_cost, self._guesses)
        searcher.watch(cancelled)
        return Loan(searcher, self.idle_searchers)


class Loan:
    __slots__ = ("_idle", "_searcher")

    def __init__(self, searcher: Searcher, idle: list[Searcher]) -> None:
        self._searcher, self._idle = searcher, idle

    def __enter__(self) -> Searcher:
        return self._searcher

    def __exit__(self, error: object, *_: object) -> None:
        if error is None:  # a search that was cut short has left its memory in disorder
            self._idle.append(self._searcher)
