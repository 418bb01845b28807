"""A maze is a map, which holds the walls, moves and costs, with default ends."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from mazepath._inputs.checks import MoreThanAnArray
from mazepath._inputs.ends import Cell, CellLike, Cells, CellsLike, checked_ends, only_cell
from mazepath._inputs.geometry import Geometry, checked_geometry
from mazepath._inputs.packing import (
    Shape,
    all_walls,
    open_cells,
    pack_walls,
    unpadded,
    wall_array,
)
from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.search.query import NO_CELLS, CellSet, MapQuery, plain_query
from mazepath.errors import MazeError
from mazepath.maps import (
    MAP_ARGUMENTS,
    PLAIN,
    changed_map,
    checksum_of,
    geometry_of,
    new_map,
    same_cells,
)
from mazepath.moves import Moves
from mazepath.world import cells_holding, centres_of

_PICKLE_VERSION, _PREPARED_PICKLE_VERSION = 2, 3
# Defaults are objects of their own, so that `is` tells them from equal values that a caller gives.
_ORTHOGONAL, _ENTERED = "".join("orthogonal"), "".join(PLAIN.step_cost)
_UNIT_SPACING, _NO_OFFSET = (*PLAIN.spacing,), (*PLAIN.origin,)


class Maze(MoreThanAnArray):
    """An immutable grid of walls, with its rule for moves, its costs and its default ends.

    Build one to ask several questions of a map: it keeps what they derive from it. It can be
    pickled, and shared between threads. Mazes are equal if all their attributes are, and
    ``np.asarray(maze)`` is its walls.

    Parameters
    ----------
    walls : array_like or Maze
        2-D numbers, of which 0 is open and anything else is a wall. A Maze also supplies the
        arguments that are left out; to remove its costs or ends, use `replace`.
    moves : Moves or {"orthogonal", "king", "octile"}
        Which steps a route may take.
    costs : array_like, optional
        A step costs the value of the cell it enters, times its length. Costs must be above 0 on
        open cells, and ``inf`` makes a wall.
    start : (row, col), optional
        By default the top left corner.
    goal : (row, col) or (n, 2) array_like, optional
        By default the bottom right corner. Of several, routes go to the cheapest.
    step_cost : {"entered", "mean"}
        With "mean", a step costs the mean of its two cells, times its length.
    spacing : float or (dy, dx)
        The length of a step to the next row and to the next column. A diagonal step is then
        ``diagonal_cost * hypot(dy, dx) / sqrt(2)`` long.
    origin : (x, y, yaw)
        Where the bottom left corner lies in the world, and the angle of the rows in radians.

    Examples
    --------
    >>> import mazepath as mp
    >>> maze = mp.Maze([[0, 0, 0], [0, 1, 0]], moves="king", start=(1, 0))
    >>> list(mp.shortest_path(maze))
    [(1, 0), (0, 1), (1, 2)]
    """

    __slots__ = ("_goals", "_hash", "_map", "_start")

    def __init__(
        self,
        walls: ArrayLike,
        *,
        moves: Moves | str = _ORTHOGONAL,
        costs: ArrayLike | None = None,
        start: CellLike | None = None,
        goal: CellsLike | None = None,
        step_cost: str = _ENTERED,
        spacing: ArrayLike = _UNIT_SPACING,
        origin: ArrayLike = _NO_OFFSET,
    ) -> None:
        if isinstance(walls, Maze):
            given = {"moves": moves, "costs": costs, "start": start, "goal": goal}
            given |= {"step_cost": step_cost, "spacing": spacing, "origin": origin}
            unset = Maze.__init__.__kwdefaults__ or {}
            changes = {name: value for name, value in given.items() if value is not unset[name]}
            twin = walls.replace(**changes)
            self._set_up(twin._map, twin._start, twin._goals)
            return
        array, geometry = wall_array(walls), None
        if step_cost is not _ENTERED or spacing is not _UNIT_SPACING or origin is not _NO_OFFSET:
            geometry = checked_geometry(step_cost, spacing, origin)
        self._set_up(new_map(pack_walls(array), array.shape, moves, costs, geometry), start, goal)

    def _set_up(self, grid_map: GridMap, start: Any, goal: Any) -> None:
        self._map, self._start, self._goals = grid_map, NO_CELLS, NO_CELLS
        self._hash: int | None = None
        if start is not None or goal is not None:
            start, goal = (NO_CELLS if end is None else end for end in (start, goal))
            query = query_on(self, start, goal)
            self._start, self._goals = query.sources, query.targets

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new array, True on walls, cells of infinite cost included."""
        cells = open_cells(unpadded(self._map.passable, self.shape[1]), self.shape[1])
        return np.logical_not(cells, out=cells)

    @property
    def shape(self) -> Shape:
        """The numbers of rows and columns."""
        return self._map.shape

    @property
    def moves(self) -> Moves:
        """Which steps a route may take."""
        return self._map.moves

    @property
    def costs(self) -> NDArray[Any] | None:
        """The terrain costs, read-only, or None."""
        return self._map.terrain and self._map.terrain.costs.given.view()

    @property
    def start(self) -> Cell | None:
        """One (row, col), or None."""
        return self._start[0] if self._start else None

    @property
    def goal(self) -> Cell | Cells | None:
        """One (row, col), a tuple of several, or None."""
        return self._goals[0] if len(self._goals) == 1 else _tuples(self._goals)

    @property
    def step_cost(self) -> str:
        """Whether a step costs the cell "entered" or the "mean" of its two cells."""
        return geometry_of(self._map).step_cost

    @property
    def spacing(self) -> tuple[float, float]:
        """The distance (dy, dx) between rows and between columns."""
        return geometry_of(self._map).spacing

    @property
    def origin(self) -> tuple[float, float, float]:
        """The (x, y, yaw) of the bottom left corner."""
        return geometry_of(self._map).origin

    def to_world(self, cell: CellsLike) -> Any:
        """Return the (x, y) of a (row, col)'s centre, or an (n, 2) array for as many cells.

        Examples
        --------
        >>> import mazepath as mp
        >>> mp.Maze([[0, 0], [0, 0]], spacing=0.5, origin=(10, 20, 0)).to_world((0, 0))
        (10.25, 20.75)
        """
        return centres_of(self.shape, geometry_of(self._map), cell)

    def to_cells(self, xy: ArrayLike) -> Any:
        """Return the (row, col) that holds a point (x, y), or an (n, 2) array for as many points.

        A cell holds its left and bottom sides. A point off the map is a MazeError.

        Examples
        --------
        >>> import mazepath as mp
        >>> mp.Maze([[0, 0], [0, 0]], spacing=0.5, origin=(10, 20, 0)).to_cells((10.9, 20.1))
        (1, 1)
        """
        return cells_holding(self.shape, geometry_of(self._map), xy)

    def replace(self, **changes: Any) -> Maze:
        """Return a maze with some of the constructor's arguments changed.

        What has not changed is shared, so new ends take microseconds on any map.

        Examples
        --------
        >>> import mazepath as mp
        >>> mp.Maze([[0, 0, 0]], start=(0, 1)).replace(goal=(0, 0)).start
        (0, 1)
        """
        if unknown := changes.keys() - MAP_ARGUMENTS - {"start", "goal"}:
            raise MazeError(f"a Maze has no {min(unknown)!r} to replace")
        start, goal = changes.pop("start", self._start), changes.pop("goal", self._goals)
        if not changes:
            return maze_on(self._map, start, goal)
        # Ends that were checked against the old map must be checked again.
        start, goal = (
            (end.to_array() if end else None) if isinstance(end, CellSet) else end
            for end in (start, goal)
        )
        return maze_on(changed_map(self._map, changes), start, goal)

    def __array__(self, dtype: DTypeLike | None = None, copy: bool | None = None) -> NDArray[Any]:
        if copy is False:
            raise MazeError("a Maze holds its walls as bits, so an array of them is always a copy")
        return np.asarray(self.walls, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        return self._settings() == other._settings() and same_cells(self._map, other._map)

    def __hash__(self) -> int:
        if self._hash is None:
            self._hash = hash((self._settings(), checksum_of(self._map)))
        return self._hash

    def _settings(self) -> tuple[Any, ...]:
        return self.shape, self.moves, self.start, self.goal, geometry_of(self._map)

    def __getstate__(self) -> tuple[Any, ...]:
        # Stored data: independent of the kernels' padding, and never changed without a version.
        if (prepared := self._map.prepared) is not None:
            return _PREPARED_PICKLE_VERSION, prepared, self.origin, self.start, _tuples(self._goals)
        bits = unpadded(self._map.bits, self.shape[1]).tobytes()
        moves = self.moves.diagonal, self.moves.diagonal_cost
        ends = self.start, _tuples(self._goals)
        return _PICKLE_VERSION, self.shape, bits, moves, self.costs, *ends, *geometry_of(self._map)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] == _PREPARED_PICKLE_VERSION:
            _, prepared, origin, start, goals = state
            self._set_up(changed_map(prepared.new_map(), {"origin": origin}), start, goals)
            return
        if state[0] > _PICKLE_VERSION:
            raise MazeError(f"this Maze was pickled in format {state[0]}, by a newer mazepath")
        _, shape, stored, moves, costs, start, goals, *geometry = state  # none in format 1
        bits = all_walls(*shape)
        unpadded(bits, shape[1])[:] = np.frombuffer(stored, np.uint8).reshape(shape[0], -1)
        self._set_up(new_map(bits, shape, Moves(*moves), costs, Geometry(*geometry)), start, goals)

    def __repr__(self) -> str:
        ends = f"start={self.start}, goal={self.goal}"
        prepared = "" if self._map.prepared is None else ", prepared"
        return f"<Maze of shape {self.shape}, {self.moves}, {ends}{prepared}>"

    def _repr_png_(self) -> bytes | None:
        """Show as a picture in Jupyter."""
        # The one import that points upward: Jupyter looks for this method on the class.
        from mazepath.formats.write.drawing import thumbnail_png

        return thumbnail_png(self)


