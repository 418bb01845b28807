"""Decide what each of a grid's symbols means: wall, floor or an end."""

import re

from mazepath.errors import MazeError
from mazepath.formats.read.interface import Options, listed
from mazepath.formats.read.text.plain import Grid
from mazepath.formats.read.text.tokens import MEANINGS, NAME_WALLS, NUMBER, Row

_WORD = "\ufffd"  # stands for any longer token that has no meaning
_PRIVATE = 0xF0000  # characters from here on stand for those that the user named


def as_cells(grid: Grid, options: Options) -> tuple[list[Row], tuple[str, ...]]:
    """Respell the rows in # . * S E $ and blanks. Also return unused symbols that may be ends."""
    rows = grid.rows
    words = {token for row in rows if not isinstance(row.tokens, str) for token in row.tokens}
    named = _named(options, words)
    short = {name: chr(_PRIVATE + i) if name[1:] else name for i, name in enumerate(named)}
    letters = {word: short.get(word) or _symbol(word) for word in words}
    texts = [t if isinstance(t, str) else "".join(map(letters.__getitem__, t)) for *_, t in rows]
    found, lone = _symbols_in(texts)
    for mark in (mark for mark in options.marks if short[mark] not in found):
        raise MazeError(f"there is no {mark!r} in this maze: name one of {listed(words or found)}")
    lone = [symbol for symbol in lone if symbol not in {*short.values(), " "}]
    # What the user names takes the place of the usual symbols, which are then floor.
    replaced = {*named.values(), "*" if options.wall_symbols else ""}
    table = {s: "." if MEANINGS[s] in replaced else MEANINGS[s] for s in found & MEANINGS.keys()}
    table |= {short[name]: cell for name, cell in named.items() if short[name] in found}
    if (
        " " in found
        and not (grid.dialect.is_numeric and grid.kind == "plain")
        and _has_blank_floor(texts)
    ):
        table[" "] = "."
    table |= _inferred(table, found - table.keys(), lone, options)
    for row, text in zip(rows, texts, strict=True) if found - table.keys() else ():
        for index in (i for i, symbol in enumerate(text) if symbol not in table):
            raise _unknown(row, index, words or found)
    _refuse_doubts(table, lone, options)
    kinds = [cell.replace("*", "#") for cell in table.values() if cell in "#*."]
    spare = tuple(symbol for symbol in lone if kinds.count(table[symbol].replace("*", "#")) > 1)
    codes = str.maketrans(table | {" ": " "})
    cells = (text.translate(codes) for text in texts)
    return [Row(row.line, text, 1, text) for row, text in zip(rows, cells, strict=True)], spare


def _symbols_in(texts: list[str]) -> tuple[set[str], list[str]]:
    """Return all the symbols and, in order, those that come only once."""
    found: set[str] = set()
    common: dict[int, None] = {}
    for text in texts:
        for symbol in set(rest := text.translate(common)):
            if symbol in found or rest.find(symbol) != rest.rfind(symbol):
                common[ord(symbol)] = None
            found.add(symbol)
    return found, sorted(symbol for symbol in found if ord(symbol) not in common)


def _named(options: Options, words: set[str]) -> dict[str, str]:
    """Return the meanings that the user gave. The walls may be whole tokens, such as 255 or -1."""
    names = re.split("[ ,]", walls := options.wall_symbols or "")
    named = dict.fromkeys(
        names if any(name[1:] and name in words for name in names) else walls, "#"
    )
    named |= dict.fromkeys(options.goal_marks, "E")
    if options.start_mark:
        named[options.start_mark] = "$" if options.start_mark in options.goal_marks else "S"
    return named


def _has_blank_floor(texts: list[str]) -> bool:
    """Blanks within the rows are floor, unless there is just one between each two symbols."""
    rows = [text.strip() for text in texts]
    return any(" " in row for row in rows) and any("  " in r or r[1::2].strip() for r in rows)


def _inferred(
    table: dict[str, str], unknown: set[str], lone: list[str], options: Options
) -> dict[str, str]:
    """Return the meanings that unknown symbols must have. Beside named walls, most are floor."""
    known, once = set(table.values()), [s for s in lone if s in unknown and s != _WORD]
    missing = [end for end in "SE" if known.isdisjoint(end + "$")]
    meanings = dict.fromkeys(unknown if options.wall_symbols else (), ".")
    is_tidy = options.wall_symbols or len(known) == len(table)  # no two symbols mean the same
    are_digits = set(once) <= set("23456789") and known - {" "}
    if is_tidy and len(once) == len(missing) and (len(once) == 1 or are_digits):
        meanings |= dict(zip(once, missing, strict=True))
    rest, has_walls = (
        "".join(unknown - meanings.keys()),
        any(table[s] == "#" for s in table.keys() - lone),
    )
    is_floor = has_walls and "." not in known and re.fullmatch(rf"[^\d{_WORD}]", rest)
    return meanings | ({rest: "."} if is_floor else {})


def _unknown(row: Row, index: int, found: set[str]) -> MazeError:
    advice = f"{NAME_WALLS}, and name any ends with --start and --goal"
    if all(map(NUMBER.fullmatch, row.tokens)):
        advice = f"give --costs (costs=True) if the numbers are terrain, or else {NAME_WALLS}"
    cause = f"unknown symbol {row.tokens[index][:20]!r} on {row.where(index)}"
    return MazeError(f"{cause}, among {listed(found)}: {advice}")


def _refuse_doubts(table: dict[str, str], lone: list[str], options: Options) -> None:
    goals = sorted(symbol for symbol, cell in table.items() if cell == "E")
    if len(goals) > 1 and not (options.goals or options.goal_marks):
        raise MazeError(f"{listed(goals)} could each be the goal: name it, as in --goal {goals[0]}")
    common = {
        symbol: cell for symbol, cell in table.items() if symbol not in lone and cell in "#*."
    }
    if len(common) > 1 and set(common.values()) == {"."} and not options.wall_symbols:
        raise MazeError(f"one of {listed(common)} could be the wall: {NAME_WALLS}")


def _symbol(token: str) -> str:
    """Return the one character that means the same as the token."""
    if NUMBER.fullmatch(token) and (number := float(token.replace(",", "."))) in range(10):
        return str(int(number))
    return token if len(token) == 1 else {"true": "1", "false": "0"}.get(token.lower(), _WORD)
