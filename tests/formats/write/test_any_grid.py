"""Floors, links, wrapping and hexagons, in text, pictures and files."""

from xml.etree import ElementTree

import numpy as np
import pytest

import mazepath as mp
from mazepath.formats.write.layout import layout_of

PINK, ORANGE, WHITE, DARK = (230, 40, 120), (255, 110, 0), (255, 255, 255), (40, 44, 52)
TOWER = mp.Maze(
    [[[0, 0, 0], [1, 1, 0]], [[0, 1, 1], [0, 0, 0]]],
    links=[((0, 1, 2), (1, 1, 2))],
    climb=False,
    start=(0, 0, 0),
    goal=(1, 0, 0),
)


def colour_at(picture, x, y, scale=40):
    return picture.getpixel((int(x * scale), int(y * scale)))


def test_floors_are_printed_side_by_side_with_their_links():
    assert mp.render(TOWER, mp.shortest_path(TOWER)) == "S** | E##\n##O | **O"


def test_odd_rows_of_hexagons_are_indented():
    maze = mp.Maze([[0, 1, 0], [0, 0, 0], [1, 1, 0]], moves="hex")
    assert mp.render(maze, mp.shortest_path(maze)) == "S # .\n * * .\n# # E"


def test_floors_are_drawn_side_by_side_and_a_route_jumps_between_them():
    picture = mp.picture(TOWER, mp.shortest_path(TOWER))
    assert picture.size == (7 * 40, 2 * 40)
    assert [colour_at(picture, x, 0.5) for x in (1.5, 5.5)] == [PINK, DARK]
    assert [colour_at(picture, x, 1.5) for x in (0.5, 3.5, 5.5)] == [DARK, ORANGE, PINK]
    assert colour_at(picture, 3.5, 1.35) not in (PINK, ORANGE, WHITE, DARK)


def test_a_one_way_link_has_a_dot_only_where_it_begins():
    picture = mp.picture(mp.Maze([[0, 1, 0]], links=[((0, 0), (0, 2), 1, False)]))
    assert [colour_at(picture, x, 0.3) for x in (0.5, 2.5)] == [ORANGE, WHITE]


@pytest.mark.parametrize("join", [{"wrap": True}, {"links": [((0, 0), (0, 4))]}])
def test_a_jump_is_not_drawn_across_the_map(join):
    maze = mp.Maze([[0, 0, 1, 0, 0]], **join)
    picture = mp.picture(maze, mp.shortest_path(maze, (0, 1), (0, 3)))
    assert [colour_at(picture, x, 0.35) for x in (0.5, 2.5, 4.5)] == [PINK, DARK, PINK]


@pytest.mark.parametrize("moves", ["orthogonal", "hex"])
@pytest.mark.parametrize("shape", [(5, 8), (8, 1), (1, 3), (3, 4, 5), (11, 3, 2)])
@pytest.mark.parametrize("scale", [3, 12])
def test_each_cell_is_painted_where_its_centre_is(shape, moves, scale):
    walls = np.random.default_rng(0).random(shape) < 0.5
    maze = mp.Maze(walls, moves=moves)
    x, y = (layout_of(maze).centres(np.argwhere(np.ones(shape))) * scale).astype(int).T
    pixels = np.asarray(mp.picture(maze, scale=scale))
    assert np.array_equal(pixels[y, x], np.where(walls.reshape(-1, 1), DARK, WHITE))


def test_a_hexagon_has_a_point_at_the_top_and_flat_sides(tmp_path):
    maze = mp.Maze([[1]], moves="hex")
    is_wall = (np.asarray(mp.picture(maze, scale=200)) == DARK).all(axis=2)
    assert is_wall.sum() == pytest.approx(3**0.5 / 2 * 200**2, rel=0.02)
    widths = is_wall.sum(axis=1)
    assert widths[5] < 25 and widths[62] == widths[168] > 195
    mp.write(tmp_path / "hex.svg", maze)
    path = ElementTree.parse(tmp_path / "hex.svg").find("{*}path").get("d")
    assert sum(map(path.count, "lvz")) == 6


