"""Count a block's routes by the sweep that should be faster, of those that fit in memory.

The general sweep keeps only the states that occur, along a frontier that bends round walls. The
dense one visits every word of a straight frontier, but at a fraction of the price.
"""

import math
from collections.abc import Callable

from mazepath.every_route.budget import Budget
from mazepath.every_route.dense_plan import DensePlan, dense_plans
from mazepath.every_route.dense_sweep import count_densely
from mazepath.every_route.reduced_maze import Block, ReducedMaze
from mazepath.every_route.sweep import sweep
from mazepath.every_route.sweep_plan import Ordering, plan_sweep
from mazepath.every_route.tallies import Count, carried

# Work is in the ordering's estimated states. There are about ten of them to a real state, which
# costs as much as about ten words of the dense sweep: so a word is one unit too.
_LEAST_WORK_TO_PLAN = 3 * 10**6
# The share of the dense sweep's time that may go on seeking an order that beats it.
_SHARE_FOR_ORDERING = 0.1
# The least that the general sweep takes on a dense block, for each estimated state at its widest.
_BYTES_PER_ESTIMATED_STATE = 6


def count_block(
    reduced: ReducedMaze,
    block: Block,
    budget: Budget,
    workers: int,
    advance: Callable[[int], object],
) -> int:
    ordering = Ordering(block, budget)
    plans: list[DensePlan] = []
    if ordering.cost >= _LEAST_WORK_TO_PLAN:
        plans = dense_plans(block, reduced.cells_along(block))
        plans.sort(key=lambda plan: (plan.nbytes > budget.free, plan.work))
    dense_work = plans[0].work if plans else math.inf
    fits = bool(plans) and plans[0].nbytes <= budget.free
    ordering.improve(_SHARE_FOR_ORDERING * dense_work if fits else math.inf)
    dense_is_faster = dense_work < ordering.cost
    if dense_is_faster and fits:
        return count_densely(plans[0], workers, _in_whole_parts(advance, len(block.edges)))
    steps = plan_sweep(block, ordering, budget)
    if dense_is_faster:
        budget.allow(_BYTES_PER_ESTIMATED_STATE * int(max(step.estimate for step in steps)))
    return carried(Count, sweep(steps, budget, advance), budget).total


def _in_whole_parts(advance: Callable[[int], object], parts: int) -> Callable[[float], None]:
    """Turn a bar of `parts` into one that is told the fraction done."""
    shown = 0

    def show(fraction: float) -> None:
        nonlocal shown
        before, shown = shown, round(fraction * parts)
        advance(shown - before)

    return show
