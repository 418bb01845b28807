"""Animate a textbook search: the cells on its stack or queue, and those that it is done with."""

from collections.abc import Iterator
from typing import IO

import numpy as np
from PIL import Image

from mazepath._kernels.one_route.solve import visiting_order
from mazepath.errors import LimitError
from mazepath.formats.write.drawing import Drawing
from mazepath.formats.write.shading import ABANDONED, WAITING, shades
from mazepath.maze import query_on
from mazepath.one_route import textbook_search

_MOST_FRAMES = 100
_MOST_PIXELS = 2**22
_MOST_PIXELS_A_SIDE = 2**16 - 1
_MILLISECONDS = 8000


def check_pixels(width: int, height: int) -> None:
    if height * width > _MOST_PIXELS or max(height, width) > _MOST_PIXELS_A_SIDE:
        raise LimitError(
            f"an animation's limit is {_MOST_PIXELS:,} pixels, and {_MOST_PIXELS_A_SIDE:,} a "
            "side: write a .png instead"
        )


def write_gif(file: IO[bytes], drawing: Drawing, method: str) -> None:
    query = query_on(drawing.maze, drawing.starts[:1] or None, drawing.goals or None)
    order = visiting_order(textbook_search(query, method))
    count = min(len(order), _MOST_FRAMES)

    def frames() -> Iterator[Image.Image]:
        fill, times_seen = drawing.fill(), np.zeros(drawing.maze.shape, np.uint8)
        for visits in np.array_split(np.arange(len(order)), count):
            cells = tuple(order[visits].T)
            np.add.at(times_seen, cells, 1)
            done = ABANDONED if method == "dfs" else shades(visits, len(order))
            fill[cells] = np.where(times_seen[cells] == 1, WAITING, done)
            yield drawing.image(fill, with_route=False)
        yield drawing.image(fill)

    first = next(rest := frames())
    delays = [min(_MILLISECONDS // count, 250)] * count + [3000]
    first.save(file, "GIF", save_all=True, append_images=rest, duration=delays, loop=0)
