"""A maze is a map, which holds the walls, moves and costs, with default ends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import ArrayLike, DTypeLike, NDArray

from mazepath._inputs.checks import MoreThanAnArray
from mazepath._inputs.ends import Cell, CellLike, Cells, CellsLike, checked_cell_set, end_cells
from mazepath._inputs.geometry import Geometry
from mazepath._inputs.packing import Shape, all_walls, open_cells, pack_walls, unpadded, wall_array
from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.search.query import NO_CELLS, CellSet, MapQuery, plain_query
from mazepath.errors import MazeError
from mazepath.maps import (
    MAP_ARGUMENTS,
    PLAIN,
    Map,
    built_map,
    changed_map,
    features_of,
    geometry_of,
    new_map,
    rebuilt_map,
    require_plain,
)
from mazepath.moves import MoveRule, Moves, as_moves

if TYPE_CHECKING:
    from collections.abc import Iterable, Sequence

    from mazepath._inputs.links import Link
    from mazepath.any_grid.any_map import AnyMap


class _Flag(int):
    def __repr__(self) -> str:
        return repr(bool(self))


_PICKLE_VERSION, _PREPARED_PICKLE_VERSION, _ANY_GRID_PICKLE_VERSION = 2, 3, 4
# Defaults are objects of their own, so that `is` tells them from equal values that a caller gives.
_ORTHOGONAL, _ENTERED = "".join("orthogonal"), "".join(PLAIN.step_cost)
_UNIT_SPACING, _NO_OFFSET = (*PLAIN.spacing,), (*PLAIN.origin,)
_NO_WRAP: Any = _Flag(False)
_CLIMB: Any = _Flag(True)


class Maze(MoreThanAnArray):
    """An immutable grid of walls, with its rule for moves, its costs and its default ends.

    Build one to ask several questions of a map: it keeps what they derive from it. It can be
    pickled, and shared between threads. Mazes are equal if all their attributes are, and
    ``np.asarray(maze)`` is its walls.

    Parameters
    ----------
    walls : array_like or Maze, optional
        2-D or 3-D numbers, of which 0 is open and anything else is a wall. By default, the walls
        are the cells of `costs` that are NaN, inf or masked. A Maze also supplies the arguments
        that are left out; to remove its costs or ends, use `replace`.
    moves : Moves, Stencil or {"orthogonal", "king", "octile", "hex"}
        Which steps a route may take. With "hex", odd rows lie half a cell to the right.
    costs : array_like, optional
        A step costs the value of the cell it enters, times its length. Costs must be above 0 on
        open cells, and ``inf`` makes a wall.
    start : (row, col), optional
        By default the top left corner. In 3-D a cell is (floor, row, col), and has no default.
    goal : (row, col) or (n, 2) array_like, optional
        By default the bottom right corner. Of several, routes go to the cheapest.
    step_cost : {"entered", "mean"}
        With "mean", a step costs the mean of its two cells, times its length.
    spacing : float, (dy, dx) or (dz, dy, dx)
        The length of a step to the next row and to the next column. A diagonal step is then
        ``diagonal_cost * hypot(dy, dx) / sqrt(2)`` long.
    origin : (x, y, yaw)
        Where the bottom left corner lies in the world, and the angle of the rows in radians.
    wrap : bool, or one for each axis
        A move that leaves by one edge comes in at the opposite one.
    links : sequence of Link, optional
        Steps between any two open cells, such as stairs and portals. Tuples will do.
    climb : bool
        If False, moves stay on their floor, and only links join floors.
    move_costs : (len(moves.offsets), *shape) array_like, optional
        Multiplies the cost of leaving each cell by each move. ``inf`` forbids the move.

    Examples
    --------
    >>> import mazepath as mp
    >>> maze = mp.Maze([[0, 0, 0], [0, 1, 0]], moves="king", start=(1, 0))
    >>> list(mp.shortest_path(maze))
    [(1, 0), (0, 1), (1, 2)]
    """

    __slots__ = ("_goals", "_hash", "_map", "_start", "_twin")

    def __init__(
        self,
        walls: ArrayLike | None = None,
        *,
        moves: MoveRule | str = _ORTHOGONAL,
        costs: ArrayLike | None = None,
        start: CellLike | None = None,
        goal: CellsLike | None = None,
        step_cost: str = _ENTERED,
        spacing: ArrayLike = _UNIT_SPACING,
        origin: ArrayLike = _NO_OFFSET,
        wrap: bool | Sequence[bool] = _NO_WRAP,
        links: Iterable[Link | Sequence[Any]] | None = None,
        climb: bool = _CLIMB,
        move_costs: ArrayLike | None = None,
    ) -> None:
        has_geometry = step_cost is not _ENTERED or spacing is not _UNIT_SPACING
        has_features = wrap is not _NO_WRAP or links is not None or move_costs is not None
        is_more = has_geometry or has_features or origin is not _NO_OFFSET or climb is not _CLIMB
        if not (is_more or walls is None or isinstance(walls, Maze)):  # the short way, for speed
            walls = wall_array(walls)
            if walls.ndim == 2 and type(rule := as_moves(moves)) is Moves:
                self._set_up(new_map(pack_walls(walls), walls.shape, rule, costs), start, goal)
                return
        given: dict[str, Any] = {"moves": moves, "costs": costs, "start": start, "goal": goal}
        given |= {"step_cost": step_cost, "spacing": spacing, "origin": origin, "wrap": wrap}
        given |= {"links": links, "climb": climb, "move_costs": move_costs}
        unset = Maze.__init__.__kwdefaults__ or {}
        changes = {name: value for name, value in given.items() if value is not unset[name]}
        if isinstance(walls, Maze):
            twin = walls.replace(**changes)
            self._set_up(twin._map, twin._start, twin._goals)
        else:
            arguments = unset | {"walls": walls, "spacing": 1, "wrap": False} | changes
            self._set_up(built_map(arguments), start, goal)

    def _set_up(self, grid_map: Map, start: Any, goal: Any) -> None:
        self._map, self._twin = grid_map, None
        self._start: CellSet | Cells = NO_CELLS
        self._goals: CellSet | Cells = NO_CELLS
        self._hash: int | None = None
        if start is None and goal is None:
            return
        start, goal = (NO_CELLS if end is None else end for end in (start, goal))
        if isinstance(grid_map, GridMap):
            query = query_on(self, start, goal)
            self._start, self._goals = query.sources, query.targets
        else:
            self._start = _distinct_cells(grid_map, start, "start")
            self._goals = _distinct_cells(grid_map, goal, "goal")

    @property
    def walls(self) -> NDArray[np.bool_]:
        """A new array, True on walls, cells of infinite cost included."""
        cells = open_cells(self._map.passable, self.shape)
        return np.logical_not(cells, out=cells)

    @property
    def shape(self) -> Shape:
        """The numbers of rows and columns, after that of floors in 3-D."""
        return self._map.shape

    @property
    def moves(self) -> MoveRule:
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
    def spacing(self) -> tuple[float, ...]:
        """The distance between cells along each axis: (dy, dx), or (dz, dy, dx)."""
        return geometry_of(self._map).spacing

    @property
    def origin(self) -> tuple[float, float, float]:
        """The (x, y, yaw) of the bottom left corner."""
        return geometry_of(self._map).origin

    @property
    def wrap(self) -> tuple[bool, ...]:
        """Whether each axis wraps round."""
        return tuple(features_of(self._map)["wrap"])

    @property
    def links(self) -> tuple[Link, ...]:
        """The links, in the order given."""
        return features_of(self._map)["links"] or ()

    @property
    def climb(self) -> bool:
        """Whether moves may change floor. It is always True in 2-D."""
        return bool(features_of(self._map)["climb"])

    @property
    def move_costs(self) -> NDArray[Any] | None:
        """The factor for leaving each cell by each move, read-only, or None."""
        return None if isinstance(self._map, GridMap) else self._map.move_costs

    def to_world(self, cell: CellsLike) -> Any:
        """Return the (x, y) of a (row, col)'s centre, or an (n, 2) array for as many cells.

        Examples
        --------
        >>> import mazepath as mp
        >>> mp.Maze([[0, 0], [0, 0]], spacing=0.5, origin=(10, 20, 0)).to_world((0, 0))
        (10.25, 20.75)
        """
        from mazepath.world import centres_of

        return centres_of(self._map, cell)

    def to_cells(self, xy: ArrayLike) -> Any:
        """Return the (row, col) that holds a point (x, y), or an (n, 2) array for as many points.

        A cell holds its left and bottom sides. A point off the map is a MazeError.

        Examples
        --------
        >>> import mazepath as mp
        >>> mp.Maze([[0, 0], [0, 0]], spacing=0.5, origin=(10, 20, 0)).to_cells((10.9, 20.1))
        (1, 1)
        """
        from mazepath.world import cells_holding

        return cells_holding(self._map, xy)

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
            raise MazeError(f"a Maze has no {min(unknown)!r} to replace: use an argument of Maze")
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
            raise MazeError("an array of a Maze's walls is always a copy: leave out copy=False")
        return np.asarray(self.walls, dtype)

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Maze):
            return NotImplemented
        from mazepath.comparing import same_cells

        return self._settings() == other._settings() and same_cells(self._map, other._map)

    def __hash__(self) -> int:
        if self._hash is None:
            from mazepath.comparing import checksum_of

            self._hash = hash((self._settings(), checksum_of(self._map)))
        return self._hash

    def _settings(self) -> tuple[Any, ...]:
        features = self.wrap, self.links, self.climb
        return self.shape, self.moves, self.start, self.goal, geometry_of(self._map), features

    def __getstate__(self) -> tuple[Any, ...]:
        # Stored data: independent of the kernels' padding, and never changed without a version.
        if not isinstance(self._map, GridMap):
            from mazepath.storing import stored_arrays

            packed = np.packbits(open_cells(self._map.bits, self.shape))
            return _ANY_GRID_PICKLE_VERSION, self.shape, packed.tobytes(), stored_arrays(self)
        if (prepared := self._map.prepared) is not None:
            return _PREPARED_PICKLE_VERSION, prepared, self.origin, self.start, _tuples(self._goals)
        bits = unpadded(self._map.bits, self.shape[1]).tobytes()
        moves = self._map.moves.diagonal, self._map.moves.diagonal_cost
        ends = self.start, _tuples(self._goals)
        return _PICKLE_VERSION, self.shape, bits, moves, self.costs, *ends, *geometry_of(self._map)

    def __setstate__(self, state: tuple[Any, ...]) -> None:
        if state[0] == _PREPARED_PICKLE_VERSION:
            _, prepared, origin, start, goals = state
            self._set_up(changed_map(prepared.new_map(), {"origin": origin}), start, goals)
            return
        if state[0] == _ANY_GRID_PICKLE_VERSION:
            from mazepath.storing import stored_arguments

            _, shape, packed, arrays = state
            cells = np.unpackbits(~np.frombuffer(packed, np.uint8), count=np.prod(shape))
            Maze.__init__(self, cells.reshape(shape), **stored_arguments(arrays))
            return
        if state[0] > _PICKLE_VERSION:
            raise MazeError(f"this Maze was pickled in format {state[0]}: use a newer mazepath")
        _, shape, stored, moves, costs, start, goals, *geometry = state  # none in format 1
        bits = all_walls(*shape)
        unpadded(bits, shape[1])[:] = np.frombuffer(stored, np.uint8).reshape(shape[0], -1)
        self._set_up(new_map(bits, shape, Moves(*moves), costs, Geometry(*geometry)), start, goals)

    def __repr__(self) -> str:
        terrain, goals = self._map.terrain, len(self._goals)
        parts = {
            f"{self.moves}, start={self.start}": True,
            f"goal={self.goal}" if goals <= 8 else f"{goals} goals": True,
            f"costs from {terrain.lowest:g} to {terrain.highest:g}" if terrain else "": terrain,
            f"step_cost={self.step_cost!r}": self.step_cost != PLAIN.step_cost,
            f"spacing={self.spacing}": set(self.spacing) != {1},
            f"origin={self.origin}": any(self.origin),
            f"wrap={self.wrap}": any(self.wrap),
            f"{len(self.links)} link{'s' * (len(self.links) > 1)}": self.links,
            "climb=False": not self.climb,
            "move_costs": self.move_costs is not None,
            "prepared": self._map.prepared,
        }
        return f"<Maze of shape {self.shape}, {', '.join(filter(parts.get, parts))}>"

    def _repr_png_(self) -> bytes | None:
        """Show as a picture in Jupyter."""
        # The one import that points upward: Jupyter looks for this method on the class.
        from mazepath.formats.write.drawing import thumbnail_png

        return thumbnail_png(self)


MazeLike = Maze | ArrayLike


def _tuples(cells: CellSet | Cells) -> Cells | None:
    return tuple(cells[i] for i in range(len(cells))) or None


def _distinct_cells(grid_map: Map, given: Any, name: str) -> CellSet | Cells:
    if isinstance(given, CellSet):  # NO_CELLS
        return given
    return tuple(sorted(set(map(tuple, end_cells(grid_map, given, name).tolist()))))


def maze_on(grid_map: Map, start: Any = None, goal: Any = None) -> Maze:
    maze = Maze.__new__(Maze)
    maze._set_up(grid_map, start, goal)
    return maze


def with_map(maze: Maze, grid_map: GridMap) -> Maze:
    """Return a maze with the same ends, on a map with the same walls."""
    return maze_on(grid_map, maze._start, maze._goals)


def as_maze(maze: MazeLike) -> Maze:
    return maze if isinstance(maze, Maze) else Maze(maze)


def is_plain(maze: Maze) -> bool:
    """Say whether the 2-D kernels can take the maze."""
    return type(maze._map) is GridMap


def map_of(maze: MazeLike, what: str = "this function") -> GridMap:
    """Return the map of a plain maze. `what` refuses any other."""
    grid_map = as_maze(maze)._map
    return grid_map if type(grid_map) is GridMap else require_plain(grid_map, what)


def any_map_of(maze: Maze) -> AnyMap:
    """Return the map for the engine. For a plain maze, that is a twin which the maze keeps."""
    if not isinstance(maze._map, GridMap):
        return maze._map
    twin: Any = maze._twin or rebuilt_map(maze._map, {}, may_be_plain=False)
    maze._twin = twin
    return twin  # type: ignore[no-any-return]


def corners(shape: Shape) -> tuple[Cell, Cell]:
    """Return the start and the goal of a 2-D maze that has none of its own."""
    return (0, 0), (shape[0] - 1, shape[1] - 1)


def default_ends(maze: Maze) -> tuple[Any, Any]:
    start, goal = corners(maze._map.shape)
    return maze._start or start, maze._goals or goal


def end_or_default(maze: Maze, given: Any, name: str) -> Any:
    """Return the cells that were given as "start", "source" or "goal", or else the default."""
    if given is not None:
        return given
    if own := maze.goal if name.startswith("goal") else maze.start:
        return own
    if len(maze.shape) == 3:
        raise MazeError(
            f"the maze of shape {maze.shape} is 3-D, so it has no default {name}: give one as "
            "(floor, row, col)"
        )
    return corners(maze.shape)[name.startswith("goal")]


def goals_of(maze: Maze) -> Cells:
    """Return the maze's goals, be they none, one or several."""
    return _tuples(maze._goals) or ()


def query_on(
    maze: MazeLike, start: Any, goal: Any, may_be_wall: str | None = None, name: str = "start"
) -> MapQuery:
    """Resolve a user's ends on a plain maze: None is the default, and NO_CELLS leaves one out.

    There can be several of the first end if its `name` is not "start".
    """
    if not isinstance(maze, Maze):
        maze = Maze(maze)
    if type(grid_map := maze._map) is not GridMap:
        grid_map = map_of(maze)
    if start is None or goal is None:
        own = default_ends(maze)
        start, goal = own[0] if start is None else start, own[1] if goal is None else goal
    if (query := plain_query(grid_map, start, goal, may_be_wall == "goal")) is None:
        sources = checked_cell_set(grid_map, start, name, name == may_be_wall)
        targets = checked_cell_set(grid_map, goal, "goal", may_be_wall == "goal")
        query = plain_query(grid_map, sources, targets)
        assert query is not None
    return query
