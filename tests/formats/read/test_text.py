"""Text mazes as people write them."""

import contextlib
import io
import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp

GRID = np.array([[0, 1, 0, 0, 0], [0, 1, 0, 1, 0], [0, 0, 0, 1, 0]])
MARKED = "#######\n#S..#.#\n#.#...#\n#.#.#E#\n#######"


def joined(separator, cell="{}", row="{}"):
    return "\n".join(row.format(separator.join(map(cell.format, line))) for line in GRID)


DIGITS = {
    "packed": joined(""),
    "spaces": joined(" "),
    "aligned": joined("", "{:>4}"),
    "tabs": joined("\t"),
    "commas": joined(", "),
    "semicolons": joined(";", row="{};;"),
    "quoted": joined(",", '"{}"'),
    "quoted, with an empty last column": joined(";", '"{}"', '{};""'),
    "quoted rows": joined("", row='"{}",'),
    "floats": joined(" ", "{:.1f}"),
    "decimal commas": joined(";", "{},0"),
    "exponents": joined(" ", "{:.1e}"),
    "booleans": str(GRID.astype(bool).tolist()),
    "spreadsheet booleans": joined(",").replace("0", "FALSE").replace("1", "TRUE"),
    "python": f"maze = {GRID.tolist()}",
    "tuples": str(tuple(map(tuple, GRID.tolist()))),
    "strings": json.dumps(joined("").split("\n"), indent=2),
    "json": json.dumps(GRID.tolist(), indent=2),
    "numpy str": str(GRID.astype(float)),
    "numpy repr": repr(GRID.astype(np.uint8)),
    "numpy wrapped": np.array2string(GRID, max_line_width=9),
    "flat list": "[" + joined(",", row="{},") + "]",
    "c rows": joined(",", row="{{{}}},"),
    "c array": "int maze[3][5] = {\n" + joined(",", row="  {{{}}}, // a row") + "\n};",
    "empty first column": joined(",", row=",{}"),
}
DRESSINGS = {
    "plain": "{}",
    "mark and blank lines": "\ufeff\n\n{}\n\n",
    "title": "My maze (level 10)\n=====\n\n{}",
    "comment": "# maze 1\n{}",
    "dated": "Maze 7, made 2020-01-31\n{}",
    "labelled size": "rows 3\ncols 5\n{}",
    "size": "3 5\n{}",
    "size swapped": "5x3\n{}",
    "size on two lines": "Practice\n3\n5\n{}",
    "fenced": "```\n{}\n```\n",
}


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\n\n"])
@pytest.mark.parametrize("dressing", DRESSINGS)
@pytest.mark.parametrize("kind", DIGITS)
def test_digit_grids(kind, dressing, line_end):
    maze = mp.parse(DRESSINGS[dressing].format(DIGITS[kind]).replace("\n", line_end))
    assert np.array_equal(maze.walls, GRID)
    assert (maze.start, maze.goal) == ((0, 0), (2, 4))


@pytest.mark.parametrize("separator", ["", " ", ",", "\t"])
@pytest.mark.parametrize("symbols", ["#.SE", "X AB", "xosg", "*.sf", "@OSG", "█ SF", "10SE"])
def test_symbol_grids(symbols, separator):
    rows = MARKED.translate(str.maketrans("#.SE", symbols)).split("\n")
    maze = mp.parse("\n".join("  " + separator.join(row) for row in rows))
    assert mp.render(maze) == MARKED


@pytest.mark.parametrize(
    ("text", "start", "goal"),
    [
        ("00\n00", (0, 0), (1, 1)),
        ("0", (0, 0), (0, 0)),
        ("0 9 1\n1 0 5", (1, 2), (0, 1)),
        ('{"maze": ["..", "#."], "start": {"x": 1, "y": 0}, "end": [0, 0]}', (0, 1), (0, 0)),
        ("{'grid': [[0, 0]], 'start': (0, 1), 'goal': (0, 0)}", (0, 1), (0, 0)),
        ("#\n# a comment\n#\n#####\n#E S#\n#####\nS = start, E = end", (1, 3), (1, 1)),
        ("#,#,#,\nS,,,\n,#,,\nE,,#,", (1, 0), (3, 0)),
        ("0.0\n0.0\n0.0", (0, 0), (2, 0)),
        ("## ##\n#\n#####", (0, 2), (1, 4)),
        ("#...###\n#.....#\n###...#", (0, 2), (2, 4)),
        ("####\n#..#\n#..#\n####", (1, 1), (2, 2)),
        ("#.#.#\n#...#\n##.##", None, None),
        ("#####\n#S...\n#####", (1, 1), (1, 4)),
        ("##S##\n#...#\n##.##", (0, 2), (2, 2)),
        ("S#E\n # \n   \n", (0, 0), (0, 2)),
        (",,\n,#,\nS,#,E", (2, 0), (2, 2)),
        ("    \n####\n#S E\n####", (1, 1), (1, 3)),
        ("E.S.E", (0, 2), ((0, 0), (0, 4))),
        ("+--+--+\n|S    |\n+--+  +\n|      \n+--+--+", (1, 1), (3, 4)),
        ("2 2\no---o---o\n| S | G |\no   o   o\n|       |\no---o---o", (1, 1), (1, 3)),
    ],
)
def test_ends(text, start, goal):
    maze = mp.parse(text)
    assert (maze.start, maze.goal) == (start, goal)


