"""Is it a maze, where are its openings, and what becomes of its margin?"""

import json
import re
from itertools import product

import numpy as np
import pytest
from PIL import Image, ImageDraw, ImageOps

import mazepath as mp
from mazepath.cli import main
from mazepath.formats.read.interface import Options
from mazepath.formats.read.picture import outline
from mazepath.formats.read.picture.doubts import ROUTE_LEAVES
from mazepath.formats.read.picture.reader import WALLS_ADDED
from mazepath.formats.read.reading import load
from tests.drawn import (
    SHAPES,
    draw_maze,
    floor_plan,
    photographed,
    read,
    rescaled,
    saved,
    shadowed,
)

pytestmark = pytest.mark.filterwarnings("ignore:This maze's ends")

BICUBIC, NEAREST = Image.Resampling.BICUBIC, Image.Resampling.NEAREST
# Name: (what it does to a picture, and to lengths).
TURNS = {
    "as it is": (lambda image: image, 1),
    "half turn": (lambda image: image.rotate(180), 1),
    "transposed": (lambda image: image.transpose(Image.Transpose.TRANSPOSE), 1),
    "doubled": (lambda image: rescaled(image, 2, NEAREST), 2),
    "enlarged": (lambda image: rescaled(image, 1.5), 1.5),
    "shrunk": (lambda image: rescaled(image, 0.75), 0.75),
}
SPOILINGS = {
    **TURNS,
    "slanting": (lambda image: image.rotate(17, BICUBIC, True, fillcolor=255), 1),
    "slanting on black": (lambda image: image.rotate(-10, BICUBIC, True), 1),
    "negative": (ImageOps.invert, 1),
    "photographed": (photographed, 1),
    "chalk": (lambda image: ImageOps.invert(photographed(image)), 1),
    "shadowed": (shadowed, 1),
}


def length(maze):
    return mp.shortest_path(maze.replace(moves="octile")).cost


def is_near(cell, places, within=12):
    return min(np.hypot(*np.subtract(cell, place)) for place in places) <= within


def solve(capsys, path, *options):
    status = main(["solve", str(path), "--json", *options])
    out, err = capsys.readouterr()
    return json.loads(out) if status == 0 else None, err


@pytest.mark.parametrize("shape", SHAPES)
@pytest.mark.parametrize(("seed", "pen_width"), [(0, 2), (1, 4), (2, 1)])
def test_a_maze_of_any_shape_is_solved_from_opening_to_opening(shape, seed, pen_width):
    image, doors = draw_maze(shape, seed, pen_width=pen_width)
    reading = load(saved(image), Options())
    assert reading.notes == (WALLS_ADDED,)
    assert all(is_near(door, [reading.maze.start, reading.maze.goal]) for door in doors)
    # With its doors shut, the same maze shows where the outside is.
    closed = np.asarray(draw_maze(shape, seed, 0, pen_width + 2).image) < 128
    outside = mp.components(closed)[0] == 1
    cells = mp.shortest_path(reading.maze).cells
    assert all(is_near(cell, doors, 20) for cell in cells[outside[tuple(cells.T)]])
    assert reading.maze.walls[outside].mean() > 0.95


@pytest.mark.parametrize("shape", SHAPES)
def test_a_spoilt_picture_gives_the_same_route(shape):
    image = draw_maze(shape).image
    expected = length(read(image))
    for name, (spoil, zoom) in SPOILINGS.items():
        assert length(read(spoil(image))) == pytest.approx(expected * zoom, abs=25 * zoom), name


@pytest.mark.parametrize(("shape", "count"), [*product(SHAPES, [1, 3]), ("small", 4)])
def test_other_numbers_of_openings_are_listed_and_add_no_walls(shape, count):
    image, doors = draw_maze(shape, doors=count)
    image = image.point(lambda grey: 255 * (grey > 160))
    reading = load(saved(image), Options())
    assert (reading.maze.start, reading.maze.goal) == (None, None)
    assert len(reading.openings) == count
    assert all(is_near(door, reading.openings) for door in doors)
    assert np.array_equal(reading.maze.walls, np.asarray(image) == 0)


