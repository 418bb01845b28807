import io
import json
import subprocess
import sys

import numpy as np
import pytest

import mazepath as mp
from mazepath.cli import main

COMMAND = [sys.executable, "-m", "mazepath"]


@pytest.fixture
def run(tmp_path, monkeypatch, capsys):
    def run(line, maze="000\n010\n000", notes=0):
        (tmp_path / "maze.txt").write_text(maze)
        try:
            status = main(line.split())
        except SystemExit as stop:
            status = stop.code
        out, err = capsys.readouterr()
        assert err.count("\n") == (status == 2) + notes
        return status, out + err

    monkeypatch.chdir(tmp_path)
    return run


def test_solve_prints_the_ends_the_steps_and_the_maze(run):
    expected = "Route from (0, 0) to (2, 2): 4 steps (ends guessed)\nS**\n.#*\n..E\n"
    assert run("solve maze.txt --method dfs") == (0, expected)
    assert mp.parse(expected).walls.sum() == 1
    assert run("solve maze.txt", "0" * 999) == (
        0,
        "Route from (0, 0) to (0, 998): 998 steps (ends guessed)\n",
    )


def test_solve_json(run):
    status, out = run("solve maze.txt --json --moves king --start 0,1 --goal 2,2 --goal 1,0")
    fields = {"shape": [3, 3], "start": [0, 1], "goal": [1, 0], "steps": 1, "cost": 1}
    assert (status, json.loads(out)) == (0, fields | {"ends": "given", "cells": [[0, 1], [1, 0]]})


@pytest.mark.parametrize("command", ["solve", "routes", "routes --longest", "count"])
def test_no_route(run, command):
    assert run(f"{command} maze.txt", "010") == (
        1,
        "No route from (0, 0) to (0, 2) (ends guessed).\n",
    )


def test_no_route_in_json(run):
    assert json.loads(run("solve maze.txt --json", "010")[1])["cells"] is None
    status, out = run("count maze.txt --json", "010")
    assert (status, json.loads(out)["count"], json.loads(out)["longest_steps"]) == (1, "0", None)


def test_routes(run):
    assert run("routes maze.txt --moves king --limit 2", "00\n00") == (
        0,
        "1: (0,0)->(0,1)->(1,1)\n2: (0,0)->(0,1)->(1,0)->(1,1)\n",
    )
    assert run("routes maze.txt --moves king --shortest", "00\n00")[1] == "1: (0,0)->(1,1)\n"
    assert run("routes maze.txt", "E..SE")[1] == "1: (0,3)->(0,4)\n"


@pytest.mark.parametrize(
    ("option", "drawn"), [("--shortest", "S*E\n..."), ("--longest", "S*E\n.**")]
)
def test_routes_draws_the_first_that_it_lists(run, tmp_path, option, drawn):
    listed = run(f"routes maze.txt {option}", "S.E\n...")
    assert run(f"routes maze.txt {option} -o out.txt", "S.E\n...") == listed
    assert (tmp_path / "out.txt").read_text().endswith(f"\n{drawn}\n")
    assert "is the input" in run("routes maze.txt -o maze.txt")[1]
    assert "add -o" in run("routes maze.txt --scale 2")[1]


def test_routes_stops_on_a_terminal(run, monkeypatch):
    open_grid = "0000\n" * 4
    assert run("routes maze.txt", open_grid)[1].count("\n") == 184
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    *_, last, note = run("routes maze.txt", open_grid, notes=1)[1].splitlines()
    assert last.startswith("100: ") and "--limit" in note
    assert run("routes maze.txt --limit 150", open_grid)[1].count("\n") == 150
    assert run("routes maze.txt --shortest", open_grid)[1].count("\n") == 20


def test_count(run):
    assert run("count maze.txt --moves king", "00\n00")[1] == (
        "5 routes from (0, 0) to (1, 1) (ends guessed)\n"
        "Shortest: 1 step, 1 route\nLongest: 3 steps, 2 routes\n"
    )
    assert (
        run("count maze.txt --moves octile", "00\n00")[1]
        == "5 routes from (0, 0) to (1, 1) (ends guessed)\n"
    )


