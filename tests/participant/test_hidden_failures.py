"""A write that was turned away never counts as done, nor one that may have acted as refused."""

import asyncio
import json
import sqlite3
from contextlib import closing, suppress
from itertools import count

import httpx
import pytest
import requests
import stripe
from botocore.exceptions import ClientError

from saga import Refused, Retry, State, continue_as, current, idempotent, saga, step
from saga.participant import allow_skip, barrier, repeats
from saga.participant.client import READ_ONLY, check, request_key, send_key
from saga.testing import Sandbox
from tests.participant.test_lost_replies import Till
from tests.participant.test_slips import answering, nothing


async def ending(*steps, between=None, fails=False, then=None):
    """Run these steps. After the first attempt, `between` is called as if in a restart."""

    @saga
    async def order() -> None:
        for each in steps:
            await each()
        if fails:
            raise Refused("out of stock")

    async with Sandbox(order) as box:
        await order.options(id="x").start()
        await box.advance(0.01)
        if between:
            between()
            repeats._histories.clear()
            await box.restart()
        await box.advance(200)
        if then:
            await then(box)
            await box.advance(200)
        return await box.runtime.status("x")


def slowly(fn):
    return idempotent(fn, retry=Retry(attempts=3, first=10, cap=10))


@pytest.mark.parametrize("hooks", [(send_key,), ()])
@pytest.mark.parametrize(
    ("method", "statuses", "look", "state", "sends"),
    [
        ("POST", [429, 200], None, State.FAILED, 2),
        ("POST", [429, 200], "status_code", State.FAILED, 2),
        ("POST", [404], None, State.STUCK, None),
        ("POST", [404], "status_code", State.FAILED, 1),
        ("POST", [400], "text", State.FAILED, 1),
        ("DELETE", [404], None, State.FAILED, 1),
    ],
)
async def test_an_undo_cannot_hide_an_error_of_check(hooks, method, statuses, look, state, sends):
    http, sent = answering(*statuses, hooks=hooks)

    async def repay() -> None:
        try:
            check(http.request(method, "/refund", headers={"Idempotency-Key": request_key()}))
        except httpx.HTTPStatusError as error:
            assert not look or getattr(error.response, look) is not None

    status = await ending(lambda: step(slowly(nothing)).undo(repay), fails=True)
    assert status.state == state and sends in (None, len(sent))


@pytest.mark.parametrize("at_once", [False, True])
@pytest.mark.parametrize("faults", [["429"], [200, "429"], [200, "503"], [200, "down"], ["down"]])
async def test_a_loop_that_hides_the_failure_of_an_item_is_repeated(faults, at_once):
    till = Till(*faults)

    async def answer(request):
        await asyncio.sleep(0.001)
        return till.answer(request)

    http = httpx.AsyncClient(transport=httpx.MockTransport(answer))
    http.event_hooks["request"] = [send_key]

    async def pay_out(seller):
        with suppress(Exception):
            key = {"Idempotency-Key": request_key(seller)}
            check(await http.post("http://till.test/payouts", json=seller, headers=key))

    async def pay(_) -> None:
        if at_once:
            await asyncio.gather(*map(pay_out, ["ann", "bob"]))
        for seller in () if at_once else ("ann", "bob"):
            await pay_out(seller)

    assert (await till.state_after(pay), len(till.charges)) == (State.DONE, 2)


@pytest.mark.parametrize("fault", ["429", "408"])
@pytest.mark.parametrize("hosts", [["till", "till"], ["till", "spare"]])
async def test_a_loop_of_fallbacks_pays_once(fault, hosts):
    till = Till(fault)

    async def pay(_) -> None:
        for host, way in zip(hosts, ["card", "wallet"], strict=True):
            with suppress(Exception):
                check(till.http.post(f"http://{host}.test/{way}"))
                return
        check(till.charge(path="invoice"))

    assert (await till.state_after(pay), len(till.charges)) == (State.DONE, 1)


