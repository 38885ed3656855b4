import asyncio
import re
from dataclasses import dataclass
from decimal import Decimal

import pytest

from saga import Runtime, idempotent, saga, step
from saga.journal import records as r
from tests.dashboard.scenes import (
    ODD_IDS,
    ended,
    forms,
    links,
    open_shop,
    operator_of,
    page_of,
    put,
    stuck_at,
    stuck_order,
    words,
)
from tests.support import until
from tests.world import QUICK


async def stuck_payout(shop):
    shop.fail("bank", OSError("the bank is down"))
    handle = await shop.payout.options(id="p").start()
    await stuck_at(shop.runtime, "p", "1")
    return handle


async def test_resolving_an_undo_lets_the_earlier_ones_run(url):
    async with open_shop(url) as shop, operator_of(shop.runtime) as client:
        await stuck_order(shop)
        offered = await forms(client, "o")
        assert set(offered) == {"retry", "pause", "undone 1", "end"}
        del shop.faults["undo stock"]
        assert (await offered["undone 1"](note="refund 77, by phone")).status_code == 200
        assert await ended(shop.runtime, "o") == "failed"
        assert shop.left == ["card"]
        assert "refund 77, by phone" in words(await client.get("saga?id=o"))
        assert not await forms(client, "o")


async def test_a_stale_page_never_answers_for_the_next_undo(shop, client):
    await stuck_order(shop)
    stale = await forms(client, "o")
    twice = await asyncio.gather(stale["undone 1"](), stale["undone 1"]())
    assert sorted(response.status_code for response in twice) == [200, 400]
    await stuck_at(shop.runtime, "o", "0")

    for attempt in (
        stale["undone 1"](),
        stale["undone 1"](position=""),
        stale["end"](end="failed"),
        stale["retry"](),
    ):
        assert (await attempt).status_code == 400
    shop.mend()
    await ended(shop.runtime, "o")
    assert shop.left == ["card"]


async def test_a_result_answers_for_a_stuck_step(shop, client):
    handle = await stuck_payout(shop)
    submit = (await forms(client, "p"))["result 1"]
    for mistake in ("", "paid", "[" * 100_000):
        assert "is not JSON" in (await submit(result=mistake)).json()["message"]
    assert "1 MiB" in (await submit(result="1" * 2**21)).json()["message"]
    await submit(result=' "paid by wire"\r\n')
    assert await handle.result() == "paid by wire"


async def test_a_refusal_turns_the_saga_back(shop, client):
    await stuck_payout(shop)
    await (await forms(client, "p"))["refused 1"]()
    assert await ended(shop.runtime, "p") == "failed"
    assert shop.left == []


async def test_each_stuck_branch_has_its_own_answer(shop, client):
    shop.fail("hotel", OSError("down"))
    shop.fail("flight", OSError("down"))
    await shop.trip.options(id="t").start()
    await stuck_at(shop.runtime, "t", "0.0.0")
    await stuck_at(shop.runtime, "t", "0.1.0")
    await (await forms(client, "t"))["result 0.1.0"](result='"booked"')
    shop.mend()
    assert await ended(shop.runtime, "t") == "done"
    assert (await shop.runtime.status("t")).resolves[0].position == "0.1.0"
    assert "hotel" in shop.left


async def test_cancel_undoes_the_steps_and_says_when_it_is_too_late(shop, client):
    gate = shop.hold("stock")
    await shop.payout.options(id="p").start()
    await shop.reached["stock"].wait()
    cancel = (await forms(client, "p"))["cancel"]
    assert (await cancel()).status_code == 200
    gate.set()
    assert await ended(shop.runtime, "p") == "cancelled"
    assert shop.left == []
    assert "too late" in (await cancel()).json()["message"]


async def test_retry_of_an_expired_key_warns_and_then_frees_the_step(shop, client):
    log = [
        r.Head(1, "old", "1", "{}"),
        r.Entered(1, "0", "pay", mode="settled"),
        r.Stuck(2, "expired", '"its key is too old"', "0"),
    ]
    await put(shop.runtime, {"x": log})
    assert "a second time" in words(await client.get("saga?id=x"))
    await (await forms(client, "x"))["retry"]()
    assert (await shop.runtime.status("x")).state == "running"


async def test_an_unserved_saga_can_be_ended_by_hand(shop, client):
    await put(shop.runtime, {"x": [r.Head(1, "old", "1", "{}")]})
    end = (await forms(client, "x"))["end"]
    assert (await end(end="")).status_code == 400
    await end(end="done", result="7")
    status = await shop.runtime.status("x")
    assert (status.state, status.result) == ("done", 7)
    assert "A person ended it as done" in words(await client.get("saga?id=x"))


@pytest.mark.parametrize("saga_id", ODD_IDS)
async def test_any_id_can_be_opened_and_resolved(shop, client, saga_id):
    await stuck_order(shop, saga_id)
    assert set(links(await client.get("/"), "saga?")) == {page_of(saga_id)}
    await (await forms(client, saga_id))["undone 1"]()
    await stuck_at(shop.runtime, saga_id, "0")


@pytest.mark.parametrize("body", [b"", b"[]", b'{"do": "purge"}', b'{"do": "\xff"}'])
async def test_a_malformed_action_is_turned_down(client, body):
    headers = {"content-type": "application/json"}
    assert (await client.post("act?id=o", content=body, headers=headers)).status_code == 400


