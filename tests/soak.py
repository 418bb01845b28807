"""Run random mazes through every kernel against the reference: python -m tests.soak [COUNT]."""

import sys
from concurrent.futures import ProcessPoolExecutor

from tests import test_every_route_agrees, test_kernels_agree

CHECKS = [
    test.hypothesis.inner_test
    for module in (test_kernels_agree, test_every_route_agrees)
    for test in vars(module).values()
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
    count = int(sys.argv[1]) if sys.argv[1:] else 100_000
    with ProcessPoolExecutor() as pool:
        done = sum(1 for _ in pool.map(check_seed, range(count), chunksize=50))
    print(f"{done:,} seeds passed all {len(CHECKS)} checks")
