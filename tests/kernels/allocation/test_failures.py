import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from tests.workloads import WORKLOADS

HERE = Path(__file__).parent
pytestmark = pytest.mark.skipif(
    platform.libc_ver()[0] != "glibc" or "LD_PRELOAD" in os.environ or not shutil.which("cc"),
    reason="needs a C compiler and glibc's own allocator",
)
UNDER_A_CAP = """
import re, resource, numpy as np, mazepath as mp
walls = np.zeros((9000, 9000), bool)
walls[:-1, 1] = walls[1:, 3] = True
maze = mp.Maze(walls)
size = 1024 * int(re.search(r"VmSize:\\s*(\\d+)", open("/proc/self/status").read())[1])
resource.setrlimit(resource.RLIMIT_AS, (size + 2**23, -1))
for call in mp.shortest_path, mp.distances, mp.components, mp.count_paths:
    try:
        call(maze)
    except MemoryError:
        print("MemoryError")
resource.setrlimit(resource.RLIMIT_AS, (-1, -1))
print(mp.shortest_path(maze).steps)
"""


def test_each_failed_allocation_is_a_memory_error_with_no_leak(tmp_path):
    library = tmp_path / "failing_allocator.so"
    source = HERE / "failing_allocator.c"
    subprocess.run(["cc", "-shared", "-fPIC", "-O1", source, "-o", library, "-ldl"], check=True)
    report = subprocess.check_output(
        [sys.executable, "-m", "tests.kernels.allocation.fail_each"],
        cwd=HERE.parents[2],
        env=os.environ | {"LD_PRELOAD": str(library)},
        text=True,
    )
    print(report)
    assert len(report.splitlines()) == len(WORKLOADS)


def test_a_memory_cap_gives_memory_error_and_leaves_the_maze_usable():
    out = subprocess.check_output([sys.executable, "-c", UNDER_A_CAP], text=True)
    assert out.split() == ["MemoryError"] * 4 + [str(4 * 8999)]
