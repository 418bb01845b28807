from typing import final

from mazepath._kernels.index.map_index import MapIndex

@final
class Labelling:
    def __init__(self, owner: MapIndex, most_hubs: int) -> None: ...
    def run(self) -> None: ...

def place_landmarks(owner: MapIndex) -> None: ...
