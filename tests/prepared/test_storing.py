"""A prepared maze pickles with its index, and goes to each worker once."""

import copy
import multiprocessing
import pickle
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import numpy as np
import pytest

import mazepath as mp
from mazepath.batch.parcels import Parcel
from mazepath.maze import map_of
from mazepath.prepared import storing
from tests.forcing import indexed, solved
from tests.workloads import CLUTTER, REAL

PLAIN = mp.Maze(CLUTTER, moves="octile", start=(1, 0), goal=(68, 88), origin=(1, 2, 0))
STARTS, GOALS = np.random.default_rng(1).integers(70, size=(2, 640, 2))


@pytest.fixture(scope="module")
def maze():
    return indexed(PLAIN)


@pytest.fixture
def builds(monkeypatch):
    calls, build = [], storing.build_index
    monkeypatch.setattr(storing, "build_index", lambda *given: calls.append(1) or build(*given))
    return calls


def costs_on(maze, **options):
    return mp.batch.shortest_costs(maze, STARTS, GOALS, **options).tolist()


@pytest.mark.parametrize("changes", [{}, {"moves": "king", "costs": REAL.astype(np.float16)}])
def test_a_pickle_holds_the_index(changes, builds):
    maze = indexed(PLAIN.replace(**changes)).replace(origin=(5, 5, 1))
    for twin in pickle.loads(pickle.dumps(maze)), copy.deepcopy(maze):
        assert twin == maze
        assert solved(twin).answered_by == "index"
        assert costs_on(twin) == costs_on(maze)
    assert not builds


def test_mazes_that_share_an_index_pickle_it_once(maze):
    many = [maze.replace(start=(0, col % 3)) for col in range(20)]
    assert len(pickle.dumps(many)) < 1.1 * len(pickle.dumps(maze))


def test_an_index_of_another_version_is_rebuilt(maze, builds, monkeypatch):
    stored = pickle.dumps(maze)
    monkeypatch.setattr(storing, "VERSION", storing.VERSION + 1)
    assert costs_on(pickle.loads(stored)) == costs_on(PLAIN)
    assert builds == [1]


def test_a_damaged_or_foreign_index_is_rebuilt(maze, builds):
    def stored_for(prepared):
        return map_of(prepared).prepared.__reduce__()[1][2]

    version, digest, tables = stored_for(maze)
    wrong = [None, (), (version, digest, tables[:-1]), (version, digest, [1] * len(tables))]
    for i, table in enumerate(tables):
        flipped = bytes([table[0] ^ 1]) + table[1:] if table else b"\0"
        wrong.append((version, digest, [*tables[:i], flipped, *tables[i + 1 :]]))
    for other in mp.Maze(CLUTTER[::-1], moves="octile"), mp.Maze(CLUTTER, moves="king"):
        wrong.append(stored_for(indexed(other)))
    for stored in wrong:
        assert storing.restore(PLAIN, 2**31, stored).index.dump() == tables
    assert len(builds) == len(wrong)


class Counting:
    """Passes chunks on to an executor, and counts those that carry the index."""

    def __init__(self, executor):
        self.executor, self.heavy, self.light = executor, 0, 0

    def submit(self, *arguments):
        (parcel,) = (argument for argument in arguments if isinstance(argument, Parcel))
        size = len(pickle.dumps(parcel))
        self.heavy, self.light = self.heavy + (size > 10**5), self.light + (size < 2000)
        return self.executor.submit(*arguments)


def check_executor(maze, executor):
    counting = Counting(executor)
    assert costs_on(maze, executor=counting) == costs_on(PLAIN)
    assert 1 <= counting.heavy <= 16
    assert counting.light >= 64
    others = [indexed(mp.generate(4, 4, seed=seed)) for seed in range(5)]
    mixed = [*others, PLAIN, maze.replace(goal=[(2, 2), (68, 88)])]
    assert mp.batch.shortest_paths(mixed, executor=executor) == mp.batch.shortest_paths(mixed)
    matrix = mp.batch.distance_matrix(maze, STARTS[:20], executor=executor)
    assert np.array_equal(matrix, mp.batch.distance_matrix(maze, STARTS[:20]))


def test_a_process_pool(maze):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        check_executor(maze, pool)


def test_a_dask_cluster(maze):
    distributed = pytest.importorskip("distributed")
    options = {"n_workers": 2, "threads_per_worker": 1, "dashboard_address": "127.0.0.1:0"}
    with distributed.Client(host="127.0.0.1", **options) as client:
        check_executor(maze, client.get_executor())


def test_threads_share_the_index(maze):
    with ThreadPoolExecutor(3) as pool:
        counting = Counting(pool)
        assert costs_on(maze, executor=counting) == costs_on(maze, workers=4) == costs_on(PLAIN)
    assert counting.heavy == 0
