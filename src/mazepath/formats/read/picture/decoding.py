"""Decode a picture with Pillow, under our own pixel limit."""

import threading
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from PIL import Image, ImageOps, UnidentifiedImageError

from mazepath.errors import LimitError, MazeError

MAX_PIXELS = 2**29
_pillow_limit = threading.RLock()


@contextmanager
def our_pixel_limit() -> Iterator[None]:
    """Pillow's limit is a global, and is low enough to refuse real mazes."""
    with _pillow_limit:
        theirs, Image.MAX_IMAGE_PIXELS = Image.MAX_IMAGE_PIXELS, MAX_PIXELS
        try:
            yield
        finally:
            Image.MAX_IMAGE_PIXELS = theirs


def too_many_pixels() -> LimitError:
    return LimitError(
        f"the picture is past the limit of {MAX_PIXELS:,} pixels (about 23,000 x 23,000): "
        "use .npy for larger mazes"
    )


def decode_picture(file: IO[bytes]) -> Image.Image:
    """Return the picture the way up that a viewer shows it."""
    try:
        with our_pixel_limit(), warnings.catch_warnings(action="ignore"):
            warnings.simplefilter("error", Image.DecompressionBombWarning)
            image = Image.open(file)
            image.load()
            ImageOps.exif_transpose(image, in_place=True)
            return image
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_many_pixels() from None
    except UnidentifiedImageError:
        raise MazeError(
            "this is neither a picture that Pillow can open nor UTF-8 text: save UTF-16 text or "
            "a spreadsheet as UTF-8 text or CSV"
        ) from None
    except MemoryError:
        raise
    except Exception as error:  # decoders raise many kinds
        raise MazeError(f"the picture is damaged: {error}") from None
