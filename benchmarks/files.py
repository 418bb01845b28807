"""Generators against mazelib, and readers against the least that reading the file could take."""

import multiprocessing
import tempfile
import tracemalloc
from functools import partial
from pathlib import Path

import numpy as np
from mazelib.generate.BacktrackingGenerator import BacktrackingGenerator
from mazelib.generate.Kruskal import Kruskal
from mazelib.generate.Wilsons import Wilsons
from PIL import Image
from scipy import ndimage

import mazepath as mp
from benchmarks.families import Walls
from benchmarks.harness import (
    FEWEST_RUNS,
    best_time,
    best_times,
    duration,
    heading,
    ratio_heading,
    ratio_row,
    row,
    times,
)

MAZELIB = {"backtracker": BacktrackingGenerator, "kruskal": Kruskal, "wilson": Wilsons}
MAZELIB_PATIENCE = 45  # seconds, for all its runs


def run() -> None:
    generators()
    readers()


def generators() -> None:
    ratio_heading("Generating 250x250 rooms", "algorithm")
    for name in MAZELIB:
        ours, maze = best_time(partial(mp.generate, 250, 250, algorithm=name, seed=1), FEWEST_RUNS)
        assert is_perfect(maze.walls)
        with multiprocessing.Pool(1) as pool:
            try:
                theirs, walls = pool.apply_async(time_mazelib, [name]).get(MAZELIB_PATIENCE)
            except multiprocessing.TimeoutError:
                least = times(MAZELIB_PATIENCE / FEWEST_RUNS / ours)
                row(name, duration(ours), "mazelib", "stopped unfinished", f"over {least}")
                continue
        assert is_perfect(walls)
        ratio_row(name, ours, {"mazelib": theirs})


def is_perfect(walls: Walls) -> bool:
    """A spanning tree of the rooms: connected, with one door fewer than there are rooms."""
    floor = walls == 0
    return ndimage.label(floor)[1] == 1 and floor.sum() == 2 * 250 * 250 - 1


def time_mazelib(name: str) -> tuple[float, Walls]:
    return best_time(MAZELIB[name](250, 250).generate, FEWEST_RUNS)


def readers() -> None:
    heading("Reading", "file", "side", "read", "plain decoding", "ours / plain", "bytes a cell")
    Image.MAX_IMAGE_PIXELS = None
    with tempfile.TemporaryDirectory() as folder:
        text, picture = Path(folder, "digits.txt"), Path(folder, "pixels.png")
        for rooms in 2000, 6325, 7500:
            walls = mp.generate(rooms, rooms, seed=1).walls
            walls[0, 1] = walls[-1, -2] = False
            digits = np.pad(walls + np.uint8(48), ((0, 0), (0, 1)), constant_values=10)
            text.write_bytes(digits.tobytes())
            Image.fromarray(~walls).save(picture)
            for name, path, plain in ("digits", text, decode_digits), ("PNG", picture, decode_png):
                (ours, maze), (theirs, cells) = best_times(
                    partial(mp.read, path), partial(plain, path)
                )
                assert np.array_equal(maze.walls, walls)
                assert np.array_equal(cells, ~walls if name == "PNG" else walls)
                memory = f"{traced_peak(path) / walls.size:.1f}"
                row(
                    name, len(walls), duration(ours), duration(theirs), times(ours / theirs), memory
                )


def decode_digits(path: Path) -> object:
    data = path.read_bytes()
    return np.frombuffer(data, np.uint8).reshape(-1, data.index(b"\n") + 1)[:, :-1] - ord("0")


def decode_png(path: Path) -> object:
    with Image.open(path) as image:
        return np.asarray(image)


def traced_peak(path: Path) -> int:
    """Python's and NumPy's allocations; Pillow's decoded picture is a further byte a pixel."""
    tracemalloc.start()
    mp.read(path)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
