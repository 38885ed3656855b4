import pytest

from tests.dashboard.scenes import open_shop, operator_of


@pytest.fixture
def journal_url(memory_url):
    return memory_url


@pytest.fixture
async def shop(journal_url):
    async with open_shop(journal_url, node="worker-1") as shop:
        yield shop


@pytest.fixture
async def client(shop):
    async with operator_of(shop.runtime) as client:
        yield client
