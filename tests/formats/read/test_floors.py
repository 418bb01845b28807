"""Mazes in three dimensions: floors of text, arrays, and Moving AI's voxels."""

import io
import json

import numpy as np
import pytest

import mazepath as mp
from mazepath.cli import main

TOWER = "S.#\n###\n\n#..\n#.#\n\n###\n#.E\n"
WALLS = np.array([[[0, 0, 1], [1, 1, 1]], [[1, 0, 0], [1, 0, 1]], [[1, 1, 1], [1, 0, 0]]], bool)
VOXELS = "voxel 3 2 3\n" + "".join(f"{x} {y} {z}\n" for z, y, x in np.argwhere(WALLS))


def written(cells, delimiter, between="\n\n"):
    return between.join("\n".join(map(delimiter.join, floor)) for floor in cells.astype(str))


def solve(capsys, path, *options):
    status = main(["solve", str(path), "--json", *options])
    out, err = capsys.readouterr()
    return json.loads(out) if status != 2 else err


@pytest.mark.parametrize(
    "text",
    [
        TOWER,
        TOWER.replace("\n", "\r\n"),
        TOWER.replace("\n\n", "\n     \n\n"),
        TOWER.replace(".", " "),
        "Floor 1\n" + TOWER.replace("\n\n", "\n\nFloor 2:\n"),
    ],
)
def test_floors_of_symbols_keep_their_ends(text):
    assert mp.parse(text, floors=True) == mp.Maze(WALLS, start=(0, 0, 0), goal=(2, 1, 2))


@pytest.mark.parametrize(("delimiter", "between"), [("", "\n\n"), (" ", "\n\n"), (",", "\n,,\n")])
def test_floors_of_numbers_have_no_ends(delimiter, between):
    text = written(WALLS * 1, delimiter, between)
    assert mp.parse(text, floors=True) == mp.Maze(WALLS)
    assert mp.parse(text, floors=True, invert=True) == mp.Maze(~WALLS)
    costs = ~WALLS * np.arange(5, 8)
    terrain = mp.parse(written(costs, delimiter, between), floors=True, costs=True)
    assert terrain == mp.Maze(WALLS, costs=costs)


def test_floors_may_be_drawn():
    maze = mp.parse("+-+-+\n|S| |\n+-+-+\n\n+-+-+\n|  E|\n+-+-+", floors=True)
    assert (maze.shape, mp.shortest_path(maze).steps) == ((2, 3, 5), 3)


def test_ends_may_be_given_as_cells_or_symbols():
    maze = mp.parse(TOWER.replace("E", "z"), floors=True, start=(1, 0, 2), goal="z")
    assert (maze.start, maze.goal) == ((1, 0, 2), (2, 1, 2))


@pytest.mark.parametrize(
    ("text", "options", "cause"),
    [
        (TOWER, {}, "line 4.*--floors"),
        (TOWER + "...\n", {"floors": True}, "floor from line 7 differs"),
        (TOWER + "\n....\n....", {"floors": True}, "line 10 has 4 cells"),
        (TOWER, {"floors": True, "start": (0, 0)}, r"\(floor, row, col\)"),
        ("S.\n.E", {"start": (0, 0, 0)}, r"\(row, col\)"),
        (VOXELS + "3 0 0", {}, "line 13 is off the map"),
        (VOXELS + "1 -1 0", {}, "line 13 is no voxel"),
        ("voxel 0 9999999 9999999", {}, "limit"),
        ("voxel 0 1 1", {}, "empty"),
    ],
)
def test_refusals(text, options, cause):
    with pytest.raises(mp.MazeError, match=cause):
        mp.parse(text, **options)


@pytest.mark.parametrize("name", ["invert", "lattice", "costs", "floors"])
def test_a_flag_is_no_array(name):
    with pytest.raises(mp.MazeError, match=f"{name} must be True or False"):
        mp.read(io.BytesIO(TOWER.encode()), **{name: WALLS})


def test_an_array_and_a_list_of_voxels_give_the_same_maze(tmp_path):
    np.save(tmp_path / "a.npy", WALLS)
    assert mp.read(tmp_path / "a.npy") == mp.parse(VOXELS) == mp.Maze(WALLS)


def test_the_command_takes_floors_and_cells_of_three_numbers(tmp_path, capsys):
    (path := tmp_path / "tower.txt").write_text(TOWER)
    assert solve(capsys, path, "--floors")["steps"] == 5
    assert solve(capsys, path, "--floors", "--goal", "1,0,2")["steps"] == 3
    assert solve(capsys, path, "--floors", "--goal", "2,0,2", "--closest")["reached"] is False
    path.write_text(VOXELS)
    assert "--start FLOOR,ROW,COL" in solve(capsys, path)
    mp.write(path := tmp_path / "flat.png", WALLS[1])
    assert "(row, col)" in solve(capsys, path, "--start", "0,0,1")


def test_the_command_wraps_and_moves_on_hexagons(tmp_path, capsys):
    (path := tmp_path / "a.txt").write_text("#S#..E\n.#####")
    assert solve(capsys, path, "--start", "1,0", "--moves", "hex", "--goal", "0,1")["steps"] == 1
    path.write_text("S.#.E")
    assert solve(capsys, path)["steps"] is None
    assert solve(capsys, path, "--wrap")["steps"] == 1


def test_voxel_scenarios_are_checked(tmp_path, capsys):
    (tmp_path / "my tower.3dmap").write_text(VOXELS)
    path = tmp_path / "tower.3dscen"
    path.write_text("version 1\nmy tower.3dmap\n0 0 0 2 1 2 5.0 1.6\n0 0 0 2 0 1 2.5 1.0\n")
    assert main(["scen", str(path)]) == 1
    assert "line 4: expected 2.5, found 3.000000\n2 scenarios, 1 mis" in capsys.readouterr().out


@pytest.mark.parametrize("name", ["Simple.3dmap", "Complex.3dmap"])
def test_published_voxel_scenarios(name, data, tmp_path, capsys):
    lines = (data / f"voxels/{name}.3dscen").read_text().splitlines()
    (path := tmp_path / "some.3dscen").write_text("\n".join(lines[:12]))
    assert main(["scen", str(path), "--map", str(data / "voxels" / name)]) == 0
    assert "10 scenarios, 0 mismatched" in capsys.readouterr().out


def test_our_own_text_of_floors_reads_back_and_that_of_hexagons_is_named(tmp_path):
    maze = mp.parse(TOWER, floors=True)
    mp.write(tmp_path / "a.txt", maze, mp.shortest_path(maze))
    assert mp.read(tmp_path / "a.txt", floors=True) == maze
    hexagons = mp.generate(2, 3, seed=1).replace(moves="hex")
    with pytest.raises(mp.MazeError, match="--moves hex"):
        mp.parse(text := mp.render(hexagons))
    assert mp.parse(text.replace("\n ", "\n")).replace(moves="hex") == hexagons
