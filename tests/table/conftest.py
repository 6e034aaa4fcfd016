import pytest

from tests.support.hall import opened


@pytest.fixture
async def hall(database, caplog):
    async with opened(database) as hall:
        yield hall
    assert hall.expects_errors or not [
        r for r in caplog.get_records("call") if r.levelname == "ERROR"
    ]
