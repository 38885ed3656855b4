"""A write whose reply was lost is neither forgotten nor made twice."""

from contextlib import suppress
from itertools import count
from uuid import uuid4

import httpx
import pytest

from saga import DefinitionError, Refused, Retry, State, current, idempotent, new_id, saga, step
from saga.participant import repeats
from saga.participant.client import check, request_key, send_key
from tests.world import started


class Till:
    """Charges once for each key. Its first answers are these: an int comes after the charge."""

    def __init__(self, *faults, hooks=(send_key,)):
        self.faults, self.charges, self.sent = [*faults], set(), 0
        self.http = httpx.Client(
            transport=httpx.MockTransport(self.answer), event_hooks={"request": [*hooks]}
        )

    def answer(self, request):
        self.sent += 1
        fault = self.faults.pop(0) if self.faults else 200
        if fault == "down":
            raise httpx.ConnectError("down")
        if type(fault) is str and fault.isdigit():
            return httpx.Response(int(fault))
        self.charges.add(request.headers.get("Idempotency-Key"))
        if fault == "lost":
            raise httpx.ReadTimeout("lost")
        return httpx.Response(fault)

    def charge(self, key=None, path="charge", **options):
        options |= {"headers": {"Idempotency-Key": str(key)}} if key else {}
        return self.http.post(f"http://till.test/{path}", **options)

    async def state_after(self, pay, mode="plain", *, attempts=4, restarts=False):
        pay = idempotent(pay, retry=Retry(attempts, first=10, cap=10))

        @saga
        async def order() -> None:
            built = step(pay, await new_id())
            built = built.settle() if mode == "settled" else built
            await (built.pivot() if mode == "pivot" else built.undo(lambda: self.charges.clear()))

        async with started(order) as (box, handle):
            await box.advance(0.01)
            if restarts:
                repeats._histories.clear()  # as in a new process
                await box.restart()
            await box.advance(200)
            return (await box.runtime.status(handle.id)).state


@pytest.mark.parametrize("mode", ["plain", "settled", "pivot"])
@pytest.mark.parametrize("hooks", [(send_key,), ()])
@pytest.mark.parametrize("faults", [[503], ["lost"], ["lost", "down"], ["lost", "409"]])
async def test_a_refusal_after_an_unknown_write_is_no_refusal(mode, hooks, faults):
    till = Till(*faults, hooks=hooks)

    async def pay(_) -> None:
        try:
            check(till.charge(request_key()))
        except httpx.HTTPError:
            raise Refused("payment failed") from None

    assert (await till.state_after(pay, mode), len(till.charges)) == (State.DONE, 1)


async def test_a_step_that_calls_each_failure_a_refusal_is_undone_in_the_end():
    till = Till(*[503] * 4)

    async def pay(_) -> None:
        if till.charge().status_code != 200:
            raise Refused("payment failed")

    assert (await till.state_after(pay), till.charges) == (State.FAILED, set())


@pytest.mark.parametrize("fault", ["402", "409", "down"])
async def test_a_refusal_stands_where_no_write_is_in_doubt(fault):
    till = Till(fault)

    async def pay(_) -> None:
        try:
            till.charge().raise_for_status()
        except httpx.HTTPError as error:
            raise Refused("payment failed") from error

    assert (await till.state_after(pay, "settled"), till.sent) == (State.FAILED, 1)


DRAWS = {
    "uuid": lambda till, n: till.charge(uuid4()),
    "short key": lambda till, n: till.charge(n, json={"at": n}),
    "suffix": lambda till, n: till.charge(f"{current().key}-{n}"),
    "name": lambda till, n: till.charge(request_key(n)),
    "path": lambda till, n: till.charge(path=f"charges/{n}"),
    "header": lambda till, n: till.charge(headers={"PayPal-Request-Id": str(n)}),
    "field": lambda till, n: till.charge(json={"idempotency_key": str(n)}),
}


@pytest.mark.parametrize("draw", DRAWS)
@pytest.mark.parametrize(
    ("mode", "restarts", "ending"),
    [("plain", False, ("failed", 0)), ("settled", True, ("stuck", 1))],
)
async def test_a_key_that_is_new_on_each_attempt_is_sent_once(draw, mode, restarts, ending):
    till, numbers = Till("lost"), count(71)

    async def pay(_) -> None:
        check(DRAWS[draw](till, next(numbers)))

    state = await till.state_after(pay, mode, restarts=restarts)
    assert (state, len(till.charges), till.sent) == (*ending, 1)


async def test_the_same_request_is_not_sent_under_a_key_that_changes_slowly():
    till = Till("lost")

    async def pay(_) -> None:
        check(till.charge("today" if current().attempt == 1 else "tomorrow"))

    assert (await till.state_after(pay, "settled"), till.sent) == (State.STUCK, 1)


async def test_a_step_cannot_go_on_past_a_write_that_was_held_back():
    till = Till("lost")

    async def pay(_) -> None:
        with suppress(DefinitionError):
            check(till.charge(uuid4()))
            return
        check(till.charge(path="spare"))

    assert (await till.state_after(pay, "settled"), till.sent) == (State.STUCK, 1)


