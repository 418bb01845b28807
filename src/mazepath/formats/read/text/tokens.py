"""A grid's tokens: where they stand, and what they mean."""

import re
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from mazepath.errors import MazeError

_SYMBOLS = {"#": "1#Xx@█", "*": "*", ".": "0.Oo", "S": "SsAa", "E": "EeGgFfBb", "$": "$"}
MEANINGS = {symbol: cell for cell, symbols in _SYMBOLS.items() for symbol in symbols}
MEANINGS |= {" ": " ", "\t": " "}
CELLS, MARKS = ("".join(map(_SYMBOLS.__getitem__, cells)) for cells in ("#*.", "SE$"))
NUMBER = re.compile(r"(?ai)[-+]?(?:(?!0\d)\d+(?:[.,]\d*)?(?:e[-+]?\d+)?|\.\d+|nan|inf(?:inity)?)")
_MISSING = ("na", "n/a", "null", "none")
VALUE = re.compile("|".join([NUMBER.pattern, "true", "false", *_MISSING]))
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
        column = len(before) + (1 if above else self.column)
        return f"line {self.line + len(above)}, column {column}"


def spare(characters: str, walls: str) -> str:
    """Return those of the characters that the user has not named as walls."""
    return "".join(character for character in characters if character not in walls)


def second_grid(line: int, remedy: str = "keep one maze to a file") -> MazeError:
    return MazeError(f"a second grid begins on line {line}: {remedy}")


def shape_of(rows: list[Row]) -> tuple[int, int]:
    width = mode([len(row.tokens) for row in rows])
    for line, count in [(row.line, len(row.tokens)) for row in rows if len(row.tokens) != width]:
        fault = f"{'add' if count < width else 'remove'} {abs(count - width)}"
        raise MazeError(f"line {line} has {count} cells where other rows have {width}: {fault}")
    return len(rows), width


def as_costs(row: Row) -> list[float]:
    tokens = ["nan" if token.lower() in _MISSING else token for token in row.tokens]
    for index in (i for i, token in enumerate(tokens) if not NUMBER.fullmatch(token)):
        raise MazeError(
            f"{tokens[index][:20]!r} on {row.where(index)} is no number: write a plain one"
        )
    return [float(token.replace(",", ".")) for token in tokens]
