"""A picture of any mode as an array: of colours to look at, or of numbers to use as they are."""

import re
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from mazepath.errors import MazeError
from mazepath.formats.read.picture.masks import Mask

Pixels = NDArray[np.uint8]  # (rows, cols) of greys, or (rows, cols, 3)

WHITE = 255
_OPAQUE = 128  # the least alpha that counts
_PALE = 192  # a drawing that is all lighter than this would vanish on white
_MOSTLY_CLEAR = 0.3  # of the pixels; then what is drawn is the walls


def flatten(image: Image.Image) -> tuple[Pixels, bool | None]:
    """Lay the picture on a plain page. If its floor is clear, also say if its walls are light."""
    if is_deep(image):
        return _stretched(np.asarray(image)), None
    if not image.has_transparency_data:
        return np.asarray(_converted(image, "L" if _is_grey(image) else "RGB")), None
    image = _converted(image, "RGBA")
    opaque = image.getchannel("A").point(lambda alpha: WHITE * (alpha >= _OPAQUE))
    clear = opaque.histogram()[0] / (image.width * image.height)
    counts = np.reshape(image.histogram(opaque), (4, -1))
    is_pale = clear > 0 and not counts[:3, : _PALE + 1].any()
    page = Image.new("RGB", image.size, "black" if is_pale else "white")
    page.paste(image, mask=image)
    return flatten(page)[0], is_pale if clear > _MOSTLY_CLEAR else None


def dark_tone(image: Image.Image) -> Mask | None:
    """Return the darker pixels of a picture that has just two tones, however close."""
    if image.has_transparency_data or is_deep(image):
        return None
    if image.mode == "1":
        return ~np.asarray(image, np.bool_)
    if image.mode not in ("L", "P"):
        if len(image.getcolors(2) or ()) != 2:
            return None
        image = _converted(image, "L")
    values = np.asarray(image)
    low, high = int(values.min()), int(values.max())
    is_low, is_high = values == low, values == high
    if np.count_nonzero(is_low) + np.count_nonzero(is_high) != values.size:
        return None
    swatch = image.resize((2, 1), Image.Resampling.NEAREST)  # keeps any palette
    swatch.frombytes(bytes([low, high]))
    low, high = swatch.convert("L").tobytes()
    return None if low == high else np.asarray(is_low if low < high else is_high)


def brightness(image: Image.Image) -> NDArray[Any]:
    """Return each pixel's grey: from 0 to 255, or a deeper picture's own number."""
    return np.asarray(image) if is_deep(image) else greys(flatten(image)[0])


def greys(pixels: Pixels) -> Pixels:
    return pixels if pixels.ndim == 2 else np.asarray(Image.fromarray(pixels).convert("L"))


def stored_white(image: Image.Image) -> int | None:
    """Return the number for white, where Pillow will rescale from it. Ask before loading."""
    tiles = getattr(image, "tile", None)
    if image.format == "PNG" and tiles and re.fullmatch(r"(L|LA|RGBA?);\d+B?", tiles[0][3]):
        raise MazeError(
            "Pillow alters the numbers of this PNG: save it as one grey of 8 or 16 bits"
        )
    if image.format != "PPM" or not tiles or not tiles[0][0].startswith("ppm"):
        return None
    white = tiles[0][3][-1]
    return white if isinstance(white, int) and image.mode != "1" else None


def numbers(image: Image.Image, white: int | None) -> NDArray[Any]:
    """Return the one band's numbers as the file has them, with 0 where it is transparent."""
    if is_deep(image):
        values = np.asarray(image)
        if "transparency" in image.info:
            values = np.where(values == image.info["transparency"], 0, values)
    elif image.mode == "1":
        values = np.asarray(image).astype(np.uint8)
    elif image.mode == "L" and not image.has_transparency_data:
        values = np.asarray(image)
    else:
        red, green, blue, alpha = np.moveaxis(np.asarray(image.convert("RGBA")), 2, 0)
        if (((red != green) | (red != blue)) & (alpha >= _OPAQUE)).any():
            raise MazeError(
                "costs (--costs) needs one number a pixel, and this picture is in colour: save it "
                "in greys"
            )
        values = red * (alpha >= _OPAQUE)
    if white is None:
        return values
    pillow_s_white = 2**16 - 1 if is_deep(image) else WHITE
    return np.asarray(np.rint(values * (white / pillow_s_white)), values.dtype)


def is_deep(image: Image.Image) -> bool:
    return image.mode.startswith(("I", "F"))


def _converted(image: Image.Image, mode: str) -> Image.Image:
    if image.mode == "LAB":  # Pillow cannot convert it, but its first band is the lightness
        image = image.getchannel("L")
    return image if image.mode == mode else image.convert(mode)


def _is_grey(image: Image.Image) -> bool:
    if image.mode in ("1", "L"):
        return True
    colours = _converted(image, "RGB").getcolors()
    return colours is not None and not any(np.ptp(colour) for _, colour in colours)


def _stretched(values: NDArray[Any]) -> Pixels:
    """Spread the numbers from black to white. NaN is black."""
    finite = values[np.isfinite(values)] if values.dtype.kind == "f" else values
    least, most = (float(finite.min()), float(finite.max())) if finite.size else (0, 0)
    if least == most:
        return np.where(values > 0, np.uint8(WHITE), np.uint8(0))
    levels = np.subtract(values, least, dtype=np.float64)
    levels *= WHITE / (most - least)
    return np.asarray(np.nan_to_num(levels, copy=False).clip(0, WHITE).round(), np.uint8)
