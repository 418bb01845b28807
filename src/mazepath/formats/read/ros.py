"""Read a ROS occupancy map: a YAML file that names a picture and says what its greys mean."""

import math
import os
import re
import reprlib
from pathlib import PureWindowsPath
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
UNKNOWN_GREY = 205  # as the map saver writes it, whatever thresholds it writes
Mask = NDArray[np.bool_]


def is_ros_map(text: str) -> bool:
    keys = set(_keys_in(text)) if ":" in text else set()
    return len(keys) >= 3 or keys == {"image", "resolution"}


def read_ros_map(text: str, yaml_path: str | None, options: Options) -> Reading:
    """Only free cells are open. The format has no ends, and none are guessed."""
    options.refuse_others("a ROS map, whose YAML says what is free", "threshold")
    fields = _fields(text)
    if yaml_path is None:
        raise MazeError("a ROS map's picture is found from its YAML file: give that file's path")
    if not isinstance(fields["image"], str):
        raise _wrong(fields, "image", "the name of a picture")
    if not isinstance(fields["origin"], list) or len(fields["origin"]) != 3:
        raise _wrong(fields, "origin", "[x, y, yaw]")
    origin = [_number(value, "origin") for value in fields["origin"]]
    spacing = real_number(_number(fields["resolution"], "resolution"), "resolution", 1e-30, 1e30)
    path = os.path.join(os.path.dirname(yaml_path), fields["image"])
    if PureWindowsPath(fields["image"]).root and not os.path.isfile(path):  # another machine's
        path = os.path.join(os.path.dirname(yaml_path), PureWindowsPath(path).name)
    image = _picture(path, options)
    maze = Maze(~_free_pixels(image, fields, options.threshold), spacing=spacing, origin=origin)
    return Reading(maze, "marked", backdrop=Backdrop(image, path=path))


def _keys_in(text: str) -> list[str]:
    return _KEY.findall(re.sub("#.*", "", text))


def _fields(text: str) -> dict[str, Any]:
    import yaml

    try:
        fields = yaml.load(text, yaml.BaseLoader)  # all is text, so 010 is not octal
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        cause = " ".join(str(error).replace('in "<unicode string>",', "at").split())
        raise MazeError(f"this ROS map is not valid YAML: {cause}") from None
    if not isinstance(fields, dict):
        raise MazeError("a ROS map has one 'key: value' a line, with a space after the colon")
    if missing := [key for key in _KEYS if not fields.get(key)]:
        raise MazeError(f"this ROS map has no {' or '.join(missing)}: add a 'key: value' line")
    keys = _keys_in(text)
    if repeated := [key for key in fields if keys.count(key) > 1]:
        raise MazeError(f"this ROS map gives {repeated[0]} twice: delete one of them")
    return fields


def _wrong(fields: dict[str, Any], key: str, wanted: str) -> MazeError:
    return MazeError(f"this ROS map's {key} must be {wanted}, not {reprlib.repr(fields[key])}")


def _number(value: Any, key: str) -> float:
    try:
        number = float(value)
    except (TypeError, ValueError):
        number = math.nan
    if not math.isfinite(number):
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
            load_pixels(image, options.check_shape, as_shown=False)
    except OSError as error:
        raise FileError(f"cannot read this ROS map's image, {path}: {error.strerror}") from error
    return image


def _free_pixels(image: "Image", fields: dict[str, Any], threshold: float | None) -> Mask:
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
    free = _free_greys(np.arange(white + 1) * 255 / white, fields, threshold)
    return np.asarray(free[levels] & opaque)


def _free_greys(greys: NDArray[Any], fields: dict[str, Any], threshold: float | None) -> Mask:
    """`greys` run from 0 for black to 255 for white."""
    mode = one_of(str(fields.get("mode", "trinary")).lower(), "mode", ("trinary", "scale", "raw"))
    if (negate := str(fields["negate"]).lower()) not in ("0", "1", "false", "true", "0.0", "1.0"):
        raise _wrong(fields, "negate", "0 or 1")
    free, occupied = (
        real_number(_number(fields[key], key), key, 0, 1)
        for key in ("free_thresh", "occupied_thresh")
    )
    lightness = 255 - greys if negate[0] in "1t" else greys
    if threshold is not None:
        return lightness >= threshold
    if mode == "raw":
        return np.asarray(greys == 0)
    occupancy, is_known = 1 - lightness / 255, (greys != UNKNOWN_GREY) | (mode != "trinary")
    return np.asarray((occupancy <= free) & (occupancy < occupied) & is_known)