MazeLike = Maze | ArrayLike


def _tuples(cells: CellSet) -> Cells | None:
    return tuple(cells[i] for i in range(len(cells))) or None


def maze_on(grid_map: GridMap, start: Any = None, goal: Any = None) -> Maze:
    maze = Maze.__new__(Maze)
    maze._set_up(grid_map, start, goal)
    return maze


def with_map(maze: Maze, grid_map: GridMap) -> Maze:
    """Return a maze with the same ends, on a map with the same walls."""
    return maze_on(grid_map, maze._start, maze._goals)


def as_maze(maze: MazeLike) -> Maze:
    return maze if isinstance(maze, Maze) else Maze(maze)


def map_of(maze: MazeLike) -> GridMap:
    return as_maze(maze)._map


def corners(shape: Shape) -> tuple[Cell, Cell]:
    """Return the start and the goal of a maze that has none of its own."""
    return (0, 0), (shape[0] - 1, shape[1] - 1)


def default_ends(maze: Maze) -> tuple[CellSet | Cell, CellSet | Cell]:
    start, goal = corners(maze._map.shape)
    return maze._start or start, maze._goals or goal


def goals_of(maze: Maze) -> Cells:
    """Return the maze's goals, be they none, one or several."""
    cells = np.reshape(maze.goal or (), (-1, 2)).tolist()
    return tuple((row, col) for row, col in cells)


def query_on(
    maze: MazeLike, start: Any, goal: Any, may_be_wall: str | None = None, name: str = "start"
) -> MapQuery:
    """Resolve a user's ends: None is the default, and NO_CELLS leaves that end out.

    There can be several of the first end if its `name` is not "start".
    """
    if not isinstance(maze, Maze):
        maze = Maze(maze)
    if start is None or goal is None:
        own = default_ends(maze)
        start, goal = own[0] if start is None else start, own[1] if goal is None else goal
    if (query := plain_query(maze._map, start, goal)) is None:
        sources, targets = checked_ends(maze._map, {name: start, "goal": goal}, may_be_wall)
        if sources and name == "start":
            only_cell(sources, name)
        query = plain_query(maze._map, sources, targets)
        assert query is not None
    return query
