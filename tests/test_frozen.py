"""A program frozen by PyInstaller works with no options. .ci/platforms runs this."""

import os
import subprocess
import sys

import pytest

GAME = """
import mazepath as mp

for name in mp.__all__:
    getattr(mp, name)
mp.write("maze.png", mp.Maze([[0, 0, 0], [1, 1, 0], [0, 0, 0]], start=(0, 0), goal=(2, 0)))
maze = mp.read("maze.png")
costs = mp.batch.shortest_costs(mp.prepare(maze), [(0, 1), (0, 2)], workers=2, progress=True)
print(mp.shortest_path(maze).steps, mp.count_paths(maze), costs.tolist())
"""


def test_a_frozen_program_runs(tmp_path):
    pytest.importorskip("PyInstaller")
    (tmp_path / "game.py").write_text(GAME)
    subprocess.run([sys.executable, "-m", "PyInstaller", "game.py"], cwd=tmp_path, check=True)
    alone = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    out = subprocess.check_output([tmp_path / "dist/game/game"], cwd=tmp_path, env=alone, text=True)
    assert out.strip() == "6 1 [5.0, 4.0]"