@pytest.mark.parametrize("size", [10, 11, 101])
def test_a_size_that_looks_like_digits_of_the_grid(size):
    for header in f"{size}", f"{size}\n{size}", f"{size} {size}":
        assert mp.parse(header + ("\n" + "0" * size) * size).shape == (size, size)


def test_a_last_row_of_blank_floor_is_kept():
    for text in "S#E\n # \n   \n", "S,#,E\n,#,\n,,\n":
        assert mp.shortest_path(mp.parse(text)).steps == 6


INVERTED = "\n".join("".join(row) for row in np.where(mp.generate(4, 4, seed=1).walls, "0", "1"))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no maze in this text$"),
        (" _____\n|S    |\n|     |\n|___|E|", "mark on line 2 may hide a wall"),
        ("3 2", "unknown symbol '3'"),
        ("#,\n,\nS,E\n,\n#,#", "line 2 is blank"),
        ("WPPW\nPPPW", "no maze.*--wall-symbols"),
        ("000\n010\n\n010\n000", "second grid begins on line 4"),
        (f"{MARKED}\nMaze 2\n{MARKED}", "second grid begins on line 7"),
        ("a = [[0, 0]]\nb = [[0, 1]]", "second grid begins on line 2"),
        ("+-+\n| |\n+-+\n\n+-+\n| |\n+-+", "second grid begins on line 5"),
        ('{"a": [[0]], "b": [[1]]}', "2 lists of rows"),
        ("0,1,2,3\n0,0,1,0\n0,0,0,0", "first row.* could be a header"),
        ("1,0,0\n2,0,1\n3,0,0", "first column.* could be a header"),
        ("  S #\n   #E\n  #  ", "first column could be floor"),
        ("1842\n1931", "--costs"),
        ("┌┬┐\n├┼┤\n└┴┘", "--wall-symbols='┌┐└┘├┤┬┴┼'"),
        ("# " * 2000 + "##" + "\n#" * 2000, "line 1 is far longer"),
        ("Only a title\n", "no maze"),
        ("000\n00\n000", "line 2 has 2 cells"),
        ("#..#\n#.#\n#..#", "line 2 has 3 cells"),
        ("#####\n#   #\n#    #\n#   #\n#####", "line 3 has 6 cells"),
        ("0 0 0\n0 2 0", "'2' on line 2, column 3"),
        ("0 2 0\n0 0 0", "'2' on line 1, column 3"),
        ("nan 0 0\n0 0 0\n0 0 0", "'nan' on line 1, column 1"),
        ("#DIV/0!, 1, 1\n0, 0, 0\n0, 0, 0", "'#DIV/0!' on line 1, column 1"),
        ("about 1;1;1\n0;0;0\n0;0;0", "'about 1' on line 1, column 1"),
        ("oops######\n#........#", "'p' on line 1, column 3"),
        ("[[Infinity, 0], [0, 0]]", "'Infinity' on line 1, column 3"),
        ("0,0.5\n0,0", "'0.5' on line 1, column 3"),
        ("#.zz.###\n#......#", "'z' on line 1, column 3"),
        ("[[0, 0],\n [0, 7]]", "'7' on line 2, column 6"),
        ("[[0, 0],\n [0, 0]", "do not pair up"),
        ("[[0, 0],\n [0, 0]]\nstart = (1, 1)", "line 3 seems to give an end"),
        (str(np.zeros((99, 99), int)), "line"),
        ("0,,0\n0,0,0", "line 1 has nothing in column 2"),
        ("4 3\n000\n000\n000", "size on line 1 promises 4 by 3"),
        ("3 3\n0 0\n2 2\n0 0 0\n0 0 0\n0 0 0", "line 2 has numbers"),
        ("0 0 2 2\n0 0 0\n0 0 0\n0 0 0", "'2' on line 1"),
        ("Start at 1, 1\n000\n000", "line 1 seems to give an end"),
        ("Start: row 0 col 2\n000\n000", "line 1 seems to give an end"),
        ("src 0 2\n000\n000", "line 1 seems to give an end"),
        ("Rows: 4 Cols: 9\n000\n000", "promises 4 by 9"),
        ("S.PP\n.#..\n...E", "'P' on line 1, column 3"),
        ("WWWWW\n#S.E#\n#####", "'W' on line 1, column 1"),
        ("[[[0, 0]], [[0, 1]]]", "three deep"),
        ("####\n#S #\n    \n# E#\n####", "line 3 is blank"),
        ("\x0b\n'", "no maze"),
        ("S.S\n..E", "two starts"),
        ("S  \n\n #E", "line 2 is blank"),
        ("S E", "could be floor"),
        ("#S.b..E#", "'E' 'b' could each be the goal"),
        ("OOOOO\nOS  O\nOOO E", "one of ' ' 'O' could be the wall"),
        ("00000\n02110\n00010\n00030\n00000", "--invert"),
        ("1111100110011111", "square grid of 4 by 4"),
        ("NA,NA,NA,1\n0,1,0,0\n0,0,0,0", "'NA' on line 1"),
        ("wall,wall,wall\n0,1,0\n0,0,0", "'wall' on line 1"),
        ("#P.Q#\n#.~.#", "among '#' '.' 'P' 'Q' '~'"),
        ('{"maze": [[{"north": 1, "south": 0, "east": 1, "west": 1}]]}', "table of sides"),
        ("#*#\n#.#", "--wall-symbols"),
        ("S**\n..*\n..E", "--wall-symbols"),
        (INVERTED, "--invert"),
        ("+--+--+\n|     |\n+--+--+\n|     |", "before its bottom wall"),
        ("+--+--+\n| |   |\n+--+--+", "do not line up; --wall-symbols='[+]-[|]'"),
        ("type octile\nheight 3\nwidth 2\nmap\n..\n..", "height of 3"),
        ("type octile\nheight 1\nwidth 2\nmap\n.?", "line 5, column 2"),
    ],
)
def test_refusals_name_the_cause(text, cause):
    with pytest.raises(mp.MazeError, match=cause):
        mp.parse(text)


