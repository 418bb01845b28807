"""Showing several routes and waypoints, and the options of `solve` that shape a route."""

import json

import numpy as np
import pytest
from PIL import Image

import mazepath as mp
from mazepath.cli import main

PINK, BLUE = (230, 40, 120), (0, 110, 220)
OPEN = np.zeros((3, 4))
TOP, BOTTOM = (mp.shortest_path(OPEN, (row, 0), (row, 3)) for row in (0, 2))


@pytest.fixture(autouse=True)
def in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def colours(path):
    return np.asarray(Image.open(path).convert("RGB"))


@pytest.mark.parametrize(
    "routes", [[TOP, BOTTOM], (None, list(TOP), BOTTOM.cells), np.array([TOP.cells, BOTTOM.cells])]
)
def test_several_routes(routes, tmp_path):
    assert mp.render(OPEN, routes) == "S**E\n....\nS**E"
    mp.write("two.png", OPEN, routes, scale=10)
    assert list(map(tuple, colours("two.png")[[5, 25], 20])) == [PINK, BLUE]
    mp.write("two.svg", OPEN, routes)
    assert (tmp_path / "two.svg").read_text().count("<polyline") == 2


def test_no_routes_show_the_maze_alone():
    assert mp.render(OPEN, []) == mp.render(OPEN, [None]) == mp.render(OPEN)


def test_an_iterator_of_routes_is_refused():
    with pytest.raises(mp.MazeError, match="give a list"):
        mp.render(OPEN, mp.all_paths(OPEN))


def test_waypoints_are_joined():
    mp.write("line.png", OPEN, mp.smooth(OPEN, mp.shortest_path(OPEN)), scale=10)
    assert tuple(colours("line.png")[15, 20]) == PINK


def solve(capsys, line):
    status = main(["solve", "--json", *line.split()])
    out, err = capsys.readouterr()
    return status, out and json.loads(out), err


@pytest.fixture
def room():
    """A picture of two rooms, with a door nine pixels wide."""
    walls = np.pad(np.zeros((56, 96), bool), 2, constant_values=True)
    walls[:40, 48:52] = walls[49:, 48:52] = True
    Image.fromarray(~walls).convert("L").save("room.png")
    return walls


ACROSS = "room.png --threshold 128 --start 2,2 --goal 10,90"


def test_a_smooth_route_keeps_off_the_walls_of_a_picture(room, capsys):
    status, found, err = solve(capsys, f"{ACROSS} --radius 4 --smooth -o out.png")
    assert (status, found["start"]) == (0, [6, 6])
    assert "start (2, 2) is within --radius" in err
    assert mp.clearance(room)[tuple(np.transpose(found["cells"]))].min() > 4
    waypoints = np.array(found["waypoints"])
    assert mp.line_of_sight(mp.inflate(room, 4), waypoints[:-1], waypoints[1:]).all()
    longest = abs(np.diff(waypoints, axis=0)).min(axis=1).argmax()
    middle = waypoints[longest : longest + 2].sum(axis=0) // 2
    assert tuple(colours("out.png")[tuple(middle)]) == PINK


def test_a_radius_that_is_too_large(room, capsys):
    assert solve(capsys, f"{ACROSS} --radius 5")[0] == 1
    status, found, _ = solve(capsys, f"{ACROSS} --radius 5 --closest")
    assert (status, found["reached"]) == (0, False)
    assert "no cell has room" in solve(capsys, f"{ACROSS} --radius 50")[2]
    assert "radius must be" in solve(capsys, f"{ACROSS} --radius -1")[2]


def test_closest_takes_a_goal_on_a_wall(room, capsys):
    line = "room.png --threshold 128 --start 5,5 --goal 5,48"
    assert "such as (5, 47)" in solve(capsys, line)[2]
    status, found, err = solve(capsys, f"{line} --closest -o out.png")
    assert (status, found["goal"], found["reached"]) == (0, [5, 47], False)
    assert "No goal can be reached" in err
    assert solve(capsys, f"{ACROSS} --closest")[1]["reached"]
    assert "cannot go with" in solve(capsys, f"{line} --closest --method dfs")[2]


def test_closest_saves_the_given_goals_that_are_open(tmp_path, capsys):
    (tmp_path / "m.txt").write_text("S.#.\n..#E\n")
    assert solve(capsys, "m.txt --closest --goal 0,3 --goal 0,2 -o out.npz")[0] == 0
    assert mp.read(tmp_path / "out.npz").goal == (0, 3)


def test_fewest_turns(tmp_path, capsys):
    (tmp_path / "m.txt").write_text("S.#\n...\n..E\n")
    cells = solve(capsys, "m.txt --fewest-turns")[1]["cells"]
    assert cells == [[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]


def test_a_printout_with_waypoints_reads_back(capsys):
    mp.write("m.txt", maze := mp.generate(3, 4, seed=1))
    assert main(["solve", "m.txt", "--smooth"]) == 0
    assert np.array_equal(mp.parse(capsys.readouterr().out).walls, maze.walls)


@pytest.mark.parametrize("options", ["", "--moves octile", "--smooth", "--radius 2"])
def test_centre_keeps_to_the_middle_of_the_same_corridors(capsys, options):
    maze = mp.generate(4, 5, loops=0.3, seed=2)
    walls = maze.walls.repeat(9, axis=0).repeat(9, axis=1)
    mp.write("wide.npy", walls)
    line = f"wide.npy --start 13,13 --goal 67,85 {options}"
    hugging, centred = (solve(capsys, f"{line} {flag}")[1] for flag in ("", "--centre"))
    clearance = mp.clearance(walls)
    least = [clearance[tuple(np.transpose(each["cells"]))].min() for each in (hugging, centred)]
    assert least[0] <= 3 and least[1] >= 4
    blocks = [{(row // 9, col // 9) for row, col in each["cells"]} for each in (hugging, centred)]
    assert blocks[0] == blocks[1]
    walked = mp.Maze(walls, moves="octile" if "octile" in options else "orthogonal")
    assert centred["cost"] == mp.route_cost(walked, centred["cells"]) >= hugging["cost"]
