"""Run random mazes through every kernel against the reference: python -m tests.soak [COUNT]."""

import sys
from concurrent.futures import ProcessPoolExecutor

from tests.every_route.test_agreement import test_every_function_agrees_with_plain_backtracking
from tests.every_route.test_dense_sweep import test_it_agrees_with_the_general_sweep
from tests.kernels import test_agreement, test_mixed_options

CHECKS = [
    test.hypothesis.inner_test
    for test in [
        *vars(test_agreement).values(),
        test_mixed_options.test_any_mix_of_options_agrees_with_the_engine,
        test_every_function_agrees_with_plain_backtracking,
        test_it_agrees_with_the_general_sweep,
    ]
    if hasattr(test, "hypothesis")
]


def check_seed(seed):
    for check in CHECKS:
        try:
            check(seed)
        except Exception as error:
            error.add_note(f"in {check.__name__}({seed})")
            raise


if __name__ == "__main__":
    count = int(sys.argv[1]) if sys.argv[1:] else 20_000
    with ProcessPoolExecutor() as pool:
        done = sum(1 for _ in pool.map(check_seed, range(count), chunksize=50))
    print(f"{done:,} seeds passed all {len(CHECKS)} checks")
