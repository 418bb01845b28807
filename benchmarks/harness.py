"""Timing, and the Markdown tables that the suites print."""

import gc
import math
import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np

Call = Callable[[], Any]
Timed = tuple[float, Any]

FEWEST_RUNS, _MOST_RUNS = 3, 15
_PATIENCE = 3  # seconds for the slowest side, if that allows more than the fewest runs
_dropped: list[str] = []


def best_time(run: Call, repeats: int = 5) -> Timed:
    """Return the best time of so many runs, and the last result. To compare, use `best_times`."""
    np.ones(30_000_000, np.uint8)  # a cold allocator would slow some peers by half
    return warm_time(run, repeats)


def warm_time(run: Call, repeats: int) -> Timed:
    """Do as `best_time` does, once the allocator is warm."""
    best, result = math.inf, None
    for _ in range(repeats):
        result = None
        gc.disable()
        began = time.perf_counter()
        result = run()
        best = min(best, time.perf_counter() - began)
        gc.enable()
    return best, result


def best_times(*sides: Call) -> list[Timed]:
    """Return `best_time` for each side, from the same number of runs, which the slowest sets."""
    firsts = [best_time(side, 1)[0] for side in sides]
    runs = min(max(int(_PATIENCE / max(firsts)), FEWEST_RUNS), _MOST_RUNS)
    rest = [best_time(side, runs - 1) for side in sides]
    return [(min(first, best), result) for first, (best, result) in zip(firsts, rest, strict=True)]


def drop(peer: str, task: str, reason: str) -> None:
    """Note a peer that is left out for a wrong answer, to be printed under the table."""
    _dropped.append(f"- {task}: {peer} is left out, as {reason}.")


def print_dropped() -> None:
    if _dropped:
        print("", *_dropped, sep="\n", flush=True)
        _dropped.clear()


def geometric_mean(values: Iterable[float]) -> float:
    return math.exp(np.mean([math.log(value) for value in values]))


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.1f}x" if ratio >= 1 else f"{ratio:.2f}x"


def heading(title: str, *columns: str) -> None:
    print_dropped()
    print(f"\n### {title}\n")
    row(*columns)
    row(*["---"] * len(columns))


def row(*cells: object) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def ratio_heading(title: str, first: str, *extra: str) -> None:
    heading(title, first, "mazepath", "fastest peer", "its time", "ratio", *extra)


def ratio_row(name: str, ours: float, peers: dict[str, float], *extra: object) -> float:
    peer = min(peers, key=peers.__getitem__)
    row(name, duration(ours), peer, duration(peers[peer]), times(peers[peer] / ours), *extra)
    return peers[peer] / ours


def data_folder() -> Path:
    if "MAZEPATH_DATA" not in os.environ:
        raise SystemExit("set MAZEPATH_DATA to the data folder: see docs/development.md")
    return Path(os.environ["MAZEPATH_DATA"])


def mean_row(name: str, ratios: Iterable[float]) -> None:
    row(f"**{name}**", "", "", "", f"**{times(geometric_mean(ratios))}**")
