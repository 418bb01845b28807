"""A guess must prove itself: what is in doubt is refused, or left with no ends."""

import json
import re

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazepath as mp
from mazepath.cli import main
from tests.drawn import draw_maze, read

# What we say of each shared file that is refused, and the options that then settle it.
REFUSALS = {
    "cell_objects.json": ("table of sides", None),
    "heights.tif": ("--costs", None),
    "key_letter.txt": ("'E' 'b' could each be the goal", ["--goal", "E"]),
    "one_line.txt": ("square grid", None),
    "screenshot_strip.png": ("one opening", None),
    "script.m": ("second grid", None),
    "shaded_floor.png": ("many shades.*--threshold", ["--threshold", "10"]),
    "voxels.3dmap": ("FLOOR,ROW,COL", None),
    "wall_tiles.png": ("far narrower", None),
    "zero_walls.txt": ("--invert", ["--invert"]),
}


def test_doubtful_files(data, capsys):
    pytest.importorskip("rasterio")
    for name, expected in json.loads((data / "doubtful/expected.json").read_text()).items():
        command = ["solve", str(data / "doubtful" / name), "--json", *expected.get("args", [])]
        cause, remedy = REFUSALS.get(name, (None, []))
        if cause:
            assert "cause" in expected
            assert main(command) == 2, name
            assert re.search(cause, capsys.readouterr().err), name
        if remedy is not None:
            assert main(command + remedy) == 0, name
            found = json.loads(capsys.readouterr().out)
            steps = expected.get("steps") or pytest.approx(expected["about_steps"], rel=0.08)
            assert (found["shape"], found["steps"]) == (expected["shape"], steps), name


def closed_maze(*dots):
    image = Image.fromarray(~mp.generate(6, 6, seed=1).walls.repeat(8, 0).repeat(8, 1))
    image = image.convert("RGB")
    for (row, col), colour in dots:
        ImageDraw.Draw(image).rectangle((col - 1, row - 1, col + 1, row + 1), colour)
    return image


def test_three_colours_are_listed_and_two_can_be_named():
    image = closed_maze(((12, 44), "red"), ((44, 12), "blue"), ((76, 76), "orange"))
    with pytest.raises(mp.MazeError, match="#0000ff at 44,12"):
        read(image)
    maze = read(image, start="#00f", goal="orange")
    assert (maze.start, maze.goal) == ((44, 12), (76, 76))
    with pytest.raises(mp.MazeError, match=r"no dot is lime.*#ff0000"):
        read(image, start="lime")
    with pytest.raises(mp.MazeError, match="no cell or colour"):
        read(image, start="m")


@pytest.mark.parametrize("options", [{"threshold": 20}, {"threshold": 20, "lattice": True}])
def test_dots_that_were_not_used_forbid_the_corners(options):
    image = closed_maze(((12, 44), "red"), ((44, 12), "lime"))
    assert read(image, **options).start is None
    assert mp.shortest_path(read(image, start="red", goal="lime", **options))


@pytest.mark.filterwarnings("ignore:This maze's ends")
def test_a_robot_s_map_gains_no_walls_however_like_a_maze():
    walls = np.asarray(draw_maze("square").image) < 128
    greys = np.pad(np.pad(np.where(walls, 0, 254), 2), 20, constant_values=205).astype(np.uint8)
    assert np.array_equal(read(Image.fromarray(greys)).walls, greys < 254)


@pytest.mark.filterwarnings("ignore:This maze's ends")
def test_winding_shelves_in_one_corner_do_not_make_a_warehouse_a_maze():
    shelves = np.asarray(draw_maze("square").image) < 128
    walls = np.pad(shelves, ((0, 300), (0, 300)))
    walls[300:500:60, 40:520] = True
    walls = np.pad(walls, 2, constant_values=True)
    assert np.array_equal(read(Image.fromarray(~walls)).walls, walls)


def test_blocks_of_one_size_with_room_between_them_are_no_tiles():
    walls = np.random.default_rng(0).random((30, 30)) < 0.1
    walls[0, 0] = walls[-1, -1] = False
    assert read(Image.fromarray(~walls.repeat(6, 0).repeat(6, 1))).start == (0, 0)


def test_a_sharp_picture_s_narrow_door_is_real_if_the_ends_are_given():
    walls = mp.generate(6, 6, seed=2).walls.repeat(12, 0).repeat(12, 1)
    walls[78, 12:-12] = False  # a crack through the inner walls
    with pytest.warns(UserWarning, match="far narrower"):
        assert read(Image.fromarray(~walls)).start is None
    assert mp.shortest_path(read(Image.fromarray(~walls), start=(18, 18), goal=(138, 138)))
    assert mp.shortest_path(read(Image.fromarray(~walls), threshold=128))


def opened_maze(rooms):
    walls = mp.generate(rooms, rooms, seed=1).walls
    walls[0, 5] = walls[-1, 3] = False
    return walls.repeat(10, 0).repeat(10, 1)


@pytest.mark.parametrize("rooms", [6, 40])  # on each side of the quick look at a rectangle's rim
def test_a_plot_s_axes_do_not_shut_the_openings(rooms):
    walls = np.pad(opened_maze(rooms)[1:-1, 1:-1], 1, constant_values=True)
    maze = read(Image.fromarray(~np.pad(walls, 30)))
    assert np.allclose([maze.start, maze.goal], [(35, 85), (len(walls) + 25, 65)], atol=5)


@pytest.mark.filterwarnings("ignore:This maze's ends")
@pytest.mark.parametrize("rooms", [4, 5, 8, 11, 40])
@pytest.mark.parametrize("are_light", [False, True])
def test_an_outer_wall_that_merges_with_the_page_gives_no_corners(rooms, are_light):
    walls = np.pad(opened_maze(rooms), 40, constant_values=True)
    assert read(Image.fromarray(walls == are_light)).start is None


@pytest.mark.filterwarnings("ignore:the floor has many shades")
@pytest.mark.parametrize("dimmest", [240, 225, 200])
def test_a_gentle_shadow_is_no_set_of_flat_greys(dimmest):
    walls = opened_maze(8)
    greys = ~walls * np.linspace(dimmest, 255, walls.shape[1])
    assert np.array_equal(read(Image.fromarray(greys.astype(np.uint8))).walls, walls)


@pytest.mark.filterwarnings("ignore:This maze's ends")
def test_rooms_with_narrow_doors_are_a_plan_and_gain_no_walls():
    cells = mp.generate(4, 4, seed=1).walls
    cells[0, 1] = cells[-1, -2] = False
    walls = cells.repeat(sizes := np.resize([2, 40], 9), 0).repeat(sizes, 1)
    along = np.arange(len(walls)) % 42
    jambs = np.outer(along < 2, (along < 16) | (along >= 28))
    walls = np.pad(walls | jambs | jambs.T, 30)
    assert np.array_equal(read(Image.fromarray(~walls)).walls, walls)