def test_the_total_alone_reaches_further(run):
    maze, command = "\n".join(["0" * 12] * 12), "count maze.txt --memory-limit 2"
    assert run(command, maze)[1].split(". ")[1].startswith("Try --total")
    counts = json.loads(run(f"{command} --json --total --workers 2", maze)[1])
    assert (counts["count"], counts["longest_steps"]) == ("182413291514248049241470885236", None)


def test_a_count_of_thousands_of_digits(run):
    maze = "\n".join(row * 15000 + "0" for row in ("000", "001"))
    assert json.loads(run("count maze.txt --json --goal 0,45000", maze)[1])["count"] == str(
        2**15000
    )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("", "COMMAND"),
        ("solve missing.txt", "No such file"),
        ("solve .", "cannot read"),
        ("solve maze.txt --start 1,1", "on a wall"),
        ("solve maze.txt --start=-1,0", "ROW,COL"),
        ("solve maze.txt --start 0.5,0", "ROW,COL"),
        ("solve maze.txt --wall-symbols 01", "give --start ROW,COL and --goal"),
        ("solve maze.txt --moves octile --method bfs", "differ in cost"),
        ("solve maze.txt --lattice", "for pictures"),
        ("solve maze.txt --heatmap", "-o"),
        ("solve maze.txt -o ./maze.txt", "is the input"),
        ("solve maze.txt -o missing/../maze.txt", "is the input"),
        pytest.param(
            "solve maze.txt -o missing/../new.txt",
            "cannot write",
            marks=pytest.mark.skipif(sys.platform == "win32", reason="Windows cancels missing/.."),
        ),
        ("generate 20000 20000 -o big.png", "pixels"),
        ("solve maze.txt --costs --invert", "leave out invert"),
        ("solve maze.txt --threshold 9", "for pictures"),
        ("solve maze.txt -o missing/out.png", "cannot write"),
        ("routes maze.txt --limit 0", "from 1"),
        ("generate 99999 99999", "limit"),
        ("scen maze.txt", "version"),
    ],
)
def test_bad_input_is_one_plain_message(run, line, cause):
    status, message = run(line)
    assert status == 2
    assert cause in message


@pytest.mark.parametrize("command", ["", "solve", "routes", "count", "generate", "scen"])
def test_help_has_an_example(run, command):
    assert f"example:\n  mazepath {command}" in run(f"{command} --help")[1]


def test_scen(run, tmp_path):
    mp.write(tmp_path / "my map.map", [[0, 0, 0], [0, 0, 0]])
    row = "0\tmaps/my map.map\t3\t2\t0\t0\t2\t1\t"
    assert run("scen maze.txt", f"version 1\r\n{row}2.41\r\n\r\n")[0] == 0
    assert run("scen maze.txt --prepare", f"version 1\n{row}2.41")[0] == 0
    status, out = run("scen maze.txt", f"version 1\n{row}2.41\n{row}2.42")
    assert status == 1
    assert out.startswith("line 3: expected 2.42, found 2.414214\n2 scenarios, 1 mismatched")
    assert "line 2" in run("scen maze.txt --map maze.txt", f"version 1\n{row}nan")[1]


def test_scen_goes_on_past_a_bad_end_and_routes_on_water(run, tmp_path):
    (tmp_path / "lake.map").write_text("type octile\nheight 2\nwidth 4\nmap\n.WWW\n..@W\n")
    ends = ["2 1 0 0 1", "1 0 3 1 3", "0 0 1 0 1", "9 9 0 0 1", "0 0 1 1 2"]
    text = "version 1\n" + "".join(f"0 lake.map 4 2 {row}\n" for row in ends)
    status, out = run("scen maze.txt", text)
    assert status == 1
    assert [line.split(":")[0] for line in out.splitlines()[:-1]] == ["line 2", "line 4", "line 5"]
    assert "5 scenarios, 3 mismatched" in out


def test_scen_scales_the_map(run, tmp_path):
    mp.write(tmp_path / "small.map", [[0, 1, 0], [0, 0, 0]])
    status, out = run("scen maze.txt", "version 1\n0 small.map 6 4 1 0 4 0 7", notes=1)
    assert (status, "is scaled" in out) == (0, True)
    assert "limit" in run("scen maze.txt", "version 1\n0 small.map 999999 999999 1 0 4 0 7")[1]


