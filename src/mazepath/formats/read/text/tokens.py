"""A grid's tokens: where they stand, and what they can mean."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from mazepath.errors import MazeError

_SYMBOLS = {"#": "1#Xx@█", "*": "*", ".": "0.Oo", "S": "SsAa", "E": "EeGgFfBb", "$": "$"}
MEANINGS = {symbol: cell for cell, symbols in _SYMBOLS.items() for symbol in symbols}
MEANINGS |= {" ": " ", "\t": " "}
CELLS, MARKS = ("".join(map(_SYMBOLS.__getitem__, cells)) for cells in ("#*.", "SE$"))
NUMBER = re.compile(
    r"(?i)[-+]?(?:(?!0\d)\d+(?:[.,]\d*)?(?:e[-+]?\d+)?|\.\d+|nan|inf(?:inity)?)", re.A
)
VALUE = re.compile(f"{NUMBER.pattern}|true|false")
NAME_WALLS = "list the walls with --wall-symbols (wall_symbols=)"


class Row(NamedTuple):
    line: int
    text: str
    column: int = 1  # of the first character of `text`; lines and columns count from 1
    tokens: Sequence[str] = ""  # a str if each is one character; an empty one is a space

    def where(self, index: int) -> str:
        """Name the place of a token. A row in brackets may run over several lines."""
        begin = end = 0
        for token in self.tokens[: index + 1]:
            if token != " " and (found := self.text.find(token, end)) >= 0:
                begin, end = found, found + len(token)
        *above, before = self.text[:begin].split("\n")
        return (
            f"line {self.line + len(above)}, column {len(before) + (1 if above else self.column)}"
        )


def spare(characters: str, walls: str) -> str:
    """Return those of the characters that the user has not named as walls."""
    return "".join(character for character in characters if character not in walls)


def second_grid(line: int, otherwise: str = "") -> MazeError:
    return MazeError(f"a second grid begins on line {line}: keep one maze to a file{otherwise}")