@pytest.mark.parametrize("way", ["tells its body", "has another write"])
async def test_a_step_may_do_without_a_write_that_was_turned_away(way):
    till = Till("429")

    async def pay(_) -> bool | None:
        with suppress(httpx.HTTPError):
            check(till.charge(path="statistics"))
        if way == "tells its body":
            return False
        check(till.charge())
        return None

    assert (await till.state_after(pay), till.sent) == (State.DONE, 1 + (way != "tells its body"))


async def test_only_code_that_expects_a_refusal_may_return_past_it():
    till = Till("402", "402")

    async def hides(_) -> None:
        with suppress(Exception):
            check(till.charge())

    async def expects(_) -> None:
        with suppress(Refused):
            check(till.charge())

    assert [await till.state_after(it) for it in (hides, expects)] == [State.FAILED, State.DONE]


@pytest.mark.parametrize(
    ("status", "text", "changes", "restarts", "said"),
    [
        (400, '{"type": "idempotency_error"}', True, True, "has changed"),
        (422, "", True, False, "has changed"),
        (401, "", False, True, "says nothing"),
        (422, '{"idempotency_key": "k", "error": "declined"}', False, True, None),
        (400, "declined", False, False, None),
        (402, "declined", True, False, None),
    ],
)
@pytest.mark.parametrize("checks", [False, True])
async def test_a_rejected_repeat_is_no_refusal(checks, status, text, changes, restarts, said):
    sends, clock = count(), count()

    def answer(request):
        if next(sends) == 0:
            raise httpx.ReadTimeout("lost")
        return httpx.Response(status, text=text)

    http = httpx.Client(transport=httpx.MockTransport(answer), event_hooks={"request": [send_key]})

    async def pay() -> None:
        response = http.post("http://till.test/charge", json=next(clock) * changes)
        if checks and status != 401:
            check(response, refusals=() if said else [status])
        if response.is_client_error:
            raise Refused("declined")

    end = await ending(lambda: step(slowly(pay)).settle(), between=restarts and (lambda: None))
    assert (said in end.stuck_on) if said else end.state == State.FAILED


@pytest.mark.parametrize("has_own_work", [False, True])
async def test_a_step_whose_keys_are_all_another_steps_is_stuck(has_own_work):
    till, undone = Till(), []

    @idempotent
    async def pay() -> None:
        check(till.charge("order-7"))
        if has_own_work:
            check(till.charge(path="lines"))

    status = await ending(*[lambda: step(pay).undo(lambda: undone.append(1))] * 2)
    assert status.state == State.DONE if has_own_work else "same keys" in status.stuck_on
    assert undone == []


async def test_a_key_that_counts_attempts_is_sent_once_though_an_argument_has_that_number():
    till = Till("lost")

    async def pay(quantity: int) -> None:
        check(till.charge(f"pay-{current().attempt}"))

    status = await ending(lambda: step(slowly(pay), 2).settle(), between=lambda: None)
    assert (status.state, till.sent) == (State.STUCK, 1)


KEYS = {
    "hook": "http.post('/charge')",
    "named": "http.post('/charge', headers={'Idempotency-Key': request_key('a')})",
    "step's": "http.post('/charge', headers={'Idempotency-Key': current().key})",
    "own": "http.post('/charge', headers={'Idempotency-Key': 'pay-a'})",
    "hook, logged": "print(current().key) or http.post('/charge')",
    "hook, and more": "http.post('/charge') and http.post('/mail', json=request_key())",
    "named, in a helper": "helper()",
}


def deployer(http):
    app = {**globals(), "http": http}

    def deploy(way):
        exec(f"def helper(): return {KEYS['named']}", app)
        exec(f"@slowly\nasync def pay() -> None: check({KEYS[way]})", app)
        exec("@slowly\nasync def first() -> None: pass", app)

    return deploy, app


@pytest.mark.parametrize("in_undo", [False, True])
@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("hook", "named"),
        ("own", "named"),
        ("step's", "hook"),
        ("named", "step's"),
        ("named", "own"),
        ("hook", "hook, logged"),
        ("hook", "hook, and more"),
        ("named", "named, in a helper"),
    ],
)
async def test_a_deploy_may_not_change_the_kind_of_a_key_in_flight(old, new, in_undo):
    http, sent = answering(None, 200)
    deploy, app = deployer(http)
    deploy(old)
    only = (lambda: step(app["first"]).undo(app["pay"])) if in_undo else (lambda: step(app["pay"]))
    status = await ending(only, between=lambda: deploy(new), fails=in_undo)
    assert len({it.headers["Idempotency-Key"] for it in sent if it.url.path == "/charge"}) == 1
    assert (status.state == State.STUCK) == (not new.startswith(old))


