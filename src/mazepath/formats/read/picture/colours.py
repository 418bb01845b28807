"""Sort a picture's pixels into floor, walls and coloured marks."""

import numpy as np
from numpy.typing import NDArray

from mazepath.formats.read.picture.light import evenly_lit, flat_tones
from mazepath.formats.read.picture.masks import Mask, Points
from mazepath.formats.read.picture.pixels import WHITE, Pixels, greys

Colours = NDArray[np.float32]
Codes = NDArray[np.uint32]

# Distances between colours are in levels of 255, in the channel that differs most.
_LEAST_CONTRAST = 12  # less is noise
_FULL_CONTRAST = 160  # more does not make a colour likelier to be the walls'
_CRISP_DISTANCE = 48  # in a crisp picture, this far from the floor is always a wall
# A colour's tint is its distance from any blend of floor and wall.
FAINT, VIVID = 20, 40
_RARE = 0.03  # of a crisp picture; a rarer grey may be a mark
_NOISE = 0.9  # a mark has twice the tint of this share of the pixels
_OVERSHOOT = 0.25  # of a blend, past either colour, at a sharpened edge
HUE = 0.7 * np.exp(2j * np.pi * np.arange(3) / 3)  # takes colours to a plane, with the greys at 0
WALL_SHARE = 0.45  # of the way from the floor's colour to the walls'
# Thin lines fade where they straddle pixels, so less counts as wall if there is floor to spare:
# if this much of the picture, solid wall and backdrop aside, is within a shade of the floor.
_THIN_WALL_SHARE, _SPARE_FLOOR, _SHADE = 0.25, 0.6, 0.15
_SAME_GREY = 0.06  # of the range of greys: 254 and 255 are one floor, unless they are all there is
_CRISP_COLOURS = 16
_FEW_GREYS = 8  # up to this many, each is a tone of its own, and none is a soft edge
_STRIPS = 8  # walls occur in at least half of this many strips of the picture; dots do not
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)

_MOST_SAMPLES, _SAMPLE_SIDE = 2**20, 2**8
_COARSE_BITS, _TABLE_BITS = 4, 6  # a channel
_BAND_PIXELS = 2**18


