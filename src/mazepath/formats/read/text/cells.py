"""Map tokens to numbers, or to the cells of our own printouts: # . * S E $, and a blank."""

import re
from collections import defaultdict

from mazepath.errors import MazeError
from mazepath.formats.read.text.tokens import MEANINGS, NAME_WALLS, NUMBER, Row


def as_costs(row: Row) -> list[float]:
    for index in (i for i, token in enumerate(row.tokens) if not NUMBER.fullmatch(token)):
        raise MazeError(
            f"{row.tokens[index][:20]!r} on {row.where(index)} is no number, so no cost"
        )
    return [float(token.replace(",", ".")) for token in row.tokens]


def as_cells(rows: list[Row], walls: str) -> list[str]:
    """With `walls` given, those are the only walls, and any unknown symbol is floor."""
    words = {token for row in rows if not isinstance(row.tokens, str) for token in row.tokens}
    symbols = {word: _symbol(word) for word in words}
    names = re.split("[ ,]", walls)
    if any(name[1:] and name in words for name in names):
        symbols |= dict.fromkeys(names, "\n")  # whole tokens are named, such as 255 or -1
        walls = "".join(name for name in names if len(name) == 1) + "\n"
    known = {s: cell for s, cell in MEANINGS.items() if not (walls and cell in "#*")}
    table = defaultdict(
        lambda: "." if walls else "?", str.maketrans(known | dict.fromkeys(walls, "#"))
    )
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
    return cells


def _symbol(token: str) -> str:
    """Return the one character that means the same as the token."""
    if NUMBER.fullmatch(token) and (number := float(token.replace(",", "."))) in range(10):
        return str(int(number))
    return token if len(token) == 1 else {"true": "1", "false": "0"}.get(token.lower(), "\ufffd")
