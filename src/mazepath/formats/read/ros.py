"""Read a ROS occupancy map: a YAML file that names a picture and says what its greys mean."""

import math
import os
import re
import reprlib
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from mazepath._inputs.checks import one_of, real_number
from mazepath.errors import FileError, MazeError
from mazepath.formats.read.interface import Backdrop, Options, Reading
from mazepath.maze import Maze

if TYPE_CHECKING:
    from PIL.Image import Image

_KEYS = ("image", "resolution", "origin", "negate", "occupied_thresh", "free_thresh")
_KEY = re.compile(rf"""(?:^|[{{,])[ \t]*["']?({"|".join(_KEYS)}|mode)["']?[ \t]*:""", re.MULTILINE)
LONGEST_YAML = 2**16
_SIXTEEN_BITS = 2**16 - 1


def is_ros_map(text: str) -> bool:
    keys = set(_keys_in(text)) if ":" in text else set()
    return len(keys) >= 3 or keys == {"image", "resolution"}


def read_ros_map(text: str, yaml_path: str | None, options: Options) -> Reading:
    """Only free cells are open. The format has no ends, and none are guessed."""
    if options.invert or options.costs or options.wall_symbols:
        raise MazeError(
            "a ROS map's YAML says which cells are free: leave out invert, costs and "
            "wall_symbols, or read its picture by itself"
        )
    fields = _fields(text)
    if yaml_path is None:
        raise MazeError("a ROS map's picture is found from its YAML file: give that file's path")
    if not isinstance(fields["image"], str) or not fields["image"]:
        raise _wrong(fields, "image", "the name of a picture")
    if not isinstance(fields["origin"], list) or len(fields["origin"]) != 3:
        raise _wrong(fields, "origin", "[x, y, yaw]")
    origin = [_number(value, "origin") for value in fields["origin"]]
    spacing = real_number(_number(fields["resolution"], "resolution"), "resolution", 1e-30, 1e30)
    path = os.path.join(os.path.dirname(yaml_path), fields["image"])
    image = _picture(path, options)
    maze = Maze(~_free_pixels(image, fields), spacing=spacing, origin=origin)
    return Reading(maze, "marked", backdrop=Backdrop(image, path=path))


def _keys_in(text: str) -> list[str]:
    return _KEY.findall(re.sub("#.*", "", text))


def _fields(text: str) -> dict[str, Any]:
    import yaml

    try:
        fields = yaml.safe_load(text)
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise MazeError(f"this ROS map is not valid YAML: {cause}") from None
    if not isinstance(fields, dict):
        raise MazeError("a ROS map has one 'key: value' a line, with a space after the colon")
    if missing := [key for key in _KEYS if fields.get(key) is None]:
        raise MazeError(f"this ROS map has no {' or '.join(missing)}: add a 'key: value' line")
    keys = _keys_in(text)
    if repeated := [key for key in fields if keys.count(key) > 1]:
        raise MazeError(f"this ROS map gives {repeated[0]} twice: delete one of them")
    return fields


def _wrong(fields: dict[str, Any], key: str, wanted: str) -> MazeError:
    return MazeError(f"this ROS map's {key} must be {wanted}, not {reprlib.repr(fields[key])}")


def _number(value: Any, key: str) -> float:
    try:
        number = float(value)  # to PyYAML, 5e-2 is a string
    except (TypeError, ValueError, OverflowError):
        number = math.nan
    if isinstance(value, bool) or not math.isfinite(number):
        raise MazeError(f"this ROS map's {key} has {reprlib.repr(value)} where a number belongs")
    return number


def _picture(path: str, options: Options) -> "Image":
    from mazepath.formats.read.picture.decoding import load_pixels, open_picture

    if not os.path.isfile(path):
        raise FileError(f"cannot read this ROS map's image, {path}: there is no such file")
    try:
        with open(path, "rb") as file:
            if (image := open_picture(file)) is None:
                raise MazeError(f"this ROS map's image, {path}, is not a picture")
            load_pixels(image, options.check_shape)
    except OSError as error:
        raise FileError(f"cannot read this ROS map's image, {path}: {error.strerror}") from error
    return image


def _free_pixels(image: "Image", fields: dict[str, Any]) -> NDArray[np.bool_]:
    """A pixel's grey is the mean of its colours, and any transparency makes it unknown."""
    opaque: Any = True
    if image.mode.startswith("I"):
        levels, white = np.asarray(image).clip(0, _SIXTEEN_BITS), _SIXTEEN_BITS
    elif image.mode == "L" and not image.has_transparency_data:
        levels, white = np.asarray(image), 255
    else:
        pixels = np.asarray(image.convert("RGBA"))
        levels, white = pixels[..., :3].sum(axis=2, dtype=np.uint16), 3 * 255
        opaque = pixels[..., 3] == 255
    return np.asarray(_free_greys(np.arange(white + 1) / white, fields)[levels] & opaque)


def _free_greys(greys: NDArray[np.float64], fields: dict[str, Any]) -> NDArray[np.bool_]:
    """`greys` run from 0 for black to 1 for white."""
    mode = one_of(str(fields.get("mode", "trinary")).lower(), "mode", ("trinary", "scale", "raw"))
    if fields["negate"] not in (0, 1, "0", "1"):
        raise _wrong(fields, "negate", "0 or 1")
    free, occupied = (
        real_number(_number(fields[key], key), key, 0, 1)
        for key in ("free_thresh", "occupied_thresh")
    )
    if mode == "raw":
        return np.asarray(greys == 0)
    occupancy = greys if int(fields["negate"]) else 1 - greys
    return (occupancy <= free) & (occupancy < occupied)
