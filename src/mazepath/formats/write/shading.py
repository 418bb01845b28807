"""The palette of a picture, and the colour that each cell takes from it."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import flag, numeric_array
from mazepath.errors import MazeError
from mazepath.maze import Maze

Colour = tuple[int, int, int]

# Indices into the palette. Terrain runs from cheap to dear, and the shades from low to high.
FLOOR, WALL, START, GOAL, WAITING, ABANDONED, PAGE, LINK, FIRST_ROUTE = range(9)
ROUTE_COLOURS = [(230, 40, 120), (0, 110, 220), (220, 170, 0), (130, 60, 190), (0, 165, 165)]
ROUTE_COLOURS += [(140, 80, 30), (150, 200, 40), (20, 40, 130), (255, 160, 200), (110, 210, 255)]
_FIRST_TERRAIN, _TERRAINS = FIRST_ROUTE + len(ROUTE_COLOURS), 48
FIRST_SHADE = _FIRST_TERRAIN + _TERRAINS
_SHADES = 256 - FIRST_SHADE
_TERRAIN_STOPS = [(252, 248, 235), (226, 196, 135), (165, 115, 60)]
_SHADE_STOPS = [(255, 244, 170), (150, 220, 170), (90, 170, 215), (125, 110, 200)]


def palette(has_pale_walls: bool) -> list[Colour]:
    wall = (150, 154, 162) if has_pale_walls else (40, 44, 52)
    named = [(255, 255, 255), wall, (0, 170, 60), (225, 30, 30), (255, 150, 20), (200, 208, 222)]
    named += [(214, 218, 226), (255, 110, 0), *ROUTE_COLOURS]
    return named + _ramp(_TERRAIN_STOPS, _TERRAINS) + _ramp(_SHADE_STOPS, _SHADES)


def _ramp(stops: list[Colour], count: int) -> list[Colour]:
    places = np.linspace(0, len(stops) - 1, count)
    parts = (np.interp(places, range(len(stops)), part) for part in np.transpose(stops))
    return [(int(r), int(g), int(b)) for r, g, b in zip(*parts, strict=True)]


def plain_fill(maze: Maze) -> NDArray[np.uint8]:
    """Colour walls and floor, with any terrain shaded by the logarithm of its cost."""
    fill = maze.walls.view(np.uint8)
    if maze.costs is not None and (floor := fill == FLOOR).any():
        levels = np.log(maze.costs[floor], dtype=np.float64)
        levels -= levels.min()
        levels *= (_TERRAINS - 1) / (levels.max() or 1)
        fill[floor] = _FIRST_TERRAIN + levels.round().astype(np.uint8)
    return fill


def checked_heatmap(heatmap: Any, shape: tuple[int, ...]) -> bool | NDArray[Any]:
    """Return a flag, or an array of the maze's shape with NaN for any masked cells."""
    if np.ma.isMaskedArray(heatmap):
        heatmap = np.where(heatmap.mask, np.nan, numeric_array(heatmap.data, "heatmap"))
    if heatmap is None or (values := numeric_array(heatmap, "heatmap")).ndim == 0:
        return flag(heatmap, "heatmap")
    if values.shape != shape:
        raise MazeError(
            f"heatmap has shape {values.shape}: give an array of the maze's shape, {shape}"
        )
    return values


def shade(fill: NDArray[np.uint8], values: NDArray[Any]) -> None:
    """Colour the open cells whose values are finite, from the least value to the greatest."""
    if (shown := (fill != WALL) & np.isfinite(values)).any():
        halves = values[shown].astype(float) / 2  # so that their range cannot overflow
        halves -= halves.min()
        fill[shown] = shades(halves, halves.max())


def shades(values: NDArray[Any], most: float) -> NDArray[np.uint8]:
    return np.asarray(FIRST_SHADE + values / (most or 1) * (_SHADES - 1), np.uint8)
