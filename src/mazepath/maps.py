"""Build, change and compare maps: all of a maze but its default ends."""

import zlib
from typing import Any

import numpy as np

from mazepath._inputs.geometry import Geometry, checked_geometry
from mazepath._inputs.packing import Bits, Shape, pack_walls, patches, wall_array
from mazepath._inputs.terrain import Costs, survey
from mazepath._kernels.grid.grid_map import GridMap
from mazepath.errors import MazeError
from mazepath.moves import Moves, as_moves

PLAIN: Geometry = Geometry()
MAP_ARGUMENTS = frozenset(("walls", "moves", "costs", *Geometry._fields))


def new_map(
    bits: Bits,
    shape: Shape,
    moves: Moves | str,
    costs: Any = None,
    geometry: Geometry | None = None,
) -> GridMap:
    moves = as_moves(moves)
    if costs is None:
        return GridMap(bits, shape, moves, None, geometry)
    shared = costs if isinstance(costs, Costs) else Costs(costs)
    return GridMap(bits, shape, moves, survey(shared, bits, shape), geometry)


def changed_map(old: GridMap, changes: dict[str, Any]) -> GridMap:
    moves = as_moves(changes.get("moves", old.moves))
    costs = changes.get("costs", old.terrain and old.terrain.costs)
    kept = geometry_of(old)._asdict()
    geometry = checked_geometry(*(changes.get(name, kept[name]) for name in kept))
    if "walls" in changes:
        array = wall_array(changes["walls"])
        return new_map(pack_walls(array), array.shape, moves, costs, geometry)
    if "costs" in changes:
        return new_map(old.bits, old.shape, moves, costs, geometry)
    changed = GridMap(old.bits, old.shape, moves, old.terrain, geometry)
    same_steps = moves == old.moves and geometry._replace(origin=kept["origin"]) == geometry_of(old)
    return changed.indexed_by(old.prepared) if old.prepared and same_steps else changed


def geometry_of(grid_map: GridMap) -> Geometry:
    return grid_map.geometry or PLAIN


def same_cells(one: GridMap, other: GridMap) -> bool:
    """Compare the walls and costs of two maps of one shape."""
    if one.passable is not other.passable and not np.array_equal(one.passable, other.passable):
        return False
    if one.terrain is None or other.terrain is None:
        return one.terrain is other.terrain
    ours, theirs = one.terrain.costs.given, other.terrain.costs.given
    return ours is theirs or all(
        np.array_equal(ours[patch], theirs[patch], equal_nan=True) for patch in patches(ours)
    )


def checksum_of(grid_map: GridMap) -> int:
    checksum = zlib.crc32(grid_map.passable.data)
    if grid_map.terrain is not None:
        costs = grid_map.terrain.costs.given
        for patch in patches(costs):
            # Equal costs must give equal bytes, whatever their type, and -0.0 or NaN on walls.
            values = np.where(costs[patch] > 0, costs[patch], 0)
            with np.errstate(over="ignore"):
                checksum = zlib.crc32(values.astype(np.float64).data, checksum)
    return checksum


def require_equal_steps(grid_map: GridMap, what: str) -> None:
    if grid_map.even_step_cost is None:
        raise MazeError(
            f"{what} counts steps, but the steps of this maze differ in cost: use "
            "shortest_path's default method, or orthogonal or king moves, even costs and spacing"
        )