def test_an_npz_brings_its_moves_costs_and_ends(run):
    costs = [[1, 1], [1, 5]]
    mp.write(
        "m.npz", mp.Maze(np.zeros((2, 2)), moves="king", costs=costs, start=(0, 0), goal=(1, 1))
    )
    for extra, expected in [
        ("", (5, "marked")),
        ("--moves orthogonal --start 0,0", (6, "marked")),
        ("--start 1,1 --goal 0,0", (1, "given")),
    ]:
        fields = json.loads(run(f"solve m.npz --json {extra}")[1])
        assert (fields["cost"], fields["ends"]) == expected
    assert run("count m.npz") == (0, "5 routes from (0, 0) to (1, 1) (ends marked)\n")
    mp.write("oblong.npz", mp.Maze(np.zeros((2, 2)), spacing=(1, 2), start=(0, 0), goal=(1, 1)))
    assert run("count oblong.npz") == (0, "2 routes from (0, 0) to (1, 1) (ends marked)\n")
    assert ".npz" in run("solve m.npz -o out.npy")[1]


def test_asking_for_ends_lists_the_openings(run):
    np.save("three.npy", [[1, 0, 1], [0, 0, 0], [1, 1, 1]])
    assert run("solve three.npy")[1].count("has 3 openings, at 0,1 1,0 1,2: give") == 1


def test_the_marks_that_a_refusal_lists_settle_it(run):
    maze = "#####\n#.P.#\n#Q..#\n#####"
    assert "one of its marks, 'P' 'Q'" in run("solve maze.txt --wall-symbols #", maze)[1]
    for command in "solve", "solve --closest", "count":
        fields = json.loads(run(f"{command} maze.txt --json --start Q --goal P", maze)[1])
        assert (fields["start"], fields["goal"], fields["ends"]) == ([2, 1], [1, 2], "given")


@pytest.mark.parametrize("line", ["count", "routes", "solve -o out.png --heatmap"])
def test_a_maze_too_large_for_the_job_is_refused_from_its_header(run, line):
    with open("huge.npy", "wb") as file:
        header = {"descr": "|u1", "fortran_order": False, "shape": (2**17, 2**17)}
        np.lib.format.write_array_header_1_0(file, header)
    assert "limit" in run(f"{line} huge.npy")[1]


@pytest.mark.parametrize(("no_color", "coloured"), [("", True), ("1", False)])
def test_colour_on_a_terminal(run, monkeypatch, no_color, coloured):
    class Terminal(io.StringIO):
        def isatty(self):
            return True

    monkeypatch.setenv("NO_COLOR", no_color)
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setattr(sys, "stdout", terminal := Terminal())
    run("solve maze.txt")
    assert ("\x1b[" in terminal.getvalue()) == coloured


def test_generate_pipes_into_solve():
    maze = subprocess.check_output([*COMMAND, "generate", "20", "30", "--seed", "1"])
    out = subprocess.check_output([*COMMAND, "solve", "-", "--json"], input=maze)
    assert json.loads(out)["steps"] == mp.shortest_path(mp.generate(20, 30, seed=1)).steps


def test_a_closed_pipe_ends_quietly(tmp_path):
    (tmp_path / "open.txt").write_text("000000000\n" * 9)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([*COMMAND, "routes", tmp_path / "open.txt"], **pipes) as process:
        assert process.stdout.readline().startswith(b"1: (0,0)->")
        process.stdout.close()
        assert (process.stderr.read(), process.wait(30)) == (b"", 0)


def test_a_closed_pipe_as_windows_reports_it(tmp_path):
    code = """if True:
        import errno, sys
        from mazepath.cli import generate, main

        def run(arguments):
            sys.platform = "win32"
            raise OSError(errno.EINVAL, "Invalid argument")

        generate.run = run
        sys.exit(main(["generate", "1", "1"]))
    """
    done = subprocess.run([sys.executable, "-c", code], capture_output=True)
    assert (done.stderr, done.returncode) == (b"", 0)


def test_importing_loads_nothing_heavy():
    code = "import sys, mazepath; mazepath.shortest_path([[0]]); "
    code += "print([m for m in ('PIL', 'tqdm') if m in sys.modules])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"
