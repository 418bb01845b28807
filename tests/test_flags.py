"""An option that is True or False refuses an array, by its own name."""

import numpy as np
import pytest

import mazepath as mp

WALLS = [[0, 0], [0, 0]]
BATCHES = ["shortest_costs", "shortest_paths", "padded_paths", "distances", "next_moves"]
SWEEPS = [mp.count_paths, mp.path_lengths, mp.path_summary, mp.longest_path, mp.sample_paths]
ROUTES = [mp.shortest_path, mp.batch.shortest_paths, mp.batch.padded_paths]


@pytest.mark.parametrize("array", [np.ones(2, bool), np.ones(0)])
@pytest.mark.parametrize(
    ("function", "name"),
    [
        *((function, name) for function in ROUTES for name in ("closest", "fewest_turns")),
        (mp.distances, "reverse"),
        *((getattr(mp.batch, name), "progress") for name in BATCHES),
        *((function, "progress") for function in [*SWEEPS, mp.prepare]),
    ],
)
def test_an_array_is_refused(function, name, array):
    with pytest.raises(mp.MazeError, match=f"{name} must be True or False"):
        function(WALLS, **{name: array})


@pytest.mark.parametrize("value", [1, np.True_, np.array([True])])
def test_one_value_counts_by_its_truth(value):
    assert mp.shortest_path([[0, 0, 1]], closest=value).steps == 1
