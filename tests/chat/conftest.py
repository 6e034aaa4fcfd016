import pytest

from tests.support.server import running


@pytest.fixture
async def server(database):
    async with running(database) as server:
        yield server
