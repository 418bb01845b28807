"""What every reader is given, and what it gives back."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import flag, numeric_array, real_number
from mazepath._inputs.ends import Cell, Cells, coordinates
from mazepath._inputs.packing import Shape
from mazepath.errors import MazeError
from mazepath.maze import Maze

if TYPE_CHECKING:
    from PIL.Image import Image

_MOST_LISTED = 12
_USES = {
    "invert": "plain walls and floor",
    "costs": "numbers",
    "wall_symbols": "text",
    "floors": "text",
    "lattice": "pictures",
    "threshold": "pictures",
    "marks": "grids of symbols and pictures",
}


@dataclass(frozen=True)
class Options:
    """The user's choices: the arguments of `read`.

    Given cells win over marks and dots. They are set on the maze afterwards, so a reader needs
    them only to avoid a refusal, or a guess that they make wrong.
    """

    invert: bool = False
    wall_symbols: str | None = None
    lattice: bool = False
    threshold: float | None = None
    costs: bool = False
    floors: bool = False
    start: Cell | None = None
    goals: Cells = ()
    # The symbols or colours that the user named as ends.
    start_mark: str | None = None
    goal_marks: tuple[str, ...] = ()
    # Refuses a maze too large for the job, for readers that learn the shape before the cells.
    check_shape: Callable[[Shape], None] = lambda shape: None

    def __post_init__(self) -> None:
        symbols = self.wall_symbols
        if symbols is not None and not (isinstance(symbols, str) and symbols):
            raise MazeError(f"wall_symbols must be one or more characters, not {symbols!r}")
        if self.threshold is not None:
            real_number(self.threshold, "threshold")
        for name in "invert", "lattice", "costs", "floors":
            object.__setattr__(self, name, flag(getattr(self, name), name))
        if self.costs:
            self.refuse_others("costs, which are taken as they are", "costs", "floors")

    @property
    def marks(self) -> tuple[str, ...]:
        return (self.start_mark, *self.goal_marks) if self.start_mark else self.goal_marks

    def with_ends(self, start: Any, goal: Any) -> "Options":
        """Sort the ends that the user gave into cells and marks."""
        goals = [goal] if isinstance(goal, str) else goal if isinstance(goal, list | tuple) else ()
        if marks := tuple(each for each in goals if isinstance(each, str)):
            if len(marks) < len(goals):
                raise MazeError("the goals are a mix of cells and marks: give all in one way")
            goal = None
        start, mark = (None, start) if isinstance(start, str) else (start, None)
        starts = _cells(start, "start")
        if len(starts) > 1 or "" in (mark, *marks):
            raise MazeError("an end is a cell, a symbol or a colour, and there is only one start")
        cells = {"start": starts[0] if starts else None, "goals": _cells(goal, "goal")}
        return replace(self, start_mark=mark, goal_marks=marks, **cells)  # type: ignore[arg-type]

    def refuse_others(self, kind: str, *allowed: str) -> None:
        """Refuse the options that mean nothing for this kind of file."""
        for name, use in _USES.items():
            value = getattr(self, name)
            if name not in allowed and (value is not None if name == "threshold" else value):
                which = "a symbol or colour as an end" if name == "marks" else name
                raise MazeError(f"leave out {which}, which is for {use}, and not for {kind}")


def _cells(given: Any, name: str) -> Cells:
    if given is None:
        return ()
    axes = 3 if numeric_array(given, name).shape[-1:] == (3,) else 2
    return tuple(map(tuple, coordinates(given, name, axes).reshape(-1, axes).tolist()))


class Backdrop(NamedTuple):
    """The picture that a maze was read from, for drawing a route on."""

    image: "Image"
    # If cells are not pixels: where each row and each column of them begins, and the last ends.
    edges: tuple[NDArray[np.intp], NDArray[np.intp]] | None = None
    # If it is not the file that the user named.
    path: str | None = None


class Reading(NamedTuple):
    """A maze, and what the command has to say about how it was read."""

    maze: Maze
    # Of the ends that the user did not give: "marked" only if the file marks them all.
    ends: Literal["marked", "guessed"] = "guessed"
    # Whole sentences, such as that walls were added.
    notes: tuple[str, ...] = ()
    # Listed when the command has to ask for ends.
    openings: Cells = ()
    backdrop: Backdrop | None = None
    # What `read` warns of, since it can neither print notes nor ask for ends.
    warning: str = ""
    # Symbols or colours that may be ends, and were not used. They are listed with the openings.
    marks: tuple[str, ...] = ()


def listed(names: Iterable[str]) -> str:
    ordered = [repr(name[:20]) for name in sorted(names)]
    return " ".join(ordered[:_MOST_LISTED]) + " ..." * (len(ordered) > _MOST_LISTED)


def many_values() -> MazeError:
    return MazeError(
        "this raster has many values: use --costs (costs=True) if they are terrain costs, or "
        "--threshold N (threshold=) to make walls of those below N"
    )


def terrain_maze(numbers: NDArray[Any]) -> Maze:
    """Return a maze whose costs are `numbers`. 0, NaN, inf and one negative value are walls."""
    walls = numbers == 0
    if numbers.dtype.kind == "f":
        walls |= ~np.isfinite(numbers)
    negative = numbers[(numbers < 0) & ~walls]
    if len(negative) and (negative == negative[0]).all():
        walls |= numbers < 0
        numbers = np.where(walls, 0, numbers)
    return Maze(walls, costs=numbers)
