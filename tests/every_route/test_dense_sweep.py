"""The dense sweep: its hash, its answers, its memory, and when it is chosen."""

import itertools
import math
import tracemalloc

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazepath as mp
from mazepath.every_route import choose_sweep, dense_sweep
from mazepath.every_route.dense_plan import dense_plans
from mazepath.every_route.job import Job
from mazepath.every_route.motzkin_words import END, LEFT, RIGHT, Words, word_counts
from tests import reference

# OEIS A007764, and terms of A007786 and A007787.
PUBLISHED = {
    (10, 10): 41044208702632496804,
    (13, 13): 64528039343270018963357185158482118,
    (14, 14): 69450664761521361664274701548907358996488,
    (4, 21): 660932932108467,
    (27, 5): 22435306570786253414376286,
}


def dense_counts(walls, start=None, goal=None, workers=1, ways=8):
    """Return the set of answers from the dense sweep, each way round."""
    job = Job(walls, start, goal, 2**31, progress=False)
    answers = {int(job.has_route)}
    for block, general in job.counts(1):
        plans = dense_plans(block, job._reduced.cells_along(block))
        plans = [plan for plan in plans if plan.width < 15][:ways]
        counts = {dense_sweep.count_densely(plan, workers, lambda _: None) for plan in plans}
        times = len(block.occurrences)
        answers = {a * count**times for a in answers for count in counts or {general}}
    return answers


def general_count(*query):
    summary = mp.path_summary(*query)
    return summary.total if summary else 0


def random_query(seed, most_rows, most_cols):
    rng = np.random.default_rng(seed)
    walls = rng.random(rng.integers(3, (most_rows + 1, most_cols + 1))) < rng.choice([0, 0.05, 0.2])
    start, goal = (tuple(cell) for cell in rng.integers(0, walls.shape, (2, 2)).tolist())
    walls[start] = walls[goal] = False
    return walls, start, goal


@pytest.fixture
def plans_used(monkeypatch):
    used = []
    monkeypatch.setattr(
        choose_sweep,
        "count_densely",
        lambda plan, *rest: used.append(plan) or dense_sweep.count_densely(plan, *rest),
    )
    return used


@pytest.mark.parametrize("depths", [(), (0,), (2,), (0, 0), (0, 2), (1, 1), (1, 3)])
@pytest.mark.parametrize("length", [2, 6, 7])
def test_the_hash_is_minimal_and_perfect(length, depths):
    words, ranks = Words(length, depths), []
    for symbols in itertools.product(range(4), repeat=length):
        heights = list(itertools.accumulate((s == LEFT) - (s == RIGHT) for s in symbols))
        ends = sorted(h for h, symbol in zip(heights, symbols, strict=True) if symbol == END)
        if heights[-1] or len(ends) != len(depths):
            continue
        is_word = min(heights) == 0 and all(map(int.__le__, ends, depths))
        high, low = divmod(sum(s << 2 * i for i, s in enumerate(symbols)), len(words.places))
        assert (words.places[low] < words.runs[high]["size"]) == is_word
        if is_word:
            ranks.append(words.runs[high]["first_rank"] + words.places[low])
    assert sorted(ranks) == list(range(words.count))
    assert words.count == word_counts(length, depths)[-1]


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_it_agrees_with_plain_backtracking(seed):
    walls, start, goal = random_query(seed, 5, 5)
    routes = reference.all_routes(walls.tolist(), "never", [start], goal)
    assert dense_counts(walls, start, goal) == {sum(1 for _ in routes)}


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_it_agrees_with_the_general_sweep(seed):
    query = random_query(seed, *[(9, 9), (6, 60)][seed % 2])
    assert dense_counts(*query) == {general_count(*query)}


@pytest.mark.parametrize("length", [20, 31, 32, 63, 65, 150])
def test_counts_of_many_limbs(length):
    query = np.zeros((5, length)), (2, 3), (1, length - 4)
    assert dense_counts(*query) == {general_count(*query)}


