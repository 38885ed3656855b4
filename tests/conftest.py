import gc
import os
import signal
import tempfile

import pytest
import uvloop
from hypothesis import settings

from saga import saga, step
from tests.world import World

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")

DURABLE_STORES = ["sqlite", "log", "postgres"]


def pytest_addoption(parser):
    parser.addoption("--uvloop", action="store_true", help="run the async tests on uvloop")


def pytest_configure(config):
    # A shell's background jobs ignore Ctrl-C, and so would every program that the tests start.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    # Journals leave marks there, and so would the programs that the tests start.
    state = tempfile.TemporaryDirectory(prefix="saga-state-")
    os.environ["XDG_STATE_HOME"] = state.name
    config.add_cleanup(state.cleanup)
    if config.getoption("uvloop"):
        config.pluginmanager.register(OnUvloop())


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """What is imported stays for the whole run, so the garbage collector need not look at it."""
    gc.disable()
    try:
        return (yield)
    finally:
        gc.freeze()
        gc.set_threshold(10_000)
        gc.enable()


class OnUvloop:
    def pytest_asyncio_loop_factories(self):
        return {"uvloop": uvloop.new_event_loop}


@pytest.fixture
def sqlite_url(tmp_path):
    return str(tmp_path / "sagas.db")


@pytest.fixture
def log_url(tmp_path):
    return f"log://{tmp_path / 'sagas.log'}"


@pytest.fixture
def memory_url(tmp_path):
    return f"memory://{tmp_path}"


@pytest.fixture(params=["memory", *DURABLE_STORES])
def url(request):
    """A new journal on each store."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(params=DURABLE_STORES)
def durable_url(request):
    """A new journal on each store that outlives its process."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(params=["memory", "sqlite", "postgres"])
def shared_url(request):
    """A new journal on each store that several nodes can share."""
    return request.getfixturevalue(f"{request.param}_url")


@pytest.fixture(scope="session")
def postgres_server():
    """Shared by many tests. One that stops or restarts a server starts its own."""
    from tests.servers import Postgres

    with Postgres() as server:
        yield server


@pytest.fixture
def postgres_url(postgres_server):
    """A new, empty database."""
    with postgres_server.database(reuse=True) as url:
        yield url


@pytest.fixture
def world():
    return World()


@pytest.fixture
def do(world):
    return world.undoable


@pytest.fixture
def abc(world):
    """Three steps, each with an undo."""

    @saga
    async def abc() -> list[str]:
        return [await step(world.do, name).undo(world.undo, name) for name in "abc"]

    return abc
