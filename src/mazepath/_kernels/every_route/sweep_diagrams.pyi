import numpy as np
from numpy.typing import NDArray

def follow_ranks(
    targets: NDArray[np.int32],
    completions: NDArray[np.uint64],
    ranks: NDArray[np.uint64],
    arcs: NDArray[np.intp],
) -> None: ...
def restrict(
    arcs: NDArray[np.int32], states: int, layer: int, edge_bit: int
) -> NDArray[np.int32]: ...
