import pytest

from tests.cluster.processes import Cluster
from tests.servers import PgBouncer


@pytest.fixture(scope="session")
def pooler(postgres_server):
    with PgBouncer(postgres_server) as pooler:
        yield pooler


@pytest.fixture
def pgbouncer_url(pooler, postgres_url):
    return pooler.through(postgres_url)


@pytest.fixture(params=["sqlite", "postgres", pytest.param("pgbouncer", marks=pytest.mark.slow)])
def journal(request):
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture
async def cluster(journal, tmp_path):
    cluster = Cluster(journal, tmp_path)
    yield cluster
    await cluster.close()


@pytest.fixture
def shop(cluster):
    return cluster.shop


@pytest.fixture
async def web(cluster):
    """The test's own node, which runs no sagas."""
    async with cluster.caller() as web:
        yield web
