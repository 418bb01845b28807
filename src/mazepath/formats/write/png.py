"""Write PNG files: a plain maze that reads back exactly, or an illustration."""

import json
from typing import IO

from PIL import Image
from PIL.PngImagePlugin import PngInfo

from mazepath.formats.signatures import PNG_KEY
from mazepath.maze import Maze


def write_plain_png(file: IO[bytes], maze: Maze, scale: int) -> None:
    """Black walls on white, with a note of the shape and ends."""
    rows, cols = maze.shape
    image = Image.fromarray(~maze.walls).resize((cols * scale, rows * scale))
    save_png(file, image, json.dumps({"shape": maze.shape, "start": maze.start, "goal": maze.goal}))


def save_png(file: IO[bytes], image: Image.Image, note: str) -> None:
    info = PngInfo()
    info.add_text(PNG_KEY, note)
    image.save(file, "PNG", pnginfo=info)
