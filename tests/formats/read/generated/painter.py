"""Paint a maze in a random style, and judge how it is read."""

import colorsys
import io
import itertools
import math
import warnings
from typing import NamedTuple

import numpy as np
from PIL import Image, ImageDraw, ImageFilter

import mazepath as mp
from tests.drawn import rescaled, saved
from tests.formats.read.generated.truth import MISREAD, REFUSED, RIGHT, Truth, pick, random_truth

_SOFT = ["blurred", "turned", "rescaled"]
_BUSY = ["tiled", "bevelled", "ruled", "titled", "solved"]
STYLES = ["plain"] * 3 + ["JPEG"] * 3 + ["light on dark", "shaded", *_SOFT, *_BUSY]
_LEAST_ROOM = dict.fromkeys(["JPEG", *_SOFT], 5) | dict.fromkeys(_BUSY, 4)  # pixels


class Painted(NamedTuple):
    data: bytes
    truth: Truth
    style: str
    edges: list  # where each row, and each column, of cells begins and the last ends
    turn: float  # degrees anticlockwise, about the middle
    zoom: float
    colours: tuple  # of the dots


def _colour(rng, hue, saturation, value):
    levels = colorsys.hsv_to_rgb(hue % 1, rng.uniform(*saturation), rng.uniform(*value))
    return tuple(round(255 * level) for level in levels)


def _palette(rng, style):
    """Return the colours of wall, floor, start and goal. Coloured walls have a third hue."""
    hue, apart = pick(rng, [(1 / 3, -1 / 3), (rng.random(), rng.uniform(0.2, 0.5))])
    dots = [_colour(rng, each, (0.7, 1), (0.7, 1)) for each in (hue, hue + apart)]
    inked = _colour(rng, hue + apart / 2 + 0.5, (0, 0.9), (0.1, 0.45))
    dark = pick(rng, [(0, 0, 0), (0, 0, 0), inked])
    light = pick(rng, [(255, 255, 255)] * 2 + [_colour(rng, rng.random(), (0, 0.12), (0.88, 1))])
    return (light, dark, *dots) if style == "light on dark" else (dark, light, *dots)


