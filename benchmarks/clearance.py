"""The distance to the nearest wall, against SciPy's Euclidean distance transform."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy.ndimage import distance_transform_edt

import mazepath as mp
from benchmarks.families import FAMILIES, Walls, make
from benchmarks.harness import best_times, data_folder, mean_row, ratio_heading, ratio_row


def maps() -> Iterator[tuple[str, Walls]]:
    for family in FAMILIES:
        yield family, make(family)
    for share in 0.001, 0.01, 0.05:
        scattered = np.random.default_rng(1).random((2049, 2049)) < share
        yield f"{share:.1%} walls", scattered.view(np.uint8)
    for path in sorted((data_folder() / "movingai").rglob("*.map")):
        yield path.stem, mp.read(path).walls.view(np.uint8)


def run() -> None:
    ratio_heading("Clearance", "map")
    ratios = []
    for name, walls in maps():
        # SciPy has no wall beyond the edge. Adding one is left out of its time.
        (ours, result), (theirs, expected) = best_times(
            partial(mp.clearance, walls), partial(distance_transform_edt, np.pad(walls == 0, 1))
        )
        assert np.array_equal(result, expected[1:-1, 1:-1])
        ratios.append(ratio_row(name, ours, {"SciPy": theirs}))
    mean_row("geometric mean", ratios)
