"""What such a Maze holds, what it refuses, and which functions refuse it."""

import subprocess
import sys

import numpy as np
import pytest

import mazepath as mp
from mazepath._inputs.packing import all_walls
from mazepath.maps import new_map
from mazepath.maze import maze_on

FLAT, CUBE = np.zeros((2, 3), bool), np.zeros((2, 2, 3), bool)
SPLIT = [[0, 1, 0]]
FEATURES = {
    "three axes": mp.Maze(CUBE, start=(0, 0, 0), goal=(1, 1, 2)),
    "wrap": mp.Maze(FLAT, wrap=True),
    "links": mp.Maze(FLAT, links=[((0, 0), (1, 2))]),
    "move_costs": mp.Maze(FLAT, move_costs=np.ones((4, 2, 3))),
    "hex moves": mp.Maze(FLAT, moves="hex"),
    "a Stencil": mp.Maze(FLAT, moves=mp.Stencil([(0, 1), (1, 0)])),
}
PLAIN_ONLY = [
    mp.all_longest_paths,
    mp.all_shortest_paths,
    mp.clearance,
    mp.count_paths,
    mp.count_shortest_paths,
    mp.longest_path,
    mp.path_lengths,
    mp.path_summary,
    mp.prepare,
    mp.sample_paths,
    lambda maze: mp.inflate(maze, 0.5),
    lambda maze: mp.line_of_sight(maze, (0, 0), (0, 1)),
    lambda maze: mp.nearest_open(maze, (0, 0)),
    lambda maze: mp.smooth(maze, [(0, 0), (0, 1)]),
    lambda maze: mp.shortest_path(maze, method="bfs"),
    lambda maze: mp.shortest_path(maze, fewest_turns=True),
    lambda maze: mp.batch.shortest_paths(maze, fewest_turns=True),
]


@pytest.mark.parametrize("feature", FEATURES)
def test_other_functions_name_the_feature(feature):
    maze = FEATURES[feature]
    for call in PLAIN_ONLY:
        with pytest.raises(mp.MazeError, match=f"has {feature}:"):
            call(maze)
        call(maze.walls[0] if feature == "three axes" else maze.walls)  # the remedy


