"""Split rows into cells of one character each."""

import itertools
import operator
import re
from collections import Counter
from collections.abc import Iterable

from mazepath.errors import MazeError
from mazepath.formats.read.text.rows import Row
from mazepath.formats.read.text.symbols import UNKNOWN, Codes, Symbols

SEPARATORS = " \t,;"
_BOOLEANS = {"true": "1", "false": "0"}


def split_cells(rows: list[Row], symbols: Symbols) -> tuple[list[Row], Codes]:
    """Return the rows that are part of the grid, and the codes of their cells."""
    spare = "".join(mark for mark in SEPARATORS + "\"'" if mark not in symbols.walls)
    trailing = spare.strip("\"'") + "\n"
    trimmed = (row if row.text[-1:].isalnum() else _trimmed(row, trailing) for row in rows)
    filled = [row for row in trimmed if row.text.strip(spare).strip()]
    if not filled:
        raise MazeError("there is no maze in this text")
    stripped = [row.text.lstrip() for row in filled]
    # Not from the last row, which may be a stray sentence.
    leading = stripped[:-1] if len(filled) > 3 else stripped
    delimiter = next((mark for mark in ";,\t" if mark in spare and _any_has(leading, mark)), None)
    has_digits = _any_has(stripped, "0", "1", "alse", "FALSE")
    if delimiter or (has_digits and _any_has(stripped, " ", "\n")):
        texts = _delimited(filled, delimiter, has_digits, symbols)
    elif has_digits and all(re.fullmatch(r"\s*[01]\.\d\S*", row.text) for row in filled):
        texts = _delimited(filled, None, has_digits, symbols)  # one column of floats
    else:
        texts = _packed(filled, has_digits)
    blank_is_floor = not has_digits and (_any_has(texts, " ") or not _any_has(texts, *".Oo"))
    if not any(texts):
        raise MazeError(f"the cells from line {filled[0].line} on are all empty")
    if blank_is_floor:
        filled, texts = _with_rows_of_floor(rows, filled, texts, delimiter, symbols)
    return filled, _one_length(filled, texts, blank_is_floor, symbols)


def _any_has(texts: list[str], *parts: str) -> bool:
    return any(any(map(operator.contains, texts, itertools.repeat(part))) for part in parts)


def _trimmed(row: Row, trailing: str) -> Row:
    """Take off trailing separators, and quotes that enclose the whole row."""
    row = Row(row.line, row.column, row.text.rstrip(trailing))
    text = row.text.lstrip()
    if len(text) > 3 and text[0] == text[-1:] in "\"'" and text.count(text[0]) == 2:
        return Row(row.line, row.column + len(row.text) - len(text) + 1, text[1:-1].rstrip())
    return row


def _packed(rows: list[Row], has_digits: bool) -> list[str]:
    indents = [len(row.text) - len(row.text.lstrip()) for row in rows]
    if not has_digits:
        indents = [min(indents)] * len(rows)
    texts = [row.text[indent:] for row, indent in zip(rows, indents, strict=True)]
    stride = 1
    if max(map(len, texts)) > 2 and not any(text[1::2].strip() for text in texts):
        top = texts[0][::2].replace(" ", "")
        if not _any_has(texts, *".Oo") and (len(top) < 4 or len(rows) < 3):
            raise MazeError(
                f"the spaces on line {rows[0].line} could be floor, or could separate the cells: "
                "write floor as '.'"
            )
        stride = 2
    return [text[::stride] for text in texts]


def _delimited(
    rows: list[Row], delimiter: str | None, has_digits: bool, symbols: Symbols
) -> list[str]:
    meanings: dict[str, str] = {}
    texts = []
    for row in rows:
        # Tabs and spaces often mix in a grid of digits, where no cell can be empty.
        tokens = row.text.split(None if has_digits and delimiter == "\t" else delimiter)
        for token in dict.fromkeys(tokens).keys() - meanings.keys():
            meanings[token] = _meaning(token, symbols)
        cells = "".join(map(meanings.__getitem__, tokens))
        if len(cells) != len(tokens):
            raise _first_unknown(row, tokens, meanings)
        texts.append(cells.rstrip())
    empty_columns = min(len(text) - len(text.lstrip()) for text in texts)
    texts = [text[empty_columns:] for text in texts]
    for row, text in zip(rows, texts, strict=True):
        if has_digits and " " in text and not any(wall in text for wall in "#Xx"):
            _refuse_empty_cell(row, text.index(" ") + empty_columns + 1, symbols)
    return texts


