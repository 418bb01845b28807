"""The loops for AVX2 and those for any processor give the same answers."""

import pytest

from mazepath._kernels.vectors.loops import use_avx2
from tests import test_digest
from tests.kernels import test_agreement


@pytest.fixture
def without_avx2():
    assert not use_avx2(False)
    yield
    use_avx2(True)


@pytest.mark.usefixtures("without_avx2")
def test_the_digest_is_the_same_without_avx2():
    test_digest.test_the_digest_is_the_stored_one()


@pytest.mark.usefixtures("without_avx2")
@pytest.mark.parametrize("seed", range(10))
def test_classic_mazes_without_avx2(seed):
    test_agreement.test_classic_mazes_from_rooms_and_doors.hypothesis.inner_test(seed)


def test_avx2_is_used_just_where_numpy_finds_it():
    features = pytest.importorskip("numpy._core._multiarray_umath").__cpu_features__
    assert use_avx2(True) == features["AVX2"]
