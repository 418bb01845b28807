import io
import os
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

import mazepath as mp
from mazepath.formats.write.writing import EXTENSIONS
from tests.problems import random_problem

MAZE = mp.generate(5, 7, seed=1)
PINK, GREEN, RED = (230, 40, 120), (0, 170, 60), (225, 30, 30)


@settings(max_examples=80)
@given(seed=st.integers(0, 2**32), extension=st.sampled_from([".txt", ".npy", ".map", ".png"]))
def test_a_saved_maze_reads_back(tmp_path_factory, seed, extension):
    problem = random_problem(seed)
    start, *goals = problem.cells(3)
    maze = mp.Maze(problem.walls, start=start, goal=goals)
    path = tmp_path_factory.mktemp("saved") / f"maze{extension}"
    mp.write(path, maze)
    back = mp.read(path)
    assert np.array_equal(back.walls, maze.walls)
    if extension in (".txt", ".png"):
        assert (back.start, back.goal) == (maze.start, maze.goal)


@given(st.integers(0, 2**32), st.sampled_from([mp.shortest_path, mp.any_path]))
def test_a_printed_route_is_never_read_as_walls(seed, solve):
    problem = random_problem(seed, [1, 2, 3, 5, 9])
    maze = problem.maze()
    text = mp.render(maze, solve(maze, *problem.cells(2)))
    if "*" in text and "#" not in text:
        with pytest.raises(mp.MazeError, match="--wall-symbols"):
            mp.parse(text)
    else:
        assert np.array_equal(mp.parse(text).walls, maze.walls)


def test_a_saved_route_across_open_ground_reads_back(tmp_path):
    mp.write(tmp_path / "open.txt", np.zeros((3, 4)), mp.shortest_path(np.zeros((3, 4))))
    assert mp.render(mp.read(tmp_path / "open.txt")) == "S...\n....\n...E"


def test_a_route_from_another_maze_is_refused():
    with pytest.raises(mp.MazeError, match=r"crosses the wall at \(0, 0\)"):
        mp.render(MAZE, mp.shortest_path([[0, 0]]))
    with pytest.raises(mp.MazeError, match=r"\(0, 15\) is outside"):
        mp.picture(MAZE, mp.shortest_path([[0] * 16]))


@pytest.mark.parametrize("rooms", [5, 600])
def test_the_route_and_ends_show_in_a_thumbnail(tmp_path, rooms):
    maze = mp.generate(rooms, rooms, algorithm="kruskal", seed=1)
    mp.write(tmp_path / "solved.png", maze, mp.shortest_path(maze))
    with Image.open(tmp_path / "solved.png") as image:
        small = np.array(image.convert("RGB").resize((400, 400), Image.Resampling.BOX), int)
    for colour in PINK, GREEN, RED:
        assert (np.abs(small - colour).max(axis=2) < 20).sum() > 5
    with pytest.raises(mp.MazeError, match="illustrates"):
        mp.read(tmp_path / "solved.png")


def test_a_heatmap_shades_by_distance(tmp_path):
    mp.write(tmp_path / "heat.png", MAZE, heatmap=True, scale=10)
    with Image.open(tmp_path / "heat.png") as image:
        shades = np.array(image)[::10, ::10]
    steps = mp.distances(MAZE)
    assert np.corrcoef(shades[steps > 0], steps[steps > 0])[0, 1] > 0.999


def test_an_svg_holds_the_walls_and_the_route(tmp_path):
    mp.write(
        tmp_path / "maze.svg", mp.parse("S##\n..E"), [(0, 0), (1, 0), (1, 1), (1, 2)], heatmap=True
    )
    root = ElementTree.parse(tmp_path / "maze.svg")
    assert [path.get("d") for path in root.iterfind(".//{*}path")] == ["M1 0.5H3"]
    assert root.find("{*}polyline").get("points") == "0.5,0.5 0.5,1.5 2.5,1.5"
    assert len(root.findall("{*}circle")) == 2


def test_jupyter_gets_a_picture():
    assert Image.open(io.BytesIO(MAZE._repr_png_())).size == (15 * 24, 11 * 24)


def test_a_failed_write_leaves_the_old_file_whole(tmp_path, monkeypatch):
    def fail(_):
        raise OSError(28, "No space left on device")

    (tmp_path / "maze.txt").write_text("precious")
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(mp.FileError, match="No space"):
        mp.write(tmp_path / "maze.txt", MAZE)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [
        ("maze.txt", "precious")
    ]


def test_bad_outputs(tmp_path):
    with pytest.raises(mp.MazeError, match="must end in"):
        mp.write(tmp_path / "maze.doc", MAZE)
    with pytest.raises(mp.LimitError):
        mp.write(tmp_path / "maze.png", MAZE, scale=10**5)
    assert not list(tmp_path.iterdir())


OUT_OF_ROOM = """
import os, resource, sys
import mazepath as mp

path, maze = sys.argv[1], mp.generate(20, 20, seed=1)
mp.write(path, maze)
size = os.path.getsize(path)
for room in 0, size // 2, size - 20, size - 1:
    with open(path, "w") as file:
        file.write("precious")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (room, limits[1]))
    try:
        mp.write(path, maze)
    except mp.FileError:
        print(open(path).read())
    resource.setrlimit(resource.RLIMIT_FSIZE, limits)
"""


@pytest.mark.parametrize("extension", EXTENSIONS)
def test_running_out_of_room_leaves_the_old_file_whole(tmp_path, extension):
    pytest.importorskip("resource")
    path = tmp_path / f"maze{extension}"
    out = subprocess.check_output([sys.executable, "-c", OUT_OF_ROOM, path], text=True)
    assert out.split() == ["precious"] * 4
    assert list(tmp_path.iterdir()) == [path]


HILL = mp.Maze([[0, 0, 0, 0, 1]], costs=[[1, 3, 1, 90, 0]])


@pytest.mark.parametrize("extension", [".txt", ".npy", ".map"])
def test_costs_are_never_dropped(tmp_path, extension):
    with pytest.raises(mp.MazeError, match=r"write \.npz"):
        mp.write(tmp_path / f"hill{extension}", HILL)
    assert not list(tmp_path.iterdir())


def test_terrain_is_shaded_in_an_illustration(tmp_path):
    mp.write(tmp_path / "hill.png", HILL, scale=1)
    with Image.open(tmp_path / "hill.png") as image:
        cheap, middling, cheap_too, dear, wall = np.array(image.convert("L"))[0]
    assert cheap == cheap_too > middling > dear > wall
    with pytest.raises(mp.MazeError, match="illustrat"):
        mp.read(tmp_path / "hill.png")
    mp.write(tmp_path / "hill.svg", HILL)
    assert ElementTree.parse(tmp_path / "hill.svg").find("{*}image") is not None


@pytest.mark.parametrize(
    "call",
    [
        lambda walls: mp.write("big.png", walls),
        lambda walls: mp.write("big.png", walls, heatmap=True),
        lambda walls: mp.write("big.svg", walls, heatmap=True),
        lambda walls: mp.write("big.gif", walls),
        mp.count_paths,
        mp.all_paths,
    ],
)
def test_size_limits_come_before_the_work(call):
    # To look at any cell would be to complain of its NaN.
    with pytest.raises(mp.LimitError):
        call(np.broadcast_to(np.nan, (2**17, 2**17)))
