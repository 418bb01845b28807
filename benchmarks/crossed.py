"""Every call and option, with every move rule, on every kind of map, between random ends.

Prints the rows with the least lead first. To see all rows, or only some sizes:
python -m benchmarks.crossed [--all] [SIZE ...]
"""

import sys
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from benchmarks import families, peers
from benchmarks.crossed_tasks import Setting, Task, tasks
from benchmarks.harness import (
    best_time,
    drop,
    geometric_mean,
    heading,
    print_dropped,
    ratio_heading,
    ratio_row,
    row,
    times,
)

# Each size's numbers of queries and of runs.
SIZES = {32: (20, 5), 512: (2, 2), 2049: (1, 2)}
KINDS = (*families.FAMILIES, "buildings", "1% walls", "10% walls", "noisy", "smooth")
WORST_SHOWN = 15
# A peer that was this much behind the fastest at one size is not run at the next.
FAR_BEHIND = 4
WRONG: dict[str, list[str]] = defaultdict(list)


class Result(NamedTuple):
    call: str
    setting: str
    size: int
    ours: float
    theirs: dict[str, float]

    @property
    def lead(self) -> float:
        return min(self.theirs.values()) / self.ours


def setting_for(kind: str, moves: str, size: int) -> Setting:
    costs = families.terrain(kind, size) if kind in ("noisy", "smooth") else None
    if kind == "rooms" and size <= 32:
        walls = families.make(kind, 65)[16:48, 16:48].copy()
    else:
        walls = families.make(kind if costs is None else "open", size)
    return Setting(walls, moves, costs, SIZES[size][0])


def measure(task: Task, name: str, runs: int, left_out: set[str]) -> tuple[float, dict[str, float]]:
    ours, found = best_time(task.ours, runs)
    answer, theirs = task.answer(found), {}
    for peer, (call, answer_of) in task.peers.items():
        if peer == "SciPy" or peer not in left_out:
            seconds, result = best_time(call, runs)
            # Some peers add in float32.
            if np.allclose(answer_of(result), answer, rtol=1e-9 if peer == "SciPy" else 1e-4):
                theirs[peer] = seconds
            else:
                assert peer != "SciPy", f"{name}: SciPy disagrees"
                WRONG[peer].append(name)
    return ours, theirs


def results(sizes: list[int]) -> Iterator[Result]:
    for kind in KINDS:
        for moves in peers.MOVES:
            behind: dict[str, set[str]] = defaultdict(set)
            for size in sizes:
                count, runs = SIZES[size]
                for call, task in tasks(setting_for(kind, moves, size)).items():
                    ours, theirs = measure(
                        task, f"{call}, {kind}, {moves}, {size}", runs, behind[call]
                    )
                    if size > 32:  # at that size, a peer's overhead hides its speed
                        least = min(theirs.values())
                        behind[call] = {
                            peer
                            for peer in task.peers
                            if theirs.get(peer, np.inf) > FAR_BEHIND * least
                        }
                    each = {peer: seconds / count for peer, seconds in theirs.items()}
                    yield Result(call, f"{kind}, {moves}", size, ours / count, each)


def run(sizes: list[int] | None = None, shown: int | None = WORST_SHOWN) -> None:
    sizes = sizes or list(SIZES)
    found = sorted(results(sizes), key=lambda result: result.lead)
    ratio_heading(f"The worst of {len(found):,} crossed rows", "call, map, moves and side")
    for result in found[:shown]:
        ratio_row(f"{result.call}, {result.setting}, {result.size}", result.ours, result.theirs)
    for peer, names in WRONG.items():
        drop(peer, f"{names[0]} ({len(names)} in all)", "its costs are not the least")
    heading("Each call's lead: the mean, and the worst", "call", *(f"{n}x{n}" for n in sizes))
    for call in sorted({result.call for result in found}):
        leads = [[r.lead for r in found if (r.call, r.size) == (call, size)] for size in sizes]
        row(call, *(f"{times(geometric_mean(part))}, {times(min(part))}" for part in leads))
    print_dropped()


if __name__ == "__main__":
    run(
        [int(word) for word in sys.argv[1:] if word != "--all"],
        None if "--all" in sys.argv else WORST_SHOWN,
    )
