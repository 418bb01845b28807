"""ROS occupancy maps: which pixels are free, where they lie, and what is said when they are bad."""

import io
import json

import numpy as np
import pytest
from PIL import Image

import mazepath as mp
from mazepath.cli import main

GREYS = np.array([[0, 49, 50, 100, 205, 206, 254, 255]], np.uint8)
FIELDS = {
    "image": "floor.png",
    "resolution": "0.05",
    "origin": "[-1.5, 2, 0.5]",
    "negate": "0",
    "occupied_thresh": "0.65",
    "free_thresh": "0.196",
}


def save(folder, pixels=GREYS, **changes):
    Image.fromarray(pixels).save(folder / "floor.png")
    lines = [f"{key}: {value}\n" for key, value in (FIELDS | changes).items() if value]
    (folder / "floor.yaml").write_text("".join(lines))
    return folder / "floor.yaml"


@pytest.mark.parametrize(
    ("changes", "free"),
    [
        ({}, [206, 254, 255]),
        ({"mode": "scale"}, [206, 254, 255]),
        ({"free_thresh": "0.25"}, [206, 254, 255]),
        ({"free_thresh": "0.25", "mode": "scale"}, [205, 206, 254, 255]),
        ({"free_thresh": "0"}, [255]),
        ({"negate": "1"}, [0, 49]),
        ({"negate": "true"}, [0, 49]),
        ({"mode": "raw"}, [0]),
    ],
)
@pytest.mark.parametrize("pixels", [GREYS, GREYS * np.uint16(257), np.dstack([GREYS] * 3)])
def test_only_free_pixels_are_open(tmp_path, pixels, changes, free):
    assert GREYS[~mp.read(save(tmp_path, pixels, **changes)).walls].tolist() == free


def test_a_threshold_overrides_the_yaml(tmp_path):
    assert GREYS[~mp.read(save(tmp_path), threshold=200).walls].tolist() == [205, 206, 254, 255]


@pytest.mark.parametrize("image", ["/home/robot/maps/floor.png", r"C:\maps\floor.png"])
def test_another_machine_s_path_falls_back_to_the_picture_beside_the_yaml(tmp_path, image):
    assert mp.read(save(tmp_path, image=image)) == mp.read(save(tmp_path))


def test_numbers_are_decimal_and_the_picture_is_never_turned(tmp_path):
    path, exif = save(tmp_path, origin="[010, 0, 0]"), Image.Exif()
    exif[0x0112] = 6
    Image.fromarray(GREYS).save(tmp_path / "floor.png", exif=exif)
    assert (mp.read(path).shape, mp.read(path).origin) == (GREYS.shape, (10, 0, 0))


def test_colours_are_averaged_and_transparency_is_unknown(tmp_path):
    pixels = np.array([[[255, 110, 255, 255], [255, 255, 100, 255], [255, 255, 255, 254]]], "u1")
    assert mp.read(save(tmp_path, pixels)).walls.tolist() == [[False, True, True]]


@pytest.mark.parametrize(("clean", "saved"), [("\n", "\r"), ("\n", "\r\n"), (": ", ":\xa0")])
def test_yaml_as_people_save_it(tmp_path, clean, saved):
    expected = mp.read(path := save(tmp_path))
    path.write_bytes(path.read_text().replace(clean, saved).encode("utf-8-sig"))
    assert mp.read(path) == expected


def test_lengths_are_in_metres(tmp_path):
    with save(tmp_path, resolution="5e-2  # metres, origin: below").open("rb") as file:
        maze = mp.read(file)
    assert (maze.spacing, maze.origin, maze.start) == ((0.05, 0.05), (-1.5, 2, 0.5), None)
    assert mp.shortest_path(maze, (0, 5), (0, 7)).cost == pytest.approx(0.1)


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        *[({key: None}, f"has no {key}") for key in FIELDS],
        ({"image": "gone.pgm"}, r"gone\.pgm: there is no such file"),
        ({"image": "floor.yaml"}, "is not a picture"),
        ({"image": "[a]"}, "image must be the name"),
        ({"resolution": "0,05"}, "resolution has '0,05'"),
        ({"resolution": "0"}, "resolution must be"),
        ({"origin": "[0, 0]"}, r"origin must be \[x, y, yaw\]"),
        ({"origin": "[0, 0, -nan]"}, "origin has '-nan'"),
        ({"origin": "[0, 0, 0"}, "not valid YAML.*line 3"),
        ({"origin": "!!python/name:math.pi"}, "has no origin"),
        ({"negate": "2"}, "negate must be 0 or 1"),
        ({"negate": "0\nnegate: 1"}, "negate twice"),
        ({"free_thresh": "19.6"}, "free_thresh must be a number from 0 to 1"),
        ({"mode": "binary"}, "mode must be one of"),
    ],
)
def test_a_bad_map_names_its_fault(tmp_path, changes, cause):
    with pytest.raises(mp.MazeError, match=cause):
        mp.read(save(tmp_path, **changes))


def test_the_yaml_needs_its_path_and_no_options(tmp_path):
    with pytest.raises(mp.MazeError, match="give that file's path"):
        mp.read(io.BytesIO(save(tmp_path).read_bytes()))
    with pytest.raises(mp.MazeError, match="leave out invert"):
        mp.read(save(tmp_path), invert=True)


def test_the_command_does_not_overwrite_the_map_s_picture(tmp_path, capsys):
    command = ["solve", str(save(tmp_path)), "--start", "0,5", "--goal", "0,7", "-o"]
    assert main([*command, str(tmp_path / "floor.png")]) == 2
    assert "is the input" in capsys.readouterr().err
    assert main([*command, str(tmp_path / "route.png")]) == 0


@pytest.mark.parametrize("option", [{"spacing": 0.5}, {"origin": (0, 0, 1)}])
def test_no_format_loses_the_spacing_or_origin_silently(tmp_path, option):
    maze = mp.Maze([[0, 1], [0, 0]], **option)
    for name in "m.txt", "m.npy", "m.map":
        with pytest.raises(mp.MazeError, match=f"would lose this maze's {min(option)}"):
            mp.write(tmp_path / name, maze, [None])
    mp.write(tmp_path / "m.png", maze)
    with pytest.raises(mp.MazeError, match="illustrates"):
        mp.read(tmp_path / "m.png")


def test_the_sample_map(data):
    expected = json.loads((data / "everyday/expected.json").read_text())["robot_map.yaml"]
    maze = mp.read(data / "everyday/robot_map.yaml")
    assert list(maze.shape) == expected["shape"]
    assert mp.shortest_path(maze, expected["start"], expected["goal"]).steps == expected["steps"]
