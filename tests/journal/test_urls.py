import sys
from pathlib import Path

import pytest

from saga.errors import DefinitionError
from saga.journal.stores import store_for
from saga.journal.stores.log.store import LogStore
from saga.journal.stores.memory import MemoryStore
from saga.journal.stores.sqlite.store import SqliteStore


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    here = tmp_path / "here"
    (here / "data").mkdir(parents=True)
    monkeypatch.chdir(here)
    monkeypatch.setenv("HOME", str(tmp_path))
    return here


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("sagas.db", "here/sagas.db"),
        (Path("data/sagas.db"), "here/data/sagas.db"),
        (" sagas.db\r\n", "here/sagas.db"),
        ("~/sagas.db", "sagas.db"),
        ("logs/a=b #1%20.db", "here/logs/a=b #1%20.db"),
        ("sqlite:///sagas.db", "here/sagas.db"),
        ("sqlite://sagas.db", "here/sagas.db"),
        ("SQLite:///./Sagas.db", "here/Sagas.db"),
        ("sqlite+aiosqlite:///data/sagas.db", "here/data/sagas.db"),
        ("sqlite:///~/sagas.db", "sagas.db"),
        ("sqlite:///{root}/sagas.db", "sagas.db"),
        ("sqlite://{root}/sagas.db", "sagas.db"),
    ],
)
def test_a_path_or_sqlite_url_names_an_absolute_file(url, expected, tmp_path):
    store = store_for(url.format(root=tmp_path) if isinstance(url, str) else url)
    assert isinstance(store, SqliteStore)
    assert store.path == tmp_path / expected


def test_three_slashes_that_fit_two_places_are_refused_unless_one_has_the_file(tmp_path, here):
    absolute = tmp_path / "sagas.db"
    relative = here / absolute.relative_to("/")
    relative.parent.mkdir(parents=True)
    url = f"sqlite://{absolute}"
    with pytest.raises(DefinitionError, match="could mean"):
        store_for(url)
    for path in (absolute, relative):
        path.touch()
        assert store_for(url).path == path
        path.unlink()
    absolute.touch()
    relative.touch()
    with pytest.raises(DefinitionError, match="could mean"):
        store_for(url)


def test_log_and_memory_urls_name_their_stores(here):
    log = store_for(" LOG://data/sagas.log ")
    assert isinstance(log, LogStore)
    assert str(here / "data/sagas.log") in log.label
    assert isinstance(store_for("Memory://"), MemoryStore)


@pytest.mark.parametrize("scheme", ["postgresql", "Postgres", "postgresql+psycopg"])
def test_postgres_schemes_are_normalised(scheme, monkeypatch):
    monkeypatch.setattr("saga.journal.stores.postgres.store.PostgresStore", str)
    assert store_for(f"{scheme}://Me:Pw@db/App?a=b\n") == "postgresql://Me:Pw@db/App?a=b"


def test_a_missing_postgres_extra_is_named(monkeypatch):
    for module in [name for name in sys.modules if name.startswith("saga.journal.stores.postgres")]:
        monkeypatch.delitem(sys.modules, module)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    with pytest.raises(DefinitionError, match="`postgres` extra"):
        store_for("postgresql://db/app")


@pytest.mark.parametrize(
    ("url", "fix"),
    [
        ("", "empty"),
        (" \n", "empty"),
        ("sqlite://", "empty"),
        ("log://", "empty"),
        (None, "NoneType"),
        (":memory:", "memory://"),
        ("sqlite:///:memory:", "memory://"),
        ("sqlite:///sagas.db?password=hunter2", "no options"),
        ("sqlite:sagas.db", "sqlite:///"),
        ("sagas\0.db", "neither a path"),
        ("mysql://me:hunter2@db/app", "mysql://"),
        ("host=db user=me password=hunter2", "postgresql://USER"),
        ("Server=db;Password=hunter2", "postgresql://USER"),
        ("me:hunter2@db/app", "postgresql://"),
        ("postgresql//me:hunter2@db/app", "postgresql://"),
        ("'postgresql://me:hunter2@db/app'", "postgresql://"),
        ("jdbc:postgresql://db/app?password=hunter2", "postgresql://"),
        (Path("postgresql://me:hunter2@db/app"), "postgresql://"),
    ],
)
def test_what_names_no_store_is_refused_with_its_fix_and_without_its_password(url, fix):
    with pytest.raises(DefinitionError) as raised:
        store_for(url)
    assert fix in str(raised.value)
    assert "hunter2" not in str(raised.value)
