import gc
from random import Random

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks every test and all that was imported
    gc.set_threshold(20_000)


@pytest.fixture
def random():
    return Random(1)


@pytest.fixture
def database(tmp_path):
    return tmp_path / "keryx.db"