class Palette:
    """A picture under even light, with the colours that its floor and walls may have."""

    def __init__(self, pixels: Pixels) -> None:
        self._survey(pixels)
        tones = [] if self.is_crisp else flat_tones(greys(pixels))
        if tones is None:
            self._survey(evenly_lit(pixels))
        self._light, self._dark = self._main_colours()
        self._greys = self._grey_tones(tones or [])
        self.tones = [round(tone.mean()) for tone in self._greys or (self._dark, self._light)]
        inks = [c for c in (self._light, self._dark) if np.ptp(c) > FAINT and not self.is_crisp]
        self.inks = [f"#{colour.astype(np.uint8).tobytes().hex()}" for colour in inks]
        tints = self._tints(self._colours).repeat(self._counts)
        self.noise = 0 if self.is_crisp else float(np.quantile(tints, _NOISE))

    def classify(self, walls_are_light: bool) -> tuple[Mask, NDArray[np.uint8] | None]:
        """Return the walls and, if any pixel could be part of a mark, the tints of those."""
        if self._pixels.ndim == 2:
            ramp = np.arange(WHITE + 1, dtype=np.float32)[:, None].repeat(3, axis=1)
            table = self._kinds(ramp, walls_are_light).tobytes()
            kinds = np.frombuffer(bytearray(self._pixels.data).translate(table), np.uint8)
        else:
            kinds = self._look_up(self._table(walls_are_light))
        kinds = kinds.reshape(self._pixels.shape[:2])
        if kinds.max() <= 1:
            return kinds.view(np.bool_), None
        return (kinds & 1).view(np.bool_), kinds & ~np.uint8(1)

    def colours_at(self, points: Points) -> Pixels:
        return np.broadcast_to(
            self._pixels[tuple(points.T)].reshape(len(points), -1), (len(points), 3)
        )

    def wall_shares(self, colours: Colours | Pixels, walls_are_light: bool) -> NDArray[np.float32]:
        """Return how far each colour is from floor to wall. JPEG keeps only brightness sharp."""
        floor, wall = self._floor_and_wall(walls_are_light)
        along = _LUMA * (wall - floor)
        return np.asarray((colours - floor) @ along / ((wall - floor) @ along))

    def _floor_and_wall(self, walls_are_light: bool) -> list[Colours]:
        """Of several greys only the last is floor, so that a robot map's "unknown" is wall."""
        tones = self._greys or [self._dark, self._light]
        return tones[:2] if walls_are_light else tones[:-3:-1]

    def _survey(self, pixels: Pixels) -> None:
        self._pixels, self._sample = pixels, _sample(pixels)
        codes, self._counts = np.unique(_codes(self._sample, 8), return_counts=True)
        self._distinct = _channels(codes, 8)
        self._colours: Colours = self._distinct.astype(np.float32)
        self.colour_count = len(codes)
        self.is_crisp = len(codes) <= (_FEW_GREYS if pixels.ndim == 2 else _CRISP_COLOURS)

    def _main_colours(self) -> tuple[Colours, Colours]:
        """Return the commonest colour and the one that stands out most from it, lighter first."""
        coarse, counts = _codes(self._distinct, _COARSE_BITS), self._counts
        support = np.bincount(coarse, counts)[coarse] + counts / counts.sum()
        first = self._colours[support.argmax()]
        # Faint noise must not win by numbers, nor a small dot by its strong colour.
        contrast = _distance(self._colours, first).clip(0, _FULL_CONTRAST).astype(np.intp)
        widespread = contrast * _is_widespread(_codes(self._sample, _COARSE_BITS))[coarse]
        contrast = widespread if widespread.max() >= _LEAST_CONTRAST else contrast
        weight_up_to = np.bincount(contrast, counts * contrast**2).cumsum()
        typical = weight_up_to.searchsorted(weight_up_to[-1] / 2)
        second = self._colours[(support * (contrast >= typical)).argmax()]
        if _distance(second, first) < _LEAST_CONTRAST:
            second = np.full(3, WHITE if first.mean() < WHITE / 2 else 0, np.float32)
        return (first, second) if first.sum() > second.sum() else (second, first)

    def _grey_tones(self, flat: list[int]) -> list[Colours]:
        """Return the tones of a drawing in greys, darkest first; none for any other picture."""
        if np.ptp([self._light, self._dark], axis=1).max() > _LEAST_CONTRAST:
            return []
        is_grey = np.ptp(self._colours, axis=1) <= _LEAST_CONTRAST
        found = self._colours[is_grey].mean(axis=1)
        if self.is_crisp and len(found) <= _FEW_GREYS:
            levels, gap = found.tolist(), _SAME_GREY * np.ptp(found)
        else:
            levels = [tone for tone in flat if self._is_shown_grey(tone)]
            levels, gap = [*levels, self._light.mean(), self._dark.mean()], _LEAST_CONTRAST
        tones: list[float] = []
        for level in sorted(levels, reverse=True):
            if not tones or tones[-1] - level > gap:
                tones.append(level)
        return [np.full(3, tone, np.float32) for tone in reversed(tones)] if tones[1:] else []

    def _is_shown_grey(self, tone: int) -> bool:
        """Say whether the pixels of this brightness are mostly grey, and not a patch of colour."""
        alike = np.abs(self._colours @ _LUMA - tone) < 1
        is_grey = np.ptp(self._colours, axis=1) <= _LEAST_CONTRAST
        return bool(self._counts[alike & is_grey].sum() > self._counts[alike & ~is_grey].sum())

    def _table(self, walls_are_light: bool) -> NDArray[np.uint8]:
        """Return the kind of each colour, by its code."""
        codes = np.arange(2 ** (3 * _TABLE_BITS), dtype=np.uint32)
        table = np.zeros(len(codes), np.uint8)
        if 3 * len(self._sample) < self._pixels.size:  # there may be colours that we have not seen
            colours = _channels(codes, _TABLE_BITS) * np.float32(WHITE / (2**_TABLE_BITS - 1))
            table = self._kinds(colours, walls_are_light)
        seen = self._kinds(self._colours, walls_are_light)
        table[_codes(self._distinct, _TABLE_BITS)] = seen
        return table

    def _look_up(self, table: NDArray[np.uint8]) -> NDArray[np.uint8]:
        colours = self._pixels.reshape(-1, 3)
        kinds = np.empty(len(colours), np.uint8)
        for first in range(0, len(colours), _BAND_PIXELS):
            band = slice(first, first + _BAND_PIXELS)
            kinds[band] = table[_codes(colours[band], _TABLE_BITS)]
        return kinds

    def _kinds(self, colours: Colours, walls_are_light: bool) -> NDArray[np.uint8]:
        """Return 1 for a wall, plus the tint of a mark, rounded down to an even number."""
        floor, wall = self._floor_and_wall(walls_are_light)
        distances, reach = _distance(colours, floor), WALL_SHARE * float(_distance(wall, floor))
        tints = self._tints(colours)
        if self.is_crisp:
            is_wall = distances > min(reach, _CRISP_DISTANCE)
        else:
            shares = self.wall_shares(self._colours, walls_are_light)
            near, unlike_wall = (self._counts[shares < at].sum() for at in (_SHADE, 1 - _SHADE))
            least = _THIN_WALL_SHARE if near > _SPARE_FLOOR * unlike_wall else WALL_SHARE
            is_wall = self.wall_shares(colours, walls_are_light) > least
            is_wall |= (tints > VIVID) & (
                distances > max(reach, 2 * _CRISP_DISTANCE)
            )  # even yellow
        tints *= tints >= max(_LEAST_CONTRAST, 2 * self.noise)
        return np.asarray(tints.clip(0, WHITE).astype(np.uint8) & ~np.uint8(1) | is_wall, np.uint8)

    def _tints(self, colours: Colours) -> NDArray[np.float32]:
        """JPEG smears hue apart from brightness, so only hue counts, unless all is crisp."""
        hues, light, dark = (each @ HUE for each in (colours, self._light, self._dark))
        along = ((hues - light) / (dark - light or 1)).real.clip(-_OVERSHOOT, 1 + _OVERSHOOT)
        tints = np.minimum(abs(hues - light - along * (dark - light)), abs(hues))
        if self.is_crisp:
            common = self._colours[self._counts >= _RARE * self._counts.sum()]
            apart = np.min([_distance(colours, c) for c in (self._light, self._dark, *common)], 0)
            tints = np.maximum(tints, FAINT * (apart > _CRISP_DISTANCE))
        return np.asarray(tints, np.float32)


