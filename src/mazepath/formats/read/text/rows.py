"""A row of the grid, and where in the file it came from."""

from typing import NamedTuple

from mazepath.errors import MazeError


class Row(NamedTuple):
    line: int
    column: int  # of the first character of `text`; both count from 1
    text: str

    def where(self, offset: int) -> str:
        """Name the place of a character. A row in brackets may run over several lines."""
        before = self.text[:offset]
        column = offset - before.rfind("\n") if "\n" in before else self.column + offset
        return f"line {self.line + before.count(chr(10))}, column {column}"

    def unknown_symbol(self, symbol: str, offset: int) -> MazeError:
        hint = "if it is a wall or floor, list the walls with --wall-symbols (wall_symbols=)"
        if symbol == "...":
            hint = "NumPy left cells out when it printed this array, so use numpy.save instead"
        return MazeError(f"unknown symbol {symbol[:20]!r} on {self.where(offset)}; {hint}")
