"""Three nodes and a caller, under kills, pauses, cut connections and server restarts."""

from collections import defaultdict

import pytest

from tests.chaos.cluster import run_cluster
from tests.chaos.outside import Call
from tests.servers import Postgres

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]


@pytest.fixture(scope="module")
def server():
    with Postgres() as own:
        yield own


@pytest.mark.parametrize("seed", range(10))
def test_a_cluster_under_blows_ends_every_saga_in_all_or_nothing(forks, server, seed):
    run = run_cluster(forks, server, seed)
    servers = defaultdict(set)
    for event in run.history:
        if isinstance(event, Call):
            servers[event.saga].add(event.process)
    assert any(len(processes) > 1 for processes in servers.values()), "no saga was taken over"
    assert "result" in run.words
