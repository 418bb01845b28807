"""Decode a picture with Pillow, under our own pixel limit."""

from collections.abc import Callable, Iterator
from typing import IO

from PIL import Image, ImageOps

from mazepath._inputs.packing import Shape
from mazepath.errors import LimitError, MazeError

MAX_PIXELS = 2**29
# IPTC hands its contents to any decoder, Ghostscript included. The others Pillow only names.
_LEFT_OUT = ("IPTC", "BUFR", "GRIB", "HDF5", "MPEG")
_DRAWINGS = ("EPS", "WMF")
_SIGNATURE_BYTES = 16
_HEADER_BYTES = 64


def too_many_pixels() -> LimitError:
    return LimitError(
        f"the picture is past the limit of {MAX_PIXELS:,} pixels (about 23,000 x 23,000): "
        "use .npy for larger mazes"
    )


def open_picture(file: IO[bytes]) -> Image.Image | None:
    """Read the header, or return None if it is no picture's.

    This asks each of Pillow's formats in turn, as `Image.open` does. That function would also
    apply Pillow's pixel limit, which is low enough to refuse real mazes, and is not ours to lift.
    """
    file.seek(0)
    head = file.read(_HEADER_BYTES)
    damage = None
    for name in _formats():
        opener, accepts = Image.OPEN[name]
        try:
            if accepts is None or accepts(head[:_SIGNATURE_BYTES]):
                file.seek(0)
                return opener(file, "")
        except Image.DecompressionBombError:
            raise _past_pillow_s_limit(name) from None
        except Exception as error:  # decoders raise many kinds
            # Text may begin as a picture does, with the title "P1", and the rest have weak signs.
            if name in ("PNG", "JPEG", "GIF") and b"\0" in head:
                damage = error
    if damage:
        raise MazeError(f"the picture is damaged ({damage}): save it again")
    return None


def _formats() -> Iterator[str]:
    """Yield the common formats before paying to import the rest."""
    tried = set(_LEFT_OUT)
    for register in Image.preinit, Image.init:
        register()
        fresh = [name for name in Image.ID if name not in tried]
        tried.update(fresh)
        yield from fresh


def check_pixels(shape: Shape, check_shape: Callable[[Shape], None]) -> None:
    if shape[0] * shape[1] > MAX_PIXELS:
        raise too_many_pixels()
    check_shape(shape)


def load_pixels(
    image: Image.Image, check_shape: Callable[[Shape], None], as_shown: bool = True
) -> None:
    """Decode the picture. `as_shown` turns it the way up that a viewer shows it."""
    if image.format in _DRAWINGS:
        raise MazeError(f"this is an {image.format} drawing, which has no pixels: save it as PNG")
    check_pixels((image.height, image.width), check_shape)
    try:
        image.load()
        if as_shown:
            ImageOps.exif_transpose(image, in_place=True)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise _past_pillow_s_limit(image.format) from None
    except MemoryError:
        raise
    except Exception as error:
        raise MazeError(f"the picture is damaged ({error}): save it again") from None


def _past_pillow_s_limit(kind: str | None) -> LimitError:
    return LimitError(
        f"this {kind} picture is past the limit that PIL.Image.MAX_IMAGE_PIXELS sets for its "
        f"format: save it as PNG, which may have {MAX_PIXELS:,} pixels"
    )
