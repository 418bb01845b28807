"""Build and change maps: all of a maze but its default ends."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, TypeAlias

from mazepath._inputs.checks import flag
from mazepath._inputs.geometry import Geometry, checked_geometry, checked_wrap
from mazepath._inputs.packing import (
    Bits,
    Shape,
    check_size,
    open_cells,
    pack_walls,
    wall_array,
)
from mazepath._kernels.grid.grid_map import GridMap
from mazepath.errors import MazeError
from mazepath.moves import Moves, as_moves

if TYPE_CHECKING:
    from mazepath.any_grid.any_map import AnyMap

Map: TypeAlias = "GridMap | AnyMap"

PLAIN: Geometry = Geometry()
NO_FEATURES: dict[str, Any] = {"wrap": False, "links": None, "climb": True, "move_costs": None}
MAP_ARGUMENTS = frozenset(("walls", "moves", "costs", *Geometry._fields, *NO_FEATURES))


def new_map(
    bits: Bits, shape: Shape, moves: Moves, costs: Any = None, geometry: Geometry | None = None
) -> GridMap:
    if costs is None:
        return GridMap(bits, shape, moves, None, geometry)
    from mazepath._inputs.terrain import survey

    return GridMap(bits, shape, moves, survey(costs, bits, shape), geometry)


def built_map(given: dict[str, Any], may_be_plain: bool = True) -> Map:
    """Return the kind of map that all of MAP_ARGUMENTS call for."""
    walls, costs = given["walls"], given["costs"]
    if walls is None:
        from mazepath._inputs.terrain import walls_among

        walls, costs = walls_among(costs)
    axes = (array := wall_array(walls)).ndim
    moves, wrap = as_moves(given["moves"], axes), checked_wrap(given["wrap"], axes)
    geometry = checked_geometry(given["step_cost"], given["spacing"], given["origin"], axes)
    links, move_costs, climb = given["links"], given["move_costs"], flag(given["climb"], "climb")
    if links is not None:
        from mazepath._inputs.links import checked_links

        links = checked_links(links, array.shape)
    has_features = axes == 3 or any(wrap) or links is not None or move_costs is not None
    if may_be_plain and isinstance(moves, Moves) and not has_features:
        return new_map(pack_walls(array), array.shape, moves, costs, geometry)
    from mazepath.any_grid.any_map import AnyMap

    return AnyMap(array, moves, costs, geometry, wrap, links, climb or axes == 2, move_costs)


def rebuilt_map(old: Map, changes: dict[str, Any], may_be_plain: bool = True) -> Map:
    found: dict[str, Any] = {"moves": old.moves, "costs": old.terrain and old.terrain.costs}
    found |= geometry_of(old)._asdict() | features_of(old)
    for name in "spacing", "wrap":  # one value suits new walls with any number of axes
        found[name] = found[name][0] if len(set(found[name])) == 1 else found[name]
    if "walls" not in changes:
        check_size(*old.shape, is_plain=False)
        found["walls"] = ~open_cells(old.bits, old.shape)
    return built_map(found | changes, may_be_plain)


def features_of(grid_map: Map) -> dict[str, Any]:
    """Return the arguments that only the second kind of map can hold."""
    if isinstance(grid_map, GridMap):
        return NO_FEATURES | {"wrap": (False, False)}
    return {name: getattr(grid_map, name) for name in NO_FEATURES}


def changed_map(old: Map, changes: dict[str, Any]) -> Map:
    moves = changes.get("moves", old.moves)
    gains_features = any(changes.get(name, none) is not none for name, none in NO_FEATURES.items())
    keeps_its_bits = "walls" not in changes and not gains_features
    if keeps_its_bits and isinstance(old, GridMap) and isinstance(rule := as_moves(moves), Moves):
        return _on_the_same_bits(old, rule, changes)
    return rebuilt_map(old, changes)


def _on_the_same_bits(old: GridMap, moves: Moves, changes: dict[str, Any]) -> GridMap:
    kept = geometry_of(old)._asdict()
    geometry = checked_geometry(**{name: (kept | changes)[name] for name in kept})
    if "costs" in changes:
        return new_map(old.bits, old.shape, moves, changes["costs"], geometry)
    changed = GridMap(old.bits, old.shape, moves, old.terrain, geometry)
    same_steps = moves == old.moves and geometry._replace(origin=kept["origin"]) == geometry_of(old)
    return changed.indexed_by(old.prepared) if old.prepared and same_steps else changed


def geometry_of(grid_map: Map) -> Geometry:
    return grid_map.geometry or PLAIN


def require_plain(grid_map: Map, what: str) -> GridMap:
    if isinstance(grid_map, GridMap):
        return grid_map
    flat = "Maze(maze.walls, start=maze.start, goal=maze.goal)"
    walls = flat if len(grid_map.shape) == 2 else "one floor, such as maze.walls[0]"
    raise MazeError(
        f"{what} needs a plain 2-D maze, and this one has {grid_map.feature}: to go by the walls "
        f"alone, give it {walls}"
    )


def require_equal_steps(grid_map: GridMap, what: str, remedy: str = "") -> None:
    if grid_map.even_step_cost is None:
        even = f"maze.replace(costs=None, spacing=1, moves=Moves({grid_map.moves.diagonal!r}))"
        remedy = remedy or f"to count each as 1, give it {even}"
        raise MazeError(f"{what} counts steps, but the steps of this maze differ in cost: {remedy}")
