"""Options in every mix, on maps that are large enough for the kernels that users mostly get."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from numpy.testing import assert_allclose

import mazepath as mp
from tests.any_grid.reference import on_engine
from tests.problems import pick, random_problem


@settings(max_examples=40)
@given(st.integers(0, 2**32))
def test_any_mix_of_options_agrees_with_the_engine(seed):
    problem = random_problem(seed, [15, 65, 130, 257, 401, 640], terrain=0.1)
    maze, rng, (start, *cells) = problem.maze(), problem.rng, problem.cells(60)
    totals = mp.distances(on_engine(maze), start)
    assert_allclose(mp.distances(maze, start), totals, rtol=1e-12)
    for _ in range(12):
        goals = rng.choice(cells, pick(rng, [1, 1, 1, 2, 5, 30]))
        found = totals[tuple(goals.T)]
        best = min(found[found >= 0], default=None)
        share = pick(rng, [None, 1.000001, 0.99, rng.uniform(0.2, 0.99), rng.uniform(1.01, 2)])
        limit = share and share * (totals.max() if best is None else best)
        fewest_turns = rng.random() < 0.15
        route = mp.shortest_path(maze, start, goals, limit=limit, fewest_turns=fewest_turns)
        if best is None or (share and share < 1 and best > 0):
            assert route is None
        else:
            assert route[0] == start
            assert list(route[-1]) in goals.tolist()
            assert route.cost == pytest.approx(best, rel=1e-12)
            assert mp.route_cost(maze, route) == pytest.approx(best, rel=1e-12)
    limit = rng.random() * totals.max()
    expected = np.where(totals <= limit, totals, -1)
    assert_allclose(mp.distances(maze, start, limit=limit), expected, rtol=1e-12)