@pytest.mark.parametrize("answer", ["retry under the new key", "roll back"])
async def test_a_call_whose_kind_of_key_has_changed_goes_on_only_as_a_person_says(answer):
    http, sent = answering(None, 503, 200)
    deploy, app = deployer(http)

    async def then(box):
        assert "held back" in (await box.runtime.status("x")).stuck_on
        if answer == "roll back":
            deploy("hook")
            await box.restart()
        await box.runtime.retry("x")

    deploy("hook")
    status = await ending(
        lambda: step(app["pay"]).settle(), between=lambda: deploy("named"), then=then
    )
    assert status.state == State.DONE
    assert len({it.headers["Idempotency-Key"] for it in sent}) == 1 + ("new key" in answer)


@pytest.mark.parametrize("hooks", [(send_key,), ()])
@pytest.mark.parametrize("way", ["forgets", "allows it", "looks it up", "has no restart"])
async def test_an_undo_that_has_forgotten_its_steps_result_is_stuck(way, hooks):
    (http, _), failures = answering(200, hooks=hooks), count()

    class Cards:
        def __init__(self):
            self.charges = {}

        @idempotent
        async def pay(self) -> None:
            check(http.post("/charge", json=request_key()))

        async def repay(self) -> None:
            if way == "allows it":
                allow_skip()
            elif way == "looks it up":
                check(http.get("/charges"))
            if self.charges:
                check(http.post("/refund"))

    @slowly
    async def ship() -> None:
        raise Refused("no stock") if next(failures) else ConnectionError

    cards = Cards()
    steps = lambda: step(cards.pay).undo(cards.repay), lambda: step(ship)
    status = await ending(*steps, between=None if way == "has no restart" else lambda: None)
    assert "sent nothing" in status.stuck_on if way == "forgets" else status.state == State.FAILED


ROLES = {
    "undo": lambda fn: ending(lambda: step(slowly(nothing)).undo(slowly(fn)), fails=True),
    "settled": lambda fn: ending(lambda: step(slowly(fn)).settle()),
    "pivot": lambda fn: ending(lambda: step(slowly(fn)).pivot()),
}


class Services:
    """Gives the first requests to each path these faults, as `Till` does, and lists the effects."""

    def __init__(self, hooks=(send_key,), **faults):
        self.tills = {path: Till(*each) for path, each in faults.items()}
        transport = httpx.MockTransport(self.answer)
        self.http = httpx.Client(transport=transport, event_hooks={"request": [*hooks]})

    def answer(self, request):
        return self.tills.setdefault(request.url.path[1:], Till()).answer(request)

    def post(self, path, **options):
        key = {"Idempotency-Key": request_key(path)}
        return self.http.post(f"http://shop.test/{path}", json=path, headers=key, **options)

    @property
    def effects(self):
        return sorted(path for path, till in self.tills.items() for _ in till.charges)


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("mails_first", [False, True])
@pytest.mark.parametrize(
    ("fault", "hooks"),
    [("503", ()), ("429", ()), *((it, (send_key,)) for it in ("503", "429", "down"))],
)
async def test_another_write_does_not_hide_one_that_failed(fault, hooks, mails_first, role):
    services = Services(hooks, money=[fault])

    async def move() -> None:
        if mails_first:
            check(services.post("mail"))
        with suppress(Exception):
            check(services.post("money"))
        if not mails_first:
            check(services.post("mail"))

    assert (await ROLES[role](move)).state == (State.FAILED if role == "undo" else State.DONE)
    assert services.effects == ["mail", "money"]


