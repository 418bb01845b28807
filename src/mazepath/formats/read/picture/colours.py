"""Sort a picture's pixels into its two main colours, and coloured marks."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Colours = NDArray[np.float32]

_SAMPLES = 2**16
_BAND_PIXELS = 2**18
# A pixel is a wall once it is this far from the floor's colour towards the walls'.
_WALL_SHARE = 0.45
_LEAST_CONTRAST = 12
_CRISP_COLOURS = 16
_CRISP_DISTANCE = 48
_LUMA = np.array([0.299, 0.587, 0.114], np.float32)

# The bits of a pixel's kind. A tinted pixel is no blend of floor and wall; a vivid one, by far.
WALL, TINTED, VIVID, REDDER = 1, 2, 4, 8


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
        self._sample = self._flattened(sample)
        words, self.counts = np.unique(self._sample.view(np.uint32), return_counts=True)
        self._distinct = words.view(np.uint8).reshape(-1, 4)
        self.is_crisp = len(words) <= _CRISP_COLOURS
        self.sampled: Colours = self._distinct[:, :3].astype(np.float32)

    def main_colours(self) -> tuple[Colours, Colours]:
        """Return the commonest colour and the one that stands out most from it, lighter first."""
        coarse = _codes(self._distinct, 4)
        support = np.bincount(coarse, self.counts)[coarse] + self.counts / self.counts.sum()
        first = self.sampled[support.argmax()]
        # Faint noise must not win by numbers, nor a small dot by its strong colour.
        contrast = _distance(self.sampled, first).clip(0, 160).astype(np.intp)
        widespread = contrast * _is_widespread(_codes(self._sample, 4))[coarse]
        contrast = widespread if widespread.max() >= _LEAST_CONTRAST else contrast
        weight_up_to = np.bincount(contrast, self.counts * contrast**2).cumsum()
        typical = weight_up_to.searchsorted(weight_up_to[-1] / 2)
        second = self.sampled[(support * (contrast >= typical)).argmax()]
        if _distance(second, first) < _LEAST_CONTRAST:
            second = np.full(3, 255 * (first.mean() < 128), np.float32)
        return (first, second) if first.sum() > second.sum() else (second, first)

    def classify(self, floor: Colours, wall: Colours) -> NDArray[np.uint8]:
        """Return the kind of each pixel."""
        kinds = _kinds(self._table(), floor, wall, self.is_crisp)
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


def _is_widespread(codes: NDArray[np.uint32]) -> NDArray[np.bool_]:
    """Say of each 12-bit code whether it occurs in at least half of eight strips of the picture."""
    strips = [np.bincount(strip, minlength=2**12) > 0 for strip in np.array_split(codes, 8)]
    return np.asarray(np.sum(strips, axis=0) > 3)


def _kinds(colours: Colours, floor: Colours, wall: Colours, is_crisp: bool) -> NDArray[np.uint8]:
    offsets, contrast = colours - floor, wall - floor
    distances, reach = _distance(colours, floor), _WALL_SHARE * float(_distance(wall, floor))
    if is_crisp:
        is_wall = distances > min(reach, _CRISP_DISTANCE)
    elif abs(contrast @ _LUMA) > reach / 2:  # JPEG smears colour, but keeps brightness sharp
        is_wall = offsets @ _LUMA / (contrast @ _LUMA) > _WALL_SHARE
    else:
        is_wall = distances > reach
    aside = offsets - np.outer(offsets @ contrast / (contrast @ contrast), contrast)
    tint = np.abs(aside).max(axis=1)
    # In proportion, so that a dot's soft edge is as tinted as its middle.
    is_tinted = tint > np.maximum(16, 0.18 * distances)
    is_vivid = is_tinted & (tint > 40)
    is_wall |= is_vivid & (distances > max(reach, 100))
    marks = TINTED + VIVID * is_vivid + REDDER * (aside[:, 0] >= aside[:, 1])
    return np.asarray(WALL * is_wall + marks * is_tinted, np.uint8)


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
