"""A real signal at any moment neither crashes a call nor gets lost."""

import subprocess
import sys
from pathlib import Path

import pytest

from tests.kernels.random_signals import CALLS


@pytest.mark.skipif(sys.platform == "win32", reason="needs setitimer")
def test_no_crash_and_no_ctrl_c_lost():
    command = [sys.executable, "-m", "tests.kernels.random_signals", "150"]
    report = subprocess.check_output(command, cwd=Path(__file__).parents[2], text=True)
    assert report.splitlines() == [f"{name}: 0 lost" for name in CALLS]