@pytest.mark.parametrize("hooks", [(send_key,), ()])
@pytest.mark.parametrize("fault", [504, "503", "429", "lost", "down"])
@pytest.mark.parametrize("second", ["a write", "a write by the status", "a barrier"])
async def test_an_undo_that_falls_back_pays_once(second, fault, hooks):
    services = Services(hooks, refund=[fault])

    async def repay() -> None:
        try:
            response = services.post("refund")
            if second == "a write by the status" and response.is_error and hooks:
                check(services.post("credit"))
            else:
                check(response)
        except httpx.HTTPError:
            if second != "a barrier":
                check(services.post("credit"))
                return
            with closing(sqlite3.connect(":memory:")) as db:
                barrier(db, current().key, lambda: None)

    assert ((await ROLES["undo"](repay)).state, services.effects) == (State.FAILED, ["refund"])


async def test_an_undo_that_may_have_fallen_back_on_an_sdk_is_not_repeated():
    services, credits = Services(refund=["503"]), set()

    async def repay() -> None:
        try:
            check(services.post("refund"))
        except httpx.HTTPError:
            credits.add(current().key)

    assert "could do the work twice" in (await ROLES["undo"](repay)).stuck_on
    assert (services.effects, len(credits)) == ([], 1)


@pytest.mark.parametrize("hooks", [(send_key,), ()])
@pytest.mark.parametrize("way", ["is rejected", "is looked up", "is sent again"])
async def test_an_undo_may_go_on_once_it_knows_what_became_of_a_write(way, hooks):
    services, attempts = Services(hooks, void=["400" if way == "is rejected" else "503"]), []

    async def repay() -> None:
        attempts.append(1)
        try:
            check(services.post("void"))
        except httpx.HTTPStatusError:
            if way == "is looked up":
                services.http.get("http://shop.test/charges")
            elif way == "is sent again":
                check(services.post("void"))
            check(services.post("refund"))

    assert ((await ROLES["undo"](repay)).state, attempts) == (State.FAILED, [1])
    assert "refund" in services.effects


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize(("outage", "is_marked"), [(1, False), (999, False), (999, True)])
async def test_a_lost_metric_is_repeated_unless_it_is_marked(outage, is_marked, role):
    services = Services(metric=["503"] * outage)

    async def move() -> None:
        check(services.post("money"))
        with suppress(Exception):
            check(services.post("metric", extensions=READ_ONLY if is_marked else {}))

    status = await ROLES[role](move)
    assert services.effects.count("money") == 1
    assert (status.state == State.STUCK) == (outage > 1 and not is_marked)
    assert not status.stuck_on or ("/metric" in status.stuck_on and "READ_ONLY" in status.stuck_on)


@pytest.mark.parametrize("fault", ["down", "429"])
async def test_a_repeat_keeps_to_a_fallback_that_has_succeeded(fault):
    services = Services(card=[fault], metric=["503"])

    async def pay() -> None:
        try:
            check(services.post("card"))
        except httpx.HTTPError:
            check(services.post("wallet"))
        with suppress(Exception):
            check(services.post("metric"))

    assert (await ROLES["pivot"](pay)).state == State.DONE
    assert services.effects == ["metric", "wallet"]


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("way", ["one key", "a key each", "once is enough"])
async def test_an_undo_whose_keys_are_all_another_undos_is_stuck(way, restarts):
    till = Till(200, "down")

    @slowly
    async def credit(line: int) -> None:
        if way == "once is enough":
            allow_skip()
        check(till.charge(f"credit-{line}" if way == "a key each" else "credit"))

    steps = [lambda n=n: step(slowly(nothing)).undo(credit, n) for n in (1, 2)]
    status = await ending(*steps, fails=True, between=restarts and (lambda: None))
    assert "same keys" in status.stuck_on if way == "one key" else status.state == State.FAILED
    assert len(till.charges) == 1 + (way == "a key each")


@pytest.mark.parametrize("key", [request_key, lambda: current().key])
@pytest.mark.parametrize(("fault", "state"), [(504, State.DONE), ("402", State.FAILED)])
async def test_a_5xx_is_no_refusal_without_the_hook_or_check(fault, state, key):
    till = Till(fault, hooks=())

    async def pay(_) -> None:
        if till.charge(key()).is_error:
            raise Refused("payment failed")

    assert (await till.state_after(pay, "settled"), len(till.charges)) == (state, fault == 504)


