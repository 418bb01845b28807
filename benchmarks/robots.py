"""Smoothing against finding the same routes, and inflating against SciPy's erosion."""

from functools import partial

import numpy as np
from scipy import ndimage

import mazepath as mp
from benchmarks.harness import best_times, duration, heading, ratio_heading, ratio_row, row, times
from benchmarks.maps import REAL_MAPS, SYNTHETIC_MAPS, load

ROUTES = 500


def run() -> None:
    heading(f"Smoothing {ROUTES} Moving AI routes", "map", "moves", "find", "smooth", "ratio")
    for name in (*SYNTHETIC_MAPS, *REAL_MAPS, "AR0011SR"):
        for moves in "octile", "orthogonal":
            smoothing(name, moves)
    inflating()


def smoothing(name: str, moves: str) -> None:
    maze, scenarios = load(name)
    maze = maze.replace(moves=moves)
    chosen = [scenarios[i] for i in np.linspace(0, len(scenarios) - 1, ROUTES).astype(int)]

    def find() -> list[mp.Route]:
        return [mp.shortest_path(maze, each.start, each.goal) for each in chosen]

    routes = find()
    (finding, _), (cutting, lines) = best_times(find, lambda: [mp.smooth(maze, r) for r in routes])
    for route, line in zip(routes, lines, strict=True):
        assert mp.line_of_sight(maze, line[:-1], line[1:]).all()
        assert np.hypot(*np.diff(line, axis=0).T).sum() <= route.cost + 1e-9
    row(name, moves, duration(finding), duration(cutting), times(finding / cutting))


def inflating() -> None:
    ratio_heading("Inflating Boston_0_512, tiled to 2048x2048", "shape")
    walls = np.tile(load("Boston_0_512")[0].walls, (4, 4))

    def disc(radius: int) -> np.ndarray:
        if radius > 3:  # erosion grows with the square of the radius
            return ndimage.distance_transform_edt(np.pad(~walls, 1))[1:-1, 1:-1] > radius
        down, across = np.ogrid[-radius : radius + 1, -radius : radius + 1]
        return ndimage.binary_erosion(~walls, np.hypot(down, across) <= radius)

    def square(size: int) -> np.ndarray:
        return ndimage.minimum_filter(~walls, size, mode="constant", origin=-(size // 2))

    for option, peer in ("radius", disc), ("size", square):
        for value in 2, 20:
            (ours, maze), (theirs, fits) = best_times(
                partial(mp.inflate, walls, **{option: value}), partial(peer, value)
            )
            assert np.array_equal(maze.walls, ~fits)
            ratio_row(f"{option} {value}", ours, {"SciPy": theirs})
