from typing import final

import numpy as np
from numpy.typing import NDArray

from mazepath.every_route.motzkin_words import Words

LIMB_BITS: int
SYMBOLS: tuple[int, int, int, int]

@final
class WordCounts:
    def __init__(self, words: Words, most_limbs: int) -> None: ...
    def limbs_of(self, word: int) -> NDArray[np.uint64]: ...

@final
class CellStep:
    def __init__(
        self,
        whole: WordCounts,
        shortened: WordCounts,
        column: int,
        live: int,
        down: bool,
        limbs: int,
        cancelled: NDArray[np.uint8],
    ) -> None: ...
    def cross(self, share: int, shares: int) -> None: ...
    def stop(self, share: int, shares: int) -> None: ...
    def seal(self, share: int, shares: int) -> None: ...
    def attach(self, before: WordCounts) -> None: ...
