"""What every reader is given, and what it gives back."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import real_number
from mazepath._inputs.ends import Cell, Cells
from mazepath._inputs.packing import Shape
from mazepath.errors import MazeError
from mazepath.maze import Maze

if TYPE_CHECKING:
    from PIL.Image import Image


@dataclass(frozen=True)
class Options:
    """The user's choices: the arguments of `read`, and the ends given to the command.

    Given ends win over marks and dots. The command sets them on the maze afterwards, so a reader
    needs them only to avoid a refusal, or a guess that they make wrong.
    """

    invert: bool = False
    wall_symbols: str | None = None
    lattice: bool = False
    threshold: float | None = None
    costs: bool = False
    start: Cell | None = None
    goals: Cells = ()
    # Refuses a maze too large for the job, for readers that learn the shape before the cells.
    check_shape: Callable[[Shape], None] = lambda shape: None

    def __post_init__(self) -> None:
        symbols = self.wall_symbols
        if symbols is not None and not (isinstance(symbols, str) and symbols):
            raise MazeError(f"wall_symbols must be one or more characters, not {symbols!r}")
        if self.threshold is not None:
            real_number(self.threshold, "threshold")
        if not isinstance(self.costs, bool | np.bool_):
            raise MazeError("costs is True or False here: it says that the file holds the costs")
        if self.costs and (self.invert or symbols or self.lattice or self.threshold is not None):
            raise MazeError(
                "costs (--costs) takes the numbers as they are, with 0, NaN and inf for walls: "
                "leave out invert, wall_symbols, lattice and threshold"
            )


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


def terrain_maze(numbers: NDArray[Any]) -> Maze:
    """Return a maze, without ends, whose costs are `numbers`. 0, NaN and inf are walls."""
    walls = numbers == 0
    if numbers.dtype.kind == "f":
        walls |= ~np.isfinite(numbers)
    return Maze(walls, costs=numbers)
