from random import Random

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


@pytest.fixture
def random():
    return Random(1)


@pytest.fixture
def database(tmp_path):
    return tmp_path / "keryx.db"
