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
            raise MazeError(f"{token[:20]!r} on line {number} is no number")
    if count != math.prod(sizes):
        raise MazeError(f"the header promises {math.prod(sizes)} numbers, but there are {count}")
    text = "\n".join(filter(None, map(str.strip, lines))) + "\n"
    return read_raster(text.encode(errors="replace"), "AAIGrid", options)


def read_raster(data: bytes, driver: str, options: Options) -> Reading:
    """Read the file with this driver of GDAL's, and no other. A cell with no data is a wall."""
    options.refuse_others("a raster", "costs", "threshold", "invert")
    numbers, place = _first_band(data, driver, options)
    if options.costs:
        maze = terrain_maze(numbers.filled(0))
    elif options.threshold is None and len(np.unique(numbers.compressed())) > 2:
        raise many_values()
    else:
        # 0 is open in a text, and dark is wall in a picture.
        least = numbers.max() if options.threshold is None else options.threshold
        walls = numbers != 0 if driver != "GTiff" and options.threshold is None else numbers < least
        maze = Maze(np.ma.filled(walls != options.invert, True))
    reading = reading_with_ends(maze.replace(**place), walls := maze.walls, options)
    return (
        reading if options.costs else reading._replace(backdrop=Backdrop(Image.fromarray(~walls)))
    )


def _first_band(data: bytes, driver: str, options: Options) -> tuple[Any, dict[str, Any]]:
    """Return the numbers as a masked array, and the spacing and origin."""
    try:
        import rasterio
    except ImportError:
        raise MazeError("reading this raster needs rasterio: pip install 'mazepath[geo]'") from None
    quiet = warnings.catch_warnings(
        action="ignore", category=rasterio.errors.NotGeoreferencedWarning
    )
    try:
        with (
            quiet,
            rasterio.MemoryFile(data) as file,
            file.open(driver, DATATYPE="Float64") as band,
        ):
            if "complex" in band.dtypes[0]:
                raise MazeError("this raster holds complex numbers: save it with real ones")
            check_pixels(band.shape, options.check_shape)
            first, *others = band.read(masked=True)[
                : band.count - (band.colorinterp[-1].name == "alpha")
            ]
            if any((other != first).any() for other in others):
                raise MazeError(f"this raster has {band.count} bands: save the one that is the map")
            return np.ma.masked_invalid(first), _place(band.transform, band.height)
    except (rasterio.errors.RasterioError, rasterio.errors.CRSError, UnicodeError) as error:
        raise MazeError(f"the raster is damaged: {error.__cause__ or error}") from None


def _place(transform: Any, height: int) -> dict[str, Any]:
    if transform.is_identity:
        return {}
    a, b, x, d, e, y = transform[:6]
    dx, dy = math.hypot(a, d), math.hypot(b, e)
    if not math.isclose(b * d - a * e, dx * dy):
        raise MazeError("this raster is mirrored or sheared: resample it with north at the top")
    return {"spacing": (dy, dx), "origin": (x + b * height, y + e * height, math.atan2(d, a))}
