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


@pytest.mark.parametrize(
    ("url", "mistake"),
    [
        ("${DATABASE_URL}", "variable"),
        ("$SAGA_URL", "variable"),
        ("$(SAGA_URL)", "variable"),
        ("%SAGA_URL%", "variable"),
        ("{{ saga_url }}", "variable"),
        ("{settings.url}", "variable"),
        ("$HOME/sagas.db", "variable"),
        ("data/sagas-${STAGE}.db", "variable"),
        ("sqlite:///$DATA/sagas.db", "variable"),
        ("log://${DATA}/sagas.log", "variable"),
        ("SAGA_URL=sagas.db", "variable's name"),
        ("DATABASE_URL", "variable's name"),
        ("None", "not set"),
        ("localhost:5432", "server's address"),
        ("db.internal:5432/shop?password=hunter2", "server's address"),
        ("me@10.0.0.7:5432/shop", "server's address"),
        ("[::1]:5432", "server's address"),
        ("localhost", "server's address"),
        ("127.0.0.1/shop", "server's address"),
        ('"sagas.db"', "quotes"),
        ("'data/sagas.db'", "quotes"),
        ("\u201csagas.db\u201d", "quotes"),
        ('sqlite:///"sagas.db"', "quotes"),
        ('sagas.db"', "quotes"),
        ('"postgresql://me:hunter2@db/app"', "quotes"),
    ],
)
def test_a_likely_mistake_is_named_and_makes_no_file(url, mistake):
    with pytest.raises(DefinitionError, match=mistake) as raised:
        store_for(url)
    assert "hunter2" not in str(raised.value)


@pytest.mark.parametrize("name", ["./localhost:5432", "o'brien.db", "cost$.db", "at-12:30.db"])
def test_an_odd_name_that_is_no_mistake_is_a_file(name, here):
    assert store_for(name).path == here / name


def test_a_journal_that_a_mistake_once_made_is_not_abandoned(here):
    (here / "$SAGA_URL").touch()
    with pytest.raises(DefinitionError, match="may hold sagas"):
        store_for("$SAGA_URL")
    assert store_for("./$SAGA_URL").path == here / "$SAGA_URL"


@pytest.mark.parametrize("url", ["sagas.db", r"C:\app\sagas.db", "log://a", "postgresql://db/app"])
def test_on_windows_a_durable_store_says_what_it_needs(url, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        with pytest.raises(DefinitionError, match="Linux, macOS or WSL"):
            store_for(url)
        assert isinstance(store_for("memory://"), MemoryStore)
