"""Any grid, written in any dialect, reads back equal; and public kinds of file read as expected."""

import io
import json
import re

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import mazepath as mp
from mazepath.formats.read import reading
from mazepath.formats.read.interface import Options

seeds = st.integers(0, 2**32)


def written(cells, separator="", row="{}"):
    return "\n".join(row.format(separator.join(map(str, line))) for line in cells)


def symbols(walls, pair="#."):
    return np.where(walls, *pair)


WRITERS = {
    "packed": lambda w: written(w),
    "spaced": lambda w: written(w, " "),
    "csv": lambda w: written(w, ","),
    "quoted csv": lambda w: written(symbols(w, ['"1"', '"0"']), ","),
    "tabs": lambda w: written(w, "\t"),
    "floats": lambda w: written(w.astype(float), ";", "{};"),
    "symbols": lambda w: written(symbols(w)),
    "spaced symbols": lambda w: written(symbols(w), " "),
    "json": lambda w: json.dumps(w.tolist(), indent=1),
    "json object": lambda w: json.dumps({"name": "a [maze]", "grid": w.tolist()}),
    "json strings": lambda w: json.dumps(written(symbols(w, "█ ")).split("\n")),
    "python": lambda w: f"maze = {symbols(w, '# ').tolist()}",
    "numpy": lambda w: repr(w.astype(bool)),
    "numpy symbols": lambda w: str(symbols(w)),
    "java": lambda w: "int[][] maze = new int[][] {\n" + written(w, ", ", "{{{}}},") + "\n};",
    "matlab": lambda w: "[" + written(w, " ").replace("\n", "; ") + "]",
    "map": lambda w: (
        "type octile\nheight {}\nwidth {}\nmap\n".format(*w.shape) + written(symbols(w, "@."))
    ),
}
NOTES = ["{}", "Level 12\n" + "=" * 30 + "\n{}\n" + "-" * 30 + "\nbest score: 40\n"]


@pytest.mark.parametrize("dialect", WRITERS)
@settings(max_examples=30)
@given(seeds, st.sampled_from(NOTES))
def test_a_grid_reads_back_and_flips(dialect, seed, notes):
    random = np.random.default_rng(seed)
    walls = (random.random(random.integers(3, 12, 2)) < random.random()).astype(int)
    for grid in walls, walls[::-1]:
        text = ("{}" if dialect == "map" else notes).format(WRITERS[dialect](grid))
        assert np.array_equal(mp.parse(text).walls, grid), text


@pytest.mark.parametrize("separator", ["", " ", ","])
@pytest.mark.parametrize(
    "alphabet",
    ["Wtrpm", "Wcdhijklnquvwyz", "0 ", "1 ", ",.", "-+", "|_", "[]", '".', "🌲🟩", "7283"],
)
@settings(max_examples=15)
@given(seeds)
def test_wall_symbols_settle_any_characters(alphabet, separator, seed):
    random = np.random.default_rng(seed)
    cells = random.choice(list(alphabet), random.integers(6, 12, 2))
    cells[0, 0] = cells[-1, -1] = cells[2, 1] = alphabet[0]
    separator = " " if separator == alphabet[0] else separator
    for grid in cells, cells[::-1]:
        text = written(grid, separator)
        assert np.array_equal(mp.parse(text, wall_symbols=alphabet[0]).walls, grid == alphabet[0])


@pytest.mark.parametrize("alphabet", ["Wcdhijklmnpqrtuvwyz", "WWWtrpm ", "WWW.,~"])
def test_no_row_of_letters_is_taken_for_a_title(alphabet):
    random = np.random.default_rng(0)
    for _ in range(100):
        cells = random.choice(list(alphabet), random.integers(5, 12, 2))
        assert np.array_equal(mp.parse(written(cells), wall_symbols="W").walls, cells == "W")


def posts(walls, post="+", wall="--"):
    pieces = [[(" ", post), (" " * len(wall), wall)], [(" ", "|"), (" " * len(wall),) * 2]]
    return written(
        [pieces[i % 2][j % 2][int(cell)] for j, cell in enumerate(row)]
        for i, row in enumerate(walls)
    )


def boxes(walls, width=1):
    padded = np.pad(walls, 1).astype(int)
    arms = padded[:-2, 1:-1] + 2 * padded[1:-1, 2:] + 4 * padded[2:, 1:-1] + 8 * padded[1:-1, :-2]
    cells = np.array(list(" ╵╶└╷│┌├╴┘─┴┐┤┬┼"))[arms * walls]
    return [[cell * (width if j % 2 else 1) for j, cell in enumerate(row)] for row in cells]


