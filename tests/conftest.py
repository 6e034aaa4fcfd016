import gc
from random import Random

import pytest
from hypothesis import HealthCheck, settings

from bot.table import annex
from bot.table.core.referee import Referee

settings.register_profile(
    "seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck)
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("tests.support")


def pytest_collection_finish():
    gc.freeze()  # or each full collection walks every test and all that was imported
    gc.set_threshold(20_000)


@pytest.fixture(autouse=True)
def _every_drawing_could_go_to_an_annex(monkeypatch):
    """Tests draw in their own process, where a lambda would work. Under `keryx run` it fails."""
    paint = Referee.paint

    async def packed_and_painted(referee, whose, drawing, *urgency):
        annex.pack(drawing)
        return await paint(referee, whose, drawing, *urgency)

    monkeypatch.setattr(Referee, "paint", packed_and_painted)


@pytest.fixture
def random():
    return Random(1)


@pytest.fixture
def database(tmp_path):
    return tmp_path / "keryx.db"
