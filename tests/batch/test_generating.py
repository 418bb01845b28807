import multiprocessing
import zlib
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from tests.test_generators import ALGORITHMS


def one_by_one(seeds, rows, cols, **options):
    return np.array([mp.generate(rows, cols, seed=seed, **options).walls for seed in seeds])


@pytest.mark.parametrize("algorithm", ALGORITHMS)
@pytest.mark.parametrize(("rows", "cols", "loops"), [(1, 1, 1), (9, 1, 0), (3, 33, 0.3), (7, 5, 0)])
def test_each_maze_is_that_of_its_seed(algorithm, rows, cols, loops):
    options = {"algorithm": algorithm, "loops": loops}
    mazes = mp.batch.generate(range(70), rows, cols, workers=2, **options)
    assert mazes.dtype == bool
    assert mazes.tobytes() == one_by_one(range(70), rows, cols, **options).tobytes()


@given(st.lists(st.integers(0, 2**32 + 9) | st.integers(0, 2**64 - 1), min_size=1, max_size=40))
def test_seeds_of_one_word_and_of_two(seeds):
    assert np.array_equal(mp.batch.generate(seeds, 4, 4, workers=1), one_by_one(seeds, 4, 4))


@pytest.mark.parametrize("count", [4, 6])
def test_seeds_give_the_mazes_of_the_first_release(count):
    seeds = [0, 2**32 - 1, 2**32, 2**64 - 1, 2**64, 3**100]
    checksums = [2960222527, 4053749463, 1548943938, 2927233419, 3821502547, 1994279582]
    assert list(map(zlib.crc32, mp.batch.generate(seeds[:count], 12, 12))) == checksums[:count]


@pytest.mark.parametrize(
    "seeds",
    [
        range(9, 0, -2),
        range(5, -1, -1),
        range(3, 4, 2**70),
        range(2**63 - 2, 2**63 + 2),
        np.arange(40, dtype=">i2")[::-3],
        np.array([2**64 - 1, 0], np.uint64),
        [np.uint64(2**63 + 1), 1, True],
        {5: "keys", 3: "in order"},
    ],
)
def test_seeds_in_any_container(seeds):
    assert np.array_equal(mp.batch.generate(seeds, 4, 4), one_by_one(seeds, 4, 4))
    assert np.array_equal(mp.batch.generate(iter(seeds), 4, 4), one_by_one(seeds, 4, 4))


def test_no_seeds_and_unseeded_mazes():
    assert mp.batch.generate([], 2, 3).shape == mp.batch.generate(range(0), 2, 3).shape == (0, 5, 7)
    assert len({maze.tobytes() for maze in mp.batch.generate([None] * 3, 9, 9)}) == 3


def test_on_processes():
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        mazes = mp.batch.generate(range(200), 3, 4, algorithm="prim", executor=pool)
    assert np.array_equal(mazes, one_by_one(range(200), 3, 4, algorithm="prim"))


@pytest.mark.parametrize(
    ("seeds", "message"),
    [
        (5, r"as range\(n\) does, not 5"),
        (None, "a seed for each maze"),
        ("12", "a seed for each maze"),
        (np.int64(5), "a seed for each maze"),
        (np.array([3, -1]), r"seeds\[1\] must be at least 0"),
        (range(1, -2, -1), r"seeds\[2\] must be at least 0"),
        ([1, 2.0], r"seeds\[1\] must be a whole number"),
        (np.zeros((2, 2), int), r"seeds\[0\] must be a whole number"),
        (np.ma.masked_equal([1, 2], 2), r"seeds\[1\] must be a whole number"),
    ],
)
def test_bad_seeds(seeds, message):
    with pytest.raises(mp.MazeError, match=message):
        mp.batch.generate(seeds, 2, 2)
