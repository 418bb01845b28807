"""Orthogonal moves: shortest_path and distances on the six families, a picture and small mazes."""

from functools import partial

import numpy as np
from scipy.sparse import csgraph

import mazepath as mp
from benchmarks import families, peers
from benchmarks.families import FAMILIES, OBSTACLES
from benchmarks.harness import (
    best_time,
    best_times,
    data_folder,
    drop,
    geometric_mean,
    mean_row,
    ratio_heading,
    ratio_row,
    times,
)
from benchmarks.race import race
from tests.reference import step_graph


def run() -> None:
    four_directions("orthogonal", FAMILIES)
    picture_and_small_mazes()
    distance_fields()


def four_directions(moves: str, names: tuple[str, ...]) -> None:
    """Each figure is the geometric mean of four queries, each against its own fastest peer."""
    ratio_heading(
        f"shortest_path, {moves} moves, 2049x2049", "family", "worst direction", "time / floor"
    )
    ratios = {}
    for family in names:
        walls = families.make(family)
        finders = peers.route_finders(walls, moves)
        results = [
            race(f"{family}, from {query[0]}", walls, [query], finders, moves)
            for query in families.queries(walls)
        ]
        ours = geometric_mean(seconds for seconds, _ in results)
        winners = ", ".join(sorted({min(found, key=found.__getitem__) for _, found in results}))
        theirs = geometric_mean(min(found.values()) for _, found in results)
        worst = min(min(found.values()) / seconds for seconds, found in results)
        floor, _ = best_time(walls.max, repeats=30)
        ratios[family] = ratio_row(
            family, ours, {winners: theirs}, times(worst), times(ours / floor)
        )
    mean_row("mean of the five with obstacles", [ratios[family] for family in OBSTACLES])


def picture_and_small_mazes() -> None:
    ratio_heading("shortest_path, other sizes", "maze")
    picture = mp.read(data_folder() / "pictures/perfect2k.png")
    walls, ends = picture.walls.astype(np.uint8), [(picture.start, picture.goal)]
    ratio_row(
        "perfect2k.png",
        *race("perfect2k.png", walls, ends, peers.route_finders(walls, "orthogonal")),
    )

    mazes = families.solvable_small_mazes(500)
    ends_32 = (0, 0), (31, 31)
    finders, theirs = [peers.route_finders(maze, "orthogonal") for maze in mazes], {}
    (ours, routes), *timed = best_times(
        lambda: [mp.shortest_path(maze, *ends_32) for maze in mazes],
        *(lambda name=name: [each[name](*ends_32) for each in finders] for name in finders[0]),
    )
    for name, (seconds, found) in zip(finders[0], timed, strict=True):
        if [len(cells) for cells in found] == [len(route) for route in routes]:
            theirs[name] = seconds / len(mazes)
        else:
            drop(name, "32x32", "not all its routes are the shortest")
    assert "SciPy" in theirs, "SciPy disagrees"
    ratio_row("32x32, 25% walls, a whole call", ours / len(mazes), theirs)


def distance_fields() -> None:
    ratio_heading("distances, 2049x2049", "family")
    ratios = []
    for family in FAMILIES:
        walls = families.make(family)
        source, graph = families.queries(walls)[0][0], step_graph(walls, mp.Moves())
        flat = source[0] * walls.shape[1] + source[1]
        (ours, field), (tcod, tcod_field), (scipy, scipy_field) = best_times(
            partial(mp.distances, walls, source),
            partial(peers.tcod_distances(walls), source),
            partial(csgraph.dijkstra, graph, indices=flat),
        )
        assert np.array_equal(field, np.where(tcod_field > walls.size, -1, tcod_field))
        assert np.array_equal(field.ravel(), np.where(np.isinf(scipy_field), -1, scipy_field))
        ratios.append(ratio_row(family, ours, {"tcod": tcod, "SciPy": scipy}))
    mean_row("mean", ratios)
