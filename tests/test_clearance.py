"""The distance to the nearest wall, against its definition and SciPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import distance_transform_edt

import mazepath as mp
from mazepath._inputs.packing import pack_walls
from mazepath._kernels.whole_map.clearance import fill_clearance

SIDES = st.sampled_from([1, 2, 7, 8, 9, 11, 12, 30, 63, 64, 65, 130])
SHARES = st.sampled_from([0, 0.0005, 0.003, 0.02, 0.1, 0.4, 1])


def scattered(rows, cols, share, seed):
    return np.random.default_rng(seed).random((rows, cols)) < share


def by_scipy(walls, spacing=None):
    return distance_transform_edt(np.pad(~walls, 1), spacing)[1:-1, 1:-1]


@pytest.mark.parametrize("share", [0, 0.01, 0.3])
def test_it_is_the_distance_to_the_nearest_wall_or_the_edge(share):
    walls = scattered(23, 41, share, 1)
    offsets = np.argwhere(walls | True)[:, None] - (
        np.argwhere(np.pad(walls, 1, constant_values=True)) - 1
    )
    nearest = np.sqrt((offsets**2).sum(axis=2).min(axis=1))
    assert np.array_equal(mp.clearance(walls), nearest.reshape(walls.shape))


@given(SIDES, SIDES, SHARES, st.integers(0, 1000))
def test_it_equals_scipy_s_to_the_last_bit(rows, cols, share, seed):
    walls = scattered(rows, cols, share, seed)
    assert np.array_equal(mp.clearance(walls), by_scipy(walls))


@given(SIDES, SIDES, SHARES, st.floats(0.01, 30), st.floats(0.01, 30))
def test_oblong_cells(rows, cols, share, dy, dx):
    walls, out = scattered(rows, cols, share, 2), np.empty((rows, cols))
    fill_clearance(pack_walls(walls), dy, dx, out)
    assert np.allclose(out, by_scipy(walls, (dy, dx)), rtol=1e-12, atol=0)


def test_a_cell_of_infinite_cost_is_a_wall():
    walls = scattered(20, 30, 0.02, 3)
    maze = mp.Maze(np.zeros_like(walls), costs=np.where(walls, np.inf, 2))
    assert np.array_equal(mp.clearance(maze), by_scipy(walls))


def test_game_maps(data):
    paths = sorted((data / "movingai").rglob("*.map"))
    assert paths
    for path in paths:
        walls = mp.read(path).walls
        assert np.array_equal(mp.clearance(walls), by_scipy(walls)), path.name
