"""TIFF and ESRI ASCII rasters: their numbers as written, their gaps, and their place."""

import io
import sys

import numpy as np
import pytest

import mazepath as mp

rasterio = pytest.importorskip("rasterio")

NUMBERS = np.array([[1, 2, 9], [2, 1, 1]])
NORTH_UP = rasterio.Affine(30, 0, 500, 0, -20, 900)
ESRI = "ncols 3\nnrows 2\nxllcorner 500\nyllcorner 860\ncellsize 30\nNODATA_value -9\n"


def tiff(bands=(NUMBERS,), dtype="uint8", transform=NORTH_UP, **options):
    layout = {"height": 2, "width": 3, "count": len(bands), "dtype": dtype, "transform": transform}
    with rasterio.MemoryFile() as file:
        with file.open("GTiff", **layout, **options) as raster:
            raster.write(np.array(bands, dtype))
        return io.BytesIO(file.read())


@pytest.mark.parametrize(
    "options",
    [
        {"dtype": "float32", "endianness": "big", "compress": "deflate"},
        {"dtype": "float64"},
        {"dtype": "int16", "bigtiff": "yes"},
        {"photometric": "miniswhite"},
        {"nbits": 4},
        {"bands": [NUMBERS] * 3},
    ],
)
def test_costs_are_the_numbers_as_written(options):
    assert mp.read(tiff(**options), costs=True).costs.tolist() == NUMBERS.tolist()


@pytest.mark.parametrize(
    ("options", "walls"),
    [
        ({"costs": True}, [[0, 0, 1], [0, 0, 0]]),
        ({}, [[1, 0, 1], [0, 1, 1]]),
        ({"invert": True}, [[0, 1, 1], [1, 0, 0]]),
        ({"threshold": 0}, [[0, 0, 1], [0, 0, 0]]),
    ],
)
def test_no_data_is_wall(options, walls):
    maze = mp.read(tiff(nodata=9), **options)
    assert (maze.walls.tolist(), maze.spacing) == (walls, (20, 30))


@pytest.mark.parametrize("angle", [0, 25])
def test_cells_lie_where_the_transform_puts_them(angle):
    turned = rasterio.Affine.rotation(angle) @ NORTH_UP
    maze = mp.read(tiff(transform=turned), costs=True)
    assert maze.to_world((0, 2)) == pytest.approx(rasterio.transform.xy(turned, 0, 2))


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_an_esri_grid(line_end):
    maze = mp.parse((ESRI + "0.1 -9 3\n4 5 6\n").replace("\n", line_end), costs=True)
    assert maze.costs[~maze.walls].tolist() == [0.1, 3, 4, 5, 6]
    assert (maze.spacing, maze.origin) == ((30, 30), (500, 860, 0))
    assert mp.render(mp.parse(ESRI + "0 -9 1\n0 0 0\n")) == "S##\n..E"


@pytest.mark.parametrize(
    ("file", "options", "cause"),
    [
        (tiff, {}, "--costs"),
        (tiff, {"lattice": True}, "leave out lattice"),
        (lambda: tiff([NUMBERS, NUMBERS + 1]), {"costs": True}, "several bands"),
        (lambda: tiff([NUMBERS] * 5), {"costs": True}, "several bands"),
        (lambda: tiff(transform=rasterio.Affine.scale(2)), {"costs": True}, "mirrored"),
        (lambda: tiff(dtype="complex64"), {"costs": True}, "number"),
        (lambda: io.BytesIO(tiff().read(40)), {"costs": True}, "damaged"),
        (lambda: io.BytesIO(f"{ESRI}1 2 3\n".encode()), {"costs": True}, "6 numbers"),
        (lambda: io.BytesIO(f"{ESRI}1 2 3 4\n5 6 7\n".encode()), {"costs": True}, "6 numbers"),
        (lambda: io.BytesIO(f"{ESRI}1 2 3\n5 ? 7\n".encode()), {"costs": True}, "'[?]' on line 8"),
    ],
)
@pytest.mark.filterwarnings("ignore:Corrupt EXIF", "ignore:Truncated File")
def test_refusals_name_the_cause(file, options, cause):
    with pytest.raises(mp.MazeError, match=cause):
        mp.read(file(), **options)


def test_without_the_extra_it_says_how_to_install_it(monkeypatch):
    file = tiff()
    monkeypatch.setitem(sys.modules, "rasterio", None)
    with pytest.raises(mp.MazeError, match=r"pip install 'mazepath\[geo\]'"):
        mp.read(file, costs=True)


def test_a_raster_in_degrees_is_refused_and_one_in_metres_is_read():
    degrees = rasterio.Affine(0.01, 0, 10, 0, -0.01, 60)
    with pytest.raises(mp.MazeError, match="in degrees"):
        mp.read(tiff(transform=degrees, crs="EPSG:4326"), costs=True)
    assert mp.read(tiff(crs="EPSG:32632"), costs=True).spacing == (20, 30)
