"""Real apps under real servers."""

import os
import signal
import socket
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest

from saga import Runtime
from saga.blocking import Portal
from tests.apps.processes import Server, uvicorn, wait_for

ASGI = "tests.apps.asgi_app:app"
FLASK = "tests.apps.flask_app:app"
AT_IMPORT = {"OPEN_AT_IMPORT": "yes"}


@pytest.fixture
def http():
    limits = httpx.Limits(max_keepalive_connections=0)  # So that requests spread over workers.
    with httpx.Client(timeout=60, trust_env=False, limits=limits) as client:
        yield client


@pytest.fixture(scope="module")
def fastapi(tmp_path_factory):
    with uvicorn(tmp_path_factory.mktemp("fastapi"), ASGI) as server:
        yield server
        assert server.log.read_text() == ""


def gunicorn(folder, *options, env=()):
    return Server(folder, "gunicorn", "--bind=fd://{fd}", "--no-control-socket", *options, env=env)


def effects(folder, name=""):
    return sorted(path.name for kind in ("held", "paid") for path in folder.glob(f"{name}*.{kind}"))


def test_handlers_find_the_runtime_that_the_lifespan_opened(fastapi, http):
    assert http.post(f"{fastapi.url}/orders/tea").json() == fastapi.process.pid
    assert http.post(f"{fastapi.url}/orders/declined").json() == "declined"
    assert effects(fastapi.log.parent, "tea") == ["tea.held", "tea.paid"]
    assert effects(fastapi.log.parent, "declined") == []


@pytest.mark.parametrize("way", ["later", "started-later"])
def test_a_saga_can_be_a_background_task(fastapi, http, way):
    http.post(f"{fastapi.url}/{way}/{way}").raise_for_status()
    wait_for(lambda: http.get(f"{fastapi.url}/orders").json().get(way) == "done", 20)
    assert effects(fastapi.log.parent, way) == [f"{way}.held", f"{way}.paid"]


def test_a_saga_whose_client_disconnects_ends_and_can_be_read_by_id(fastapi, http):
    folder = fastapi.log.parent
    with socket.create_connection(("127.0.0.1", fastapi.port)) as client:
        client.sendall(b"POST /orders/slow HTTP/1.1\r\nHost: shop\r\n\r\n")
        wait_for(lambda: list(folder.glob("slow.*.waiting")))
    assert http.get(f"{fastapi.url}/orders").json()["slow"] == "running"
    (folder / "go").touch()
    wait_for(lambda: http.get(f"{fastapi.url}/orders").json()["slow"] == "done")
    assert effects(folder, "slow") == ["slow.held", "slow.paid"]


@pytest.mark.slow
def test_four_workers_share_one_sqlite_file_and_take_over_from_a_killed_one(tmp_path, http):
    names = [f"order{number}" for number in range(200)]
    with uvicorn(tmp_path, ASGI, "--workers=4", "--timeout-worker-healthcheck=60") as server:
        wait_for(lambda: len(list(tmp_path.glob("*.worker"))) == 4)

        def place(name):
            return http.post(f"{server.url}/orders/{name}").raise_for_status().json()

        operator = Portal(Runtime(tmp_path / "sagas.db", runs_sagas=False))
        with operator, ThreadPoolExecutor(16) as pool:
            twins = [(pool.submit(place, name), pool.submit(place, name)) for name in names]
            wait_for(lambda: len(operator.call(operator.runtime.list, "done")) == len(names))
            assert all(first.result() == second.result() for first, second in twins)
            assert len({first.result() for first, _ in twins}) > 1
            assert {(tmp_path / f"{name}.held").read_text() for name in names} == {"x"}

            http.post(f"{server.url}/started-later/slow")
            [waiting] = wait_for(lambda: list(tmp_path.glob("slow.*.waiting")))
            victim = int(waiting.name.split(".")[1])
            os.kill(victim, signal.SIGKILL)
            (tmp_path / "go").touch()
            assert operator.call(operator.runtime.handle("slow").result, timeout=60) != victim
        assert "Traceback" not in server.log.read_text()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("options", "env"),
    [([], AT_IMPORT), (["--preload", "--config=python:tests.apps.flask_app"], {})],
    ids=["opened at import", "preloaded and opened in post_fork"],
)
def test_flask_serves_sagas_under_gunicorn_and_drains_at_exit(tmp_path, http, options, env):
    with gunicorn(tmp_path, "--workers=2", "--threads=4", *options, FLASK, env=env) as server:
        with ThreadPoolExecutor(8) as pool:
            answers = pool.map(lambda n: http.post(f"{server.url}/orders/{n}").json(), range(24))
            payers = {answer["paid by"] for answer in answers}
        assert server.process.pid not in payers
        assert http.post(f"{server.url}/orders/declined").json() == {"error": "declined"}
        http.post(f"{server.url}/later/slow").raise_for_status()
        [waiting] = wait_for(lambda: list(tmp_path.glob("slow.*.waiting")))
        server.process.terminate()
        exiting = f"Worker exiting (pid: {waiting.name.split('.')[1]})"
        wait_for(lambda: exiting in server.log.read_text())
        (tmp_path / "go").touch()
        assert server.process.wait(60) == 0
    assert effects(tmp_path, "slow") == ["slow.held", "slow.paid"]
    assert len(effects(tmp_path)) == 2 * 25
    assert "Traceback" not in server.log.read_text()


@pytest.mark.slow
def test_a_worker_forked_from_an_open_portal_gets_the_mend(tmp_path, http):
    with gunicorn(tmp_path, "--preload", FLASK, env=AT_IMPORT) as server:
        assert "post_fork" in http.post(f"{server.url}/orders/tea").json()["error"]
        assert server.stop() == 0
    assert effects(tmp_path) == []
    assert "Traceback" not in server.log.read_text()


@pytest.mark.slow
def test_django_starts_a_saga_with_its_atomic_block(tmp_path, http, postgres_url):
    app = "tests.apps.django_app:application"
    with gunicorn(tmp_path, "--threads=2", app, env={"DATABASE_URL": postgres_url}) as server:
        for name in ("abandoned", "tea"):
            http.post(f"{server.url}/orders/{name}").raise_for_status()
        assert list(http.get(f"{server.url}/orders").json()) == ["tea"]
        assert server.stop() == 0
    assert effects(tmp_path) == ["tea.held", "tea.paid"]
    assert "Traceback" not in server.log.read_text()
