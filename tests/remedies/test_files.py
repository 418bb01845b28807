"""The remedies for arrays, pictures, rasters and ROS maps that cannot be read do work."""

import gzip
import pickle
import zipfile

import numpy as np
import pytest
from PIL import Image, ImageDraw

import mazepath as mp
from tests.drawn import draw_maze, saved
from tests.remedies.table import cases, check, file

ROOMS = mp.generate(2, 3, seed=1)
LINKED = ROOMS.replace(links=[((1, 1), (3, 5))])
TEXT = mp.render(ROOMS)
DRAWN = draw_maze("square")[0]
ROS = "image: a.png\nresolution: 2\norigin: [0, 0, 0]\nnegate: 0\n"
ROS += "occupied_thresh: 0.65\nfree_thresh: 0.2\n"
ESRI = "ncols 3\nnrows 1\nxllcorner 0\nyllcorner 0\ncellsize 2\n"


def altered(maze, **changes):
    mp.write("a.npz", maze)
    with np.load("a.npz") as stored:
        arrays = dict(stored) | changes
    np.savez("b.npz", **{name: array for name, array in arrays.items() if array is not None})
    return "b.npz"


def zipped(text):
    with zipfile.ZipFile("a.zip", "w") as archive:
        archive.writestr("maze.txt", text)
    return "a.zip"


def flawed(rows, grey):
    """Paint these rows of a maze whose cells have 12 pixels, and put dots on its ends."""
    greys = np.uint8(255) * ~mp.generate(6, 6, seed=2).walls.repeat(12, 0).repeat(12, 1)
    greys[rows, 12:-12] = grey
    return dotted(("green", 18, 18), ("red", 138, 138), image=Image.fromarray(greys))


def dotted(*dots, image=DRAWN):
    image = image.convert("RGB")
    for colour, row, col in dots:
        ImageDraw.Draw(image).ellipse((col - 3, row - 3, col + 3, row + 3), colour)
    return file(saved(image).read())


def raster(bands, transform, crs="EPSG:3857"):
    import rasterio

    count, height, width = (bands := np.array(bands, np.uint8)).shape
    place = {"transform": rasterio.Affine(*transform), "crs": crs}
    with rasterio.open("a.tif", "w", "GTiff", width, height, count, dtype="uint8", **place) as new:
        new.write(bands)
    return "a.tif"


ARRAYS = r"""
read(altered(ROOMS, spacing=None))
damaged.*save it again
read(written("b.npz", ROOMS)) == ROOMS

read(altered(LINKED, link_cost=[]))
damaged.*save it again
read(written("b.npz", LINKED)) == LINKED

np.savez("a.npz", ROOMS.walls, [1]); read("a.npz")
save that one alone, with numpy.save
np.save("a.npy", ROOMS.walls) or cost(read("a.npy")) == cost(ROOMS)

read(written("a.npz", ROOMS), invert=True)
leave out invert
read("a.npz") == ROOMS

np.save("a.npy", ROOMS.walls.astype(object)); read("a.npy")
save it as numbers
np.save("a.npy", ROOMS.walls.astype(int)) or cost(read("a.npy")) == cost(ROOMS)

os.truncate(written("a.npy", ROOMS), 130); read("a.npy")
damaged.*save it again
cost(read(written("a.npy", ROOMS))) == cost(ROOMS)

read(zipped(TEXT))
unpack it
read(zipfile.ZipFile("a.zip").extract("maze.txt")) == ROOMS

read(file(packed := gzip.compress(TEXT.encode())))
unpack it first
read(file(gzip.decompress(packed))) == ROOMS

read(file(pickled := pickle.dumps(ROOMS)))
open it with pickle.load
pickle.load(io.BytesIO(pickled)) == ROOMS

read(file(TEXT.encode("utf-16")))
save it as UTF-8
read(file(TEXT)) == ROOMS

read(file(ROOMS.walls.tobytes()))
binary data.*UTF-8 text, a picture or .npy
all(read(written(name, ROOMS)).shape == (5, 7) for name in ("a.txt", "a.png", "a.npy"))
"""

