"""Picture files: decoding, limits, terrain, our own pictures, and routes drawn on the user's."""

import io
import struct
import subprocess
import zlib

import numpy as np
import pytest
from PIL import Image, ImageOps

import mazepath as mp
from mazepath.cli import main
from mazepath.formats.read.interface import Options
from mazepath.formats.read.picture.reader import read_picture
from tests.drawn import draw_maze, read, saved

IMAGE = draw_maze("square").image
MAZE = mp.generate(5, 7, seed=2).replace(start=(3, 5), goal=[(1, 1), (9, 3)])
ROUTE_COLOUR = (230, 40, 120)


def test_coordinates_follow_the_camera_s_orientation():
    exif = Image.Exif()
    exif[0x0112] = 6
    assert read(IMAGE, saving={"exif": exif}).shape == IMAGE.size


def test_a_cut_off_picture_is_refused():
    file = io.BytesIO()
    IMAGE.save(file, "PNG")
    with pytest.raises(mp.MazeError, match="damaged"):
        mp.read(io.BytesIO(file.getvalue()[:200]))


def test_a_picture_past_our_limit_is_refused_from_its_header():
    file = io.BytesIO()
    Image.new("1", (1, 1)).save(file, "PNG")
    header = b"IHDR" + struct.pack(">II", 30000, 30000) + file.getvalue()[24:29]
    data = file.getvalue()[:12] + header + struct.pack(">I", zlib.crc32(header))
    with pytest.raises(mp.LimitError, match="536,870,912 pixels"):
        mp.read(io.BytesIO(data + file.getvalue()[33:]))


@pytest.mark.filterwarnings("error")
def test_pillow_s_own_limit_neither_applies_nor_changes(monkeypatch):
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    assert read(IMAGE).shape == IMAGE.size[::-1]
    assert Image.MAX_IMAGE_PIXELS == 100


@pytest.mark.parametrize("mode", ["1", "L", "P", "RGB", "RGBA"])
def test_pillow_s_limit_is_not_lifted_even_for_a_moment(monkeypatch, mode):
    file, seen = saved(IMAGE.convert(mode, dither=Image.Dither.NONE)), set()

    class Watched(io.BytesIO):
        def read(self, size=-1):
            seen.add(Image.MAX_IMAGE_PIXELS)
            return super().read(size)

    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    assert read_picture(Watched(file.read()), Options()).maze.start
    assert seen == {100}


def test_a_format_that_keeps_to_pillow_s_limit_names_it(monkeypatch):
    file = saved(IMAGE, "ICO")
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 100)
    with pytest.raises(mp.LimitError, match="MAX_IMAGE_PIXELS"):
        mp.read(file)


def test_eps_never_starts_ghostscript(monkeypatch):
    file = saved(IMAGE, "EPS")
    monkeypatch.setattr(subprocess, "Popen", lambda *_, **__: pytest.fail("a program started"))
    with pytest.raises(mp.MazeError, match="save it as PNG"):
        mp.read(file)
    with pytest.raises(mp.MazeError, match="save it as PNG"):
        read_picture(file, Options())


@pytest.mark.parametrize("title", ["P1", "P2 results", "BM", "GIF89a", "#define N 3"])
def test_text_that_begins_like_a_picture_is_no_picture(title):
    text = title + "\n" + "# # # # # # # # #\n# . . . . . . . #\n" * 40
    assert read_picture(io.BytesIO(text.encode()), Options()) is None


def test_pictures_that_are_text_are_pictures():
    plain = mp.read(io.BytesIO(b"P1\n# a comment\n3 2\n0 1 0\n0 0 0\n"))
    assert plain.walls.tolist() == [[False, True, False], [False, False, False]]
    assert np.array_equal(read(Image.fromarray(~MAZE.walls), "XBM").walls, MAZE.walls)


@pytest.mark.parametrize(
    ("dtype", "kind"),
    [(np.uint8, "PNG"), (np.uint16, "PNG"), (np.int32, "TIFF"), (np.uint8, "GIF")],
)
def test_a_picture_of_one_band_is_terrain(dtype, kind):
    if kind == "TIFF":
        pytest.importorskip("rasterio")
    values = np.random.default_rng(0).integers(0, min(np.iinfo(dtype).max, 9999), (9, 12), dtype)
    values[4, :7] = 0
    maze = read(Image.fromarray(values), kind, costs=True)
    assert np.array_equal(maze.walls, values == 0)
    assert np.array_equal(maze.costs[values > 0], values[values > 0])
    assert (maze.start, maze.goal) == ((0, 0), (8, 11))


def test_nan_and_inf_are_walls_in_terrain():
    pytest.importorskip("rasterio")
    values = np.array([[1, np.nan, np.inf, 0], [0.5, 2.25, 1, 1]], np.float32)
    assert mp.shortest_path(read(Image.fromarray(values), "TIFF", costs=True)).cost == 4.75