@pytest.mark.parametrize("feature", ["three axes", "hex moves"])
def test_the_world_is_flat_and_square(feature):
    for call in mp.Maze.to_world, mp.Maze.to_cells:
        with pytest.raises(mp.MazeError, match=feature):
            call(FEATURES[feature], (0, 0))
    assert FEATURES["links"].to_world((0, 0)) == (0.5, 1.5)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"walls": None}, "walls or costs"),
        ({"walls": np.zeros((1, 1, 1, 1))}, "not 4-D"),
        ({"walls": [[[0, 0]], [[0, np.nan]]]}, r"NaN at \(1, 0, 1\)"),
        ({"walls": CUBE, "costs": np.arange(12).reshape(2, 2, 3)[::-1]}, r"\(1, 0, 0\) is 0"),
        ({"walls": CUBE, "costs": np.ones((2, 3))}, "costs has shape"),
        ({"walls": CUBE, "spacing": (1, 2)}, r"\(dz, dy, dx\)"),
        ({"walls": CUBE, "start": (0, 0)}, r"\(floor, row, col\)"),
        ({"walls": CUBE, "goal": (2, 1, 0)}, r"outside.*swap.*\(0, 1, 2\)"),
        ({"walls": CUBE, "moves": mp.Stencil([(0, 1)])}, "3 axes"),
        ({"wrap": (True,)}, "wrap must be"),
        ({"wrap": "rows"}, "wrap must be"),
        ({"wrap": (0, 1, 0)}, "wrap must be"),
        ({"wrap": True, "moves": "hex"}, "even number of rows"),
        ({"links": [((0, 0), (0, 1))]}, r"end \(0, 1\) is on a wall"),
        ({"links": [((0, 0), (0, 2)), ((0, 3), (0, 0))]}, r"end\[1\] \(0, 3\) is outside"),
        ({"links": [((0, 0), (0, 2), 0)]}, r"links\[0\] costs 0"),
        ({"links": [((0, 0), (0, 2), np.nan)]}, r"links\[0\] costs nan"),
        ({"links": [((0, 0), (0, 2), False)]}, r"links\[0\] is"),
        ({"links": [((0, 0), (0, 2), "1")]}, r"links\[0\] is"),
        ({"links": [((0, 0), (0, 0, 2))]}, r"links\[0\] is"),
        ({"links": [(0, 0), (0, 2)]}, r"links\[0\] is"),
        ({"links": mp.Link((0, 0), (0, 2))}, "list of links"),
        ({"move_costs": np.ones((8, 1, 3))}, r"needs \(4, 1, 3\)"),
        ({"move_costs": np.ones((4, 1, 3), bool)}, "np.where"),
        ({"move_costs": np.eye(4, 3)[:, None] - 1}, r"0.0 for move 0 at \(0, 0\)"),
        ({"move_costs": np.full((4, 1, 3), 1e308)}, "float64 cannot hold"),
    ],
)
def test_bad_arguments(options, cause):
    with pytest.raises(mp.MazeError, match=cause):
        mp.Maze(**{"walls": SPLIT} | options)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: mp.Stencil([]), "from 1 to 32"),
        (lambda: mp.Stencil([(0, i) for i in range(1, 34)]), "from 1 to 32"),
        (lambda: mp.Stencil([(0, 1), (0, 0)]), r"offsets\[1\]"),
        (lambda: mp.Stencil([(0, 0.5)]), r"offsets\[0\]"),
        (lambda: mp.Stencil([(0, 1), (0, 1)]), "more than once"),
        (lambda: mp.Stencil([(0, 1)], [0]), "lengths"),
        (lambda: mp.shortest_path(CUBE), "no default start"),
        (lambda: mp.next_moves(CUBE), "no default goal"),
        (lambda: mp.shortest_path(FLAT, turn_cost=-1), "turn_cost"),
        (lambda: mp.shortest_path(FLAT, turn_cost=np.inf), "turn_cost"),
        (lambda: mp.shortest_path(FLAT, turn_cost=1, heading=(0, 0)), "heading"),
        (lambda: mp.shortest_path(FLAT, heading="east"), r"such as \(0, 1\), not 'east'"),
        (lambda: mp.shortest_path(FLAT, turn_cost=1, fewest_turns=True), "turn_cost"),
        (lambda: mp.distances(FLAT, [(0, 0), (0, 1)], initial=[1]), r"not \(2,\).*each source"),
        (lambda: mp.next_moves(FLAT, [(0, 0), (0, 1)], initial=[1, np.inf]), r"initial\[1\]"),
        (lambda: mp.all_paths(FEATURES["wrap"], goal=[(0, 1), (1, 1)]), "one cell"),
        (lambda: mp.follow(FEATURES["links"], np.full((2, 3), 4, "i1"), (0, 1)), "not allowed"),
        (lambda: mp.batch.shortest_costs([FEATURES["three axes"], FLAT]), "some 3-D"),
    ],
)
def test_bad_calls(call, cause):
    with pytest.raises(mp.MazeError, match=cause):
        call()


def test_the_limit_on_cells_is_refused_before_any_work():
    for shape, options in ((1025, 1024, 1024), {}), ((2**15, 2**15 + 1), {"wrap": True}):
        with pytest.raises(mp.LimitError, match=r"2\*\*30"):
            mp.Maze(np.broadcast_to(False, shape), **options)
    with pytest.raises(mp.LimitError, match=r"2\*\*30"):
        mp.generate(600, 600, depth=600)
    plain = maze_on(new_map(all_walls(2**16, 2**15), (2**16, 2**15), mp.Moves()))
    for call in lambda: plain.replace(moves="hex"), lambda: mp.shortest_path(plain, turn_cost=1):
        with pytest.raises(mp.LimitError, match=r"2\*\*30"):
            call()


def test_next_moves_numbers_128_steps_from_a_cell():
    def star(count):
        return mp.Maze(
            np.arange(400)[None] % 2, links=[((0, 0), (0, 2 * i + 2)) for i in range(count)]
        )

    assert mp.next_moves(star(124), (0, 248))[0, 0] == 127
    assert mp.shortest_path(star(199), (0, 396), (0, 398)).steps == 2
    with pytest.raises(mp.LimitError, match="128"):
        mp.next_moves(star(125), (0, 2))


