"""Fields of steps on sheets: their edges, rounds that come late, and giving up."""

import itertools

import numpy as np
import pytest

import mazepath as mp
from mazepath._kernels.search.query import NO_CELLS
from mazepath._kernels.whole_map.choose import field_kernels, fill_into
from mazepath.maze import query_on
from tests import reference


def check(walls, origin, halvings=0):
    """Force the kernel, compare its field with SciPy's, and return which kernel answered."""
    query, found = query_on(walls, origin, NO_CELLS), np.full(walls.shape, 77, np.int32)
    query.force("hadlock_steps")
    query.shrink(halvings)
    fill_into(query, found)
    assert np.array_equal(found, reference.distances(walls, mp.Moves(), [origin]))
    return query.answered_by


def hairpin(length):
    """From the top left corner, the way back along the second half is all detours."""
    walls = np.zeros((16, length), bool)
    walls[8, :-1] = True
    return walls


@pytest.mark.parametrize("shape", [(33, 129), (32, 128), (50, 200)])
def test_origins_on_each_side_of_every_cut(shape):
    walls = np.random.default_rng(1).random(shape) < 0.3
    for origin in itertools.product([0, 1, 15, 16, 17, 31], [0, 1, 63, 64, 65, 127]):
        walls[origin] = False
        assert check(walls, origin) == "hadlock_steps"


@pytest.mark.parametrize("length", [254, 255, 256, 257, 258, 700])
@pytest.mark.parametrize("way", [1, -1])
def test_cells_of_one_sheet_that_are_reached_far_apart(length, way):
    origin = (0, 0) if way == 1 else (15, length - 1)
    assert check(hairpin(length)[::way, ::way], origin) == "hadlock_steps"


def test_a_search_that_is_mostly_idle_hands_over():
    assert check(hairpin(700), (0, 0), halvings=12) == "flood_field"


@pytest.mark.parametrize(("rows", "suits"), [(15, False), (16, True)])
def test_a_map_that_is_thinner_than_a_sheet_is_flooded(rows, suits):
    for walls in np.zeros((rows, 99)), np.zeros((99, rows)):
        kernels = field_kernels(query_on(walls, None, NO_CELLS), np.empty(0, np.int32))
        assert kernels["hadlock_steps"] == suits
