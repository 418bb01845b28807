"""Sort a picture's pixels into its two main colours, and coloured marks."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colours = NDArray[np.float32]

_SAMPLES = 2**16
_BAND_PIXELS = 2**18
# A pixel is a wall once it is this far from the floor's colour towards the walls'.
_WALL_SHARE = 0.4
_CRISP_COLOURS = 16
_CRISP_DISTANCE = 48
# How far from any blend of floor and wall a colour must be to be a mark.
_MARK_DISTANCE = 56


class Palette:
    """Every pixel as an index into a table of colours, with transparency flattened."""

    def __init__(self, image: Image.Image) -> None:
        self.image = _eight_bit(image)
        self.is_indexed = self.image.mode in ("L", "P")
        sample = _sample(self.image)
        self._saw_every_pixel = len(sample) == image.width * image.height
        opaque, clear = sample[sample[:, 3] >= 128, :3], sample[:, 3] < 128
        # White walls on nothing would vanish against white.
        self.backdrop = 0 if clear.any() and (opaque.min(axis=1) > 192).all() else 255
        self.is_mostly_clear = bool(clear.mean() > 0.3)
        words, self.counts = np.unique(self._flattened(sample).view(np.uint32), return_counts=True)
        self._distinct = words.view(np.uint8).reshape(-1, 4)
        self.is_crisp = len(words) <= _CRISP_COLOURS
        self.sampled: Colours = self._distinct[:, :3].astype(np.float32)

    def main_colours(self) -> tuple[Colours, Colours]:
        """Return the commonest colour and the one that stands out most from it, lighter first."""
        coarse = _codes(self._distinct, 4)
        support = np.bincount(coarse, self.counts)[coarse] + self.counts / self.counts.sum()
        first = self.sampled[support.argmax()]
        second = self.sampled[(support * _distance(self.sampled, first) ** 2).argmax()]
        if _distance(second, first) < 12:
            second = np.full(3, 255 * (first.mean() < 128), np.float32)
        return (first, second) if first.sum() > second.sum() else (second, first)

    def classify(self, floor: Colours, wall: Colours) -> NDArray[np.uint8]:
        """Return 0 for floor, 1 for a wall, 2 for a greener mark and 3 for a redder one."""
        colours = self._table()
        reach = _WALL_SHARE * float(_distance(wall, floor))
        if self.is_crisp:
            reach = min(reach, _CRISP_DISTANCE)
        axis = (wall - floor) / np.linalg.norm(wall - floor)
        aside = colours - floor - np.outer((colours - floor) @ axis, axis)
        kinds = (_distance(colours, floor) > reach).astype(np.uint8)
        is_mark = np.abs(aside).max(axis=1) > _MARK_DISTANCE
        kinds[is_mark] = 2 + (aside[is_mark, 0] >= aside[is_mark, 1])
        if self._saw_every_pixel and not self.is_indexed:
            seen, kinds = kinds, np.zeros(64**3, np.uint8)
            kinds[_codes(self._distinct, 6)] = seen
        result = np.empty(self.image.size[::-1], np.uint8)
        for top, band in self._bands():
            if self.is_indexed:
                found = np.frombuffer(band.tobytes().translate(kinds.tobytes()), np.uint8)
            else:
                found = kinds[_codes(self._flattened(_rgba(band)), 6)]
            result[top : top + band.height] = found.reshape(band.height, -1)
        return result

    def _table(self) -> Colours:
        if self.is_indexed:
            swatch = self.image.crop((0, 0, 256, 1))
            swatch.frombytes(bytes(range(256)))
            return self._flattened(_rgba(swatch))[:, :3].astype(np.float32)
        if self._saw_every_pixel:
            return self.sampled
        levels = np.linspace(0, 255, 64, dtype=np.float32)
        return np.stack(np.meshgrid(levels, levels, levels, indexing="ij")[::-1], -1).reshape(-1, 3)

    def _bands(self) -> Iterator[tuple[int, Image.Image]]:
        width, height = self.image.size
        rows = max(1, _BAND_PIXELS // width)
        for top in range(0, height, rows):
            yield top, self.image.crop((0, top, width, min(top + rows, height)))

    def _flattened(self, pixels: NDArray[np.uint8]) -> NDArray[np.uint8]:
        if not self.image.has_transparency_data:
            return pixels
        front = Image.fromarray(pixels[None])
        back = Image.new("RGBA", front.size, (self.backdrop,) * 3 + (255,))
        return _rgba(Image.alpha_composite(back, front))


def _eight_bit(image: Image.Image) -> Image.Image:
    if image.mode.startswith(("I", "F")):
        values = np.nan_to_num(np.asarray(image, np.float32), posinf=0, neginf=0)
        values *= 255 / max(float(values.max()), 1)
        return Image.fromarray(values.clip(0, 255).astype(np.uint8))
    return image.convert("L") if image.mode == "1" else image


def _rgba(image: Image.Image) -> NDArray[np.uint8]:
    return np.asarray(image.convert("RGBA")).reshape(-1, 4)


def _sample(image: Image.Image) -> NDArray[np.uint8]:
    """Return pixels from all over, at a slant so that no lattice can hide its walls."""
    width, height = image.size
    if width * height <= 16 * _SAMPLES:
        return _rgba(image)
    side = int(_SAMPLES**0.5)
    across, down = (width - 1) / (side + 1), (height - 1) / (side + 1)
    slant = (across, across / side, 0, down / side, down, 0)
    return _rgba(image.transform((side, side), Image.Transform.AFFINE, slant))


def _codes(pixels: NDArray[np.uint8], bits: int) -> NDArray[np.uint32]:
    """Pack the top `bits` of red, green and blue into one number, red lowest."""
    words = np.ascontiguousarray(pixels).view(np.uint32).ravel()
    mask, dropped = 2**bits - 1, 8 - bits
    red, green, blue = (words >> dropped * (i + 1) & mask << bits * i for i in range(3))
    codes: NDArray[np.uint32] = red | green | blue
    return codes


def _distance(colours: Colours, colour: Colours) -> NDArray[np.float32]:
    distances: NDArray[np.float32] = np.abs(colours - colour).max(axis=-1)
    return distances
