"""Mazes and routes as a class meets them: indexed, drawn and animated."""

import io

import numpy as np
import pytest
from PIL import Image, ImageSequence

import mazepath as mp
from mazepath._kernels.one_route.solve import visiting_order
from mazepath.maze import query_on
from mazepath.one_route import textbook_search
from tests.problems import random_problem

WALLS = [[0, 0, 0], [0, 1, 0]]


def test_a_route_is_indexed_like_a_list_of_cells():
    route = mp.shortest_path(WALLS)
    cells = [(0, 0), (0, 1), (0, 2), (1, 2)]
    assert [route[i] for i in range(-4, 4)] == cells * 2
    assert [type(part) for part in route[np.int8(1)]] == [int, int]
    assert list(reversed(route)) == cells[::-1]
    assert route[1:3].tolist() == [[0, 1], [0, 2]]
    assert route[:, 1].tolist() == [0, 1, 2, 2]
    for index in (4, -5):
        with pytest.raises(IndexError):
            route[index]


def test_a_listed_route_is_indexed_within_its_own_cells():
    for route in mp.all_paths(np.zeros((3, 3))):
        assert [route[i] for i in range(-len(route), len(route))] == list(route) * 2


@pytest.mark.parametrize("options", [{}, {"heatmap": True}, {"scale": 3}])
def test_a_picture_is_what_write_draws(tmp_path, options):
    maze = mp.Maze(WALLS, costs=[[1, 2, 3], [4, 0, 6]], start=(0, 1), goal=[(1, 0), (1, 2)])
    route = mp.shortest_path(maze)
    mp.write(tmp_path / "maze.png", maze, route, **options)
    shown = Image.open(io.BytesIO(mp.picture(maze, route, **options)._repr_png_()))
    with Image.open(tmp_path / "maze.png") as written:
        assert np.array_equal(shown, written.convert("RGB"))


def test_the_size_of_a_picture():
    assert mp.picture(WALLS).size == (120, 80)
    assert mp.picture(np.zeros((3, 2000))).size == (2000, 3)
    with pytest.raises(mp.MazeError, match="scale"):
        mp.picture(WALLS, scale=0)
    with pytest.raises(mp.LimitError):
        mp.picture(WALLS, scale=10**6)


def animation(path, maze, method):
    """Return each frame as text: # wall, . untouched, o on the stack or queue, x done with."""
    mp.write(path, maze, method=method, scale=20)
    symbols = {(40, 44, 52): "#", (255, 255, 255): ".", (255, 150, 20): "o"}
    with Image.open(path) as image:
        frames = [np.array(f.convert("RGB"))[::20, ::20] for f in ImageSequence.Iterator(image)]
    return [
        " ".join("".join(symbols.get(tuple(pixel), "x") for pixel in row) for row in frame)
        for frame in frames
    ]


def test_the_depth_first_animation_backs_out_of_a_dead_end(tmp_path):
    frames = animation(tmp_path / "search.gif", mp.parse("S..\nE##"), "dfs")
    assert frames == ["o.. .##", "oo. .##", "ooo .##", "oox .##", "oxx .##", "oxx o##"]


def test_the_breadth_first_animation_shows_the_queue(tmp_path):
    frames = animation(tmp_path / "search.gif", mp.parse("S.E\n.##"), "bfs")
    assert frames[:2] == ["o.. .##", "x.. .##"]
    assert frames[3:] == ["xo. o##", "xx. o##", "xxo o##", "xxo x##", "xxx x##"]


@pytest.mark.parametrize("method", ["dfs", "bfs"])
@pytest.mark.parametrize("seed", range(40))
def test_the_recorded_cells_replay_on_a_stack_or_a_queue(seed, method):
    walls = random_problem(seed).maze().walls
    walls[0, 0] = walls[-1, -1] = False
    maze = mp.Maze(walls, moves=["orthogonal", "king"][seed % 2])
    waiting, seen = [], set()
    for cell in visiting_order(textbook_search(query_on(maze, None, None), method)).tolist():
        if tuple(cell) in seen:
            assert waiting.pop(-1 if method == "dfs" else 0) == cell
        else:
            seen.add(tuple(cell))
            waiting.append(cell)
    if (route := mp.any_path(maze)) is None:
        assert (waiting, len(seen)) == ([], np.sum(mp.distances(maze) >= 0))
    elif method == "dfs":
        assert waiting == route.cells.tolist()
