"""Django's settings belong to a process, so whatever uses Django runs in one of its own."""

import subprocess
import sys
from urllib.parse import urlsplit

import httpx
import psycopg
import pytest

from tests.apps.processes import ENVIRONMENT, ROOT, Server, output_of, script, wait_for

TICKETS = ROOT / "examples/tickets"


@pytest.fixture
def env(postgres_url):
    parts = urlsplit(postgres_url)
    return {
        "PYTHONPATH": f"{ROOT}:{TICKETS}",
        "PGHOST": parts.hostname,
        "PGPORT": str(parts.port),
        "PGUSER": parts.username,
        "PGDATABASE": parts.path[1:],
    }


@pytest.fixture
def run(env, tmp_path):
    def run(*command, code=0):
        outside = {k: v for k, v in ENVIRONMENT.items() if not k.startswith("PYTEST_")}
        options = {"cwd": tmp_path, "env": outside | env, "capture_output": True, "text": True}
        done = subprocess.run([sys.executable, "-m", *map(str, command)], **options)
        assert done.returncode == code, done.stdout + done.stderr
        return done.stdout + done.stderr

    return run


@pytest.fixture
def db(postgres_url):
    with psycopg.connect(postgres_url, autocommit=True) as db:
        yield db


def has_journal(db):
    return db.execute("SELECT to_regnamespace('saga') IS NOT NULL").fetchone()[0]


def assert_tests_left_nothing(db):
    copy = db.execute("SELECT FROM pg_database WHERE datname = 'test_' || current_database()")
    assert (copy.rowcount, has_journal(db)) == (0, False)


@pytest.mark.parametrize("imports", ["", "import django.db"])
def test_a_program_that_does_not_use_django_needs_none_of_it(tmp_path, imports):
    program = f"""if True:
        import sqlite3, sys
        from saga import Runtime
        from saga.blocking import Portal
        from saga.participant import barrier
        from tests.apps.orders import order
        {imports}
        with Portal(Runtime("memory://", [order])) as portal:
            portal.call(order, "tea")
        barrier(db := sqlite3.connect(":memory:"), "a#0", list)
        db.close()
        print("django" in sys.modules)
    """
    assert output_of(script(tmp_path, program)) == f"{bool(imports)}\n"


@pytest.mark.slow
def test_the_cases_pass_under_pytest_django(run, db, tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\nfilterwarnings = error\ntimeout = 60\n")
    options = "-cpytest.ini", "-pno:asyncio", "--ds=tests.apps.django_cases.settings"
    run("pytest", "-q", *options, ROOT / "tests/apps/django_cases/cases.py")
    assert_tests_left_nothing(db)


@pytest.mark.slow
def test_the_examples_tests_pass_under_djangos_runner(run, db):
    assert "Ran 3 tests" in run("manage", "test", "box_office")
    assert_tests_left_nothing(db)


@pytest.mark.slow
def test_a_worker_finishes_the_sagas_of_a_site_that_is_killed(run, env, db, postgres_url, tmp_path):
    def rows(table):
        return dict(db.execute(f"TABLE box_office_{table}").fetchall())

    run("manage", "migrate")
    assert not has_journal(db)
    db.execute("INSERT INTO box_office_ticket VALUES ('1A', 'eve')")
    command = "gunicorn", "--bind=fd://{fd}", "--no-control-socket", "box_office.wsgi"
    with psycopg.connect(postgres_url) as obstacle, Server(tmp_path, *command, env=env) as site:
        obstacle.execute("LOCK box_office_ticket")
        for order in "free/2B/ada", "taken/1A/bob":
            httpx.post(f"{site.url}/later/{order}", timeout=60, trust_env=False).raise_for_status()
        wait_for(lambda: rows("wallet") == {"ada": 4000, "bob": 4000})
        site.kill()

    with Server(tmp_path, "manage", "saga", "serve", env=env) as worker:
        ended = "SELECT id, state FROM saga.sagas WHERE state IN ('done', 'failed')"
        wait_for(lambda: db.execute(ended).rowcount == 2)
        assert worker.stop() == 0
    assert rows("wallet") == {"ada": 4000, "bob": 10_000}
    assert rows("ticket") == {"1A": "eve", "2B": "ada"}
    assert "Traceback" not in site.log.read_text() + worker.log.read_text()
    assert "that seat is taken" in run("manage", "saga", "--json", "status", "taken")
    run("manage", "saga", "status", "nothing", "--settings=box_office.settings", code=4)


@pytest.mark.slow
def test_a_suite_that_imports_the_app_and_never_configures_django_passes(run, tmp_path):
    (tmp_path / "test_it.py").write_text("import saga.django\ndef test_it(): ...\n")
    assert "1 passed" in run("pytest", "-q")


@pytest.mark.slow
def test_the_first_request_of_any_kind_recovers_unfinished_sagas(tmp_path):
    program = """if True:
        import django
        from django.conf import settings
        from django.core.signals import request_started
        from saga import Runtime
        from saga.blocking import Portal
        from tests.apps.orders import order

        sagas = {"URL": "sagas.db", "SAGAS": [order]}
        settings.configure(INSTALLED_APPS=["saga.django"], SAGA=sagas)
        django.setup()
        with Portal(Runtime("sagas.db", runs_sagas=False)) as portal:
            handle = portal.call(order.start, "tea")
            request_started.send(None)
            portal.call(handle.result, 30)
    """
    output_of(script(tmp_path, program))
