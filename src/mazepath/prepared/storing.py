"""An index with the maze that it was built for, and how the two are pickled."""

import hashlib
import os
from typing import Any

from mazepath._kernels.grid.grid_map import GridMap
from mazepath._kernels.index.map_index import MapIndex
from mazepath.maze import Maze, map_of
from mazepath.prepared.building import build_index
from mazepath.prepared.scale import scale_for

# Of the tables' layout and meaning. A stored index of any other version is rebuilt.
VERSION = 1


class Prepared:
    """What the maps that share an index hold. A pickle of several of them has it once."""

    def __init__(self, plain: Maze, index: MapIndex, memory_limit: int) -> None:
        self.plain, self.index, self.memory_limit = plain, index, memory_limit
        self.token = os.urandom(16)  # by which a worker knows that it has this one

    def new_map(self) -> GridMap:
        return map_of(self.plain).indexed_by(self)

    def __reduce__(self) -> tuple[Any, ...]:
        tables = self.index.dump()
        stored = VERSION, _digest(self.plain, tables), tables
        return restore, (self.plain, self.memory_limit, stored)


def restore(plain: Maze, memory_limit: int, stored: Any) -> Prepared:
    """Stored data: pickles name this function, and `stored` alone may differ between versions."""
    grid_map = map_of(plain)
    match stored:
        case (version, digest, [*tables]) if (
            version == VERSION
            and all(type(table) is bytes for table in tables)
            and digest == _digest(plain, tables)
        ):
            index = MapIndex(grid_map, scale_for(grid_map), sum(map(len, tables)), 0)
            index.load(tables)
        case _:
            index = build_index(grid_map, memory_limit)
    return Prepared(plain, index, memory_limit)


def _digest(plain: Maze, tables: list[bytes]) -> bytes:
    """Cover all that the tables depend on, so that damaged or foreign ones are never used."""
    grid_map, costs = map_of(plain), plain.costs
    facts = VERSION, plain.shape, plain.moves, costs is None or costs.dtype.str, *map(len, tables)
    digest = hashlib.sha256(repr(facts).encode())
    for part in grid_map.passable.data, b"" if costs is None else costs.data, *tables:
        digest.update(part)
    return digest.digest()
