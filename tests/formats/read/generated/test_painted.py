"""Generated pictures are read right or refused, and the options that refusals offer settle them."""

import io
from collections import Counter

import numpy as np
import pytest
from PIL import Image, ImageOps

import mazepath as mp
from tests.drawn import saved
from tests.formats.read.generated.painter import painted, verdict
from tests.formats.read.generated.truth import MISREAD, REFUSED, RIGHT

# Each of these was once misread, in a way of its own.
MENDED = [48, 64, 393, 450, 761, 1709, 1972, 2169, 2274, 2633, 2793, 3801, 4008, 4538, 4637, 5073]
MENDED += [7019, 12195, 13001, 14372, 16897, 17134, 19846, 16876, 17110, 19999, 20580, 24793, 25123]
MENDED += [302185, 303438, 306808, 309159, 403939, 1033952, 1034009, 1113150, 1114145, 1146515]
MENDED += [560, 1202783, 1207695, 508192, 1301880, 1304826, 1337525, 1344406, 1358596]
MENDED_NEGATIVES = [40416, 41580, 42770, 42782, 46278, 47540]


@pytest.fixture(scope="module")
def judged():
    samples = {seed: painted(seed) for seed in [*range(400), *MENDED]}
    return [(seed, sample, verdict(sample)) for seed, sample in samples.items()]


def middles(sample):
    """Return the pixels of the true ends, in a picture that was not turned or rescaled."""
    ends = sample.truth.start, sample.truth.goal
    rows, cols = ((edges[:-1] + edges[1:] - 1) // 2 for edges in sample.edges)
    return [(int(rows[row]), int(cols[col])) for row, col in ends]


def test_no_picture_is_misread(judged):
    assert [seed for seed, _, found in judged if found == MISREAD] == []


def negative(sample):
    return sample._replace(data=saved(ImageOps.invert(Image.open(io.BytesIO(sample.data)))).read())


def test_no_negative_is_misread():
    seeds = [*range(60), *MENDED_NEGATIVES]
    assert [seed for seed in seeds if verdict(negative(painted(seed))) == MISREAD] == []


@pytest.mark.parametrize("seed", [2583, 4180])
def test_where_either_tone_could_be_the_walls_the_options_settle_it(seed):
    sample = painted(seed)
    for each in sample, negative(sample):
        with pytest.raises(mp.MazeError, match=r"walls or the floor.*--invert.*--start"):
            mp.read(io.BytesIO(each.data))
    start, goal = middles(sample)
    assert verdict(sample, start=start, goal=goal) == RIGHT
    assert verdict(negative(sample), invert=True) == RIGHT


@pytest.mark.parametrize("style", ["plain", "JPEG", "light on dark", "blurred", "turned"])
def test_ordinary_pictures_are_read(judged, style):
    found = Counter(found for _, sample, found in judged[:400] if sample.style == style)
    assert found[RIGHT] >= 0.95 * found.total() > 0


def test_colours_name_the_ends_either_way_round(judged):
    samples = [s for _, s, _ in judged if s.style == "plain" and s.truth.is_marked]
    assert samples
    for sample in samples:
        first, second = (f"#{bytes(colour).hex()}" for colour in sample.colours)
        there = mp.read(io.BytesIO(sample.data), start=first, goal=second)
        back = mp.read(io.BytesIO(sample.data), start=second, goal=first)
        assert (back.start, back.goal) == (there.goal, there.start)
        assert np.allclose([there.start, there.goal], middles(sample), atol=14)


@pytest.mark.parametrize("style", ["shaded", "ruled"])
def test_a_threshold_settles_a_floor_of_many_shades(judged, style):
    samples = [s for _, s, found in judged if (s.style, found) == (style, REFUSED)]
    samples = [s for s in samples if not (s.truth.is_marked or s.edges[0][0])]
    assert samples
    for sample in samples:
        darkest = np.min(Image.open(io.BytesIO(sample.data)).convert("L"))
        start, goal = middles(sample)
        assert verdict(sample, threshold=darkest + 1, start=start, goal=goal) == RIGHT
