"""What a release saved opens whole. The files in saved/ are its own: never write them again."""

import pickle
from pathlib import Path

import numpy as np
import pytest

import mazepath as mp

SAVED = Path(__file__).parent / "saved/0.1.0"
MAZE = "#########\n#..S..#.#\n#.#.###.#\n#E.....E#\n#########"
WALLS = np.array([list(row) for row in MAZE.split()]) == "#"


def unpickled(name):
    return pickle.loads((SAVED / f"{name}.pickle").read_bytes())


def test_a_pickled_maze():
    maze = unpickled("maze")
    assert (mp.render(maze), maze.moves, maze.costs) == (MAZE, mp.Moves(), None)
    assert mp.shortest_path(maze).steps == 4


def test_a_pickled_terrain_and_its_route():
    maze, route = unpickled("terrain"), unpickled("route")
    assert (mp.render(maze), maze.moves) == ("S.#\n#.E", mp.Moves("no_squeeze", 1.5))
    costs = np.array([[1, 2.5, 0], [np.inf, 4, 8]], np.float32)
    np.testing.assert_array_equal(maze.costs, costs, strict=True)
    assert not maze.replace(costs=None).walls[1, 0]
    for each in route, mp.shortest_path(maze):
        assert (type(each), list(each), each.cost) == (mp.Route, [(0, 0), (1, 1), (1, 2)], 14)


@pytest.mark.parametrize("name", ["maze.png", "maze.txt", "solved.txt", "printed.txt"])
def test_walls_and_ends(name):
    assert mp.render(mp.read(SAVED / name)) == MAZE


@pytest.mark.parametrize(("name", "scale"), [("maze.npy", 1), ("maze.map", 1), ("scaled.png", 4)])
def test_walls(name, scale):
    assert np.array_equal(mp.read(SAVED / name).walls, WALLS.repeat(scale, 0).repeat(scale, 1))


def test_a_route_across_open_ground():
    assert mp.render(mp.read(SAVED / "open.txt")) == "S...\n....\n...E"


def test_an_illustration_is_still_known_for_one():
    with pytest.raises(mp.MazeError, match="illustrat"):
        mp.read(SAVED / "solved.png")


@pytest.mark.parametrize("name", ["raster.npz", "raster.pickle", "prepared.pickle"])
def test_a_maze_with_every_field(name):
    path = SAVED.with_name("0.2.0") / name
    maze = mp.read(path) if path.suffix == ".npz" else pickle.loads(path.read_bytes())
    assert maze == mp.Maze(
        [[0, 0, 1], [0, 0, 0]],
        moves="king",
        costs=[[1, 2.5, 7], [3, 4, 8]],
        start=(0, 0),
        goal=(1, 2),
        step_cost="mean",
        spacing=0.5,
        origin=(1, -2, 0.25),
    )
    assert repr(maze).endswith("prepared>") == (name == "prepared.pickle")
    assert mp.shortest_path(maze).cost == 3.5


@pytest.mark.parametrize(
    "name", ["walls", "diagonal", "diagonal_cost", "step_cost", "spacing", "origin"]
)
def test_an_npz_file_that_lacks_an_array_is_damaged(name, tmp_path):
    mp.write(tmp_path / "whole.npz", mp.Maze([[0, 0]], spacing=2))
    with np.load(tmp_path / "whole.npz") as arrays:
        np.savez(tmp_path / "cut.npz", **{key: arrays[key] for key in arrays if key != name})
    with pytest.raises(mp.MazeError, match=f"damaged, as it has no '{name}'"):
        mp.read(tmp_path / "cut.npz")


ANY_GRIDS = {
    "tower": lambda: mp.Maze(
        [[[0, 0, 1]], [[0, 0, 0]]],
        moves="octile",
        costs=[[[1, 2.5, 7]], [[3, np.inf, 8]]],
        start=(0, 0, 1),
        goal=[(1, 0, 2), (1, 0, 0)],
        step_cost="mean",
        spacing=(3, 1, 0.5),
        origin=(1, -2, 0.25),
        wrap=(False, False, True),
        links=[((0, 0, 0), (1, 0, 2), 2.5, False), ((0, 0, 1), (1, 0, 0), 9)],
        climb=False,
    ),
    "hex": lambda: mp.Maze([[0, 1], [0, 0]], moves="hex"),
    "stencil": lambda: mp.Maze(
        [[0, 1, 0]], moves=mp.Stencil([(0, 2)], [1.5]), move_costs=[[[2, 1, np.inf]]]
    ),
}


@pytest.mark.parametrize(("name", "cost"), [("tower", 3.375), ("hex", 2), ("stencil", 3)])
def test_mazes_on_any_grid(name, cost, tmp_path):
    path, expected = SAVED.with_name("0.3.0") / name, ANY_GRIDS[name]()
    mp.write(tmp_path / "new.npz", expected)
    mazes = [mp.read(path.with_suffix(".npz")), mp.read(tmp_path / "new.npz")]
    for maze in *mazes, pickle.loads(path.with_suffix(".pickle").read_bytes()):
        assert (maze, mp.shortest_path(maze).cost) == (expected, cost)


def test_plain_mazes_keep_their_formats(tmp_path):
    mp.write(tmp_path / "new.npz", maze := mp.read(old := SAVED.with_name("0.2.0") / "raster.npz"))
    with np.load(old) as expected, np.load(tmp_path / "new.npz") as found:
        assert (sorted(found), found["mazepath"]) == (sorted(expected), 1)
    assert maze.__getstate__()[0] == 2