def of_requests(status, method="POST"):
    response = requests.Response()
    response.status_code, response.request = status, requests.Request(method)
    return requests.HTTPError(response=response)


@pytest.mark.parametrize("way", ["refusals=", "from"])
@pytest.mark.parametrize(
    ("make_error", "state"),
    [
        (lambda: of_requests(504), State.DONE),
        (requests.ReadTimeout, State.DONE),
        (lambda: stripe.APIError("down", http_status=500), State.DONE),
        (lambda: ClientError({"ResponseMetadata": {"HTTPStatusCode": 503}}, "Put"), State.DONE),
        (lambda: of_requests(402), State.FAILED),
        (lambda: of_requests(504, "GET"), State.FAILED),
    ],
)
async def test_a_refusal_made_of_another_clients_5xx_or_timeout_is_none(make_error, state, way):
    error = make_error()

    @idempotent(refusals=type(error) if way == "refusals=" else ())
    async def pay() -> None:
        if current().key and current().attempt == 1:
            if way == "from":
                raise Refused("payment failed") from error
            raise error

    assert (await ending(lambda: step(pay).settle())).state == state


async def test_a_refusal_after_a_200_names_the_request_and_the_mends():
    till = Till()

    @idempotent
    async def pay() -> int:
        check(till.charge())
        raise Refused("declined")

    async def repay(charge: int) -> None: ...

    said = (await ending(lambda: step(pay).settle().undo(repay), between=lambda: None)).stuck_on
    assert all(it in said for it in ("POST till.test/charge", "refusals=", "READ_ONLY"))


@pytest.mark.parametrize("hooks", [(send_key,), ()])
@pytest.mark.parametrize("faults", [[], ["lost"] * 3])
@pytest.mark.parametrize("way", ["its step's key", "its own key", "asks again, then refunds"])
async def test_an_undo_that_writes_only_under_its_steps_key_is_stuck(way, faults, hooks):
    till = Till(*faults, hooks=hooks)

    async def pay() -> None:
        check(till.charge(current().key))

    async def repay() -> None:
        if way != "its own key":
            check(till.charge(current().step_key))
        if way != "its step's key":
            check(till.charge(current().key))

    end = await ending(lambda: step(slowly(pay)).undo(repay), fails=True, between=lambda: None)
    assert "same keys" in end.stuck_on if way == "its step's key" else end.state == State.FAILED
    assert len(till.charges) == 1 + (way != "its step's key")


@pytest.mark.parametrize("period", [1, 2, 99])
async def test_a_step_with_the_keys_of_an_earlier_round_is_stuck(period):
    till = Till()

    @idempotent
    async def pay(month: int) -> None:
        check(till.charge(f"plan-{month % period}"))

    @saga
    async def bill(month: int) -> None:
        await step(pay, month).pivot()
        return await continue_as(bill, month + 1) if month < 3 else None

    async with Sandbox(bill) as box:
        await bill.options(id="x").start(0)
        await box.advance(200)
        end = await box.runtime.status("x")
    assert end.state == State.DONE if period == 99 else "earlier round" in end.stuck_on
    assert len(till.charges) == min(period, 4)


@pytest.mark.parametrize("settles", [False, True])
@pytest.mark.parametrize("payees", ["ab", "aa"])
async def test_steps_with_no_undo_share_a_key_only_for_the_same_call(payees, settles):
    till = Till()

    @idempotent
    async def pay(payee: str) -> None:
        check(till.charge("order-7", json=payee))

    steps = [lambda it=it: step(pay, it).settle() if settles else step(pay, it) for it in payees]
    status = await ending(*steps)
    assert status.state == State.DONE if payees == "aa" else "same keys" in status.stuck_on


async def test_a_reply_that_cannot_be_parsed_is_no_refusal_though_it_is_a_value_error():
    charges = set()

    @idempotent(refusals=ValueError)
    async def pay() -> None:
        charges.add(current().key)
        json.loads("<html>")

    status = await ending(lambda: step(pay).undo(charges.clear))
    assert (status.state, charges) == (State.FAILED, set())
