"""What may stand above a grid: titles, and a size."""

import re

from mazepath._inputs.packing import Shape
from mazepath.errors import MazeError
from mazepath.formats.read.text.brackets import opens_brackets
from mazepath.formats.read.text.cells import SEPARATORS
from mazepath.formats.read.text.rows import Row
from mazepath.formats.read.text.symbols import FLOOR, WALLS, Symbols

_NUMBERS = re.compile(r"""\d{1,10}(?:["']?(?:\s*+[,;x\u00d7]\s*+|\s++)["']?\d{1,10}){0,20}""")
_END_WORDS = re.compile(r"(?i)start|goal|\bend|exit|entr|finish|target|source|dest|begin|from")
_SIZE_WORDS = re.compile(r"(?i)\b(size|rows?|col(umn)?s?|width|height|dimensions?|shape)\W*\d")
_CELL = re.compile(r"\(\d+\W{1,3}\d+\)|\b\d{1,4}\s*[\s,;]\s*\d{1,3}$")
_VALUES = ("true", "false", "nan", "inf", "na", "none", "null")
_PADDING = SEPARATORS + "\"'"


class Preamble:
    """`size` lines precede the grid, and those after `last_line` are blank."""

    def __init__(self, lines: list[Row], symbols: Symbols) -> None:
        self.numbers: list[Row] = []
        self.titles: list[Row] = []
        self.size = self.last_line = 0
        last = next((row.text for row in reversed(lines) if row.text.strip(_PADDING)), "")
        width = _cell_count(last.strip(_PADDING))
        for row in lines:
            text = row.text.strip(_PADDING)
            if opens_brackets(row.text) and not self._is_only_a_name(row, lines):
                break
            if _is_line_of_numbers(text, width):
                self.numbers.append(row)
            elif (label := _SIZE_WORDS.search(text[:200])) and not _END_WORDS.search(text[:200]):
                self.numbers.append(row._replace(text=text[label.start() :]))
            elif _is_title(text, symbols, width):
                self.titles.append(row)
            elif text.strip("".join(set("=-~_`") - set(symbols.walls))):
                break
            self.size += 1
            self.last_line = row.line if text else self.last_line

    def _is_only_a_name(self, row: Row, lines: list[Row]) -> bool:
        """Say whether a line such as 'sep=;' or 'maze =' has no bracket on or after it."""
        after = next((later.text for later in lines[self.size + 1 :] if later.text.strip()), "")
        return not re.search(r"[\[{(]", row.text + after.lstrip()[:1])

    def check(self, shapes: list[Shape], ends_are_marked: bool) -> None:
        """Refuse numbers that are not one of the grid's `shapes`, and ends that would be lost."""
        advice = "remove it, and give any ends with --start and --goal (start= and goal=)"
        for row in self.titles if not ends_are_marked else ():
            text = row.text[:200].strip(_PADDING)
            if _CELL.search(text) or (_END_WORDS.search(text) and re.search(r"\d\D+\d", text)):
                raise MazeError(f"line {row.line} seems to give an end of the route: {advice}")
        sizes: list[int] = []
        for row in self.numbers:
            sizes += map(int, re.findall(r"\d{1,10}", row.text))
            if len(sizes) > 2:
                raise MazeError(f"line {row.line} has numbers that are no size or row: {advice}")
        if sizes and not any(sorted((sizes * 2)[:2]) == sorted(shape) for shape in shapes):
            raise MazeError(
                f"the size on line {self.numbers[0].line} promises {' by '.join(map(str, sizes))}, "
                f"but the grid has {shapes[0][0]} rows and {shapes[0][1]} columns; if it is no "
                f"size, {advice}"
            )


def _cell_count(text: str) -> int:
    tokens = re.split(r"""[\s,;"']+""", text)
    return len(tokens) if len(tokens) > 1 else len(text)


def _is_line_of_numbers(text: str, width: int) -> bool:
    if not _NUMBERS.fullmatch(text):
        return False
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 1:
        is_binary = not text.strip("01")
        return not text.startswith("0") and (len(text) != width or (not is_binary and width < 3))
    is_binary = set(numbers) <= {"0", "1"}
    if len(numbers) == 2:
        return not is_binary or (width != 2 and "x" not in text)
    return not is_binary and len(numbers) != width


def _is_title(text: str, symbols: Symbols, width: int) -> bool:
    """A title has a real word, and either begins with it or has few walls and floors."""
    plain = set(WALLS + FLOOR + symbols.walls) - {" "}
    tokens = re.split(r"""[\s,;"']+""", text[:2000].removeprefix("# "))
    cells = sum(token in plain or bool(re.match(r"[01][.]0", token)) for token in tokens)
    if cells > max(len(tokens) / 2, 1):
        return False  # a row with a bad cell in it
    is_a_word = text.isalnum() and len(set(text)) > 3
    if len(tokens) == 1 and len(text) == width and not is_a_word:
        return False
    for word in re.finditer(r"[^\W\d_]{2,}", text[:200]):
        is_symbols = 2 * sum(letter in plain for letter in word[0]) > len(word[0])
        if is_symbols or set(word[0]) <= symbols.codes.keys() or word[0].lower() in _VALUES:
            continue
        leads = re.match(r"(##? |// |% )?[^\W\d_]{4,}\b(?![#*@.\u2588])", text)
        return bool(leads) or 2 * sum(map(text.count, plain)) <= len("".join(tokens))
    return False