def test_options_settle_the_rest():
    assert mp.parse("#*#\n#.#", wall_symbols="#*").walls.sum() == 5
    assert mp.parse("#*#\n#.#", wall_symbols="#").walls.sum() == 4
    assert mp.render(mp.parse("WWWW\nWSpE\nWWWW", wall_symbols="W")) == "####\n#S.E\n####"
    assert mp.render(mp.parse("0 2 0\n1 1 0", wall_symbols="2")) == "S#.\n..E"
    assert mp.render(mp.parse("▓░\n░░", wall_symbols="▓"))[0] == "#"
    assert mp.render(mp.parse("1 -1 1\n1 1 1", wall_symbols="-1")) == "S#.\n..E"
    assert mp.render(mp.parse("  S#\n  .E\n  ..", wall_symbols="#")) == "S#\n.E\n.."
    assert mp.render(mp.parse(" S #\n  #E", wall_symbols="#")) == ".S.#\n..#E"
    assert mp.render(mp.parse("Maze1\n#S E#", wall_symbols="#")) == "#S.E#"
    assert mp.render(mp.parse("S10\n01E", invert=True)) == "S.#\n#.E"
    assert mp.parse(INVERTED, invert=True).start == (1, 1)
    assert mp.parse(INVERTED, wall_symbols="1").start == (0, 0)


@pytest.mark.parametrize(
    ("text", "walls", "cells"),
    [
        ("~~~~~\nWSW.W\nW..EW\n=====", "W", "...../#S#.#/#..E#/....."),
        ("=====\nWWWWW\nWS.EW\nWWW.W\n-----", "W", "#####/#S.E#/###.#"),
        ("\t #S\n\t# E", None, ".#S/#.E"),
        ("\t #S\n\t# E", "#", ".#S/#.E"),
        (",#,#,#\n,#,S,\n,#,,E\n,#,,", None, ".###/.#S./.#.E/.#.."),
        (",,,,\n,#,#,#,#\n,#,S,E,#\n,#,#,#,#", None, "####/#SE#/####"),
        ("| 0 | 1 |\n| 0 | 0 |", None, "S#/.E"),
        (" _______\n|_S_    |\n|___|_E_|", None, "#####/#S..#/###.#/#.#E#/#####"),
        (" ___\n|S| |\n|__E|", None, "#####/#S#.#/#.#.#/#..E#/#####"),
        (" _____\n|S    |\n|___|E|", None, "#######/#S....#/###.#.#/#...#E#/#######"),
        ("┌───┐\n│ ╷ │\n└─┴─┘", None, "#####/#S..#/#.#.#/#.#E#/#####"),
        (" S__\n| | |\n|__E|", None, "#S###/#.#.#/#.#.#/#..E#/#####"),
    ],
)
def test_what_lies_at_an_edge_or_under_a_mark(text, walls, cells):
    assert mp.render(mp.parse(text, wall_symbols=walls)).replace("\n", "/") == cells


