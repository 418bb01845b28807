"""Name the kinds of file that people bring and that we do not read, with a way forward."""

import re

from mazepath.errors import MazeError

_MARKUP = rb"(\xef\xbb\xbf)?\s*"
# How each begins, what it is, and what to do.
_KINDS = (
    (rb"%PDF-", "a PDF", "save the page as PNG"),
    (rb"%!PS|\xc5\xd0\xd3\xc6", "PostScript", "save it as PNG"),
    (_MARKUP + rb"<(svg\b|(\?xml|!--|!DOCTYPE svg)(?s:.*)<svg\b)", "an SVG", "save it as PNG"),
    (
        rb'(?s).*(<map\s[^>]*(tile|orient)|"tiledversion"|"tilelayer")',
        "a Tiled map",
        "export it as CSV",
    ),
    (_MARKUP + rb"(?i:<(\?xml|!doctype|html))", "XML or HTML", "export the grid as CSV or PNG"),
    (rb"\{\\rtf", "rich text (RTF)", "save it as plain UTF-8 text"),
    (rb"\xff\xfe\0\0|\0\0\xfe\xff", "UTF-32 text", "save it as UTF-8"),
    (rb"\xff\xfe|\xfe\xff", "UTF-16 text", "save it as UTF-8"),
    (rb"\x1f\x8b|BZh\d1AY|\xfd7zXZ|\x28\xb5\x2f\xfd", "compressed", "unpack it first"),
    (rb"\xd0\xcf\x11\xe0", "an office file", "save the sheet as CSV"),
    (rb"\x80[\x04\x05]\x95", "a pickle", "if you trust it, open it with pickle.load"),
)
# How most lines look in texts that give each cell its four walls.
_TABLES = {
    "a table of sides": r"\W*(?![01]\W+[01]\W)\d+\W+\d+(\W+[01]){4}\W*",
    "a table of wall bits": r"(?i)(?=.*[2-9])(?=.*[a-f])[\da-f ,]+",
}
_SIDES = ("north south east west", "top bottom left right", "up down left right")
# Those that no text has: all but white space, escape and the end-of-file mark of DOS.
_CONTROL_BYTE = rb"[\x00-\x08\x0e-\x19\x1c-\x1f]"


def not_read(kind: str, remedy: str) -> MazeError:
    return MazeError(f"this is {kind}, not a kind of file that mazepath reads: {remedy}")


def refuse_known_kinds(head: bytes) -> None:
    for beginning, kind, remedy in _KINDS:
        if re.match(beginning, head):
            raise not_read(kind, remedy)


def refuse_tables(lines: list[str]) -> None:
    """For a text that could not be read as a grid."""
    head = [line[:200] for line in lines[:50] if line.strip()]
    remedy = "write each wall as a cell of its own, or draw the maze"
    for kind, pattern in _TABLES.items():
        if 2 * sum(bool(re.fullmatch(pattern, line)) for line in head) > max(len(head), 3):
            raise not_read(kind, remedy) from None
    words = set(re.findall("[a-z]+", " ".join(head).lower()))
    if any(words.issuperset(sides.split()) for sides in _SIDES):
        raise not_read("a table of sides", remedy) from None


def refuse_binary(head: bytes) -> None:
    """For a file that is neither an array nor a picture."""
    if re.search(_CONTROL_BYTE, head):
        raise not_read("binary data", "save the maze as UTF-8 text, a picture or .npy")
