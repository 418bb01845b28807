"""Array files, file objects, and files of kinds that we do not read."""

import gzip
import io
import pickle
import tempfile
import warnings
import zipfile

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import mazepath as mp
from mazepath.formats.read.arrays import read_npy
from mazepath.formats.read.interface import Options


def saved(save, *arrays, **named):
    save(file := io.BytesIO(), *arrays, **named)
    return io.BytesIO(file.getvalue())


@pytest.mark.parametrize("goal", [None, (1, 2), [(0, 0), (1, 2)]])
@pytest.mark.parametrize("dtype", [None, np.uint8, np.int64, np.float32])
def test_npz_holds_everything(tmp_path, goal, dtype):
    costs = dtype and np.array([[1, 0, 3], [4, 5, 6]], dtype)
    moves, start = mp.Moves("no_squeeze", 1.3), goal and (1, 0)
    maze = mp.Maze([[0, 1, 0], [0, 0, 0]], moves=moves, costs=costs, start=start, goal=goal)
    mp.write(tmp_path / "maze.npz", maze)
    back = mp.read(tmp_path / "maze.npz")
    assert (back.moves, back.start, back.goal) == (moves, start, maze.goal)
    np.testing.assert_array_equal(back.walls, maze.walls)
    np.testing.assert_array_equal(back.costs, costs, strict=True)


def test_npz_tells_an_infinite_cost_from_a_wall(tmp_path):
    mp.write(tmp_path / "maze.npz", mp.Maze([[0, 0, 1]], costs=[[1, np.inf, 1]]))
    back = mp.read(tmp_path / "maze.npz")
    assert back.walls.tolist() == [[False, True, True]]
    assert back.replace(costs=None).walls.tolist() == [[False, False, True]]


@pytest.mark.parametrize(
    ("change", "cause"),
    [({"mazepath": 3}, "format 3"), ({"height": 1}, "'height'"), ({"start": (0, 1)}, "wall")],
)
def test_an_npz_is_never_read_in_part(change, cause):
    ours = {"mazepath": 1, "walls": [[0, 1]], "diagonal": "never", "diagonal_cost": 1}
    ours |= {"step_cost": "entered", "spacing": (1, 1), "origin": (0, 0, 0)}
    assert mp.read(saved(np.savez, **ours)).shape == (1, 2)
    with pytest.raises(mp.MazeError, match=cause):
        mp.read(saved(np.savez, **ours | change))


def test_anyones_npz_of_one_array():
    assert mp.render(mp.read(saved(np.savez_compressed, grid=[[0, 1, 0]]))) == "S#E"
    with pytest.raises(mp.MazeError, match="2 arrays"):
        mp.read(saved(np.savez, [[0]], [[1]]))


def test_an_array_as_terrain(tmp_path):
    np.save(tmp_path / "hills.npy", [[2, 0, np.nan], [3, np.inf, -np.inf], [1, 1, 0.5]])
    maze = mp.read(tmp_path / "hills.npy", costs=True)
    assert mp.render(maze) == "S##\n.##\n..E"
    assert mp.shortest_path(maze).cost == 5.5


@pytest.mark.parametrize("save", [np.save, np.savez])
def test_arrays_are_never_unpickled(monkeypatch, save):
    file = saved(save, np.array([[0, None]]))
    monkeypatch.setattr(pickle, "load", pytest.fail)
    with pytest.raises(mp.MazeError, match="holds no numbers"):
        mp.read(file)


@given(st.sampled_from([np.save, np.savez]), st.integers(8, 999), st.binary(max_size=3))
@pytest.mark.filterwarnings("ignore")
def test_a_damaged_array_is_read_or_refused(save, place, patch):
    data = saved(save, np.zeros((2, 3), np.uint8)).getvalue()
    place = 8 + place % (len(data) - 8)
    try:
        maze = mp.read(io.BytesIO(data[:place] + patch + data[place + 1 :]))
    except mp.MazeError:
        return
    assert maze.walls.size <= 8


def test_reading_an_array_leaves_the_warning_filters_alone():
    class Watched(io.BytesIO):
        def read(self, *size):
            seen.append(warnings.filters)
            return super().read(*size)

    seen = []
    read_npy(Watched(saved(np.save, [[0]]).getvalue()), Options())
    assert seen
    assert all(filters is warnings.filters for filters in seen)


@pytest.mark.parametrize("opener", [tempfile.NamedTemporaryFile, tempfile.SpooledTemporaryFile])
def test_any_binary_file_object(opener):
    with opener() as file:
        file.write(b"010\n000")
        file.seek(0)
        assert mp.read(file).walls.sum() == 1
    with pytest.raises(mp.FileError, match="closed"):
        mp.read(file)


@pytest.mark.parametrize("wrong", [io.StringIO("010"), b"010", None])
def test_what_is_no_binary_file(wrong):
    with pytest.raises(mp.MazeError, match="binary file"):
        mp.read(wrong)


def test_errors_survive_the_pickling_that_dask_uses():
    support = pytest.importorskip("tblib.pickling_support")
    for kind in mp.MazeError, mp.LimitError, mp.FileError, mp.EmptyError:
        rebuild, arguments, *_ = support.pickle_exception(kind("the cause"))
        error = rebuild(*arguments)
        assert (type(error), str(error)) == (kind, "the cause")


def spreadsheet(file):
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("xl/workbook.xml", "<workbook/>")


OTHER_KINDS = {
    "PDF.*PNG": b"%PDF-1.4\n",
    "PostScript": b"%!PS-Adobe-3.0 EPSF-3.0\n%%BoundingBox: 0 0 9 9\n",
    "SVG.*PNG": b'\xef\xbb\xbf<?xml version="1.0"?>\n<!-- a maze -->\n<svg/>',
    "XML": b'<?xml version="1.0"?>\n<map>\n0,1\n0,0\n</map>',
    "Tiled": b'{"layers": [{"data": [1, 0], "type": "tilelayer"}]}',
    "UTF-16": "010\n000".encode("utf-16"),
    "UTF-32": "010\n000".encode("utf-32"),
    "RTF": rb"{\rtf1 010\par 000}",
    "unpack": gzip.compress(b"010"),
    "CSV": saved(spreadsheet).getvalue(),
    "pickle": pickle.dumps([[0, 1]], 4),
    "binary": bytes([14, 10, 9, 12, 3, 5]) * 9,
}


@pytest.mark.parametrize("cause", OTHER_KINDS)
def test_a_file_of_another_kind_is_told_so(cause):
    with pytest.raises(mp.MazeError, match=cause) as caught:
        mp.read(io.BytesIO(OTHER_KINDS[cause]))
    assert "not a kind of file that mazepath reads" in str(caught.value)
