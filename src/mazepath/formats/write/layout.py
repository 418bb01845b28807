"""Where each cell lies in a picture. The unit of length is the width of a cell."""

import math

import numpy as np
from numpy.typing import NDArray

from mazepath.maze import Maze
from mazepath.moves import HEX_ROW_PITCH, Hex

_HEXAGON_RADIUS = 1 / math.sqrt(3)
_LONGEST_SINGLE_ROW = 8  # of floors; more are arranged in a square
_FEWEST_PIXELS_OUTLINED = 8


class Layout:
    """Floors stand side by side, from the left. Odd rows of hexagons are shifted to the right."""

    def __init__(self, shape: tuple[int, ...], has_hexagons: bool = False) -> None:
        floors, self._rows, self._cols = self.shape = (1, *shape)[-3:]
        self.has_hexagons = has_hexagons
        self._floor_size = self._cols, self._rows
        if has_hexagons:
            height = (self._rows - 1) * HEX_ROW_PITCH + 2 * _HEXAGON_RADIUS
            self._floor_size = self._cols + 1, math.ceil(height)
        self._across = max(min(floors, _LONGEST_SINGLE_ROW), math.ceil(math.sqrt(floors)))
        gap = max(self._floor_size) // 20 + 1
        self._strides = np.add(self._floor_size, gap)
        counts = self._across, math.ceil(floors / self._across)
        self.width, self.height = (self._strides * counts - gap).tolist()

    def centres(self, cells: NDArray[np.int64]) -> NDArray[np.float64]:
        """Return the (x, y) of each of (n, 2) or (n, 3) cells."""
        places = cells[:, :-3:-1].astype(np.float64) + 0.5
        if self.has_hexagons:
            places[:, 0] += cells[:, -2] % 2 / 2
            places[:, 1] = cells[:, -2] * HEX_ROW_PITCH + _HEXAGON_RADIUS
        if cells.shape[1] == 3:
            places += np.column_stack(np.divmod(cells[:, 0], self._across)[::-1]) * self._strides
        return places

    def corner(self, floor: int) -> list[int]:
        """Return the (x, y) of a floor's top left corner."""
        return list((self._strides * divmod(floor, self._across)[::-1]).tolist())

    def paint(self, fill: NDArray[np.uint8], scale: int, page: int) -> NDArray[np.uint8]:
        """Turn a colour for each cell into pixels. What lies between cells gets that of `page`."""
        pixels = np.full((self.height * scale, self.width * scale), page, np.uint8)
        width, height = (side * scale for side in self._floor_size)
        for floor, cells in enumerate(fill.reshape(self.shape)):
            x, y = (at * scale for at in self.corner(floor))
            part = pixels[y : y + height, x : x + width]
            if self.has_hexagons:
                self._paint_hexagons(part, cells, scale)
            else:
                part[:] = cells.repeat(scale, axis=1).repeat(scale, axis=0) if scale > 1 else cells
        return pixels

    def _paint_hexagons(
        self, pixels: NDArray[np.uint8], cells: NDArray[np.uint8], scale: int
    ) -> None:
        """Colour the pixels within each hexagon, less an outline if there is room for one."""
        inner = 0.5 - 0.5 / scale if scale >= _FEWEST_PIXELS_OUTLINED else 0.5001
        xs = (np.arange(pixels.shape[1]) + 0.4) / scale  # off centre, so that none is on a border
        cols, across = zip(*(np.divmod(xs - shift, 1) for shift in (0, 0.5)), strict=True)
        for line, y in zip(pixels, (np.arange(len(pixels)) + 0.5) / scale, strict=True):
            above = math.floor((y - _HEXAGON_RADIUS) / HEX_ROW_PITCH)
            for row in range(max(above, 0), min(above + 2, self._rows)):
                dy = abs(y - _HEXAGON_RADIUS - row * HEX_ROW_PITCH)
                col, half_width = cols[row % 2], min(inner, 2 * (inner - dy * HEX_ROW_PITCH))
                inside = (
                    (abs(across[row % 2] - 0.5) <= half_width) & (col >= 0) & (col < self._cols)
                )
                line[inside] = cells[row, col[inside].astype(np.intp)]


def layout_of(maze: Maze) -> Layout:
    return Layout(maze.shape, isinstance(maze.moves, Hex))