@pytest.mark.parametrize(
    ("text", "options", "cells"),
    [
        ("####\n#S-#\n#-E#", {}, "####/#S.#/#.E#"),
        ("1m01\n10e1", {}, "#S.#/#.E#"),
        ("0\nxxxxx\nxS  E\nxxxxx", {"wall_symbols": "x"}, "#####/#S..E/#####"),
        ("#S.b..E#", {"goal": "E"}, "#S....E#"),
        ("#S.b..E#", {"goal": ["b", "E"]}, "#S.E..E#"),
        ("#S.b..E#", {"start": "E", "goal": "S"}, "#E....S#"),
        ("#S.b..E#", {"start": (0, 2), "goal": [(0, 4), (0, 5)]}, "#.S.EE.#"),
        ("#@.x#", {"start": "@", "goal": "x"}, "#S.E#"),
        ("1,10,0\n1,1,-5", {"start": "10", "goal": "-5"}, "#S./##E"),
        ("#####\n#@..#\n#..x#\n#####", {}, "#####/##..#/#..##/#####"),
        ("#####\n#.P.#\n#Q..#\n#####", {"wall_symbols": "#"}, "#####/#...#/#...#/#####"),
    ],
)
def test_ends_and_floor_in_other_symbols(text, options, cells):
    assert mp.render(mp.parse(text, **options)).replace("\n", "/") == cells


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"start": "m"}, "no 'm' in this maze: name one of '#' '.' 'E' 'S'"),
        ({"start": "."}, "two starts"),
        ({"start": ""}, "an end is a cell"),
        ({"start": [(1, 1), (1, 2)]}, "only one start"),
        ({"goal": ["E", (1, 2)]}, "mix of cells and marks"),
        ({"goal": (0, 0)}, "on a wall"),
        ({"goal": "E", "costs": True}, "leave out a symbol or colour"),
    ],
)
def test_a_bad_end_is_named(options, cause):
    with pytest.raises(mp.MazeError, match=cause):
        mp.parse(MARKED, **options)


def test_a_missing_cost_or_one_negative_value_is_a_wall():
    for wall in "NA", "-1", "-9999.0":
        maze = mp.parse(f"{wall},{wall},{wall},1\n3,1,8,2", costs=True)
        assert maze.walls.tolist() == [[True, True, True, False], [False] * 4]
    with pytest.raises(mp.MazeError, match="must be above 0"):
        mp.parse("-1,-2,1\n3,1,8", costs=True)


def test_other_encodings_and_missing_files_are_named(tmp_path):
    for encoding in "utf-16", "cp437":
        with pytest.raises(mp.MazeError, match="UTF-8"):
            mp.read(io.BytesIO("█ █\n█ █".encode(encoding)))
    with pytest.raises(mp.FileError, match="No such file"):
        mp.read(tmp_path / "missing.txt")


@given(st.text('01#.SE* \n\t,;[]{}"+-|o9x=', max_size=40))
def test_any_text_gives_a_maze_or_a_maze_error(text):
    with contextlib.suppress(mp.MazeError):
        assert min(mp.parse(text).shape) > 0


def test_published_samples(data):
    causes = {
        "bad_short_row.txt": "line 4 .* add 1",
        "bad_symbol.txt": r"'\?' on line 4, column 6",
        "bad_two_starts.txt": "two starts",
        "bad_size_header.txt": "promises 11 by 15, but the grid has 9 rows",
    }
    for name, expected in json.loads((data / "text/expected.json").read_text()).items():
        if "error" in expected:
            with pytest.raises(mp.MazeError, match=causes[name]):
                mp.read(data / "text" / name)
            continue
        maze = mp.read(data / "text" / name, **expected.pop("options", {}))
        found = {field: list(getattr(maze, field)) for field in ("shape", "start", "goal")}
        assert found | {"steps": mp.shortest_path(maze).steps} == expected, name