@pytest.mark.parametrize("white", [9, 255, 1000])
def test_a_pgm_s_costs_are_its_numbers_whatever_its_white(white):
    maze = mp.read(io.BytesIO(b"P2 3 2 %d\n1 2 3\n7 8 9\n" % white), costs=True)
    assert maze.costs.tolist() == [[1, 2, 3], [7, 8, 9]]


@pytest.mark.parametrize(("bits", "colour_type", "row"), [(4, 0, b"\x12"), (16, 2, b"\0\1" * 6)])
def test_a_png_whose_numbers_pillow_alters_is_no_terrain(bits, colour_type, row):
    header = b"IHDR" + struct.pack(">IIBB3x", 2, 1, bits, colour_type)
    data = b"\x89PNG\r\n\x1a\n"
    for chunk in header, b"IDAT" + zlib.compress(b"\0" + row), b"IEND":
        data += struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
    assert mp.read(io.BytesIO(data)).shape == (1, 2)
    with pytest.raises(mp.MazeError, match="alters the numbers"):
        mp.read(io.BytesIO(data), costs=True)


def test_many_floats_need_an_option():
    heights = Image.fromarray(np.arange(12, dtype=np.float32).reshape(3, 4))
    with pytest.raises(mp.MazeError, match=r"--costs.*--threshold"):
        read(heights, "TIFF")
    assert read(heights, "TIFF", threshold=2.5).walls.sum() == 3


def test_a_picture_in_colour_is_no_terrain():
    with pytest.raises(mp.MazeError, match="in colour"):
        read(ImageOps.colorize(IMAGE, "blue", "white"), costs=True)


@pytest.mark.parametrize("scale", [1, 4, 5])
def test_our_own_png_keeps_its_ends_at_any_scale(tmp_path, scale):
    mp.write(tmp_path / "m.png", MAZE, scale=scale)
    cells = mp.read(tmp_path / "m.png", lattice=True)
    assert np.array_equal(cells.walls, MAZE.walls)
    assert (cells.start, cells.goal) == (MAZE.start, MAZE.goal)
    pixels = mp.read(tmp_path / "m.png")
    assert np.array_equal(pixels.walls, MAZE.walls.repeat(scale, 0).repeat(scale, 1))
    assert np.array_equal(np.array([pixels.start, *pixels.goal]) // scale, [MAZE.start, *MAZE.goal])


@pytest.mark.parametrize("name", ["m.gif", "m.png"])
@pytest.mark.parametrize("rooms", [1, 5, 210])
def test_our_own_illustrations_are_refused(tmp_path, name, rooms):
    maze = mp.generate(rooms, min(rooms, 5), seed=1)
    mp.write(tmp_path / name, maze, mp.shortest_path(maze))
    with pytest.raises(mp.MazeError, match="maze's own file"):
        mp.read(tmp_path / name)


def test_a_gif_of_a_search_alone_is_refused(tmp_path):
    mp.write(tmp_path / "m.gif", MAZE)
    with pytest.raises(mp.MazeError, match="maze's own file"):
        mp.read(tmp_path / "m.gif")


def test_an_illustration_is_known_without_its_note(tmp_path):
    mp.write(tmp_path / "m.png", MAZE, mp.shortest_path(MAZE))
    with Image.open(tmp_path / "m.png") as image, pytest.raises(mp.MazeError, match="own file"):
        read(image.convert("RGB"), "BMP")


@pytest.mark.parametrize("options", [[], ["--scale", "2"]])
def test_the_route_is_drawn_on_the_user_s_picture(tmp_path, options):
    source, out, scale = tmp_path / "in.png", tmp_path / "out.png", 2 if options else 1
    picture = ImageOps.colorize(IMAGE, "navy", "ivory")
    picture.save(source)
    assert main(["solve", str(source), "-o", str(out), *options]) == 0
    with Image.open(out) as image:
        drawn = np.asarray(image)[::scale, ::scale]
    assert 0.9 < (drawn == np.asarray(picture)).all(axis=2).mean() < 1
    cells = mp.shortest_path(mp.read(source)).cells[12:-12]
    assert (drawn[tuple(cells.T)] == ROUTE_COLOUR).all(axis=1).mean() > 0.95
    with pytest.raises(mp.MazeError, match="own file"):
        mp.read(out)


def test_a_lattice_s_route_runs_down_the_middle_of_the_user_s_corridors(tmp_path):
    source, out = tmp_path / "in.png", tmp_path / "out.png"
    maze = mp.generate(5, 7, seed=2)
    Image.fromarray(~np.pad(maze.walls.repeat(15, 0).repeat(15, 1), 20)).save(source)
    assert main(["solve", str(source), "--lattice", "-o", str(out)]) == 0
    middles = mp.shortest_path(maze).cells[1:-1] * 15 + 27
    with Image.open(out) as image:
        assert (np.asarray(image)[tuple(middles.T)] == ROUTE_COLOUR).all()
