"""What `check` makes of the answers that real APIs give, and of requests that have no key."""

from uuid import UUID

import httpx
import pytest

from saga import DefinitionError, Refused, State, current, idempotent, saga, step
from saga.dsl.context import running
from saga.participant.client import READ_ONLY, check, request_key, send_key
from saga.participant.keys import digest
from saga.testing import Sandbox
from tests.participant.test_client import Api, attempt, verdict


def bare_api():
    api = Api()
    api.event_hooks = {}
    return api


@pytest.mark.parametrize("role", ["a step", "a settled step", "an undo"])
@pytest.mark.parametrize("request_", ["POST /200", "PATCH /503"])
async def test_a_write_with_no_key_is_never_repeated(role, request_):
    api, undone = bare_api(), []

    @idempotent
    async def send() -> None:
        check(api.request(*request_.split()))

    @idempotent
    async def other() -> None: ...

    @saga
    async def order() -> None:
        if role == "an undo":
            await step(other).undo(send)
            raise Refused
        await (step(send) if role == "a step" else step(send).settle()).undo(
            lambda: undone.append(1)
        )

    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.advance(600)
        await box.restart()
        await box.advance(600)
        status = await box.runtime.status("x")
        assert len(api.seen) == 1 and "send_key" in status.error
        if role == "a step":
            assert (status.state, undone) == (State.FAILED, [1])
            return
        assert status.state == State.STUCK
        await box.runtime.retry("x")
        await box.advance(600)
        assert len(api.seen) == 2
        await box.runtime.resolve("x", **({} if role == "an undo" else {"refused": True}))
        await box.advance(1)
        assert (await box.runtime.status("x")).state == State.FAILED


@pytest.mark.parametrize(
    "keyed",
    [
        lambda: {"headers": {"PayPal-Request-Id": str(UUID(int=7))}},
        lambda: {"headers": {"X-Token": request_key()}},
        lambda: {"json": {"idempotency_key": "made in the body"}},
        lambda: {"json": {"reference": current().key}},
        lambda: {"data": {"reference": f"pay {current().key}"}},
        lambda: {"params": {"token": request_key("a")}},
    ],
)
def test_a_key_in_the_body_or_the_providers_header_counts(keyed):
    for path, expected in ("/200", "success"), ("/402", "refused"), ("/401", "unknown"):
        with attempt(2, saga_id="заказ 1"):
            assert verdict(bare_api().post(path, **keyed()), refusals=[402]) == expected


def test_a_key_that_was_read_and_not_sent_does_not_count():
    with attempt(), pytest.raises(DefinitionError, match="no key"):
        check(bare_api().post("/200", headers={"X-Request-Id": str(len(current().key))}))


@pytest.mark.parametrize("key", [request_key, lambda name: f"{current().key}:{name}"])
def test_without_the_hook_a_decline_does_not_hide_another_request(key):
    with attempt():
        _, second = (bare_api().post(path, json=key(path)) for path in ("/200", "/402"))
        assert verdict(second, refusals=[402]) == "unknown"


@pytest.mark.parametrize("make", [Api, bare_api])
def test_a_post_that_only_reads_needs_no_key_and_is_no_effect(make):
    api = make()
    api.post("/outside-a-step", extensions=READ_ONLY)
    with attempt():
        for query in "ab":
            check(api.post("/search", json=query, extensions=READ_ONLY))
        assert verdict(Api().post("/402")) == "refused"
        assert not running.get().footprint.had_effect
    assert not any("Idempotency-Key" in headers for headers in api.seen)


@pytest.mark.parametrize("method", ["POST", "DELETE"])
@pytest.mark.parametrize("status", [301, 302, 303, 307, 308])
@pytest.mark.parametrize("page", [200, 404])
def test_a_redirect_to_a_login_page_is_not_a_refund(method, status, page):
    def service(request):
        if request.url.path == "/login":
            return httpx.Response(page)
        return httpx.Response(status, headers={"Location": "/login?next=/refunds"})

    hooks = {"request": [send_key]}
    api = httpx.Client(transport=httpx.MockTransport(service), event_hooks=hooks)
    with attempt(undo=True):
        response = api.request(method, "http://api.test/refunds", follow_redirects=True)
        assert verdict(response, done=[404]) == "unknown"


