"""Heatmaps, backgrounds, and routes that cross walls or each other."""

import base64
import io
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image

import mazepath as mp
from mazepath.formats.write.shading import ROUTE_COLOURS

ROW = [[0, 0, 0, 0, 1]]
YELLOW, PURPLE, WHITE, DARK = (255, 244, 170), (125, 110, 200), (255, 255, 255), (40, 44, 52)


def cell_colours(maze, **options):
    return list(map(tuple, np.asarray(mp.picture(maze, scale=1, **options))[0].tolist()))


@pytest.mark.parametrize(
    "values",
    [
        [[-7, 5, np.nan, np.inf, 99]],
        [[-1e308, 1e308, np.nan, -np.inf, 0]],
        [[0, 5e-300, np.nan, np.nan, 0]],
        np.ma.masked_equal(np.array([[3, 250, 0, 0, 255]], np.uint8), 0),
        np.ma.masked_array([[False, True, True, True, True]], [[0, 0, 1, 1, 0]]),
    ],
)
def test_any_array_is_shaded_from_its_least_to_its_greatest(values):
    assert cell_colours(ROW, heatmap=values) == [YELLOW, PURPLE, WHITE, WHITE, DARK]


def test_a_heatmap_with_one_value_or_none():
    assert cell_colours(ROW, heatmap=np.full((1, 5), 4)) == [YELLOW] * 4 + [DARK]
    assert cell_colours(ROW, heatmap=np.full((1, 5), np.nan)) == cell_colours(ROW)


def test_the_distances_as_a_heatmap_are_the_default_one():
    maze = mp.generate(5, 7, seed=1)
    assert mp.picture(maze, heatmap=mp.distances(maze)) == mp.picture(maze, heatmap=True)


PHOTO = np.random.default_rng(0).integers(0, 256, (33, 105, 3), np.uint8)


@pytest.mark.parametrize("background", [PHOTO, PHOTO / 255, Image.fromarray(PHOTO).convert("RGBA")])
def test_a_background_keeps_its_size_and_shows_beside_the_route(background, tmp_path):
    walls, route = np.zeros((3, 5)), [(1, 0), (1, 4)]
    pixels = np.asarray(mp.picture(walls, route, background=background))
    assert np.array_equal(pixels[:9], PHOTO[:9])
    assert tuple(pixels[16, 52]) == ROUTE_COLOURS[0]
    mp.write(tmp_path / "on.png", walls, route, background=background)
    with Image.open(tmp_path / "on.png") as image:
        assert np.array_equal(image, pixels)
    mp.write(tmp_path / "on.svg", walls, route, background=background)
    data = ElementTree.parse(tmp_path / "on.svg").find("{*}image").get("href").split(",")[1]
    assert np.array_equal(Image.open(io.BytesIO(base64.b64decode(data))), PHOTO)


@pytest.mark.parametrize("layer", [{"heatmap": True}, {"background": PHOTO}])
def test_an_svg_and_its_image_have_the_size_of_the_png(layer, tmp_path):
    mp.write(tmp_path / "a.svg", np.zeros((3, 5)), **layer)
    root = ElementTree.parse(tmp_path / "a.svg").getroot()
    image = Image.open(io.BytesIO(base64.b64decode(root.find("{*}image").get("href")[22:])))
    size = mp.picture(np.zeros((3, 5)), **layer).size
    assert (int(root.get("width")), int(root.get("height"))) == image.size == size


def test_a_coarse_background_is_enlarged_and_a_heatmap_lets_it_through():
    heights = [[0.0, 0.0, 900.0, 900.0, 900.0]]
    assert mp.picture(ROW, background=np.array(heights)).size == (200, 40)
    heat = [[1, np.nan, 1, np.nan, 1]]
    on_black, black, on_white, *white = cell_colours(
        ROW, background=np.array(heights), heatmap=heat
    )
    assert (black, white) == ((0, 0, 0), [WHITE, WHITE])
    assert on_black[2] < YELLOW[2] < on_white[2] < 255


@pytest.mark.parametrize(
    ("name", "options", "cause"),
    [
        ("a.png", {"heatmap": np.zeros((5, 1))}, r"the maze's shape, \(1, 5\)"),
        ("a.png", {"heatmap": "hot"}, "real numbers"),
        ("a.png", {"background": "photo.png"}, "Image.open"),
        ("a.svg", {"background": PHOTO / 2}, "uint8"),
        ("a.png", {"background": np.zeros((0, 3))}, "not an image"),
        ("a.txt", {"heatmap": np.zeros((1, 5))}, "needs a .png"),
        ("a.gif", {"background": PHOTO}, "needs a .png"),
    ],
)
def test_bad_layers(name, options, cause, tmp_path):
    with pytest.raises(mp.MazeError, match=cause):
        mp.write(tmp_path / name, ROW, **options)
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "BMP"])
@pytest.mark.parametrize("name", ["a.png", "a.svg"])
def test_a_truncated_background_is_refused(kind, name, tmp_path):
    file = io.BytesIO()
    Image.fromarray(np.random.default_rng(0).integers(256, size=(64, 64), dtype="u1")).save(
        file, kind
    )
    half = file.getvalue()[: file.tell() // 2]
    with pytest.raises(mp.MazeError, match="damaged"):
        mp.picture(ROW, background=Image.open(io.BytesIO(half)))
    with pytest.raises(mp.MazeError, match="damaged"):
        mp.write(tmp_path / name, ROW, background=Image.open(io.BytesIO(half)))
    assert not list(tmp_path.iterdir())


def test_padding_is_not_drawn():
    problems = ROW, (0, 0), [(0, 3), (0, 1), (0, 4)]
    routes, (cells, _) = mp.batch.shortest_paths(*problems), mp.batch.padded_paths(*problems)
    assert mp.picture(ROW, cells) == mp.picture(ROW, routes)
    assert [mp.render(ROW, each) for each in cells] == ["S**E#", "SE..#", "....#"]
    with pytest.raises(mp.MazeError, match="outside"):
        mp.picture(ROW, cells[1, ::-1])


@pytest.mark.parametrize("heatmap", [False, True])
def test_a_route_may_cross_walls(heatmap):
    picture = mp.picture([[0, 1, 0, 1]], [(0, 3), (0, 2), (0, 1), (0, 0)], heatmap=heatmap)
    assert picture.getpixel((60, 20)) == ROUTE_COLOURS[0]
    assert picture.getpixel((60, 2)) == DARK


@pytest.mark.parametrize("side", [9, 700])
@pytest.mark.parametrize("count", [2, 3, len(ROUTE_COLOURS)])
def test_routes_that_coincide_all_show(count, side):
    route = [(side // 2, col) for col in range(side)]
    pixels = np.asarray(mp.picture(np.zeros((side, side)), [route] * count))
    across = set(map(tuple, pixels[:, len(pixels) // 2].tolist()))
    assert across == {WHITE, *ROUTE_COLOURS[:count]}
