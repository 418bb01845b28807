"""What a Maze accepts, and how it refuses the rest."""

import pickle
import tracemalloc

import numpy as np
import pytest

import mazepath as mp

WALLS = np.random.default_rng(0).random((9, 70)) < 0.3
OBLONG = np.array([[0, 0, 0, 0, 0], [1, 1, 0, 1, 0]])


def read_only(array):
    array.flags.writeable = False
    return array


@pytest.mark.parametrize(
    "array",
    [
        WALLS,
        WALLS.tolist(),
        WALLS * np.int8(-128),
        WALLS * 256,
        WALLS * np.uint64(2**63),
        WALLS * 0.25,
        WALLS * np.float16(1e-7),
        WALLS * np.longdouble(1),
        np.where(WALLS, np.inf, -0.0),
        (WALLS * 256).astype(">i4"),
        WALLS.astype(">f8"),
        np.asfortranarray(WALLS),
        WALLS.repeat(2, 0).repeat(3, 1)[::2, ::3],
        WALLS[::-1, ::-1].copy()[::-1, ::-1],
        read_only(WALLS.copy()),
        np.ma.array(WALLS),
    ],
)
def test_any_dtype_and_layout(array):
    assert np.array_equal(mp.Maze(array).walls, WALLS)


@pytest.mark.parametrize(
    "shape", [(300, 1000), (2200, 65), (2, 300_001), (300_001, 2), (1, 64), (64, 1)]
)
@pytest.mark.parametrize("order", "CF")
@pytest.mark.parametrize("dtype", ["u1", "i8"])
def test_arrays_packed_in_several_patches(shape, order, dtype):
    walls = np.random.default_rng(1).integers(0, 2, shape).astype(dtype, order)
    assert np.array_equal(mp.Maze(walls).walls, walls)


def test_a_memmap(tmp_path):
    np.save(tmp_path / "walls.npy", WALLS)
    assert np.array_equal(mp.Maze(np.load(tmp_path / "walls.npy", mmap_mode="r")).walls, WALLS)


@pytest.mark.parametrize("order", "CF")
def test_no_full_size_temporary(order):
    walls = np.zeros((3000, 3000), ">f4", order)
    tracemalloc.start()
    mp.Maze(walls)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < walls.size / 4


@pytest.mark.parametrize(
    ("walls", "cause"),
    [
        ([], "empty"),
        (np.zeros((0, 5)), "empty"),
        ([[0, 0], [0]], "ragged"),
        ([0, 0], "2-D or 3-D, not 1-D"),
        (np.zeros((2, 2, 3)), "3-D, so it has no default start"),
        ([[0, 0], [0, np.nan]], r"NaN at \(1, 1\)"),
        (["00", "00"], "mazepath.parse"),
        ([[0, None]], "real numbers"),
        ([[1j]], "real numbers"),
        (np.ma.array([[0, 0]], mask=[[0, 1]]), "masked"),
    ],
)
def test_bad_arrays(walls, cause):
    with pytest.raises(mp.MazeError, match=cause):
        mp.shortest_path(walls)


@pytest.mark.parametrize("solve", [mp.shortest_path, mp.any_path, mp.count_paths, mp.all_paths])
@pytest.mark.parametrize(
    ("start", "goal", "cause"),
    [
        ((0, 0), (4, 1), r"goal \(4, 1\) is outside the maze of shape \(2, 5\).*swap.*\(1, 4\)$"),
        ((0, 0), (3, 1), r"from \(0, 0\) to \(1, 4\)$"),  # swapped, it is on a wall
        ((1, 0), None, r"^start \(1, 0\) is on a wall \(0 is open\): [a-z ,]* such as \(0, 0\)$"),
        ((0, 0), [(0, 1), (1, 3)], r"^goal\[1\] \(1, 3\) is on a wall.* such as \(0, 3\)$"),
        ((9, 9), None, r"outside the maze of shape \(2, 5\).* from \(0, 0\) to \(1, 4\)$"),
        ((10**30, 0), None, "outside"),
        ((0, -1), None, "negative"),
        ((0, 0.5), None, "whole numbers"),
        ((0, np.nan), None, "whole numbers"),
        ((0, 1, 2), None, r"must be \(row, col\)"),
        ([(0, 0), (0, 1)], None, "must be one"),
        (None, np.empty((0, 2), int), "empty"),
    ],
)
def test_bad_ends(solve, start, goal, cause):
    with pytest.raises(mp.MazeError, match=cause):
        solve(OBLONG, start, goal)


