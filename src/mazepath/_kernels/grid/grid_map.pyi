from typing_extensions import disjoint_base

from mazepath._inputs.geometry import Geometry
from mazepath._inputs.packing import Bits, Shape
from mazepath._inputs.terrain import Terrain
from mazepath.moves import Moves
from mazepath.prepared.storing import Prepared

@disjoint_base
class GridMap:
    def __init__(
        self,
        bits: Bits,
        shape: Shape,
        moves: Moves,
        terrain: Terrain | None,
        geometry: Geometry | None,
    ) -> None: ...
    @property
    def bits(self) -> Bits: ...
    @property
    def passable(self) -> Bits: ...
    @property
    def shape(self) -> Shape: ...
    @property
    def moves(self) -> Moves: ...
    @property
    def terrain(self) -> Terrain | None: ...
    @property
    def geometry(self) -> Geometry | None: ...
    @property
    def prepared(self) -> Prepared | None: ...
    def indexed_by(self, prepared: Prepared | None) -> GridMap: ...
    @property
    def even_step_cost(self) -> float | None: ...
