"""A Maze as a value: compared, hashed, copied and converted."""

import pickle

import numpy as np
import pytest

import mazepath as mp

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
