"""Timing, and the Markdown tables that the suites print."""

import gc
import math
import os
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

import numpy as np


def best_time(run: Callable[[], Any], repeats: int = 5, patience: float = 3) -> tuple[float, Any]:
    """Return the best time and the last result. A slow call is run twice; a very slow one, once."""
    np.ones(30_000_000, np.uint8)  # a cold allocator would slow some peers by half
    times: list[float] = []
    result = None
    while len(times) < repeats and sum(times) < (patience if len(times) > 1 else 15):
        result = None
        gc.disable()
        began = time.perf_counter()
        result = run()
        times.append(time.perf_counter() - began)
        gc.enable()
    return min(times), result


def geometric_mean(values: Iterable[float]) -> float:
    return math.exp(np.mean([math.log(value) for value in values]))


def duration(seconds: float) -> str:
    scale, unit = (1, "s") if seconds >= 1 else (1e3, "ms") if seconds >= 1e-3 else (1e6, "µs")
    return f"{float(f'{seconds * scale:.3g}'):g} {unit}"


def times(ratio: float) -> str:
    return f"{ratio:,.0f}x" if ratio >= 20 else f"{ratio:.1f}x" if ratio >= 1 else f"{ratio:.2f}x"


def heading(title: str, *columns: str) -> None:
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
