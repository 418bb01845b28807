"""What each character of a grid means."""

import re

import numpy as np
from numpy.typing import NDArray

WALLS = "1#Xx*@█"
FLOOR = "0. Oo"
STARTS = "SsAa"
GOALS = "EeGgFfBb"
START_AND_GOAL = "$"

# The codes in a parsed grid. A star may be a wall, or a route that was printed.
OPEN, WALL, STAR, START, GOAL, BOTH_ENDS = range(6)
UNKNOWN = 255
Codes = NDArray[np.uint8]


class Symbols:
    """With `walls` given, those are the only walls, and any unknown symbol is floor."""

    def __init__(self, walls: str | None) -> None:
        self.are_given = walls is not None
        meanings = [(WALLS, OPEN if walls else WALL), (FLOOR, OPEN), (STARTS, START), (GOALS, GOAL)]
        meanings += [(START_AND_GOAL, BOTH_ENDS), (walls, WALL) if walls else ("*", STAR)]
        self.codes = {symbol: code for symbols, code in meanings for symbol in symbols}
        self.walls = "".join(symbol for symbol, code in self.codes.items() if code in (WALL, STAR))
        self._table = {ord(symbol): code for symbol, code in self.codes.items()}
        self._bytes = bytes(
            self._table.get(byte, OPEN if walls else UNKNOWN) for byte in range(256)
        )
        self._unknown = re.compile(f"[^{re.escape(''.join(self.codes))}]")

    def encode_rows(self, rows: list[str]) -> Codes:
        """Return the codes of all the rows, end to end."""
        if not (self.are_given or rows[0].strip("01")) and all(map(str.isascii, rows)):
            # Big files are mostly digits, whose codes are their values: far quicker than a table.
            values = np.frombuffer(bytearray().join(map(str.encode, rows)), np.uint8)
            values -= ord("0")
            if values.max() <= WALL:
                return values
        return np.frombuffer(b"".join(map(self.encode, rows)), np.uint8)

    def encode(self, cells: str) -> bytes:
        """Return a code for each character, which may be UNKNOWN."""
        if cells.isascii():
            return cells.encode().translate(self._bytes)
        cells = self._unknown.sub("\x7f", cells)
        return cells.translate(self._table | {0x7F: self._bytes[0x7F]}).encode("latin-1")