@pytest.mark.parametrize("col", [*range(13, 18), *range(28, 33)])
@pytest.mark.parametrize("row", [1, 2, 3])
def test_an_end_where_the_counts_gain_a_limb(row, col):
    for other in (0, 0), (2, 44):
        query = np.zeros((5, 45)), (row, col), other
        assert dense_counts(*query) == {general_count(*query)}


def test_a_start_inside_an_open_square(plans_used):
    for corner in itertools.product((0, 10), repeat=2):
        query = np.zeros((11, 11)), (1, 4), corner
        assert mp.count_paths(*query) == general_count(*query)
    assert len(plans_used) == 4


@pytest.mark.parametrize("seed", range(4))
def test_rows_and_columns_between_rooms_are_left_out(seed):
    maze = mp.generate(7, 8, loops=0.8, seed=seed)
    query = maze.walls, (1, 1), tuple(np.argwhere(~maze.walls)[50 + seed])
    assert dense_counts(*query) == {general_count(*query)}


@pytest.mark.parametrize("shape", PUBLISHED)
def test_published_counts(shape):
    assert dense_counts(np.zeros(shape), ways=1) == {PUBLISHED[shape]}


@pytest.mark.parametrize("workers", [2, 3, None])
def test_threads_give_the_same_answer(workers, monkeypatch, plans_used):
    monkeypatch.setattr(dense_sweep, "_WORDS_PER_THREAD", 1000)
    walls = np.zeros((11, 11))
    walls[5, 7] = 1
    query = walls, (2, 3), (8, 5)
    assert mp.count_paths(*query, workers=workers, progress=True) == general_count(*query)
    assert plans_used


@pytest.mark.parametrize("workers", [0, -1, 1.5, "2"])
def test_bad_workers(workers):
    with pytest.raises(mp.MazeError, match="workers"):
        mp.count_paths([[0]], workers=workers)


def test_the_choice(plans_used):
    rng = np.random.default_rng(1)
    clutter = rng.random((20, 20)) < 0.2
    clutter[:2, :2] = clutter[-2:, -2:] = False
    rooms = np.zeros((21, 21))
    rooms[1::2, 1::2] = 1
    for other in clutter, np.zeros((6, 6)), mp.Maze(np.zeros((8, 8)), moves="king"):
        assert mp.count_paths(other) > 0
    assert not plans_used
    assert mp.count_paths(rooms) == mp.count_paths(np.zeros((11, 11)))
    assert mp.count_paths(np.zeros((10, 40))) == mp.count_paths(np.zeros((40, 10)))
    assert [plan.width for plan in plans_used] == [11, 11, 10, 10]


@pytest.mark.parametrize("ends", [(), ((3, 4), (8, 9))])
def test_the_plan_knows_the_memory(ends, plans_used):
    walls = np.zeros((12, 12))
    count = mp.count_paths(walls, *ends)
    tracemalloc.start()
    try:
        assert dense_sweep.count_densely(plans_used[0], 1, lambda _: None) == count
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 0.5 < peak / plans_used[0].nbytes <= 1


def test_the_open_18x18_fits_and_19x19_is_refused_before_any_sweep(monkeypatch):
    monkeypatch.setattr(choose_sweep, "count_densely", lambda plan, *_: plan.nbytes)
    monkeypatch.setattr(choose_sweep, "sweep", None)
    assert math.log2(mp.count_paths(np.zeros((18, 18)))) < 30
    with pytest.raises(mp.LimitError, match="memory limit of 2,048 MiB"):
        mp.count_paths(np.zeros((19, 19)))


@pytest.mark.parametrize("limb_bits", [1, 2, 5])
def test_ends_where_the_counts_gain_a_limb(limb_bits, monkeypatch):
    """A plan that expects tiny limbs adds one every few cells, so small mazes gain them often."""
    monkeypatch.setattr("mazepath.every_route.dense_plan.LIMB_BITS", limb_bits)
    for seed in range(40):
        query = random_query(seed, 7, 7)
        assert dense_counts(*query) == {general_count(*query)}