@pytest.mark.parametrize("shape", SHAPES)
def test_a_closed_maze_s_ends_are_inside_it(shape):
    maze = read(draw_maze(shape, doors=0).image)
    labels, _ = mp.components(maze)
    assert labels[maze.start] == labels[maze.goal] != labels[0, 0]
    assert length(maze) > 150


def test_one_given_end_and_one_opening_make_a_route():
    image, doors = draw_maze("square", doors=1)
    assert is_near(load(saved(image), Options(goals=((111, 129),))).maze.start, doors)


def test_a_route_through_the_margin_is_never_silent():
    image = draw_maze("square", doors=3).image
    corners = {"start": (2, 2), "goals": ((image.height - 3, image.width - 3),)}
    assert load(saved(image), Options(**corners)).notes == (ROUTE_LEAVES,)
    assert load(saved(image), Options(start=(39, 39), goals=((40, 41),))).notes == ()
    two_doors = saved(draw_maze("square").image)
    assert load(two_doors, Options(threshold=128, **corners)).notes == (ROUTE_LEAVES,)


@pytest.mark.parametrize(("count", "options"), [(1, {}), (3, {}), (2, {"threshold": 128})])
def test_python_is_warned_that_the_default_corners_are_in_the_margin(count, options):
    image, doors = draw_maze("square", doors=count)
    with pytest.warns(UserWarning, match="through its margin") as caught:
        read(image, **options)
    listed = np.array(re.findall(r"\((\d+), (\d+)\)", str(caught[0].message)), int)
    assert len(listed) == count
    assert all(is_near(door, listed) for door in doors)


def test_python_is_warned_of_dots_whose_route_goes_through_the_margin():
    image, doors = draw_maze("square", doors=3)
    image = image.convert("RGB")
    for (row, col), colour in zip(doors, ["green", "red"], strict=False):
        ImageDraw.Draw(image).ellipse((col - 4, row - 4, col + 4, row + 4), colour)
    with pytest.warns(UserWarning, match=ROUTE_LEAVES):
        read(image)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("count", [0, 2])
def test_a_maze_whose_ends_are_found_gives_no_warning(count):
    assert read(draw_maze("square", doors=count).image).start


@pytest.mark.parametrize("shape", ["sketched", "round"])
@pytest.mark.parametrize("angle", [-10, 33])
def test_a_black_backdrop_does_not_break_thin_lines(shape, angle):
    image = draw_maze(shape, 12, pen_width=1).image
    turned = read(image.rotate(angle, BICUBIC, True))
    assert length(turned) == pytest.approx(length(read(image)), rel=0.08)


def test_a_page_on_a_backdrop_is_no_closed_maze():
    walls = mp.generate(12, 12, seed=1).walls[1:-1, 1:-1].repeat(8, 0).repeat(8, 1)
    page = Image.fromarray(~np.pad(walls, 40)).convert("L").rotate(33, expand=True)
    assert read(page).start is None


def test_given_ends_in_the_margin_lead_through_the_maze():
    image, doors = draw_maze("round")
    centre = np.array(image.size) / 2
    start, goal = (tuple((centre + 1.1 * (door - centre)).astype(int).tolist()) for door in doors)
    reading = load(saved(image), Options(start=start, goals=(goal,)))
    assert reading.notes == (WALLS_ADDED,)
    steps = mp.shortest_path(reading.maze, start, goal).steps
    assert 0 < steps - mp.shortest_path(read(image)).steps < 70


def test_given_ends_win_over_dots_that_are_unclear():
    image = draw_maze("square").image.convert("RGB")
    for left in 35, 53:
        ImageDraw.Draw(image).ellipse((left, 35, left + 8, 43), "green")
    assert load(saved(image), Options(start=(39, 39))).maze.goal
    with pytest.raises(mp.MazeError, match="several dots"):
        read(image)


@pytest.mark.parametrize("margin", [0, 3, 30])
@pytest.mark.parametrize("zoom", [1, 3])
def test_a_floor_plan_is_read_pixel_for_pixel(margin, zoom):
    walls = floor_plan(margin).repeat(zoom, 0).repeat(zoom, 1)
    maze = read(Image.fromarray(~walls))
    assert np.array_equal(maze.walls, walls)
    assert (maze.start is None) == (margin > 0)


