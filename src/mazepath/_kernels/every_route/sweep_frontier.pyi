import numpy as np
from numpy.typing import NDArray

SPARE_ROOM: int

def sweep_junction(
    before: NDArray[np.uint64],
    slot: int,
    is_first_and_end: bool,
    edge_slots: list[int],
    end_slots: list[int],
    spent_slots: list[int],
    after: NDArray[np.uint64],
    table: NDArray[np.int32],
    arcs: NDArray[np.int32],
    choices: NDArray[np.uint8],
) -> tuple[int, int] | None: ...