def test_an_svg_has_each_floor_and_each_stretch(tmp_path):
    mp.write(tmp_path / "tower.svg", TOWER, mp.shortest_path(TOWER))
    root = ElementTree.parse(tmp_path / "tower.svg")
    assert [g.get("transform") for g in root.findall("{*}g")] == [
        "translate(0 0)",
        "translate(4 0)",
    ]
    assert [line.get("points") for line in root.findall("{*}polyline")] == [
        "2.5,1.5 6.5,1.5",
        "0.5,0.5 2.5,0.5 2.5,1.5",
        "6.5,1.5 4.5,1.5 4.5,0.5",
    ]


FLAT = np.zeros((2, 3))


@pytest.mark.parametrize("extension", [".txt", ".npy", ".map", ".gif"])
@pytest.mark.parametrize(
    ("name", "maze"),
    [
        ("links", TOWER),
        ("wrap", mp.Maze(FLAT, wrap=(False, True))),
        ("move_costs", mp.Maze(FLAT, move_costs=np.ones((4, 2, 3)))),
        ("hex", mp.Maze(FLAT, moves="hex")),
        ("Stencil", mp.Maze(FLAT, moves=mp.Stencil([(1, 2)]))),
    ],
)
def test_no_feature_is_dropped(name, maze, extension, tmp_path):
    with pytest.raises(mp.MazeError, match=name):
        mp.write(tmp_path / f"maze{extension}", maze)
    assert not list(tmp_path.iterdir())
    mp.write(tmp_path / "maze.npz", maze)
    assert mp.read(tmp_path / "maze.npz") == maze
    mp.write(tmp_path / "maze.png", maze)
    with pytest.raises(mp.MazeError, match="illustrat"):
        mp.read(tmp_path / "maze.png")


def test_which_formats_hold_floors(tmp_path):
    volume = mp.Maze(TOWER.walls, start=TOWER.start, goal=TOWER.goal)
    with pytest.raises(mp.MazeError, match="floors"):
        mp.write(tmp_path / "volume.map", volume)
    with pytest.raises(mp.MazeError, match="climb"):
        mp.write(tmp_path / "volume.npy", volume.replace(climb=False))
    mp.write(tmp_path / "volume.npy", volume)
    assert np.array_equal(np.load(tmp_path / "volume.npy"), volume.walls)
    mp.write(tmp_path / "volume.txt", volume)
    assert (tmp_path / "volume.txt").read_text() == "S..\n##.\n\nE##\n...\n"


def test_a_heatmap_of_a_volume_needs_a_start():
    with pytest.raises(mp.MazeError, match="give a route"):
        mp.picture(TOWER.walls, heatmap=True)
    assert mp.picture(TOWER.walls, [(0, 0, 0)], heatmap=True).size == (280, 80)


@pytest.mark.parametrize("seed", range(60))
def test_floors_read_back_from_text(seed, tmp_path):
    rng = np.random.default_rng(seed)
    walls = rng.random(rng.integers(1, 6, 3)) < rng.choice([0, 0.3, 0.7])
    start, goal = (tuple(cell) for cell in rng.integers(walls.shape, size=(2, 3)))
    walls[start] = walls[goal] = False
    maze = mp.Maze(walls, start=start, goal=goal)
    assert mp.parse(mp.render(maze), floors=True) == maze
    for route in None, mp.shortest_path(maze):
        mp.write(tmp_path / "floors.txt", maze, route)
        assert mp.read(tmp_path / "floors.txt", floors=True) == maze


def test_floors_and_hexagons_are_never_read_as_a_flat_grid():
    with pytest.raises(mp.MazeError):
        mp.parse(mp.render(TOWER))
    with pytest.raises(mp.MazeError, match="hexagons"):
        mp.parse(mp.render(mp.generate(3, 4, seed=1).replace(moves="hex")))
