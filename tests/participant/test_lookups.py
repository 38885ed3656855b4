"""Only a GET that is answered tells what became of a write, or that there is nothing to undo."""

from contextlib import suppress

import httpx
import pytest

from saga import Refused, State, current, step
from saga.participant import allow_skip
from saga.participant.client import READ_ONLY, check, request_key, send_key
from tests.participant.test_hidden_failures import ROLES, Services, ending, slowly
from tests.participant.test_lost_replies import Till
from tests.participant.test_slips import answering, nothing

pytestmark = pytest.mark.parametrize("hooks", [(send_key,), ()])


def writes(services):
    return [path for path in services.effects if "search" not in path]


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("fault", ["503", "429", "401", "down"])
async def test_a_lookup_that_fails_opens_no_fallback(hooks, fault, role):
    services = Services(hooks, card=[504], search=[fault])

    async def move() -> None:
        try:
            check(services.post("card"))
        except httpx.HTTPError:
            with suppress(httpx.HTTPError):
                if services.http.get("http://shop.test/search").is_success:
                    return
            check(services.post("wallet"))

    assert (await ROLES[role](move)).state != State.STUCK
    assert writes(services) == ["card"]


@pytest.mark.parametrize("role", ROLES)
@pytest.mark.parametrize("mails", [False, True])
@pytest.mark.parametrize("fault", ["503", "429"])
async def test_a_get_in_passing_does_not_hide_a_failed_write(hooks, fault, mails, role):
    services = Services(hooks, money=[fault])

    async def move() -> None:
        if mails:
            check(services.post("mail"))
        with suppress(Exception):
            check(services.post("money"))
        services.http.get("http://shop.test/search")

    assert (await ROLES[role](move)).state != State.STUCK
    assert writes(services) == ["mail"] * mails + ["money"]


@pytest.mark.parametrize("way", ["in the except", "afterwards", "afterwards, and says so"])
async def test_an_undo_may_look_up_a_write_that_is_never_confirmed(hooks, way):
    services = Services(hooks, refund=[500] * 999)

    async def repay() -> None:
        try:
            check(services.post("refund"))
        except httpx.HTTPError:
            if way == "in the except":
                check(services.http.get("http://shop.test/search"))
                return
        check(services.http.get("http://shop.test/search"))
        if "says so" in way:
            allow_skip()

    status = await ROLES["undo"](repay)
    assert "allow_skip" in status.stuck_on if way == "afterwards" else status.state == State.FAILED


@pytest.mark.parametrize("mails", [False, True])
@pytest.mark.parametrize("faults", [["503"], ["429"], ["401"], ["down"], [200, "503"]])
async def test_an_undo_whose_search_has_failed_is_repeated(hooks, faults, mails):
    services = Services(hooks, search=faults)

    async def repay() -> None:
        for item in "ab":
            with suppress(httpx.TransportError):
                if services.http.get("http://shop.test/search", params={"item": item}).is_success:
                    check(services.post(f"refund-{item}"))
        if mails:
            check(
                services.http.post("http://mail.test/mail", json={"idempotency_key": request_key()})
            )

    assert (await ROLES["undo"](repay)).state == State.FAILED
    assert writes(services) == ["mail"] * mails + ["refund-a", "refund-b"]


@pytest.mark.parametrize("fault", ["503", "429", "down"])
async def test_a_write_to_the_same_host_does_not_hide_an_undos_failed_search(hooks, fault):
    services = Services(hooks, search=[fault])

    async def repay() -> None:
        with suppress(httpx.TransportError):
            if services.http.get("http://shop.test/search").is_success:
                check(services.post("refund"))
        check(services.post("audit"))

    assert (await ROLES["undo"](repay)).state == State.FAILED
    assert sorted(writes(services)) == ["audit", "refund"]


@pytest.mark.parametrize("way", ["another host", "marked", "finds nothing"])
async def test_an_undo_may_do_without_a_lookup(hooks, way):
    services = Services(hooks, search=["404" if way == "finds nothing" else "503"] * 999)

    async def pay() -> None:
        check(services.post("charge"))

    async def repay() -> None:
        host = "rates" if way == "another host" else "shop"
        services.http.get(
            f"http://{host}.test/search", extensions=READ_ONLY if way == "marked" else {}
        )
        check(services.post("refund"))

    status = await ending(lambda: step(slowly(pay)).undo(slowly(repay)), fails=True)
    assert (status.state, services.tills["search"].sent) == (State.FAILED, 1)


@pytest.mark.parametrize("role", ROLES)
async def test_a_repeat_whose_search_has_failed_does_not_create_again(hooks, role):
    created, searches = [], iter([200, 503])

    def answer(request):
        if request.method == "GET":
            return httpx.Response(next(searches, 200), json=created)
        created.append("charge")
        raise httpx.ReadTimeout("lost")

    http = httpx.Client(transport=httpx.MockTransport(answer), event_hooks={"request": [*hooks]})

    async def move() -> None:
        found = http.get("http://shop.test/charges")
        if not (found.is_success and found.json()):
            check(http.post("http://shop.test/charges", json={"reference": current().key}))

    assert ((await ROLES[role](move)).state != State.STUCK, created) == (True, ["charge"])


async def test_a_pivot_that_has_acted_is_not_turned_back_by_a_check_in_its_repeat(hooks):
    services, undone = Services(hooks), []

    async def pay() -> None:
        if services.effects:
            raise Refused("already paid")
        check(services.post("charge"))
        raise ConnectionError("no receipt")

    steps = lambda: step(slowly(nothing)).undo(undone.append, 1), lambda: step(slowly(pay)).pivot()
    assert ((await ending(*steps)).state, undone) == (State.STUCK, [])


@pytest.mark.parametrize("key", ["order-7", None])
async def test_an_undo_that_sends_its_steps_key_to_another_path_is_stuck(hooks, key):
    till = Till(hooks=hooks)

    async def pay() -> None:
        check(till.charge(key or current().key))

    async def repay() -> None:
        check(till.charge(key or current().step_key, path="refund"))

    assert "same keys" in (await ending(lambda: step(slowly(pay)).undo(repay), fails=True)).stuck_on


@pytest.mark.parametrize("role", [*ROLES, "plain"])
@pytest.mark.parametrize("fault", ["401", "429"])
async def test_code_that_only_logs_that_its_write_was_turned_away_is_repeated(hooks, fault, role):
    services, log = Services(hooks, money=[fault]), []

    async def move() -> None:
        log.append(services.post("money").status_code)

    plain = lambda fn: ending(lambda: step(slowly(fn)).undo(nothing))  # noqa: E731
    assert (await ROLES.get(role, plain)(move)).state != State.STUCK
    assert services.effects == ["money"]


async def test_an_undo_may_find_gone_what_its_earlier_attempt_deleted(hooks):
    http, _ = answering(None, 404, hooks=hooks)

    async def release() -> None:
        response = http.delete("/holds/1", headers={"Idempotency-Key": request_key()})
        if response.status_code != 404:
            check(response)

    assert (await ROLES["undo"](release)).state == State.FAILED
