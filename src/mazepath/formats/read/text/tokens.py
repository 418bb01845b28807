"""A grid's tokens: where they stand, and what they mean."""

import re
from collections import defaultdict
from collections.abc import Sequence
from statistics import mode
from typing import NamedTuple

from mazepath.errors import MazeError

_SYMBOLS = {"#": "1#Xx@█", "*": "*", ".": "0.Oo", "S": "SsAa", "E": "EeGgFfBb", "$": "$"}
MEANINGS = {symbol: cell for cell, symbols in _SYMBOLS.items() for symbol in symbols}
MEANINGS |= {" ": " ", "\t": " "}
CELLS, MARKS = ("".join(map(_SYMBOLS.__getitem__, cells)) for cells in ("#*.", "SE$"))
NUMBER = re.compile(r"(?ai)[-+]?(?:(?!0\d)\d+(?:[.,]\d*)?(?:e[-+]?\d+)?|\.\d+|nan|inf(?:inity)?)")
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
        column = len(before) + (1 if above else self.column)
        return f"line {self.line + len(above)}, column {column}"


def spare(characters: str, walls: str) -> str:
    """Return those of the characters that the user has not named as walls."""
    return "".join(character for character in characters if character not in walls)


def second_grid(line: int, otherwise: str = "") -> MazeError:
    return MazeError(f"a second grid begins on line {line}: keep one maze to a file{otherwise}")


def shape_of(rows: list[Row]) -> tuple[int, int]:
    width = mode([len(row.tokens) for row in rows])
    for line, count in [(row.line, len(row.tokens)) for row in rows if len(row.tokens) != width]:
        fault = f"{abs(count - width)} too {'few' if count < width else 'many'}"
        raise MazeError(f"line {line} has {count} cells where other rows have {width}: {fault}")
    return len(rows), width


def as_costs(row: Row) -> list[float]:
    for index in (i for i, token in enumerate(row.tokens) if not NUMBER.fullmatch(token)):
        raise MazeError(f"{row.tokens[index][:20]!r} on {row.where(index)} is no number")
    return [float(token.replace(",", ".")) for token in row.tokens]


def as_cells(rows: list[Row], walls: str) -> list[Row]:
    """Respell the rows in # . * S E $ and blanks. Beside named `walls`, the unknown is floor."""
    words = {token for row in rows if not isinstance(row.tokens, str) for token in row.tokens}
    symbols = {word: _symbol(word) for word in words}
    names = re.split("[ ,]", walls)
    if any(name[1:] and name in words for name in names):
        symbols |= dict.fromkeys(names, "\n")  # whole tokens are named, such as 255 or -1
        walls = "".join(name for name in names if len(name) == 1) + "\n"
    known = {s: cell for s, cell in MEANINGS.items() if not (walls and cell in "#*")}
    known |= dict.fromkeys(walls, "#")
    table = defaultdict(lambda: "." if walls else "?", str.maketrans(known))
    texts = [t if isinstance(t, str) else "".join(map(symbols.__getitem__, t)) for *_, t in rows]
    cells = [text.translate(table) for text in texts]
    has_two_others = sum(row.count("?") for row in cells if "?" in row) == 2
    digits = sorted(set(re.findall("[2-9]", "".join(texts)))) if has_two_others else []
    if len(digits) == 2 and set("SE$").isdisjoint(used := "".join(cells)) and used.strip("? "):
        table |= str.maketrans(dict(zip(digits, "SE", strict=True)))
        cells = [text.translate(table) for text in texts]
    for row, index in ((r, c.index("?")) for r, c in zip(rows, cells, strict=True) if "?" in c):
        token, advice = row.tokens[index], f"if it is a wall or floor, {NAME_WALLS}"
        if all(map(NUMBER.fullmatch, row.tokens)) and not token.startswith("-"):
            advice += "; if the numbers are terrain, use --costs (costs=True)"
        raise MazeError(f"unknown symbol {token[:20]!r} on {row.where(index)}; {advice}")
    return [Row(row.line, text, 1, text) for row, text in zip(rows, cells, strict=True)]


def _symbol(token: str) -> str:
    """Return the one character that means the same as the token."""
    if NUMBER.fullmatch(token) and (number := float(token.replace(",", "."))) in range(10):
        return str(int(number))
    return token if len(token) == 1 else {"true": "1", "false": "0"}.get(token.lower(), "\ufffd")