def underscores(walls):
    rooms, floors = walls[1::2], walls[2::2]
    cells = np.where(np.arange(walls.shape[1]) % 2, symbols(floors, "_ "), symbols(rooms, "| "))
    return written([[" ", *symbols(walls[0, 1:-1], "_ ")], *cells])


DRAWINGS = {
    "plus": posts,
    "micromouse": lambda w: posts(w, "o", "---"),
    "no posts": lambda w: posts(w, " ", "-"),
    "boxes": lambda w: written(boxes(w)),
    "wide boxes": lambda w: written(boxes(w, 3)),
    "compact boxes": lambda w: written(boxes(w)[::2]),
    "underscores": underscores,
}


@pytest.mark.parametrize("style", DRAWINGS)
@settings(max_examples=25)
@given(seeds, st.integers(3, 7), st.integers(4, 7), st.sampled_from(NOTES), st.booleans())
def test_a_drawing_reads_back_and_flips(style, seed, rows, cols, notes, is_trimmed):
    walls = mp.generate(rows, cols, seed=seed).walls
    walls[0, 1] = walls[-2, -1] = False
    for grid in walls, walls[::-1], walls[:, ::-1]:
        text = notes.format(DRAWINGS[style](grid))
        text = re.sub(r"(?m) +$", "", text) if is_trimmed else text
        assert np.array_equal(mp.parse(text).walls, grid), text


@pytest.mark.parametrize("dialect", ["packed", "spaced", "csv", "floats", "json", "json object"])
@settings(max_examples=20)
@given(seeds)
def test_costs_read_back(dialect, seed):
    random = np.random.default_rng(seed)
    costs = random.integers(0, 10 if dialect == "packed" else 300, random.integers(3, 9, 2))
    maze = mp.parse(WRITERS[dialect](costs), costs=True)
    assert np.array_equal(maze.walls, costs == 0)
    assert np.array_equal(maze.costs[costs > 0], costs[costs > 0])


def test_limits(monkeypatch):
    with pytest.raises(mp.LimitError, match="32 deep"):
        mp.parse('{"a": ' * 100_000)
    with pytest.raises(mp.MazeError, match="three deep"):
        mp.parse("[" * 100_000)
    assert mp.parse("\n" * 1_000_000 + "00\n10").shape == (2, 2)
    with pytest.raises(
        mp.MazeError, match=r"unexpected|pair up"
    ):  # each quote must not begin a new search
        mp.parse('["' + '\\"' * 100_000)
    monkeypatch.setattr(reading, "MAX_TEXT_SIZE", 4)
    with pytest.raises(mp.LimitError, match="limited to 4 bytes"):
        mp.parse("00\n10")
    with pytest.raises(mp.LimitError, match="limited to 4 bytes"):
        mp.read(io.BytesIO(b"00\n1\xff"))


NOT_READ = "not a kind of file that mazepath reads"
REFUSED = {
    "cell_sides.num": NOT_READ,
    "cell_table.csv": NOT_READ,
    "emoji.txt": "unknown symbol",
    "ends_in_header.txt": "line 2 .* an end",
    "header_a_b.csv": "line 1, could be a header",
    "hex_wall_bits.txt": NOT_READ,
    "last_column_floor.csv": "last column could be floor",
    "line_maze.svg": "SVG.*save it as PNG",
    "micromouse_binary.maz": NOT_READ,
    "notepad_utf16.txt": "UTF-16",
    "percent_walls.lay": "unknown symbol '%'",
    "printed_maze.pdf": "PDF.*save the page as PNG",
    "tile_map.tmx": NOT_READ,
    "two_arrays.json": "a second grid begins on line 2",
    "two_grids.txt": "a second grid begins on line 5",
}


def test_everyday_files(data):
    for name, expected in json.loads((data / "everyday/expected.json").read_text()).items():
        if name.endswith((".png", ".jpg", ".pgm", ".yaml")):
            continue
        given = re.search("--wall-symbols.(.+)", " ".join(args := expected.pop("args", [])))
        options = Options(wall_symbols=given and given[1], costs="--costs" in args)
        if name in REFUSED:
            assert "cause" in expected
            with pytest.raises(mp.MazeError, match=REFUSED[name]):
                reading.load(data / "everyday" / name, options)
            continue
        maze = reading.load(data / "everyday" / name, options).maze
        route = mp.shortest_path(maze)
        found = {field: list(getattr(maze, field)) for field in ("shape", "start", "goal")}
        found |= {"steps": route.steps, "cost": route.cost}
        assert found == {"cost": route.steps} | expected, name
