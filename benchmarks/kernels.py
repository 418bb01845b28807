"""Judge the kernels: time each one that is able to answer, on every case of the mixed set.

A kernel's worth on a case is the best time without it over the best time of all. A case's regret is
the time of the table's own choice over that best time.
"""

from collections import defaultdict
from functools import partial
from typing import Any, NamedTuple

import numpy as np

import mazepath as mp
from benchmarks.harness import geometric_mean, heading, row, times, warm_time
from benchmarks.mixed import NEAR, ROUTE_CALLS, Case, cases
from mazepath._kernels.one_route.choose import route_kernels
from mazepath._kernels.one_route.solve import find_route
from mazepath._kernels.search.query import NO_CELLS, MapQuery
from mazepath._kernels.whole_map.choose import field_kernels, fill_into
from mazepath.maze import query_on
from mazepath.whole_map import distance_type

CHOSEN = "chosen"
RUNS = 5
HOPELESS = 4  # times the best so far: a first run that slow is not repeated


class Trial(NamedTuple):
    seconds: float
    answered_by: set[str | None]


def query_for(case: Case, maze: mp.Maze, start: Any, goal: Any) -> MapQuery:
    if case.call == "next_moves":
        return query_on(maze, NO_CELLS, goal)
    query = query_on(maze, start, goal if case.call in ROUTE_CALLS else NO_CELLS)
    if case.call == "fewest_turns":
        query.set_route_options("fewest_turns", False)
    if case.call == "distances(limit)":
        query.set_limit(NEAR)
    return query


def field_type(case: Case, query: MapQuery) -> Any:
    return np.int8 if case.call == "next_moves" else distance_type(query.map.even_step_cost)


def able_kernels(case: Case) -> list[str]:
    maze = mp.Maze(case.walls, **case.options)
    queries = [query_for(case, maze, *ends) for ends in case.queries]
    if case.call not in ROUTE_CALLS:
        return list(field_kernels(queries[0], np.empty(0, field_type(case, queries[0]))))
    tables = [route_kernels(query) for query in queries]
    return [name for name in tables[0] if all(name in table for table in tables)]


def solve(case: Case, kernel: str) -> tuple[list[Any], set[str | None]]:
    """Answer the case's queries on a new Maze. Return the answers, and who gave them."""
    maze, answers, names = mp.Maze(case.walls, **case.options), [], set()
    for ends in case.queries:
        query = query_for(case, maze, *ends)
        if kernel != CHOSEN:
            query.force(kernel)
        if case.call in ROUTE_CALLS:
            answers.append(find_route(query).cost)
        else:
            answers.append(np.empty(case.walls.shape, field_type(case, query)))
            fill_into(query, answers[-1])
        names.add(query.answered_by)
    return answers, names


def trials(case: Case) -> dict[str, Trial]:
    found: dict[str, Trial] = {}
    expected, _ = solve(case, CHOSEN)
    for kernel in CHOSEN, *able_kernels(case):
        seconds, (answers, names) = warm_time(partial(solve, case, kernel), 1)
        if seconds < HOPELESS * min((trial.seconds for trial in found.values()), default=seconds):
            seconds = min(seconds, warm_time(partial(solve, case, kernel), RUNS - 1)[0])
        if case.call == "next_moves":  # which may break ties differently
            assert np.array_equal(answers[0] < 0, expected[0] < 0), f"{kernel}: {case}"
        else:
            assert np.allclose(answers, expected, rtol=1e-12), f"{kernel}: {case}"
        found[kernel] = Trial(seconds, names)
    return found


def print_worths(results: list[tuple[Case, dict[str, Trial]]]) -> None:
    worths: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
    for kernel in sorted({name for _, found in results for name in found} - {CHOSEN}):
        for case, found in results:
            others = [trial.seconds for trial in found.values() if kernel not in trial.answered_by]
            best = min(trial.seconds for trial in found.values())
            worths[kernel][case.group].append(min(others, default=np.inf) / best)
    heading("What each kernel is worth", "kernel", "its best call", "in the mean", "at most")
    for kernel, groups in worths.items():
        group = max(groups, key=lambda name: geometric_mean(groups[name]))
        figures = geometric_mean(groups[group]), max(groups[group])
        row(kernel, group, *("no other can" if x == np.inf else times(x) for x in figures))


def print_regrets(results: list[tuple[Case, dict[str, Trial]]]) -> None:
    regrets = []
    for case, found in results:
        best = min(found, key=lambda name: found[name].seconds)
        chosen = ", ".join(sorted(filter(None, found[CHOSEN].answered_by)))
        regrets.append((found[CHOSEN].seconds / found[best].seconds, str(case), chosen, best))
    heading(f"The worst regrets of {len(regrets):,} cases", "case", "chosen", "best", "regret")
    for regret, *names in sorted(regrets, reverse=True)[:10]:
        row(*names, times(regret))
    row("**mean**", "", "", f"**{geometric_mean(regret for regret, *_ in regrets):.2f}x**")


def run() -> None:
    np.ones(30_000_000, np.uint8)
    results = [(case, trials(case)) for case in cases()]
    print_worths(results)
    print_regrets(results)
