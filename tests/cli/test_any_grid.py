"""The commands on mazes that are not plain, and with a price for turning."""

import json

import numpy as np
import pytest

import mazepath as mp
from mazepath.cli import main


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(line):
        status = main(line.split())
        return status, "".join(capsys.readouterr())

    monkeypatch.chdir(tmp_path)
    mp.write("tower.npz", mp.Maze([[[0, 0]], [[1, 0]]], start=(0, 0, 0), goal=(1, 0, 1)))
    return run


def test_cells_have_three_numbers(run):
    title = "Route from (0, 0, 0) to (1, 0, 1): 2 steps (ends marked)"
    assert run("solve tower.npz -o tower.png") == (0, f"{title}\nS* | #E\n")
    assert json.loads(run("solve tower.npz --json")[1])["cells"] == [
        [0, 0, 0],
        [0, 0, 1],
        [1, 0, 1],
    ]
    assert run("routes tower.npz") == (0, "1: (0,0,0)->(0,0,1)->(1,0,1)\n")


@pytest.mark.parametrize(
    "line",
    [
        *(f"solve tower.npz {option}" for option in ("--radius 1", "--centre", "--smooth")),
        *(f"solve tower.npz {option}" for option in ("--fewest-turns", "--method bfs", "-o a.gif")),
        *(f"routes tower.npz {option}" for option in ("--shortest", "--longest")),
        "count tower.npz",
    ],
)
def test_what_needs_a_plain_maze_names_the_feature(run, line):
    status, message = run(line)
    assert status == 2 and "three axes" in message and "maze.walls" not in message


def test_a_price_for_turning_makes_a_longer_route_cheaper(run):
    mp.write("m.txt", mp.parse("....\nS.#.\n#..E"))
    free, priced = (json.loads(run(f"solve m.txt --json --turn-cost {c}")[1]) for c in (0, 9))
    assert (free["steps"], free["cost"], priced["cost"]) == (4, 4, 4 + 2 * 9)
    mp.write("m.txt", mp.parse(".....\n.###.\nS.##.\n#..#.\n##..E"))
    assert json.loads(run("solve m.txt --json --turn-cost 9")[1])["steps"] == 10
    assert "turn_cost must be" in run("solve m.txt --turn-cost -1")[1]
    assert "cannot go with" in run("solve m.txt --turn-cost 1 --centre")[1]


def test_generate_with_depth(run):
    maze = mp.generate(2, 3, depth=2, seed=1)
    status, text = run("generate 2 3 --depth 2 --seed 1")
    floors = [[list(row) for row in floor.split()] for floor in text.split("\n\n")]
    assert status == 0 and np.array_equal(np.equal(floors, "#"), maze.walls)
    assert run("generate 2 3 --depth 2 --seed 1 -o maze.npz") == (0, "")
    assert mp.read("maze.npz") == maze
    assert "pixels" in run("generate 500 500 --depth 500 -o big.png")[1]


def test_what_is_printed_for_floors_can_be_solved_again(run, tmp_path):
    (tmp_path / "maze.txt").write_text(run("generate 2 2 --depth 2 --seed 1")[1])
    status, printed = run("solve maze.txt --floors")
    (tmp_path / "printed.txt").write_text(printed)
    assert status == 0 and " | " in printed
    assert run("solve printed.txt --floors") == (0, printed)
