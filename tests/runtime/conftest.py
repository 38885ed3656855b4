import pytest

SLOWER_STORES = {"log", "postgres"}


def pytest_itemcollected(item):
    """The engine's quick tests use memory and SQLite. `make test-slow` repeats them on the rest."""
    chosen = getattr(item, "callspec", None)
    urls = ("url", "durable_url", "shared_url") if chosen else ()
    if any(chosen.params.get(name) in SLOWER_STORES for name in urls):
        item.add_marker(pytest.mark.slow)
