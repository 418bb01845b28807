from typing_extensions import disjoint_base

from mazepath._kernels.index.map_index import MapIndex

@disjoint_base
class NodeGraph:
    def __init__(self, owner: MapIndex) -> None: ...
    @property
    def edges(self) -> int: ...
