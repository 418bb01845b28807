"""Count the routes through a dense block, a cell at a time (see sweep_dense.pyx)."""

from collections.abc import Callable
from functools import partial

from mazepath._kernels.every_route.sweep_dense import LIMB_BITS, CellStep, WordCounts
from mazepath.every_route.dense_plan import DensePlan
from mazepath.every_route.motzkin_words import END, Words, word_counts
from mazepath.threads import Helpers, helpers, new_flag

# With fewer, waking a thread costs more than it saves.
_WORDS_PER_THREAD = 20_000


def count_densely(plan: DensePlan, workers: int, show: Callable[[float], object]) -> int:
    """Return the number of routes, and `show` the fraction done after each cell."""
    width, (right, down, is_end) = plan.width, plan.layout
    total = live = done = 0
    whole = None
    with helpers(workers - 1, cancelled := new_flag()) as pool:
        for stage in plan.stages:
            before, shortened = whole, None
            whole = WordCounts(Words(width, stage.depths), stage.most_limbs)
            shortened = WordCounts(Words(width - 1, stage.depths), stage.most_limbs)
            if before is None:
                whole.limbs_of(0)[0] = 1
            sizes = word_counts(width, stage.depths)
            for cell in stage.cells.tolist():
                column, limbs = cell % width, int(plan.limbs[cell])
                live |= 1 << column
                step = CellStep(whole, shortened, column, live, down.flat[cell], limbs, cancelled)
                if before is not None:
                    step.attach(before)
                    if len(stage.depths) == 2:
                        total += _count(before, END << 2 * column)
                    before = None
                if len(stage.depths) == 2 and right.flat[cell]:
                    total += _count(whole, (END | END << 2) << 2 * column)
                words = sizes[plan.live_columns.flat[cell]]
                shares = min(workers, words // _WORDS_PER_THREAD + 1)
                _share(step.cross if right.flat[cell] else step.stop, shares, pool)
                if not down.flat[cell]:
                    _share(step.seal, shares, pool)
                    live ^= 1 << column
                del step
                done += words
                show(done / plan.work)
    if whole and len(plan.stages) == 2:  # the second end is the last cell
        total = _count(whole, END << 2 * int(is_end[-1].nonzero()[0][-1]))
    return total


def _count(counts: WordCounts, word: int) -> int:
    return sum(limb << LIMB_BITS * i for i, limb in enumerate(counts.limbs_of(word).tolist()))


def _share(work: Callable[[int, int], None], shares: int, pool: Helpers) -> None:
    others = [pool.submit(partial(work, share, shares)) for share in range(1, shares)]
    work(0, shares)
    for other in others:
        if not other.cancel():  # one that has not begun has nothing left to do
            other.result()