def test_a_303_is_a_success_where_the_caller_or_a_barrier_says_so():
    with attempt():
        assert verdict(Api().post("/303/a"), done=[303]) == "success"
        assert verdict(Api(Saga_Outcome="done").post("/303/b")) == "success"


@pytest.mark.parametrize("status", [404, 410, 412])
@pytest.mark.parametrize("method", ["PUT", "DELETE"])
def test_what_an_unseen_copy_of_a_put_or_delete_would_get_is_no_refusal(method, status):
    with attempt():
        assert verdict(Api().request(method, f"/{status}")) == "unknown"
    with attempt(undo=True):
        assert verdict(Api().request(method, f"/{status}"), done=[status]) == "success"


class Token(httpx.Auth):
    def __init__(self, client=None):
        self.client = client

    def auth_flow(self, request):
        for grant in "first", "refresh":
            if self.client:
                check(self.client.post("/token", json=grant, auth=None))
            else:
                yield httpx.Request("POST", "http://api.test/token", json=grant)
            if (yield request).status_code != 401:
                return


@pytest.mark.parametrize("expired", [False, True])
@pytest.mark.parametrize("how", ["yielded", "sent by itself", "async"])
async def test_a_token_request_is_not_a_second_write(how, expired):
    statuses = [401, 402][not expired :]

    def service(request):
        return httpx.Response(200 if request.url.path == "/token" else statuses.pop(0))

    api = (httpx.AsyncClient if how == "async" else httpx.Client)(
        transport=httpx.MockTransport(service),
        event_hooks={"request": [send_key]},
        base_url="http://api.test",
    )
    with attempt():
        sent = api.post("/charges", auth=Token(api if how == "sent by itself" else None))
        assert verdict(await sent if how == "async" else sent) == "refused"
        assert not running.get().footprint.had_effect


def test_a_signed_copy_of_a_write_gets_its_key():
    class Signs(httpx.Auth):
        def auth_flow(self, request):
            yield httpx.Request(request.method, request.url, params={"signature": "x"})

    with attempt():
        assert Api().key("/charges", auth=Signs())


@pytest.mark.parametrize(
    ("status", "code", "in_a_step", "in_an_undo"),
    [
        (200, "Refused", "refused", "unknown"),
        (422, "Refused", "refused", "unknown"),
        (422, "Duplicate", "success", "success"),
        (422, "Invalid", "unknown", "unknown"),
        (200, "Authorised", "success", "success"),
        (500, "Refused", "unknown", "unknown"),
    ],
)
def test_a_decline_or_done_already_is_recognised_by_the_body(status, code, in_a_step, in_an_undo):
    transport = httpx.MockTransport(lambda _: httpx.Response(status, json=code))
    api = httpx.Client(transport=transport, event_hooks={"request": [send_key]})
    tests = {"refusals": lambda r: r.json() == "Refused", "done": lambda r: r.json() == "Duplicate"}
    for undo, expected in (False, in_a_step), (True, in_an_undo):
        with attempt(2, undo=undo):
            assert verdict(api.post("http://api.test/payments"), **tests) == expected


def test_a_saga_of_format_1_keeps_its_keys_and_verdicts():
    api = Api()
    with attempt():
        running.get().footprint.legacy = True
        assert verdict(api.delete("/404")) == "refused"
    with attempt():
        running.get().footprint.legacy = True
        assert verdict(api.post("/303/200")) == verdict(bare_api().post("/200")) == "success"
    key = UUID(digest("order#0", "DELETE", "/404"), version=4)
    assert api.seen[0]["Idempotency-Key"] == f'"{key}"'
    assert api.seen[0]["Saga-Step"] == f'"{digest("order#0")}"'
