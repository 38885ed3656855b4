import pytest

SLOWER_STORES = {"log", "postgres"}


@pytest.fixture
def hurried(monkeypatch):
    """Shorten the real seconds before a waiting saga is evicted, and a lost report is repeated."""
    monkeypatch.setattr("saga.machine.locks.SEARCH_AFTER", 0.05)
    monkeypatch.setattr("saga.runtime.children.SHORT_WAIT", 0.05)
    monkeypatch.setattr("saga.runtime.eviction.SHORT_WAIT", 0.05)
    monkeypatch.setattr("saga.journal.fold.REPORT_AFTER", 0.3)


def pytest_itemcollected(item):
    """The engine's quick tests use memory and SQLite. `make test-slow` repeats them on the rest."""
    chosen = getattr(item, "callspec", None)
    urls = ("url", "durable_url", "shared_url") if chosen else ()
    if any(chosen.params.get(name) in SLOWER_STORES for name in urls):
        item.add_marker(pytest.mark.slow)