@pytest.mark.parametrize(
    "call",
    [
        lambda: mp.Maze(OBLONG, moves="queen"),
        lambda: mp.Moves("sometimes", 1),
        lambda: mp.Moves("always", 2.5),
        lambda: mp.Moves("always", float("nan")),
        lambda: mp.Maze(OBLONG, start=(1, 1)),
        lambda: mp.Maze(OBLONG).replace(wall=OBLONG),
        lambda: mp.shortest_path(OBLONG, method="fastest"),
        lambda: mp.shortest_path(OBLONG, method="bfs", fewest_turns=True),
        lambda: mp.shortest_path(mp.Maze(OBLONG, moves="octile"), method="bfs"),
        lambda: mp.distances(OBLONG, limit=-1),
        lambda: mp.distances(OBLONG, out=np.empty((2, 5))),
        lambda: mp.distances(OBLONG, out=np.empty((5, 2), np.int32).T),
        lambda: mp.next_moves(OBLONG, out=read_only(np.empty((2, 5), np.int8))),
        lambda: mp.all_paths(OBLONG, max_steps=1.5),
        lambda: mp.sample_paths(OBLONG, seed=-1),
        lambda: mp.sample_paths(OBLONG, n=10**30),
        lambda: mp.read("a\0.txt"),
        lambda: mp.generate(0, 3),
        lambda: mp.generate(3, 3, loops=2),
    ],
)
def test_bad_options(call):
    with pytest.raises(mp.MazeError):
        call()


def test_limits_are_refused_at_once():
    for shape in (2**19, 2**18), (1, 10**9 + 1):
        with pytest.raises(mp.LimitError):
            mp.Maze(np.broadcast_to(np.uint8(0), shape))
    with pytest.raises(mp.LimitError):
        mp.generate(2**16, 2**16)


def test_a_maze_is_immutable_and_owns_its_data():
    walls, costs = OBLONG.copy(), np.ones((2, 5))
    maze = mp.Maze(walls, costs=costs)
    walls[:], costs[:] = 1, 9
    maze.walls[:] = True
    assert mp.shortest_path(maze).cost == 5
    with pytest.raises(AttributeError):
        maze.start = (0, 1)
    with pytest.raises(ValueError, match="WRITEABLE"):
        maze.costs.flags.writeable = True


def test_replace_keeps_the_rest():
    maze = mp.Maze(OBLONG, moves="king", start=(0, 1), costs=np.where(OBLONG, 1, np.eye(2, 5) + 1))
    other = maze.replace(goal=[(1, 2), (0, 4)])
    assert (other.start, other.goal, other.moves) == ((0, 1), ((0, 4), (1, 2)), maze.moves)
    assert maze.goal is None
    assert not maze.replace(walls=np.zeros((2, 5))).walls.any()


def test_pickling():
    maze = mp.Maze(OBLONG, moves="octile", costs=OBLONG + 2.5, start=(0, 1), goal=[(0, 4), (1, 2)])
    twin, route = pickle.loads(pickle.dumps((maze, mp.shortest_path(maze))))
    assert repr(twin) == repr(maze)
    assert mp.shortest_path(twin) == route


def test_a_pickle_of_format_1_opens():
    stored = (
        b"\x80\x04cmazepath.maze\nMaze\n)\x81(K\x01K\x02K\x05\x86C\x02\x1f\x14"
        b"\x8c\x06alwaysG?\xf0\x00\x00\x00\x00\x00\x00\x86NK\x00K\x01\x86K\x01K\x04\x86\x85tb."
    )
    maze = pickle.loads(stored)
    assert mp.render(maze) == ".S...\n##.#E"
    assert maze.moves == mp.Moves("always", 1)


def test_a_stored_route_opens():
    stored = (
        b"cmazepath._kernels.route\nRoute\n"
        b"(cnumpy\narray\n(((I0\nI0\nl(I0\nI1\nllVint32\ntRF1.0\ntR."
    )
    assert pickle.loads(stored) == mp.shortest_path([[0, 0]])


def test_a_route_acts_as_an_array_and_is_always_true():
    route = mp.shortest_path([[0]])
    assert route
    assert (route.steps, route.cost, np.asarray(route).tolist()) == (0, 0, [[0, 0]])
    assert not np.shares_memory(np.array(route), route.cells)


def test_offsets_run_clockwise_from_north():
    assert mp.Moves("never", 1).offsets.tolist() == [[-1, 0], [0, 1], [1, 0], [0, -1]]
    assert mp.Moves("always", 1).offsets[:3].tolist() == [[-1, 0], [-1, 1], [0, 1]]
