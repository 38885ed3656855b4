import sqlite3
from contextlib import closing

import httpx
import pytest
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Route

from saga.errors import DefinitionError
from saga.participant import barrier, purge
from saga.participant.server import exception_handlers, read_key
from tests.participant.service import Network

STEP = f'"{"a" * 32}"'


@pytest.fixture
def network(tmp_path):
    return Network(tmp_path / "bank.db")


@pytest.fixture
def post(network):
    http = httpx.AsyncClient(transport=network, base_url="http://bank.test")

    def post(key="k", path="/ann/hold", json=5, user="shop", step=None, **options):
        headers = {"Idempotency-Key": key, "User": user} | ({"Saga-Step": step} if step else {})
        return http.post(path, json=json, headers=headers, **options)

    post.http = http
    return post


def outcome(response):
    return response.status_code, response.headers.get("Saga-Outcome")


async def test_a_repeat_gets_the_first_reply_whether_the_key_is_quoted_or_not(post, network):
    for key in 'a"b', r'"a\"b"', ' a"b ':
        assert (await post(key)).json() == {"hold": 1}
    assert network.holds() == [("ann", 5)]


@pytest.mark.parametrize(
    "headers",
    [
        [],
        [("Idempotency-Key", '""')],
        [("Idempotency-Key", "k" * 256)],
        [("Idempotency-Key", "a"), ("Idempotency-Key", "b")],
        [("Idempotency-Key", "a"), ("Saga-Step", "1")],
    ],
)
async def test_a_missing_or_malformed_key_is_a_400(post, network, headers):
    response = await post.http.post("/ann/hold", json=5, headers=headers)
    assert response.status_code == 400
    assert (headers or [("Idempotency-Key",)])[-1][0] in response.text
    assert network.holds() == []


async def test_a_key_used_for_another_request_is_a_422_and_harms_nothing(post, network):
    await post(step=STEP)
    for change in [
        {"json": 6},
        {"path": "/bob/hold"},
        {"params": {"a": 1}},
        {"step": STEP.replace("a", "b")},
        {"step": f"{STEP};undo"},
    ]:
        assert outcome(await post(**{"step": STEP} | change)) == (422, "unknown")
    assert (await post(step=STEP)).json() == {"hold": 1}
    assert network.holds() == [("ann", 5)]


async def test_one_client_cannot_read_block_or_undo_anothers_step(post, network):
    await post("u", "/ann/release", user="other", step=f"{STEP};undo")
    assert (await post(step=STEP)).json() == {"hold": 1}
    assert (await post(user="third", step=STEP)).json() == {"hold": 2}
    assert (await post("u", "/ann/release", user="fourth", step=f"{STEP};undo")).json() is None
    assert (await post("pk", user="sho")).json() == {"hold": 3}
    assert (await post("u", "/ann/release", step=f"{STEP};undo")).json() == 1
    assert len(network.holds()) == 2


@pytest.mark.parametrize("client", [None, "", " ", True, object()])
async def test_the_client_must_be_an_identity(client):
    with pytest.raises(DefinitionError, match="authenticated"):
        await read_key(None, client=client)


async def test_only_a_refusal_that_covers_the_whole_step_is_called_final(post):
    for _ in range(2):
        response = await post("a", json=500)
        assert outcome(response) == (403, "refused")
        assert response.json()["detail"] == "not enough money"
    assert outcome(await post("b", "/frozen/hold")) == (403, "rejected")
    await post("c", step=STEP)
    assert outcome(await post("d", json=500, step=STEP)) == (403, "unknown")


async def test_a_sagas_own_keys_pair_up_without_the_hook(post, network):
    assert (await post("order#0.undo", "/ann/release")).json() is None
    assert outcome(await post("order#0")) == (403, "refused")
    assert network.holds() == []


async def test_a_repeat_after_a_purge_is_a_410(post, network):
    await post()
    with closing(sqlite3.connect(network.path)) as db:
        with db:
            db.execute("UPDATE saga_barrier SET written = 0")
        purge(db, older_than=60)
    assert outcome(await post()) == (410, "unknown")
    assert network.holds() == [("ann", 5)]


async def test_a_form_is_compared_by_its_fields_and_files(post):
    def upload(note, content):
        return post(path="/upload", json=None, data={"note": note}, files={"file": content})

    for _ in range(2):
        assert (await upload("a", b"1")).json() == ["a", "1"]
    assert (await upload("b", b"1")).status_code == (await upload("a", b"2")).status_code == 422


async def test_a_starlette_endpoint_can_still_read_the_body():
    async def echo(request):
        key, body = await read_key(request, client=7), await request.json()
        return JSONResponse(barrier(db, key, lambda: body))

    routes = [Route("/", echo, methods=["POST"])]
    transport = httpx.ASGITransport(Starlette(routes=routes, exception_handlers=exception_handlers))
    http = httpx.AsyncClient(transport=transport, headers={"Idempotency-Key": "k"})
    with closing(sqlite3.connect(":memory:")) as db:
        assert (await http.post("http://echo.test", json=1)).json() == 1
        assert (await http.post("http://echo.test", json=2)).status_code == 422
