import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, database=None, max_examples=200
)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def data():
    if "MAZEPATH_DATA" not in os.environ:
        pytest.skip("MAZEPATH_DATA does not name the folder of outside test data")
    return Path(os.environ["MAZEPATH_DATA"])
