"""Pictures of mazes of many shapes, drawn with known openings, and the ways they get spoilt."""

import io
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

import mazepath as mp

MARGIN = 30
FINE = 3  # drawn this much larger, then shrunk, for soft edges


class Drawn(NamedTuple):
    image: Image.Image
    doors: list  # (row, col) in the middle of each opening


def square_rooms(rows=9, cols=11, side=18):
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
    return [(corners + place) * side for place in np.ndindex(rows, cols)]


def hexagonal_rooms(rows=8, cols=9, side=13):
    corners = np.array([(-2, 0), (-1, 1), (1, 1), (2, 0), (1, -1), (-1, -1)])
    places = [(3 * row, 2 * col + row % 2) for row, col in np.ndindex(rows, cols)]
    return [(corners + place) * (side / 2, side * 0.866) for place in places]


def triangular_rooms(rows=9, side=34):
    up, down = np.array([(0, 0), (1, 1), (1, -1)]), np.array([(0, 0), (0, 2), (1, 1)])
    rooms = [up + np.array((row, 2 * n - row)) for row in range(rows) for n in range(row + 1)]
    rooms += [down + np.array((row, 2 * n - row)) for row in range(rows) for n in range(row)]
    return [room * (side * 0.866, side / 2) for room in rooms]


def round_rooms(rings=5, sectors=36, side=20):
    corners = np.array([(0, 0), (0, 1), (1, 1), (1, 0)])
    polar = [corners + place for place in np.ndindex(rings, sectors)]
    turns = [(room[:, 0] + 3.5) * np.exp(2j * np.pi * room[:, 1] / sectors) for room in polar]
    return [np.column_stack([room.real, room.imag]) * side for room in turns]


def sketched_rooms():
    return [room + 4 * np.sin(room[:, ::-1] / 23) for room in square_rooms()]


SHAPES = {
    "square": square_rooms,
    "small": lambda: square_rooms(4, 4, 40),
    "hexagonal": hexagonal_rooms,
    "triangular": triangular_rooms,
    "round": round_rooms,
    "sketched": sketched_rooms,
}


def draw_maze(shape, seed=0, doors=2, pen_width=2):
    """Carve a spanning tree through the rooms, and open the outer wall in `doors` places."""
    rooms, rng = SHAPES[shape](), np.random.default_rng(seed)
    least = np.concatenate(rooms).min(axis=0)
    rooms = [(room - least + MARGIN).round(3) for room in rooms]
    sides = {}
    for number, room in enumerate(rooms):
        for side in zip(map(tuple, room), map(tuple, np.roll(room, 1, axis=0)), strict=True):
            sides.setdefault(tuple(sorted(side)), []).append(number)
    walls, sets = set(sides), list(range(len(rooms)))
    shuffled = [list(sides)[index] for index in rng.permutation(len(sides))]
    for side in shuffled:
        first, last = sets[sides[side][0]], sets[sides[side][-1]]
        if first != last:
            sets = [first if number == last else number for number in sets]
            walls.remove(side)
    centre = np.concatenate(rooms).mean(axis=0)
    outer = [side for side in sides if len(sides[side]) == 1]
    outer = [side for side in outer if shape != "round" or np.hypot(*side[0] - centre) > 100]
    outer.sort(key=lambda side: np.arctan2(*np.mean(side, axis=0) - centre))
    first = rng.integers(len(outer))
    opened = [outer[(first + n * len(outer) // doors) % len(outer)] for n in range(doors)]
    height, width = (np.concatenate(rooms).max(axis=0) + MARGIN).astype(int).tolist()
    image = Image.new("L", (width * FINE, height * FINE), 255)
    pen = ImageDraw.Draw(image)
    for side in walls - set(opened):
        ends = np.array(side)[:, ::-1] * FINE
        pen.line(ends.ravel().tolist(), 0, pen_width * FINE)
        for end in ends:
            pen.ellipse([*(end - pen_width * FINE / 2), *(end + pen_width * FINE / 2)], 0)
    return Drawn(image.reduce(FINE), [np.mean(side, axis=0) for side in opened])


def floor_plan(margin=MARGIN):
    """Six rooms, with doors between them and two to the street."""
    walls = np.zeros((164, 274), bool)
    for row in 0, 80, 160:
        walls[row : row + 4] = True
    for col in 0, 100, 170, 270:
        walls[:, col : col + 4] = True
    for row, col in (0, 30), (160, 210), (80, 50), (80, 220):
        walls[row : row + 4, col : col + 22] = False
    for row, col in (30, 100), (110, 100), (40, 170):
        walls[row : row + 22, col : col + 4] = False
    return np.pad(walls, margin)


def robot_map():
    """A floor plan as a robot saves it: 254 is free, 0 is occupied and 205 is unknown."""
    greys = np.where(floor_plan(0), 0, 254).astype(np.uint8)
    greys[100:150, 20:60] = 205
    return np.pad(greys, 60, constant_values=205)


def saved(image, kind="PNG", **saving):
    file = io.BytesIO()
    image.save(file, kind, **saving)
    file.seek(0)
    return file


def read(image, kind="PNG", saving=None, **options):
    return mp.read(saved(image, kind, **saving or {}), **options)


def rescaled(image, zoom, resample=Image.Resampling.BICUBIC):
    return image.resize([round(side * zoom) for side in image.size], resample)


def photographed(image):
    """Blurred, grainy, and lit from one side."""
    greys = np.asarray(image.convert("L").filter(ImageFilter.GaussianBlur(0.6)), float)
    light = np.linspace(0.4, 0.95, image.width) * np.linspace(1, 0.85, image.height)[:, None]
    grain = np.random.default_rng(0).normal(0, 3, greys.shape)
    photo = Image.fromarray(((30 + 0.88 * greys) * light + grain).clip(0, 255).astype(np.uint8))
    return Image.open(saved(photo, "JPEG", quality=75))


def shadowed(image):
    """A clean picture, with a soft shadow over one half."""
    light = np.interp(np.linspace(0, 1, image.width), [0.4, 0.6], [1, 0.45])
    return Image.fromarray((np.asarray(image.convert("L")) * light).astype(np.uint8))
