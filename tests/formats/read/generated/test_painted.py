"""Generated pictures are read right or refused, and the options that refusals offer settle them."""

import io
from collections import Counter

import numpy as np
import pytest
from PIL import Image

import mazepath as mp
from tests.formats.read.generated.painter import painted, verdict
from tests.formats.read.generated.truth import MISREAD, REFUSED, RIGHT

# Each of these was once misread, in a way of its own.
MENDED = [48, 64, 393, 450, 761, 1709, 1972, 2169, 2274, 2633, 2793, 3801, 4008, 4538, 4637, 5073]
MENDED += [7019, 12195, 13001, 14372, 16897, 17134, 19846]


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
