"""Compare the cells of maps, and hash them."""

import zlib
from typing import Any

import numpy as np

from mazepath._inputs.packing import patches
from mazepath.maps import Map, features_of


def same_cells(one: Map, other: Map) -> bool:
    """Compare the walls and all the costs of two maps of one shape."""
    if one.passable is not other.passable and not np.array_equal(one.passable, other.passable):
        return False
    costs = (each.terrain and each.terrain.costs.given for each in (one, other))
    return _same(*costs) and _same(*(features_of(each)["move_costs"] for each in (one, other)))


def _same(ours: Any, theirs: Any) -> bool:
    if ours is None or theirs is None or ours is theirs:
        return ours is theirs
    ours, theirs = (array.reshape(len(array), -1) for array in (ours, theirs))
    return all(np.array_equal(ours[part], theirs[part], equal_nan=True) for part in patches(ours))


def checksum_of(grid_map: Map) -> int:
    checksum = zlib.crc32(grid_map.passable.data)
    if grid_map.terrain is not None:
        costs = grid_map.terrain.costs.given.reshape(1, -1)
        for patch in patches(costs):
            # Equal costs must give equal bytes, whatever their type, and -0.0 or NaN on walls.
            values = np.where(costs[patch] > 0, costs[patch], 0)
            with np.errstate(over="ignore"):
                checksum = zlib.crc32(values.astype(np.float64).data, checksum)
    return checksum
