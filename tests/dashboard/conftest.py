import pytest

from tests.dashboard.scenes import open_shop, operator_of


@pytest.fixture
async def shop(memory_url):
    async with open_shop(memory_url, node="worker-1") as shop:
        yield shop


@pytest.fixture
async def client(shop):
    async with operator_of(shop.runtime) as client:
        yield client