@pytest.mark.parametrize("shape", [(1, 4), (2, 1, 2)])
def test_costs_alone_make_a_maze(shape):
    floats = np.reshape([1, np.nan, np.inf, 2], shape)
    masked = np.ma.masked_equal(np.reshape([1, -9999, -9999, 2], shape), -9999)
    for costs in floats, floats.tolist(), masked, np.ma.masked_invalid(floats):
        assert mp.Maze(costs=costs).walls.ravel().tolist() == [False, True, True, False]


def test_links_may_be_rows_of_an_array():
    pairs = np.array([[(0, 0), (0, 2)]])
    for links in pairs, list(pairs), pairs.tolist(), zip(pairs[:, 0], pairs[:, 1], strict=True):
        assert mp.Maze(SPLIT, links=links).links == (mp.Link((0, 0), (0, 2), 1.0, True),)


def test_replace_moves_between_the_two_kinds():
    plain = mp.Maze(FLAT, costs=FLAT + 2, goal=(0, 2), spacing=3)
    wrapped = plain.replace(wrap=(False, True))
    assert [mp.shortest_path(maze).cost for maze in (plain, wrapped)] == [12, 6]
    assert wrapped.replace(wrap=False) == mp.Maze(wrapped, wrap=False) == plain != wrapped
    assert mp.count_paths(wrapped.replace(wrap=False, links=[])) == 4
    assert plain.replace(walls=CUBE, costs=None, goal=None).spacing == (3, 3, 3)
    assert mp.Maze(FLAT, moves=mp.Maze(CUBE).moves).moves.offsets.shape == (4, 2)
    mazes = [*FEATURES.values(), FEATURES["three axes"].replace(climb=False), mp.Maze(FLAT)]
    mazes.append(mp.Maze(FLAT, move_costs=np.full((4, 2, 3), 2)))
    assert [[a == b for a in mazes] for b in mazes] == np.eye(len(mazes)).tolist()


def test_the_moves_of_a_volume():
    for moves, count in ("orthogonal", 6), ("king", 26), ("octile", 26), ("hex", 8):
        offsets, level = (mp.Maze(walls, moves=moves).moves.offsets for walls in (CUBE, FLAT))
        assert len(np.unique(offsets, axis=0)) == len(offsets) == count
        assert offsets[: len(level)].tolist() == [[0, *each] for each in level.tolist()]


def test_a_maze_owns_its_move_costs():
    maze = mp.Maze(FLAT, move_costs=(factors := np.ones((4, 2, 3))))
    factors[:] = 9
    assert mp.shortest_path(maze).cost == 3
    with pytest.raises(ValueError, match="WRITEABLE"):
        maze.move_costs.flags.writeable = True


def test_repr_shows_whatever_is_set():
    base = (
        "<Maze of shape (2, 3), Moves(diagonal='never', diagonal_cost=1.0), start=None, goal=None"
    )
    assert repr(mp.Maze(FLAT)) == f"{base}>"
    maze = mp.Maze(costs=[[1, 2, 3], [4, 5, 6.5]], step_cost="mean", spacing=2, origin=(1, 2, 0))
    assert repr(maze) == (
        f"{base}, costs from 1 to 6.5, step_cost='mean', spacing=(2.0, 2.0), "
        "origin=(1.0, 2.0, 0.0)>"
    )
    ends = [repr(FEATURES[name]).removeprefix(base) for name in ("wrap", "links", "move_costs")]
    assert ends == [", wrap=(True, True)>", ", 1 link>", ", move_costs>"]
    assert repr(mp.Maze(CUBE, climb=False)).endswith("climb=False>")


def test_plain_mazes_do_not_load_the_engine():
    code = (
        "import sys, pickle, mazepath as mp; maze = mp.Maze([[0, 0]], costs=[[1, 2]], spacing=2);"
        "mp.shortest_path(maze, turn_cost=0.0), mp.distances(maze, initial=[-3]), repr(maze);"
        "mp.batch.next_moves(pickle.loads(pickle.dumps(maze)));"
        "sys.exit(any('any_grid' in name or 'links' in name for name in sys.modules))"
    )
    subprocess.run([sys.executable, "-c", code], check=True)
