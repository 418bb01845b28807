"""Print how often generated files are read right: python -m tests.formats.read.generated.

The arguments are `pictures` or `texts`, the first seed, and the number of files.
"""

import sys
from collections import defaultdict

from tests.formats.read.generated import painter, typist
from tests.formats.read.generated.truth import MISREAD, REFUSED, RIGHT

KINDS = {"pictures": (painter.painted, painter.verdict), "texts": (typist.typed, typist.verdict)}

if __name__ == "__main__":
    (make, verdict), first, count = KINDS[sys.argv[1]], int(sys.argv[2]), int(sys.argv[3])
    seeds = defaultdict(lambda: defaultdict(list))
    for seed in range(first, first + count):
        sample = make(seed)
        seeds[sample.style][verdict(sample)].append(seed)
    for style, found in sorted(seeds.items()):
        total = sum(map(len, found.values()))
        right, refused = (f"{len(found[each]) / total:.1%} {each}" for each in (RIGHT, REFUSED))
        print(f"{style}: {total} files, {right}, {refused}, {MISREAD}: {found[MISREAD]}")