async def test_a_page_from_before_a_step_was_entered_cannot_end_the_saga(shop, client):
    await put(shop.runtime, {"x": [r.Head(1, "old", "1", "{}")]})
    end = (await forms(client, "x"))["end"]
    await shop.runtime.journal.writer.log("x").write(r.Entered(2, "0", "pay", undo="refund"))
    assert "moved on" in (await end(end="failed")).json()["message"]
    assert (await shop.runtime.status("x")).state == "running"


async def shows(client, saga_id, text):
    async def there():
        return text in words(await client.get(page_of(saga_id)))

    await until(there)


async def test_a_pause_says_when_its_call_has_ended_and_the_next_is_done_by_hand(shop, client):
    gate = shop.hold("undo card")
    await shop.order.options(id="o").start()
    await shop.reached["undo card"].wait()
    await (await forms(client, "o"))["pause"]()
    await shows(client, "o", "a call may still be in flight")
    assert set(await forms(client, "o")) == {"resume"}
    gate.set()
    await shows(client, "o", "Paused, with no call in flight")
    await (await forms(client, "o"))["undone 0"]()
    await shows(client, "o", "not made, since a person answered for it")
    resume = (await forms(client, "o"))["resume"]
    await resume()
    assert await ended(shop.runtime, "o") == "failed"
    assert shop.undone == ["card"]
    assert (await resume()).status_code == 400
    assert re.search("paused it .* resumed it", words(await client.get("saga?id=o")))


async def test_a_paused_saga_takes_a_result_for_a_step_that_it_has_not_entered(shop, client):
    gate = shop.hold("stock")
    handle = await shop.payout.options(id="p").start()
    await shop.reached["stock"].wait()
    await (await forms(client, "p"))["pause"]()
    gate.set()
    await shows(client, "p", '"bank"')
    await (await forms(client, "p"))["result 1"](result='"paid by wire"')
    await (await forms(client, "p"))["resume"]()
    assert await handle.result() == "paid by wire"
    assert shop.calls == ["stock"]


async def test_the_latest_error_is_on_top(shop, client):
    await stuck_payout(shop)
    shop.fail("bank", PermissionError("401"))
    await shows(client, "p", "(position 1) PermissionError: 401")


async def test_a_result_that_no_node_has_checked_is_not_called_recorded(shop, client):
    entered = r.Entered(1, "0", "pay", mode="settled")
    log = [r.Head(1, "old", "1", "{}"), entered, r.Stuck(2, "step", '"down"', "0")]
    await put(shop.runtime, {"x": log})
    answer = await (await forms(client, "x"))["result 0"](result="7")
    assert "awaits its check" in answer.json()["message"]
    assert "position 0 awaits its check" in words(await client.get("saga?id=x"))


@dataclass
class Receipt:
    amount: Decimal


async def test_a_typed_result_is_checked_by_field_and_keeps_its_digits():
    @idempotent(retry=QUICK)
    async def wire() -> Receipt:
        raise OSError("down")

    @saga
    async def pay() -> Receipt:
        return await step(wire).settle()

    async with Runtime("memory://", [pay], grace=0) as runtime, operator_of(runtime) as client:
        handle = await pay.options(id="p").start()
        await stuck_at(runtime, "p", "0")
        submit = (await forms(client, "p"))["result 0"]
        misfit = await submit(result='{"sum": 1}')
        assert (
            misfit.status_code == 400 and "field `amount`" in misfit.text and "shape" in misfit.text
        )
        assert "Recorded" in (await submit(result='{"amount": 0.1000000000000000000010}')).text
        assert str((await handle.result()).amount) == "0.1000000000000000000010"


async def test_the_attempt_that_succeeded_is_shown_past_the_sixteenth(shop, client):
    shop.fail("bank", OSError("down"), times=20)
    await shop.payout.options(id="p").start()
    await ended(shop.runtime, "p")
    assert re.search(r"4 more 21 \S+ UTC \S+ \w+ done", words(await client.get("saga?id=p")))


async def test_a_cancel_that_is_kept_for_the_resume_is_not_called_too_late(world):
    @saga
    async def order() -> None:
        await world.undoable("pay")
        await step(world.do, "ship").pivot()

    async with Runtime("memory://", [order]) as runtime, operator_of(runtime) as client:
        gate = world.hold("pay")
        await order.options(id="o").start()
        await world.reached["pay"].wait()
        await runtime.pause("o")
        gate.set()
        await shows(client, "o", '"ship"')
        answer = await (await forms(client, "o"))["cancel"]()
        assert answer.status_code == 200 and "on resume it is undone" in answer.text
        await runtime.resume("o")
        assert await ended(runtime, "o") == "cancelled"


async def test_a_reversal_that_a_person_has_finished_is_ended_as_done(world, abc):
    async with Runtime("memory://", [abc], grace=0) as runtime, operator_of(runtime) as client:
        await abc.options(id="o")()
        world.fail("undo c", OSError("down"))
        reversal = await runtime.reverse("o")
        await stuck_at(runtime, reversal.id, "2")
        page = await client.get(page_of(reversal.id))
        [ending] = re.findall(r'<option value="(\w+)">\w+: I undid every step', page.text)
        await (await forms(client, reversal.id))["end"](end=ending)
        assert await ended(runtime, reversal.id) == "done"
