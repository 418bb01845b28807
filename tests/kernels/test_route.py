"""A Route that a user builds."""

import numpy as np
import pytest

import mazepath as mp


@pytest.mark.parametrize("form", [list, tuple, np.array, lambda cells: np.array(cells, float)])
def test_it_is_like_one_that_was_found(form):
    route = mp.Route(form([(0, 0), (0, 1)]), 1.0)
    assert route == mp.shortest_path([[0, 0]])
    assert route.cells.dtype == np.int32
    assert repr(route) == "<Route from (0, 0) to (0, 1): steps=1, cost=1>"


@pytest.mark.parametrize(
    "cells",
    [[], None, "ab", (0, 1), [(0, 0), (1,)], [(0, -1)], [(0, 0.5)], [(0, np.nan)], [(0, 2**40)]],
)
def test_bad_cells_are_refused(cells):
    with pytest.raises(mp.MazeError, match="Route's cells"):
        mp.Route(cells, 1)