def _meaning(token: str, symbols: Symbols) -> str:
    """Return the token's one-character symbol, or nothing if it has none."""
    token = token.strip().strip("\"'").strip() or " "
    token = _BOOLEANS.get(token.lower(), token)
    if len(token) > 1:
        if not re.fullmatch(r"[-+]?\d+([.,]\d*)?([eE][-+]?\d+)?", token) or re.match(r"0\d", token):
            return ""
        number = float(token.replace(",", "."))
        token = str(int(number)) if number in range(10) else ""
    return token if UNKNOWN not in symbols.encode(token) else ""


def _first_unknown(row: Row, tokens: list[str], meanings: dict[str, str]) -> MazeError:
    offset = 0
    for token in tokens:
        offset = row.text.index(token, offset)
        if not meanings[token]:
            break
        offset += len(token)
    return row.unknown_symbol(token.strip(), offset + len(token) - len(token.lstrip()))


def _refuse_empty_cell(row: Row, number: int, symbols: Symbols) -> None:
    if not symbols.are_given:
        raise MazeError(
            f"line {row.line} has nothing in column {number}; if empty cells are floor, list the "
            "walls with --wall-symbols (wall_symbols=)"
        )


def _with_rows_of_floor(
    rows: list[Row], filled: list[Row], texts: list[str], delimiter: str | None, symbols: Symbols
) -> tuple[list[Row], list[str]]:
    """Where floor is blank, so is a row of it. Keep such rows, unless walls show they are none."""

    def is_walled(cells: Iterable[str]) -> bool:
        flags = [cell in symbols.walls for cell in cells]
        return flags.count(False) <= min(2, (len(flags) - 1) // 2)

    width, has_side = max(map(len, texts)), is_walled(text[:1] or " " for text in texts)
    kept = dict(zip(filled, texts, strict=True))
    lines = {row.line for row in filled}
    for row in (row for row in rows if row.line not in lines):
        is_full = (row.text.count(delimiter) + 1 if delimiter else len(row.text)) == width
        if not filled[0].line < row.line < filled[-1].line:
            edge = texts[0 if row.line < filled[0].line else -1].ljust(width)
            if is_full and row.text and not is_walled(edge):
                kept[row] = ""
        elif is_full and not has_side:
            kept[row] = ""
        elif is_full or not has_side:
            raise MazeError(
                f"line {row.line} is blank, and could be a row of floor: remove it, or write "
                "its floor as '.'"
            )
    return sorted(kept), [kept[row] for row in sorted(kept)]


def _one_length(rows: list[Row], texts: list[str], blank_is_floor: bool, symbols: Symbols) -> Codes:
    lengths = Counter(map(len, texts))
    width = usual = lengths.most_common(1)[0][0]
    if blank_is_floor:
        # Short rows lost their trailing spaces, unless one row juts out of a straight wall.
        juts_out = len(rows) > 3 and lengths[usual] == len(rows) - 1
        juts_out &= all(text[-1:] in symbols.walls for text in texts if len(text) == usual)
        width = usual if juts_out else max(lengths)
        texts = [text.ljust(width) for text in texts]
    codes = symbols.encode_rows(texts)
    if codes.max() == UNKNOWN:
        for row, text in zip(rows, texts, strict=True):
            if (offset := symbols.encode(text).find(UNKNOWN)) >= 0:
                raise row.unknown_symbol(text[offset], row.text.index(text[offset]))
    for row, text in zip(rows, texts, strict=True):
        if len(text) != width:
            difference = abs(len(text) - width)
            raise MazeError(
                f"line {row.line} has {len(text)} cells where other rows have {width}: "
                f"{difference} too {'few' if len(text) < width else 'many'}, "
                f"from column {min(len(text), width) + 1}"
            )
    return codes.reshape(len(rows), width)
