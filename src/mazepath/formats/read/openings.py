"""Find the ends of a maze whose file does not mark them."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.ends import Cell, Cells
from mazepath.formats.read.interface import Options, Reading
from mazepath.maze import Maze, goals_of


def reading_with_ends(
    maze: Maze, options: Options, walls: NDArray[Any] | None = None, spare: tuple[str, ...] = ()
) -> Reading:
    """Guess the ends that are neither marked nor given, unless `spare` symbols may mark them."""
    start, goals = maze.start, goals_of(maze)
    known = options.start or start, options.goals or goals
    if all(known) or len(maze.shape) == 3:  # nothing is guessed in 3-D
        return Reading(maze, "marked", marks=spare)
    walls = maze.walls if walls is None else walls  # if the caller has them, they need no unpacking
    guesses = complete_ends(*known, [] if spare else usual_ends(walls))
    start, goals = start if known[0] else guesses[0], goals if known[1] else guesses[1]
    gaps = () if all(guesses) else tuple(openings(walls))
    return Reading(maze.replace(start=start, goal=goals or None), openings=gaps, marks=spare)


def complete_ends(start: Cell | None, goals: Cells, found: list[Cell]) -> tuple[Cell | None, Cells]:
    """Take the missing ends from `found`: a start and a goal, or a lone opening."""
    others = [cell for cell in found if cell != start and cell not in goals]
    if start and not goals:
        return start, tuple(others[-1:])
    if goals and not start:
        return (others[0] if others else None), goals
    if start is None and len(found) == 2:
        return found[0], (found[1],)
    return start, goals


def usual_ends(walls: NDArray[Any]) -> list[Cell]:
    rows, cols = walls.shape
    if not walls[0, 0] and not walls[-1, -1]:
        return [(0, 0), (rows - 1, cols - 1)]
    gaps = openings(walls)
    if not gaps and min(rows, cols) > 2 and not walls[1, 1] and not walls[-2, -2]:
        return [(1, 1), (rows - 2, cols - 2)]
    return gaps if len(gaps) <= 2 else []


def outer_ring(grid: NDArray[Any]) -> NDArray[Any]:
    """Return the edge cells, clockwise from the top left."""
    if 1 in grid.shape:
        return grid.ravel()
    return np.concatenate([grid[0, :-1], grid[:-1, -1], grid[-1, :0:-1], grid[:0:-1, 0]])


def openings(walls: NDArray[Any]) -> list[Cell]:
    """Return the middle cell of each gap in the outer wall, in reading order."""
    is_open = outer_ring(walls) == 0
    firsts = np.flatnonzero(is_open & ~np.roll(is_open, 1))
    lasts = np.flatnonzero(is_open & ~np.roll(is_open, -1))
    if len(firsts) and lasts[0] < firsts[0]:  # a gap runs through the top left corner
        lasts = np.append(lasts[1:], lasts[0] + len(is_open))
    middles = (firsts + lasts) // 2 % len(is_open)
    rows, cols = (outer_ring(axis)[middles].tolist() for axis in _coordinates(*walls.shape))
    return sorted(zip(rows, cols, strict=True))


def _coordinates(rows: int, cols: int) -> list[NDArray[Any]]:
    return [np.broadcast_to(axis, (rows, cols)) for axis in np.ogrid[:rows, :cols]]