def _is_widespread(codes: Codes) -> NDArray[np.bool_]:
    strips = np.array_split(codes, _STRIPS)
    occurs = [np.bincount(strip, minlength=2 ** (3 * _COARSE_BITS)) > 0 for strip in strips]
    return np.asarray(np.sum(occurs, axis=0) >= _STRIPS / 2)


def _sample(pixels: Pixels) -> Pixels:
    """Return colours from all over, at a slant so that evenly spaced walls are not all missed."""
    rows, cols = pixels.shape[:2]
    if rows * cols > _MOST_SAMPLES:
        down, across = np.ogrid[:_SAMPLE_SIDE, :_SAMPLE_SIDE]
        pixels = pixels[
            (down * _SAMPLE_SIDE + across) * rows // _SAMPLE_SIDE**2,
            (across * _SAMPLE_SIDE + down) * cols // _SAMPLE_SIDE**2,
        ]
    return pixels.reshape(-1, 3) if pixels.ndim == 3 else pixels.reshape(-1, 1).repeat(3, axis=1)


def _codes(colours: Pixels, bits: int) -> Codes:
    """Pack the top `bits` of red, green and blue into one number, red lowest."""
    red, green, blue = (channel.astype(np.uint32) for channel in (colours >> 8 - bits).T)
    codes: Codes = red | green << bits | blue << 2 * bits
    return codes


def _channels(codes: Codes, bits: int) -> Pixels:
    return np.stack([codes >> bits * i & 2**bits - 1 for i in range(3)], axis=1).astype(np.uint8)


def _distance(colours: Colours, colour: Colours) -> NDArray[np.float32]:
    red, green, blue = np.moveaxis(np.abs(colours - colour), -1, 0)
    return np.asarray(np.maximum(np.maximum(red, green), blue))  # far quicker than max(axis=-1)
