"""Fuzz one parser with atheris: python -m tests.fuzz PARSER -max_total_time=600 [CORPUS].

Anything but a MazeError is a failure. An empty CORPUS folder is seeded with valid files.
"""

import contextlib
import io
import sys
import tempfile
from pathlib import Path

import atheris
import numpy as np
from PIL import Image

with atheris.instrument_imports(include=["mazepath.formats"]):
    import mazepath as mp
    import mazepath.formats.read.picture.reader
    import mazepath.formats.read.rasters
    import mazepath.formats.read.text.reader
    from mazepath.formats.read.interface import Options
    from mazepath.formats.read.reading import decode, load, split_lines
    from mazepath.formats.read.scenarios import parse_scenarios

from tests.formats.read.test_text import DIGITS, MARKED
from tests.formats.read.test_text_dialects import DRAWINGS, WRITERS

COLOURS = np.array(
    [(255, 255, 255, 255), (0, 0, 0, 255), (0, 200, 0, 255), (220, 0, 0, 255), (0, 0, 0, 0)]
    + [(grey, grey, grey, 255) for grey in (60, 128, 230)],
    np.uint8,
)
TEXT_OPTIONS = [{}, {"invert": True}, {"costs": True}, {"start": "m", "goal": "-1"}]
TEXT_OPTIONS += [{"floors": True}, {"floors": True, "costs": True}]
TEXT_OPTIONS += [{"wall_symbols": walls} for walls in ("#", "W", "1*é", "-1", " ", ',"')]


def text(data):
    mp.parse(decode(data[1:]), **TEXT_OPTIONS[data[0] % len(TEXT_OPTIONS)])


def spelt_in(pieces):
    """Return a target whose bytes each stand for a piece of one dialect, to reach deep into it."""
    return lambda data: text(data[:1] + "".join(pieces[b % len(pieces)] for b in data[1:]).encode())


DIALECTS = {
    "packed": spelt_in([*"\n\n  ##..01*SE$W23-", "Maze ", "###"]),
    "delimited": spelt_in([*"\n\n,,;\t |001#.SE23\"'", "-1", "0.0", "nan", "true", "size "]),
    "literal": spelt_in(
        [*"[[]]{}(),,:\n 01#\"'\\", '"S."', "a = ", "//", "/*", '"grid":', '"end":']
    ),
    "drawing": spelt_in([*"\n\n  ||--++_oSE.│─┌┐└┘┬┴╷╵", "+-+-+\n", "| | |\n"]),
}


def moving_ai(data):
    if data[0] & 1:
        parse_scenarios(split_lines(decode(data[1:])))
    else:
        mp.parse(("voxel 9 4 5\n" if data[0] & 2 else "type octile\n") + decode(data[1:]))


def npy(data):
    mp.read(io.BytesIO(b"\x93NUMPY" + data[1:]), invert=data[0] & 1)


def raster(data):
    head = [b"II*\0", b"ncols 2\nnrows 2\nxllcorner "][data[0] & 1]
    options = [{"costs": True}, {"costs": True}, {}, {"threshold": 1}][data[0] >> 1 & 3]
    load(io.BytesIO(head + data[1:]), Options(**options, check_shape=refuse_large))


def refuse_large(shape):
    """A header of a few bytes can promise a picture that takes minutes."""
    if max(shape) > 500:
        raise mp.LimitError("too large to fuzz")


def ros(data):
    """The picture's name is fixed, so that no other file is opened."""
    with tempfile.TemporaryDirectory() as folder:
        Image.frombytes("L", (2, 2), bytes([0, 205, 254, 255])).save(Path(folder, "map.pgm"))
        Path(folder, "map.yaml").write_bytes(b"image: map.pgm\n" + data[1:].replace(b"image", b""))
        mp.read(Path(folder, "map.yaml"), threshold=[None, 210][data[0] & 1])


def picture(data):
    """Pillow's decoders are not ours, so the input is the pixels."""
    width, zoom = 1 + data[0] % 32, 1 + data[0] // 64
    pixels = np.frombuffer(data[1 : 1 + (len(data) - 1) // width * width], np.uint8)
    if len(pixels):
        cells = COLOURS[pixels % len(COLOURS)].reshape(-1, width, 4).repeat(zoom, 0).repeat(zoom, 1)
        file = io.BytesIO()
        Image.fromarray(cells).save(file, "PNG", compress_level=0)
        given = {"start": (data[-1] % 7, 1), "goals": ((data[0] % 40, width),)}
        more = [{}, {"start_mark": "red"}, given, {"threshold": 100}][data[-1] >> 6]
        options = Options(invert=data[-1] & 8, lattice=data[-1] & 16, **more)
        file.seek(0)
        load(file, Options(costs=True) if data[-1] == 0xFF else options)


def seeds(parser):
    walls = mp.generate(4, 4, seed=1).walls
    opened = walls.copy()
    opened[0, 1] = opened[-1, -2] = False
    np.save(array := io.BytesIO(), walls)
    Image.fromarray(walls.astype(np.float32)).save(tiff := io.BytesIO(), "TIFF")
    keys = b"resolution: 0.05\norigin: [0, 1, 0]\nnegate: 0\noccupied_thresh: 0.65\nfree_thresh: .2"
    samples = [*DIGITS.values(), MARKED, "Title\n3 5\n+--+--+\n|S   G|\n+--+--+"]
    samples += ["S.#\n###\n\nFloor 2\n#..\n#.E"]
    samples += [write(walls.astype(int)) for write in (*WRITERS.values(), *DRAWINGS.values())]
    return {
        text: [bytes([n]) + sample.encode() for sample in samples for n in (0, 4)],
        moving_ai: [
            b"\0height 1\nwidth 2\nmap\n.@",
            b"\1version 1\n0 a.map 2 1 0 0 1 0 1.0",
            b"\2" + b"1 2 3\n8 3 4",
            b"\1version 1\na.3dmap\n0 0 0 1 1 1 1.7 1",
        ],
        npy: [b"\0" + array.getvalue()[6:]],
        raster: [
            b"\0" + tiff.getvalue()[4:],
            b"\1" + b"0\nyllcorner 0\ncellsize 2\nNODATA_value -9\n1 2\n-9 3.5",
        ],
        ros: [b"\0" + keys, b"\1" + keys + b"\nmode: scale"],
        picture: [
            b"\x08" + walls.tobytes(),
            b"\x4c" + np.pad(walls, 2).tobytes(),
            b"\x8c" + np.pad(opened, 2).tobytes(),
            b"\x88" + (walls + np.diag([0, 2, 0, 0, 0, 0, 0, 3, 0])).astype(np.uint8).tobytes(),
        ],
    }.get(parser, [])


def main():
    whole_files = text, moving_ai, npy, raster, ros, picture
    parsers = {parser.__name__: parser for parser in whole_files} | DIALECTS
    parser = parsers[sys.argv.pop(1)]
    if (corpus := Path(sys.argv[-1])).is_dir() and not any(corpus.iterdir()):
        for number, seed in enumerate(seeds(parser)):
            (corpus / f"seed{number}").write_bytes(seed)

    def try_one(data):
        with contextlib.suppress(mp.MazeError):
            parser(data or b"\0")

    atheris.Setup(sys.argv, try_one)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
