import pytest

from tests.chaos.forks import Forks
from tests.chaos.runs import STORES, Machine


@pytest.fixture(scope="package")
def forks():
    with Forks() as server:
        yield server


@pytest.fixture(params=[STORES[0], *(pytest.param(s, marks=pytest.mark.slow) for s in STORES[1:])])
def store(request):
    return request.param


@pytest.fixture
def machine(request, forks, store):
    database = request.getfixturevalue("postgres_url") if store == "postgres" else None
    return Machine(forks, store, database)
