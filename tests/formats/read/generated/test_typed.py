"""Generated texts are read right or refused, and naming their symbols settles them."""

from collections import Counter

from tests.formats.read.generated.truth import MISREAD, RIGHT
from tests.formats.read.generated.typist import typed, verdict

SAMPLES = [typed(seed) for seed in [*range(600), 100517]]  # the last was once misread


def test_no_text_is_misread_and_usual_ones_are_read():
    verdicts = [verdict(sample) for sample in SAMPLES]
    assert [seed for seed, each in enumerate(verdicts) if each == MISREAD] == []
    usual = Counter(v for s, v in zip(SAMPLES, verdicts, strict=True) if s.style == "usual symbols")
    assert usual[RIGHT] >= 0.93 * usual.total()


def test_the_options_that_refusals_offer_settle_a_text():
    verdicts = Counter(verdict(sample, **sample.options) for sample in SAMPLES)
    assert verdicts[MISREAD] == 0
    assert verdicts[RIGHT] >= 0.99 * verdicts.total()
