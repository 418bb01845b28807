"""Read a TIFF or an ESRI ASCII raster through rasterio, which keeps its numbers and its place."""

import math
import re
import warnings
from itertools import filterfalse, takewhile
from typing import Any

import numpy as np
from PIL import Image

from mazepath.errors import MazeError
from mazepath.formats.read.interface import Backdrop, Options, Reading, many_values, terrain_maze
from mazepath.formats.read.openings import reading_with_ends
from mazepath.formats.read.picture.decoding import check_pixels
from mazepath.formats.read.text.tokens import NUMBER
from mazepath.maze import Maze

_ESRI_KEY = re.compile(r"(?i)\s*($|n(cols|rows|odata)|[xy]ll|cellsize|d[xy])")
_ESRI_SIZE = r"(?ai)\s*n(cols|rows)\s+\d{1,10}\s*"


def read_esri_grid(lines: list[str], options: Options) -> Reading:
    """Check the numbers first, since GDAL reads a word as 0 and leaves out any too many."""
    header = list(takewhile(_ESRI_KEY.match, lines))
    sizes = [int(line.split()[1]) for line in header if re.fullmatch(_ESRI_SIZE, line)]
    count = 0
    for number, line in enumerate(lines[len(header) :], len(header) + 1):
        count += len(tokens := line.split())
        for token in filterfalse(NUMBER.fullmatch, tokens):
            raise MazeError(f"{token[:20]!r} on line {number} is no number: write one there")
    if count != math.prod(sizes):
        raise MazeError(f"there are {count} of {math.prod(sizes)} numbers: correct ncols and nrows")
    text = "\n".join(filter(None, map(str.strip, lines))) + "\n"
    return read_raster(text.encode(errors="replace"), "AAIGrid", options)


def read_raster(data: bytes, driver: str, options: Options) -> Reading:
    """Read the file with this driver of GDAL's, and no other. A cell with no data is a wall."""
    options.refuse_others("a raster", "costs", "threshold", "invert")
    try:
        import rasterio
        from rasterio import errors
    except ImportError:
        raise MazeError("reading this raster needs rasterio: pip install 'mazepath[geo]'") from None
    quiet = warnings.catch_warnings(action="ignore", category=errors.NotGeoreferencedWarning)
    try:
        with (
            quiet,
            rasterio.MemoryFile(data) as file,
            file.open(driver, DATATYPE="Float64") as map_,
        ):
            numbers, place = _only_band(map_, options), _place(map_)
    except (errors.RasterioError, errors.CRSError, UnicodeError) as error:
        raise MazeError(
            f"the raster is damaged ({error.__cause__ or error}): save it again"
        ) from None
    if options.costs:
        return reading_with_ends(terrain_maze(numbers.filled(0)).replace(**place), options)
    if options.threshold is not None:
        walls = numbers < options.threshold
    elif len(np.unique(numbers.compressed())) > 2:
        raise many_values()
    else:  # dark is wall in a picture, and 0 is open in a text
        walls = numbers < numbers.max() if driver == "GTiff" else numbers != 0
    walls = np.ma.filled(walls != options.invert, True)
    reading = reading_with_ends(Maze(walls, **place), options, walls)
    return reading._replace(backdrop=Backdrop(Image.fromarray(~walls)))


def _only_band(raster: Any, options: Options) -> Any:
    """Return the numbers as a masked array. Greys may be stored as three equal bands."""
    check_pixels(raster.shape, options.check_shape)
    if raster.count <= len("RGBA") and "complex" not in raster.dtypes[0]:
        has_alpha = raster.count > 1 and raster.colorinterp[-1].name == "alpha"
        first, *others = raster.read(masked=True)[: raster.count - has_alpha]
        if not any((other != first).any() for other in others):
            return np.ma.masked_invalid(first)
    raise MazeError("this raster has several bands or complex numbers: save one real band")


def _place(raster: Any) -> dict[str, Any]:
    transform, height = raster.transform, raster.height
    if transform.is_identity:
        return {}
    if raster.crs and raster.crs.is_geographic:
        raise MazeError(
            "this raster is in degrees, which are shorter going east than north, so its routes "
            "would be bent: project it to metres first, as with `rio warp --dst-crs`"
        )
    a, b, x, d, e, y = transform[:6]
    dx, dy = math.hypot(a, d), math.hypot(b, e)
    if not math.isclose(b * d - a * e, dx * dy):
        raise MazeError("this raster is mirrored or sheared: resample it with north at the top")
    return {"spacing": (dy, dx), "origin": (x + b * height, y + e * height, math.atan2(d, a))}