@pytest.mark.parametrize("rooms", [3, 4, 5, 6, 7, 12, 30])
@pytest.mark.parametrize(("margin", "zoom"), [(0, 1), (0, 6), (15, 1), (15, 6)])
def test_a_maze_with_no_border_is_read_pixel_for_pixel(rooms, margin, zoom):
    for seed in range(5):
        walls = mp.generate(rooms, rooms, seed=seed).walls[1:-1, 1:-1]
        walls = np.pad(walls.repeat(zoom, 0).repeat(zoom, 1), margin)
        assert np.array_equal(read(Image.fromarray(~walls)).walls, walls), seed


def test_a_room_slanting_on_black_is_not_taken_for_a_light_wall():
    image = Image.new("L", (100, 160), 255)
    ImageDraw.Draw(image).rectangle((30, 50, 90, 54), 0)
    image = image.rotate(17, expand=True)
    assert np.array_equal(read(image).walls, np.asarray(image) == 0)


def test_a_guess_never_gives_no_route():
    walls = mp.generate(40, 40, seed=1).walls
    walls[0, 1] = walls[-1, -2] = False
    walls[40] = True
    reading = load(saved(Image.fromarray(~walls)), Options())
    assert (reading.maze.start, reading.openings) == (None, ((0, 1), (80, 79)))


@pytest.mark.parametrize("is_open", [True, False])
@pytest.mark.parametrize("negative", [False, True])
@pytest.mark.parametrize(("margin", "zoom"), [(0, 1), (0, 3), (9, 1)])
def test_a_big_rectangular_maze_needs_no_ball(monkeypatch, is_open, negative, margin, zoom):
    monkeypatch.setattr(outline, "clearance", lambda _: pytest.fail("the slow way was taken"))
    walls = mp.generate(60, 70, seed=1).walls
    walls[0, 1] = walls[-1, -2] = not is_open
    walls = walls.repeat(zoom, 0).repeat(zoom, 1)
    maze = read(Image.fromarray(np.pad(walls, margin) == negative))
    assert np.array_equal(maze.walls, np.pad(walls, margin, constant_values=is_open))
    assert length(maze) > 200


@pytest.mark.filterwarnings("ignore:the route would use gaps")
def test_game_maps_are_read_pixel_for_pixel(data):
    paths = sorted((data / "movingai").glob("*.map"))
    assert paths
    for path in paths:
        walls = mp.read(path).walls
        for shown in walls, np.pad(walls.T[::-1], 20):
            assert np.array_equal(read(Image.fromarray(~shown)).walls, shown), path.name


def published(data):
    for folder, slack in ("everyday", 0.08), ("pictures", 0.05):
        for name, expected in json.loads((data / folder / "expected.json").read_text()).items():
            if name.endswith((".png", ".jpg", ".pgm")):
                yield data / folder / name, expected, slack


def test_published_pictures(data, capsys):
    refusals = {"round_goal_in_centre.png": "one opening, at", "white_walls_on_black.png": "invert"}
    for path, expected, slack in published(data):
        found, message = solve(capsys, path, *expected.get("args", []))
        if path.name in refusals:
            assert "cause" in expected
            assert found is None
            assert refusals[path.name] in message
            continue
        assert found["shape"] == expected.get("shape", found["shape"])
        if "steps" in expected:
            assert all(found[key] == expected[key] for key in ("start", "goal", "steps")), path.name
            continue
        assert found["steps"] == pytest.approx(expected["about_steps"], rel=slack), path.name
        for end in {"start", "goal"} & expected.keys():
            assert is_near(expected[end], [found["start"], found["goal"]]), path.name
        if "lattice_steps" in expected:
            assert solve(capsys, path, "--lattice")[0]["steps"] == expected["lattice_steps"]


def test_published_pictures_turned_and_rescaled(data):
    for path, expected, _ in published(data):
        if "about_steps" in expected and "args" not in expected and "centre" not in path.name:
            with Image.open(path) as image:
                steps = expected["about_steps"]
                for name, (turn, zoom) in TURNS.items():
                    route = mp.shortest_path(read(turn(image)))
                    assert route.steps == pytest.approx(steps * zoom, rel=0.1), (path.name, name)
