"""Tell a drawing in flat tones from a photograph, and even out a photograph's light."""

import math

import numpy as np
from PIL import Image, ImageFilter

from mazepath.formats.read.picture.pixels import WHITE, Pixels, greys

_SAMPLES = 2**18
# A patch of 3x3 pixels is smooth, an area rather than an edge, if its greys span and bend no more.
_SMOOTH_SPAN, _SMOOTH_BEND = 10, 2
_TONE_WIDTH = 4  # greys this close to a flat tone are that tone
_LEAST_TONE = 0.002  # of the smooth patches
_MOST_TONES = 6
_FLAT = 0.97  # the share of the smooth patches that a drawing's tones cover
_LEAST_SMOOTH = 0.1  # of all patches; with fewer, the picture is grainy

_TILES = 64  # along the longer side, for measuring the light
_LEAST_TILE = 4  # pixels
_WIDEST_INK = 9  # tiles; a dark area that is wider is a shadow
_DEEPEST_SHADOW = 0.3  # of the brightest paper; what is darker still is ink
_SURROUNDINGS = 16  # a pixel's reach this part of the way across the picture


def flat_tones(grey: Pixels) -> list[int] | None:
    """Return the greys that fill areas, darkest first, or None if the light varies."""
    step = _sampling_step(grey)
    rows, cols = (max(side - 2, 0) for side in grey.shape)
    patches = np.stack(
        [grey[r : r + rows : step, c : c + cols : step] for r in range(3) for c in range(3)]
    )
    middles = patches[4].astype(np.int16)
    bend = np.abs(2 * middles - patches[:4] - patches[:4:-1]).max(axis=0)
    is_smooth = (np.ptp(patches, axis=0) <= _SMOOTH_SPAN) & (bend <= _SMOOTH_BEND)
    counts = np.bincount(middles[is_smooth], minlength=WHITE + 1)
    smooth = counts.sum()
    if smooth <= _LEAST_SMOOTH * rows * cols / step**2:
        return None
    tones: list[int] = []
    while len(tones) < _MOST_TONES:
        tone = int(counts.argmax())
        alike = counts[max(tone - _TONE_WIDTH, 0) : tone + _TONE_WIDTH + 1]
        if alike.sum() < _LEAST_TONE * smooth:
            break
        tones.append(tone)
        alike[:] = 0
    # The slope of a shadow has every grey on its way, so its "tones" run into one another.
    tones.sort()
    runs_on = np.diff(tones) <= 2 * _TONE_WIDTH + 1
    is_slope = (runs_on[1:] & runs_on[:-1]).any()
    return None if is_slope or counts.sum() > (1 - _FLAT) * smooth else tones


def evenly_lit(pixels: Pixels) -> Pixels:
    """Divide by the paper's own brightness, so that a shadow is no wall."""
    grey = greys(pixels)
    if _is_dark_paper(grey):
        return WHITE - _divided(WHITE - pixels, _paper(WHITE - grey))
    return _divided(pixels, _paper(grey))


def _is_dark_paper(grey: Pixels) -> bool:
    """Ink is the rare pixels that are far from their surroundings. Say whether those are light."""
    around = Image.fromarray(grey).filter(ImageFilter.BoxBlur(max(grey.shape) // _SURROUNDINGS))
    step = _sampling_step(grey)
    offsets = grey[::step, ::step] - np.asarray(around)[::step, ::step].astype(float)
    return bool((offsets**3).mean() > (offsets**2).mean() ** 1.5)


def _sampling_step(grey: Pixels) -> int:
    return 1 + math.isqrt(grey.size // _SAMPLES)


def _paper(grey: Pixels) -> Pixels:
    """Return the brightness of each tile, as it would be without the ink."""
    tile = max(max(grey.shape) // _TILES, _LEAST_TILE)
    for axis in 0, 1:
        grey = np.maximum.reduceat(grey, range(0, grey.shape[axis], tile), axis)
    edge = _WIDEST_INK  # mirrored, so that a wall along the picture's edge has paper on both sides
    tiles = Image.fromarray(np.pad(grey, edge, "symmetric"))
    closed = tiles.filter(ImageFilter.MaxFilter(edge)).filter(ImageFilter.MinFilter(edge))
    return np.asarray(closed)[edge:-edge, edge:-edge]


def _divided(pixels: Pixels, paper: Pixels) -> Pixels:
    brightest = max(int(paper.max()), 1)
    gains = Image.fromarray((WHITE / paper.clip(_DEEPEST_SHADOW * brightest)).astype(np.float32))
    gain = np.asarray(gains.resize(pixels.shape[1::-1], Image.Resampling.BILINEAR))
    lit = pixels * (gain if pixels.ndim == 2 else gain[..., None])
    return np.asarray(lit.clip(0, WHITE, out=lit), np.uint8)