@pytest.mark.parametrize("restarts", [False, True])
async def test_without_the_hook_a_second_charge_under_a_new_key_is_not_sent(restarts):
    till = Till("lost", hooks=())

    async def pay(_) -> None:
        check(till.charge(uuid4()))

    assert (await till.state_after(pay, "settled", restarts=restarts), till.sent) == (
        State.STUCK,
        1,
    )


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("source", ["argument", "store"])
async def test_a_random_key_that_is_kept_is_sent_again_within_the_retry_policy(restarts, source):
    till, stored, calls = Till("lost"), uuid4(), []

    async def pay(drawn) -> None:
        calls.append(drawn)
        check(till.charge(f"pay-{drawn.hex}" if source == "argument" else stored))

    assert await till.state_after(pay, attempts=2, restarts=restarts) == State.DONE
    assert (len(till.charges), till.sent, len(calls)) == (
        1,
        2,
        2 + (restarts and source == "store"),
    )


@pytest.mark.parametrize("restarts", [False, True])
async def test_a_repeat_goes_on_to_work_that_no_attempt_has_reached(restarts):
    till, rows, calls = Till(200, "lost"), [uuid4() for _ in range(20)], []

    async def pay(_) -> None:
        calls.append(current().attempt)
        while rows:
            check(till.charge(path=f"rows/{rows[-1]}"))
            rows.pop()

    assert await till.state_after(pay, attempts=2, restarts=restarts) == State.DONE
    assert (len(till.charges), len(calls)) == (20, 2 + restarts)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("mode", ["settled", "pivot"])
async def test_a_repeat_that_does_not_ask_again_cannot_refuse_a_lost_write(mode, restarts):
    till = Till("lost")

    async def pay(_) -> None:
        if till.charges:
            raise Refused("too little money")
        check(till.charge())

    assert await till.state_after(pay, mode, restarts=restarts) == State.STUCK


@pytest.mark.parametrize(("uses_key", "ending"), [(True, State.DONE), (False, State.FAILED)])
async def test_a_refusal_made_of_an_sdks_timeout_is_no_refusal(uses_key, ending):
    async def pay(_) -> None:
        try:
            if (uses_key and current().key) is not None and current().attempt == 1:
                raise TimeoutError
        except TimeoutError as error:
            raise Refused("payment failed") from error

    assert await Till().state_after(pay, "settled") == ending


@pytest.mark.parametrize("fault", ["lost", 503])
async def test_a_step_that_returns_past_the_unknown_outcome_of_its_write_is_repeated(fault):
    till, results = Till(fault), []

    async def pay(_) -> None:
        with suppress(httpx.HTTPError):
            results.append(check(till.charge()))

    assert (await till.state_after(pay), len(results)) == (State.DONE, 1)


@pytest.mark.parametrize("mode", ["plain", "settled", "pivot"])
@pytest.mark.parametrize("fault", ["lost", 503, "down"])
async def test_a_fallback_is_sent_only_if_the_first_choice_cannot_have_acted(fault, mode):
    till, paid_by = Till(fault), []

    async def pay(_) -> None:
        try:
            paid_by.append(check(till.charge(path="card")).url.path)
        except httpx.HTTPError:
            paid_by.append(check(till.charge(path="wallet")).url.path)

    assert (await till.state_after(pay, mode), len(till.charges)) == (State.DONE, 1)
    assert paid_by == ["/wallet" if fault == "down" else "/card"]


@pytest.mark.parametrize(("sends_key", "ending"), [(True, State.STUCK), (False, State.FAILED)])
async def test_a_refusal_that_only_follows_a_broken_call_stands_unless_that_had_the_key(
    sends_key, ending
):
    def call(**options):
        raise ConnectionError

    async def pay(_) -> None:
        key = current().key
        try:
            call(key=key if sends_key else "cache")
        except ConnectionError:
            raise Refused("declined") from None

    assert await Till().state_after(pay, "settled") == ending


@pytest.mark.parametrize("faults", [("lost", 200), (200, "lost")])
async def test_a_step_may_look_a_lost_write_up_or_lose_one_that_follows_a_success(faults):
    till = Till(*faults)

    async def pay(_) -> None:
        try:
            check(till.charge())
            check(till.charge(path="statistics"))
        except httpx.HTTPError:
            if faults[0] == "lost":
                till.http.get("http://till.test/charge")

    assert (await till.state_after(pay), till.sent) == (State.DONE, 2)


async def test_a_trial_uses_up_no_attempt_of_a_step_that_skips_what_is_done():
    till = Till(*["lost"] * 4)

    async def pay(_) -> None:
        for sku in ("tea", "milk", "jam", "oats", "rye")[len(till.charges) :]:
            check(till.charge(path=sku))

    assert (await till.state_after(pay, attempts=5), len(till.charges)) == (State.DONE, 5)


