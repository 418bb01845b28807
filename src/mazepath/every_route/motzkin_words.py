"""A minimal perfect hash of the states of a frontier across a grid (see sweep_dense.pyx).

A word is cut in two. Those with the same high half lie side by side, in a run, so a word's rank
is the first rank of its run plus the place of its low half among those that fit such a run.
"""

from collections import Counter
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._kernels.every_route.sweep_dense import SYMBOLS

NOTHING, LEFT, RIGHT, END = SYMBOLS
LONGEST_WORD = 24
_RUN = np.dtype([("first_rank", np.int64), ("size", np.int32), ("first_low", np.int32)])

# For each end that a word holds, in rising order: the most arcs that may lie over it.
Depths = tuple[int, ...]


class Words:
    """Every word of `length` symbols whose arcs are balanced and whose ends fit `depths`."""

    def __init__(self, length: int, depths: Depths) -> None:
        self.length, self.low_length = length, length // 2
        lows = _halves(range(self.low_length), LEFT, depths)
        highs = _halves(range(length - self.low_length)[::-1], RIGHT, depths)
        kinds = _kind(lows.height, lows.ends, lows.deep_ends)
        order = kinds.argsort(kind="stable")
        kinds, self.lows, self.highs = kinds[order], lows.word[order], highs.word
        self.places = np.full(4**self.low_length, 2**31 - 1, np.int32)
        self.places[self.lows] = np.arange(len(kinds)) - kinds.searchsorted(kinds // 2 * 2)
        least = _kind(highs.height, len(depths) - highs.ends, 0)
        firsts = kinds.searchsorted(least)
        sizes = kinds.searchsorted(least + 1 - highs.deep_ends, "right") - firsts
        self.runs = np.zeros(4 ** (length - self.low_length), _RUN)
        self.runs["first_rank"][self.highs] = sizes.cumsum() - sizes
        self.runs["size"][self.highs] = sizes
        self.runs["first_low"][self.highs] = firsts
        self.count = int(sizes.sum())


def hash_bytes(length: int) -> int:
    """Return a bound on the memory of `Words`."""
    return (_RUN.itemsize + 16) << 2 * (length - length // 2)


@lru_cache(256)
def word_counts(longest: int, depths: Depths) -> tuple[int, ...]:
    """Return how many words there are of each length up to `longest`, without making them."""
    prefixes, counts = Counter({(0, 0, 0): 1}), []
    for _ in range(longest + 1):
        counts.append(prefixes[0, len(depths), 0] + prefixes[0, len(depths), 1])
        before, prefixes = prefixes, Counter()
        for (height, ends, deep_ends), count in before.items():
            for after in range(max(height - 1, 0), min(height + 1, longest // 2) + 1):
                prefixes[after, ends, deep_ends] += count
            if ends < len(depths) and height <= depths[-1]:
                prefixes[height, ends + 1, deep_ends + (height > depths[0])] += count
    return tuple(counts)


class _Halves(NamedTuple):
    word: NDArray[np.int32]
    height: NDArray[np.int32]  # the arcs left open at the cut
    ends: NDArray[np.int32]
    deep_ends: NDArray[np.int32]  # those under more arcs than the shallower end may be: 0 or 1


def _kind(
    height: NDArray[np.int32], ends: NDArray[np.int32], deep_ends: NDArray[np.int32] | int
) -> NDArray[np.int32]:
    return np.asarray((height * 3 + ends) * 2 + deep_ends, np.int32)


def _halves(columns: range, opening: int, depths: Depths) -> _Halves:
    """Return the halves in order, growing them from the word's edge towards the cut."""
    shallowest, deepest = min(depths, default=0), max(depths, default=0)
    symbols = np.array([[NOTHING], [opening], [LEFT + RIGHT - opening], [END]], np.int32)
    rises, is_end = np.array([[0], [1], [-1], [0]], np.int32), symbols == END
    word = height = ends = deep = np.zeros(1, np.int32)
    for column in columns:
        word, height, ends = word | symbols << 2 * column, height + rises, ends + is_end
        deep = deep + (is_end & (height > shallowest))
        fits = (height >= 0) & (ends <= len(depths)) & (deep < 2) & ~(is_end & (height > deepest))
        word, height, ends, deep = word[fits], height[fits], ends[fits], deep[fits]
    order = word.argsort()
    return _Halves(word[order], height[order], ends[order], deep[order])
