"""Mazes and routes as a class meets them: compared, indexed, drawn and animated."""

import io
import pickle

import numpy as np
import pytest
from PIL import Image, ImageSequence

import mazepath as mp
from mazepath._kernels.one_route.solve import visiting_order
from mazepath.maze import query_on
from mazepath.one_route import textbook_search
from tests.problems import random_problem

WALLS = [[0, 0, 0], [0, 1, 0]]
FIELDS = {
    "moves": "king",
    "costs": [[1, 2, 3], [4, 0, 6]],
    "start": (0, 1),
    "goal": [(1, 0), (1, 2)],
    "step_cost": "mean",
    "spacing": (1, 2),
    "origin": (3, 4, 0.5),
}
FULL = mp.Maze(WALLS, **FIELDS)
# For each field another value, which is the default wherever that can be given.
OTHERS = {
    "moves": "orthogonal",
    "costs": [[1, 2, 3], [4, 0, 7]],
    "start": (0, 0),
    "goal": (1, 2),
    "step_cost": "entered",
    "spacing": (1, 1),
    "origin": (0, 0, 0),
}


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


def test_a_maze_as_an_array_is_its_walls():
    assert np.asarray(FULL).dtype == bool
    assert np.asarray(FULL).tolist() == np.array(FULL, np.uint8).tolist() == WALLS
    np.asarray(FULL)[:] = True
    assert FULL.walls.tolist() == WALLS


@pytest.mark.parametrize("name", FIELDS)
def test_every_field_tells_mazes_apart(name):
    other = FULL.replace(**{name: OTHERS[name]})
    without = mp.Maze(WALLS, **{key: value for key, value in FIELDS.items() if key != name})
    assert FULL not in (other, without)
    assert hash(FULL) not in (hash(other), hash(without))


def test_walls_and_shape_tell_mazes_apart():
    mazes = [mp.Maze(walls) for walls in ([[0, 0]], [[0, 1]], [[0, 0, 1]], [[0], [0]])]
    assert [[a == b for a in mazes] for b in mazes] == np.eye(4).tolist()
    assert mazes[0] != "a maze"


@pytest.mark.parametrize(
    ("one", "other"),
    [
        (FULL, pickle.loads(pickle.dumps(FULL))),
        (FULL, FULL.replace(goal=[(1, 2), (1, 0)], moves=mp.Moves("always"))),
        (FULL, FULL.replace(costs=np.array([[1, 2, 3], [4, -0.0, 6]], np.float32))),
        (mp.Maze(WALLS), mp.Maze(np.multiply(WALLS, 7.0), spacing=1, step_cost="entered")),
        (mp.Maze([[0, 1]], costs=[[1, np.nan]]), mp.Maze([[0, 1]], costs=[[1, -np.nan]])),
        (mp.Maze([[0, 1]], costs=[[1, np.inf]]), mp.Maze([[0, 0]], costs=[[1, np.inf]])),
    ],
)
def test_equal_mazes_hash_alike(one, other):
    assert one == other
    assert hash(one) == hash(other)


@pytest.mark.parametrize("cols", [7, 8, 9, 17, 33, 63, 64, 65])
def test_equality_does_not_depend_on_how_the_walls_were_packed(cols):
    walls = np.random.default_rng(cols).random((3, cols)) < 0.3
    maze = mp.Maze(walls)
    assert len({maze, mp.Maze(walls * 1.0), pickle.loads(pickle.dumps(maze))}) == 1


def test_a_maze_of_a_maze_keeps_all_that_is_not_given():
    assert mp.Maze(FULL) == FULL
    for name, value in OTHERS.items():
        assert mp.Maze(FULL, **{name: value}) == mp.Maze(WALLS, **FIELDS | {name: value})
    assert mp.Maze(FULL, spacing=mp.Maze(WALLS).spacing).spacing == (1, 1)


@pytest.mark.parametrize(
    "call", [lambda: mp.Maze(WALLS).replace(walls=FULL), lambda: mp.Maze(WALLS, costs=FULL)]
)
def test_a_maze_is_never_taken_for_its_walls_alone(call):
    with pytest.raises(mp.MazeError, match=r"not a Maze: give its \.walls"):
        call()


@pytest.mark.parametrize("container", [list, tuple, iter])
def test_a_batch_of_mazes_keeps_their_costs(container):
    costs = mp.batch.shortest_costs(container([FULL, FULL]))
    assert costs.tolist() == [mp.shortest_path(FULL).cost] * 2


@pytest.mark.parametrize("options", [{}, {"heatmap": True}, {"scale": 3}])
def test_a_picture_is_what_write_draws(tmp_path, options):
    route = mp.shortest_path(FULL)
    mp.write(tmp_path / "maze.png", FULL, route, **options)
    shown = Image.open(io.BytesIO(mp.picture(FULL, route, **options)._repr_png_()))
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
