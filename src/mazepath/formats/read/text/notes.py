"""What may stand above and below a grid: titles, notes, rules and its size."""

import re

from mazepath._inputs.packing import Shape
from mazepath.errors import MazeError
from mazepath.formats.read.text.tokens import CELLS, MARKS, VALUE, Row

PADDING = " \t\v\f,;\"'"
_GLANCE = 200  # this many characters tell a note from a row
RULE = re.compile(r"([-=~_`*+/─━═\u2013\u2014])(?: ?\1){2,}+")
SIZE = re.compile(r"""[(\[]?(?!0\d)\d{1,10}(?:(?:[\s,;"']++|\s*[x\u00d7]\s*)\d{1,10})?[)\]]?""")
_WORD = re.compile(r"[^\W\d_]{2,}|\b[^\W\d_]\d{1,3}\b")
_END = re.compile(r"(?i)start|goal|\bend|exit|entr|finish|target|source|dest|begin|from")
_CELL = re.compile(r"[(\[]\d+\W{1,3}\d+[)\]]|\b\d{1,4}\s*[\s,;]\s*\d{1,3}$")
_SIZE_LABEL = re.compile(r"(?i)\b(size|rows?|col(umn)?s?|width|height|dimensions?|shape)\W+\d")


def is_prose(text: str, walls: str) -> bool:
    """Prose has real words, and either begins with one or has more of them than of cells."""
    text, cells = text[:_GLANCE], set(CELLS + walls) - {" "}
    if not set(walls).isdisjoint(text) and not re.search("[ ,;]", text):
        return False
    words = [
        word
        for word in _WORD.findall(text)
        if len(set(word)) > 1 and set(word) - cells - set(MARKS)
        if 2 * sum(letter in cells for letter in word) <= len(word) and not VALUE.fullmatch(word)
    ]
    if words and len(words[0]) > 3 and re.match(rf"(?:#+ |// |% )?{words[0]}(?:[\s:]|$)", text):
        return True
    letters = "".join(words)
    return len(letters) > sum(map(text.count, cells)) - sum(map(letters.count, cells))


def is_note(text: str, walls: str) -> bool:
    """Say whether a line, on its own, looks like something other than a row."""
    text = text.strip(PADDING)
    return bool(RULE.fullmatch(text) or SIZE.fullmatch(text)) or is_prose(text, walls)


def check_labels(rows: list[Row], are_costs: bool) -> None:
    """A table's labels would pass for cells, and 2 and 3 or A and B for the ends."""
    counts = ["012345", "01234", "0123"] + ([] if are_costs else ["123456", "12345", "1234", "123"])
    edges = {"row": rows[0].tokens[:6], "column": ["".join(row.tokens[:1]) for row in rows[:6]]}
    for name, labels in edges.items():
        if "".join(labels).strip() in counts or (rows[0].tokens, rows[0].text[1:2]) == ("AB", ","):
            raise MazeError(
                f"the first {name}, from line {rows[0].line}, could be a header, or cells such as "
                "the ends: remove a header, and give ends with --start and --goal"
            )


def check_notes(notes: list[Row], shapes: list[Shape], has_ends: bool) -> None:
    """Refuse a size that is not one of `shapes`, and ends that would be lost."""
    advice = "remove it, and give any ends with --start and --goal (start= and goal=)"
    sizes: list[tuple[int, int]] = []
    for line, whole, *_ in notes:
        text = whole[:_GLANCE].strip(PADDING)
        names_an_end = _END.search(text) and re.search(r"\d\D+\d", text)
        if not names_an_end and (size := SIZE.fullmatch(text) or _SIZE_LABEL.search(text)):
            sizes += [(line, int(n)) for n in re.findall(r"\d{1,10}", text[size.start() :])]
        elif not has_ends and (names_an_end or _CELL.search(text)):
            raise MazeError(f"line {line} seems to give an end of the route: {advice}")
        if len(sizes) > 2:
            raise MazeError(f"line {line} has numbers that are no size, perhaps an end: {advice}")
    numbers = [number for _, number in sizes]
    if sizes and sorted((numbers * 2)[:2]) not in map(sorted, shapes):
        raise MazeError(
            f"the size on line {sizes[0][0]} promises {' by '.join(map(str, numbers))}, but the "
            f"grid has {shapes[0][0]} rows and {shapes[0][1]} columns; if it is no size, {advice}"
        )