async def in_a_loop(till, paid_by):
    for way in "card", "wallet":
        with suppress(httpx.HTTPError):
            return paid_by.append(check(till.charge(path=way)).url.path)
    raise Refused("nobody could take it")


async def by_functions(till, paid_by):
    def card():
        return till.charge(path="card")

    def wallet():
        return till.charge(path="wallet")

    for way in card, wallet:
        with suppress(Exception):
            return paid_by.append(check(way()).url.path)
    raise Refused("nobody could take it")


async def in_turn(till, paid_by):
    with suppress(httpx.HTTPError):
        return paid_by.append(check(till.charge(path="card", json=30)).url.path)
    return paid_by.append(check(till.charge(path="wallet", json=30)).url.path)


async def under_one_key(till, paid_by):
    for way in "card", "wallet":
        with suppress(httpx.HTTPError):
            headers = {"Idempotency-Key": request_key()}
            response = check(till.http.post(f"http://{way}.test/pay", headers=headers))
            return paid_by.append("/" + response.url.host.removesuffix(".test"))
    raise ConnectionError


@pytest.mark.parametrize("fall_back", [in_a_loop, by_functions, in_turn, under_one_key])
@pytest.mark.parametrize(
    ("faults", "way"),
    [
        (["lost"], "/card"),
        ([503], "/card"),
        (["lost", "down"], "/card"),
        (["down"], "/wallet"),
        (["down", "lost"], "/wallet"),
        (["down", 503, "down"], "/wallet"),
    ],
)
async def test_a_fallback_is_known_in_whatever_form_it_is_written(fall_back, faults, way):
    till, paid_by = Till(*faults), []

    async def pay(_) -> None:
        await fall_back(till, paid_by)

    assert (await till.state_after(pay), len(till.charges), paid_by) == (State.DONE, 1, [way])


async def test_an_optional_write_that_is_lost_holds_back_no_other():
    till = Till("lost")

    async def pay(_) -> None:
        with suppress(httpx.HTTPError):
            till.charge(path="statistics")
        check(till.charge())

    assert (await till.state_after(pay), till.sent) == (State.DONE, 2)


@pytest.mark.parametrize("refusals", [[402], []])
@pytest.mark.parametrize("metrics", ["200", "down"])
@pytest.mark.parametrize("first", [[], ["503"]])
async def test_a_step_may_report_a_decline_as_it_passes(refusals, metrics, first):
    till = Till(*first * len(refusals), "402", metrics)

    async def pay(_) -> None:
        try:
            check(till.charge(), refusals=refusals)
        except Refused:
            with suppress(httpx.HTTPError):
                till.charge(path="metrics")
            raise

    assert await till.state_after(pay, "pivot") == State.FAILED
    assert till.sent == (len(first) + 2 if refusals else 1)


async def test_a_step_may_fall_back_after_a_decline_that_its_service_keeps():
    till = Till("402", "lost", "402")

    async def pay(_) -> None:
        try:
            check(till.charge(path="card"), refusals=[402])
        except Refused:
            check(till.charge(path="wallet"))

    assert (await till.state_after(pay, "settled"), len(till.charges)) == (State.DONE, 1)


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize(
    ("fault", "ending"), [("down", "failed"), ("429", "failed"), (200, "stuck")]
)
async def test_a_repeats_own_check_may_refuse_if_no_write_can_have_acted(fault, ending, restarts):
    till = Till(fault)

    async def pay(_) -> None:
        if till.sent:
            raise Refused("out of stock")
        if till.charge().is_success:
            raise ConnectionError
        check(httpx.Response(503, request=httpx.Request("GET", "http://till.test")))

    assert await till.state_after(pay, "pivot", restarts=restarts) == ending


async def test_a_response_hook_may_refuse():
    till = Till("402")

    def decline(response):
        raise Refused(response.reason_phrase)

    till.http.event_hooks["response"].append(decline)

    async def pay(_) -> None:
        till.charge()

    assert (await till.state_after(pay, "pivot"), till.sent) == (State.FAILED, 1)


@pytest.mark.parametrize("preamble", ["a write", "a read elsewhere"])
async def test_a_fallback_is_known_beside_the_steps_other_requests(preamble):
    till, paid_by = Till(200, "lost"), []

    async def pay(_) -> None:
        for way in "card", "wallet":
            if preamble == "a write":
                check(till.charge(path=f"{way}/sessions"))
            else:
                till.http.get(f"http://{way}.test/health")
            with suppress(httpx.HTTPError):
                return paid_by.append(check(till.charge(path=way)).url.path)
        raise ConnectionError

    assert (await till.state_after(pay), paid_by) == (State.DONE, ["/card"])


async def test_a_loop_that_goes_on_after_a_success_is_no_fallback():
    till = Till(200, "lost")

    async def pay(_) -> str:
        for friend in "ann", "bob", "cy":
            with suppress(httpx.HTTPError):
                check(till.charge(path=friend))
        return "told"

    assert (await till.state_after(pay), till.sent) == (State.DONE, 3)