def _sizes(rng, style):
    """Return the width of a wall and of a room."""
    room = int(rng.integers(_LEAST_ROOM.get(style, 1), 15))
    thin = int(rng.integers(1 + (style in _SOFT), max(room // 3, 2) + 1))
    return room if style in ("tiled", "bevelled") else pick(rng, [room, min(thin, room)]), room


def _shaded(rng, truth, floor):
    """Return a colour for each cell, which darkens with the distance from an end."""
    far = mp.distances(truth.walls, pick(rng, [truth.start, truth.goal])).clip(0)
    deep = _colour(rng, rng.random(), (0.3, 1), (0.45, 1))
    return floor + (far / far.max())[..., None] * np.subtract(deep, floor)


def _maze_pixels(rng, truth, style, sizes, ink, page):
    floor, room = _shaded(rng, truth, page) if style == "shaded" else page, sizes[0][1]
    pixels = np.where(truth.walls[..., None], ink, floor).astype(np.uint8)
    pixels, walls = (each.repeat(sizes[0], 0).repeat(sizes[1], 1) for each in (pixels, truth.walls))
    lines = np.logical_or.outer(*(np.arange(side) % room == room - 1 for side in walls.shape))
    if style == "tiled":
        pixels[lines] = page
    elif style == "bevelled":
        pixels[lines & walls] = _colour(rng, rng.random(), (0, 0.6), (0.3, 0.7))
    elif style == "ruled":
        pixels[lines & ~walls] = _colour(rng, 0.6, (0, 0.2), (0.8, 0.95))
    return pixels


def _add_dots(rng, image, truth, edges, side, colours):
    pen = ImageDraw.Draw(image)
    shape = pick(rng, [pen.rectangle, pen.ellipse]) if side > 3 else pen.rectangle
    for end, colour in zip((truth.start, truth.goal), colours, strict=True):
        top, left = ((e[at] + e[at + 1] - side) // 2 for e, at in zip(edges, end, strict=True))
        top, left = np.clip((top, left), 0, np.subtract(image.size[::-1], side)).tolist()
        shape((left, top, left + side - 1, top + side - 1), colour)


def _add_solution(image, truth, edges, colour):
    cells = mp.shortest_path(truth.walls, truth.start, truth.goal).cells
    rows, cols = ((e[at] + e[at + 1]) // 2 for e, at in zip(edges, cells.T, strict=True))
    ImageDraw.Draw(image).line(np.column_stack([cols, rows]).ravel().tolist(), colour)


def painted(seed):
    rng = np.random.default_rng([seed, 2])
    truth, style = random_truth(rng), pick(rng, STYLES)
    (ink, page, *colours), (wall, room) = _palette(rng, style), _sizes(rng, style)
    sizes = [np.resize([wall, room], side) for side in truth.walls.shape]
    pixels = _maze_pixels(rng, truth, style, sizes, ink, page)
    margin = pick(rng, [0, int(rng.integers(1, 3 * room + 4))]) + 18 * (style == "titled")
    frame = pick(rng, [0, 0, int(rng.integers(1, 4))]) if margin >= room else 0
    image = Image.new("RGB", [side + 2 * (margin + frame) for side in pixels.shape[1::-1]], ink)
    image.paste(page, (frame, frame, image.width - frame, image.height - frame))
    image.paste(Image.fromarray(pixels), (margin + frame,) * 2)
    edges = [margin + frame + np.append(0, each.cumsum()) for each in sizes]
    other = _colour(rng, rng.random(), (0.7, 1), (0.6, 1))
    if style == "titled":
        ImageDraw.Draw(image).text(
            (margin, frame + 2), f"Maze {seed % 100}", pick(rng, [ink, other])
        )
    elif style == "solved":
        _add_solution(image, truth, edges, other)
    if truth.is_marked:
        side = int(rng.integers(3 if style in ("JPEG", *_SOFT) else 1, room + 1))
        _add_dots(rng, image, truth, edges, side, colours)
    turn, zoom = (
        rng.uniform(-4, 4) * (style == "turned"),
        rng.uniform(0.7, 2) ** (style == "rescaled"),
    )
    image = image.rotate(turn, Image.Resampling.BICUBIC, expand=True, fillcolor=page)
    image = rescaled(image, zoom, pick(rng, [Image.Resampling.BILINEAR, Image.Resampling.LANCZOS]))
    if style == "blurred":
        image = image.filter(ImageFilter.GaussianBlur(rng.uniform(0.4, 1.2)))
    saving = {"kind": "JPEG", "quality": int(rng.integers(60, 96))} if style == "JPEG" else {}
    return Painted(saved(image, **saving).read(), truth, style, edges, turn, zoom, tuple(colours))


def _unturned(sample, pixels, shape):
    """Return where the middles of the pixels were before the turn and the zoom."""
    back = np.exp(1j * math.radians(sample.turn)) / sample.zoom
    points = (pixels + 0.5 - np.divide(shape, 2)) @ (1j, 1) * back
    return np.column_stack([points.imag, points.real]) + [(e[0] + e[-1]) / 2 for e in sample.edges]


def _is_true_route(sample, points):
    """It joins the true ends, and goes from room to room by their doors, with no long detour."""
    walls, *ends, _ = sample.truth
    middles = [(edges[:-1] + edges[1:]) / 2 for edges in sample.edges]
    room = np.diff(sample.edges[0])[1]
    places = np.array([[middles[0][row], middles[1][col]] for row, col in ends])
    if min(np.abs(points[[0, -1]] - each).max() for each in (places, places[::-1])) > room + 1:
        return False
    # Each point counts as in the nearest room, or in the ring of rooms round the maze.
    borders = [each[::2] for each in middles]
    rooms = np.transpose([np.searchsorted(borders[axis], points[:, axis]) for axis in (0, 1)]) * 2
    rooms = rooms[np.append(True, np.diff(rooms, axis=0).any(axis=1))]
    padded = np.pad(walls, 1)
    for here, there in itertools.pairwise(rooms):
        is_outside = [(cell == 0) | (cell > walls.shape) for cell in (here, there)]
        step = mp.shortest_path(padded, tuple(here), tuple(there))
        if np.any(is_outside, axis=1).all() or not step or step.steps > np.abs(here - there).sum():
            return False
    pixels = walls.repeat(np.diff(sample.edges[0]), 0).repeat(np.diff(sample.edges[1]), 1)
    shortest = mp.shortest_path(pixels, *(places - sample.edges[0][0]).astype(int))
    return len(points) / sample.zoom <= 1.2 * shortest.steps + 2 * room


def verdict(sample, **options):
    """A warning counts as a refusal. 'No route' is a misreading, since there always is one."""
    with warnings.catch_warnings(action="error", category=UserWarning):
        try:
            maze = mp.read(io.BytesIO(sample.data), **options)
        except (mp.MazeError, UserWarning):
            return REFUSED
    if maze.start is None or maze.goal is None:
        return REFUSED
    route = mp.shortest_path(maze)
    is_right = route and _is_true_route(sample, _unturned(sample, route.cells, maze.shape))
    return RIGHT if is_right else MISREAD
