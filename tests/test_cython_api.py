import shutil
import subprocess
import sys
from pathlib import Path

import pytest

EXAMPLE = Path(__file__).parents[1] / "examples/cython_extension/tour.pyx"
SCRIPT = """
import mazepath as mp
from tour import tour

maze = mp.parse("..#.\\n#.#.\\n..#.")
print(tour(maze, [(0, 0), (2, 0), (1, 1)]))
print(tour(maze, [(0, 0), (0, 3)]), tour(maze, [(0, 0), (0, 2)]), tour(maze, [(0, 0), (9, 0)]))
"""


def test_the_example_compiles_against_the_installed_package(tmp_path):
    pytest.importorskip("Cython")
    shutil.copy(EXAMPLE, tmp_path)
    build = [sys.executable, "-m", "Cython.Build.Cythonize", "-i", "tour.pyx"]
    subprocess.run(build, cwd=tmp_path, check=True)
    out = subprocess.check_output([sys.executable, "-c", SCRIPT], cwd=tmp_path, text=True)
    assert out.splitlines() == ["(6.0, [0, 1, 5, 9, 8, 9, 5])", "None None None"]
