"""Every function compares a total with a limit by the same rule."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from tests.problems import random_problem


def verdicts(maze, start, goal, limit):
    """Return what each function says of whether the goal is within the limit."""
    options = [{}, {"fewest_turns": True}, {"closest": True}]
    return {
        *(mp.shortest_path(maze, start, goal, limit=limit, **each) is not None for each in options),
        bool(mp.distances(maze, start, limit=limit)[goal] >= 0),
        bool(mp.distances(maze, goal, limit=limit, reverse=True)[start] >= 0),
        list(goal) in mp.reachable(maze, start, limit)[0].tolist(),
    }


@given(st.integers(0, 2**32))
def test_a_limit_from_one_function_serves_them_all(seed):
    problem = random_problem(seed, [1, 3, 17, 40, 70], terrain=0.5)
    maze, (start,) = problem.maze(), problem.cells(1)
    field = mp.distances(maze, start)
    goal = tuple(problem.rng.choice(np.argwhere(field >= 0)).tolist())
    for limit in field[goal], mp.shortest_path(maze, start, goal).cost:
        assert verdicts(maze, start, goal, limit) == {True}
        assert verdicts(maze, start, goal, limit * (1 - 1e-9)) == {goal == start}


@pytest.mark.parametrize(
    ("options", "limit", "is_within"),
    [
        ({"spacing": 0.05}, 0.15, True),
        ({"spacing": 0.1}, 0.3, True),
        ({"spacing": 0.1}, 0.2999999997, False),
        ({"costs": [[1, 0.1, 0.1, 0.1]]}, 0.3, True),
        ({}, 3, True),
        ({}, 3 - 1e-15, False),
        ({"moves": "king", "spacing": 30}, 90 - 1e-13, False),
        ({"costs": [[20] * 4], "spacing": 0.05}, 3 - 1e-15, False),
        ({"costs": [[1, 10**15, 1, 1]]}, 10**15 + 2, True),
        ({"costs": [[1, 10**15, 1, 1]]}, 10**15 + 1, False),
        ({"costs": [[1, 10**12, 1, 1]], "spacing": (3, 2)}, 2 * 10**12 + 3, False),
    ],
)
def test_whole_totals_compare_exactly_and_others_nearly(options, limit, is_within):
    assert verdicts(mp.Maze([[0] * 4], **options), (0, 0), (0, 3), limit) == {is_within}
