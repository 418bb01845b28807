import numpy as np
from numpy.typing import NDArray

def carry_counts(
    sources: NDArray[np.int32],
    targets: NDArray[np.int32],
    before: NDArray[np.uint64],
    after: NDArray[np.uint64],
) -> None: ...
def carry_longest(
    sources: NDArray[np.int32],
    targets: NDArray[np.int32],
    choices: NDArray[np.uint8],
    steps: NDArray[np.int64],
    before: NDArray[np.int64],
    after: NDArray[np.int64],
) -> None: ...
def carry_histograms(
    sources: NDArray[np.int32],
    begins: NDArray[np.int64],
    destinations: NDArray[np.int64],
    spacing: int,
    before: NDArray[np.uint64],
    after: NDArray[np.uint64],
) -> None: ...