PICTURES = r"""
read(written("a.png", ROOMS, shortest_path(ROOMS)))
use the maze's own file
read(written("a.png", ROOMS)) == ROOMS

read(file(saved(DRAWN).read()[:200]))
damaged.*save it again
cost(read(saved(DRAWN)))

read(saved(slanted := DRAWN.rotate(3, expand=True, fillcolor="white")), lattice=True)
without --lattice
cost(read(saved(slanted)))

read(dotted(("red", 39, 39), ("blue", 57, 57)), start="lime")
no dot is lime: give the end's cell
read("file", start=(57, 57)).goal == (39, 39)

read(dotted(("red", 39, 39), ("blue", 57, 57)), start="m")
write ROW,COL, red or #00f
read("file", start="red", goal="#00f").goal == (57, 57)

read(dotted(("green", 39, 39), ("green", 57, 57)))
several dots.*give --start and --goal
cost(read("file", start=(39, 39), goal=(57, 57)))

read(dotted(("green", 8, 8), ("red", 8, 20)))
both dots stand for the opening.*give --start and --goal
cost(read("file", start=(39, 39), goal=(57, 57)))

read(saved(one_door := draw_maze("square", doors=1)[0]))
through its margin: give start and goal. Openings found: (.*)\.
cost(read(saved(one_door), start=eval(said[1]), goal=(39, 39)))

read(dotted(("green", 8, 8), ("red", 39, 39), image=draw_maze("square", doors=0)[0]))
by no opening: give --start and --goal
cost(read("file", start=(39, 39), goal=(57, 57)))

read(flawed(slice(72, 84), 90))
a shade may pass for wall: give the ends and --threshold N
cost(read("file", start=(18, 18), goal=(138, 138), threshold=40))

read(flawed(78, 255))
far narrower.*give the ends and --threshold 128
cost(read("file", start=(13, 13), goal=(143, 143), threshold=128))

read(dotted(("red", 39, 39)), costs=True)
save it in greys
read(saved(Image.open("file").convert("L")), costs=True).costs[39, 39] == 76
"""

ROS_MAPS = r"""
write("a.png", ROOMS); parse(ROS)
give that file's path
read(file(ROS)).spacing == (2, 2)

write("a.png", ROOMS); read(file(ROS.replace("negate: 0\n", "")))
no negate: add a 'key: value' line
read(file(ROS)).spacing == (2, 2)

write("a.png", ROOMS); read(file(ROS + "negate: 1"))
negate twice: delete one
read(file(ROS)).spacing == (2, 2)

write("a.png", ROOMS); read(file(ROS.replace(": ", ":")))
with a space after the colon
read(file(ROS)).spacing == (2, 2)
"""

RASTERS = r"""
parse(ESRI + "0 x 0")
'x' on line 6 is no number: write one
cost(parse(ESRI + "0 0 0")) == 4

parse(ESRI + "0 0")
correct ncols and nrows
cost(parse(ESRI.replace("ncols 3", "ncols 2") + "0 0")) == 2

read(file(ESRI + "1 5 9"))
use --costs.*--threshold N
cost(read("file", costs=True)) == 28 and read("file", threshold=3).walls.sum() == 1

read(raster([[[1, 2]], [[3, 4]]], (2, 0, 0, 0, -2, 0)), costs=True)
save one real band
cost(read(raster([[[1, 2]]], (2, 0, 0, 0, -2, 0)), costs=True)) == 4

read(raster([[[1, 2]]], (2, 0, 0, 0, -2, 0), "EPSG:4326"), costs=True)
project it to metres
cost(read(raster([[[1, 2]]], (2, 0, 0, 0, -2, 0)), costs=True)) == 4

read(raster([[[1, 2]]], (2, 0, 0, 0, 2, 0)), costs=True)
north at the top
cost(read(raster([[[1, 2]]], (2, 0, 0, 0, -2, 0)), costs=True)) == 4
"""


@pytest.mark.filterwarnings("error::UserWarning")
@cases(ARRAYS + PICTURES + ROS_MAPS)
def test_the_remedy_works(case):
    check(case, globals() | {"gzip": gzip, "pickle": pickle})


@cases(RASTERS)
def test_the_remedy_for_a_raster_works(case):
    pytest.importorskip("rasterio")
    check(case, globals())
