import re
from typing import get_args

import pytest

from saga import Cancelled, Runtime, first, lock, receive, saga, step
from saga.admin.client import connect
from saga.dashboard.text import label
from saga.dashboard.timeline import timeline_of
from saga.journal import records as r
from saga.journal.fold import Fold
from saga.journal.mark import Sighting
from saga.journal.store import Moved
from saga.values.exceptions import describe
from tests.dashboard.scenes import (
    HOSTILE,
    finished,
    forms,
    links,
    open_shop,
    operator_of,
    page_of,
    put,
    stuck_order,
    words,
)

DAY = 86_400
HEAD = r.Head(0, "old", "1", "{}")
DOWN = describe(OSError("down"))


def drawn(log, now):
    return timeline_of(Fold.of(log), log, now, "")


async def test_the_front_page_counts_and_puts_stuck_sagas_first(shop, client):
    await stuck_order(shop)
    await put(shop.runtime, {f"new-{n}": finished() for n in range(60)})
    front = await client.get("/")
    assert "stuck 1 paused 0 running 0 compensating 0 done 60" in words(front)
    assert links(front, "saga?")[:2] == ["saga?id=o", "saga?id=new-59"]
    assert "refunds are down" in words(front)


async def test_parents_and_children_link_to_each_other(world):
    @saga
    async def bill() -> None:
        await step(world.do, "a")
        await receive("go")

    @saga
    async def month() -> None:
        await step(bill)

    async with Runtime("memory://", [month, bill]) as runtime, operator_of(runtime) as client:
        await month.options(id="m").start()
        await world.reached["a"].wait()
        assert set(links(await client.get("saga?id=m"), "saga?")) == {"saga?id=m%230%2F0"}
        assert links(await client.get("saga?id=m%230%2F0"), "saga?") == ["saga?id=m"]
        await runtime.cancel("m")
        with pytest.raises(Cancelled):
            await runtime.handle("m").result()
        assert "may stay: do (position 0) in bill" in words(await client.get("saga?id=m"))


async def test_a_reversal_and_its_original_link_to_each_other_and_show_a_race(world):
    @saga
    async def order() -> None:
        await lock("seat")
        await first(step(world.do, "a").undo(world.undo, "a"), receive("never"))

    async with Runtime("memory://", [order]) as runtime, operator_of(runtime) as client:
        await order.options(id="o")()
        world.hold("undo a")
        await runtime.reverse("o")
        await world.reached["undo a"].wait()
        assert links(await client.get("saga?id=o"), "saga?") == ["saga?id=o%23reversal"]
        page = await client.get("saga?id=o%23reversal")
        world.holds["undo a"].set()
    assert links(page, "saga?") == ["saga?id=o"] and "never commit" not in words(page)
    assert "1 first" in words(page) and "o#1.0.0" in words(page) and "holds the lock" in words(page)


async def test_unserved_sagas_stand_out_on_every_page(shop, client):
    await stuck_order(shop)
    await put(shop.runtime, {"over": finished()})
    assert 'unserved"' not in (await client.get("/")).text
    await put(shop.runtime, {"lost": [r.Head(1, "order", "0", "{}")]})
    for page in ("/", "/nodes"):
        assert "1 unfinished saga has no node" in words(await client.get(page))
    assert (await client.get("/")).text.count("pill unserved") == 1
    assert "No live node serves order version 0" in words(await client.get("saga?id=lost"))
    assert "worker-1" in words(await client.get("/nodes"))


async def test_search_and_paging_reach_every_saga_once(url):
    async with Runtime(url) as runtime, operator_of(runtime) as client:
        await put(runtime, {"a/1": finished()})
        await put(runtime, {f"a/1{n}": finished() for n in range(120)})
        await put(runtime, {"b": finished(name="other"), "a%": [HEAD]})

        async def found(link):
            page = await client.get(link)
            following = re.search(r'href="([^"]*)" rel="next"', page.text)
            rest = await found(following[1].replace("&amp;", "&")) if following else []
            return links(page, "saga?") + rest

        assert len(everything := await found("/")) == len(set(everything)) == 123
        assert len(matches := await found("/?q=+a/1+")) == len(set(matches)) == 121
        assert matches[0] == page_of("a/1")
        assert await found("/?q=a%25") == await found("/?state=Running") == [page_of("a%")]
        assert await found("/?name=other") == [page_of("b")]
        assert "No saga matches" in words(await client.get("/?q=a_"))
        for field in "q", "name", "tag", "after":
            assert "holds a NUL" in words(await client.get(f"/?{field}=%00"))


@pytest.mark.parametrize(
    ("path", "status", "says"),
    [
        ("saga?id=none", 404, "holds no saga 'none'"),
        ("saga?id=gone", 404, "ended as done, and was purged"),
        ("saga", 400, "id is empty"),
        ("saga?id=%00", 400, "NUL"),
        ("?state=odd", 400, "'odd' is no state"),
        ("?q=gone", 200, "gone old version 1 purged"),
    ],
)
async def test_a_wrong_address_is_explained(shop, client, path, status, says):
    await put(shop.runtime, {"gone": [r.Purged(2, "old", "1", 1, "done", 1)]})
    response = await client.get(path)
    assert response.status_code == status and says in words(response)


async def test_stored_text_stays_text(shop, client):
    await stuck_order(shop, HOSTILE, reason=f"{HOSTILE}\u202e\x1b")
    await (await forms(client, HOSTILE))["undone 1"](note=HOSTILE)
    await put(shop.runtime, {"n": [r.Head(1, HOSTILE, HOSTILE, "{}", caller=HOSTILE)]})
    for page in ("/", page_of(HOSTILE), page_of("n"), page_of(f"{HOSTILE}!")):
        response = await client.get(page)
        assert "{{ 7*7 }}" in words(response)
        assert not re.search("<img src=x|\u202e|\x1b", response.text)


@pytest.mark.parametrize("cause", get_args(r.Cause))
async def test_every_cause_of_being_stuck_is_told_at_the_top(shop, client, cause):
    position = "" if cause in ("code", "body", "crashes") else "0"
    entered = r.Entered(0, "0", "pay", undo="refund", mode="settled")
    log = [HEAD, entered, r.Stuck(1, cause, '"why so"', position)]
    if cause == "misfit":  # which takes back an answer
        log[2:2] = r.Stuck(1, "step", '"no reply"', "0"), r.Resolve(1, "result", "0", "1")
    await put(shop.runtime, {"x": log})
    assert re.search("Stuck on .* why so .* Timeline", words(await client.get("saga?id=x")))


async def test_a_waiting_saga_says_what_for(shop, client):
    wait = r.Entered(0, "0", "receive", mode="builtin", signal="paid", wake=DAY)
    await put(shop.runtime, {"x": [r.Head(0, "order", "1", "{}"), wait, r.Release(0)]})
    assert "waits for the signal paid until 1970-01-02" in words(await client.get("saga?id=x"))


async def test_a_held_saga_offers_no_retry(shop, client):
    await put(shop.runtime, {"x": [HEAD, r.Hold(1, True)]})
    assert "Held since its import" in words(await client.get("saga?id=x"))
    assert "retry" not in await forms(client, "x")


async def test_encrypted_data_is_shown_only_with_its_key(sqlite_url):
    key = "5e" * 32
    async with open_shop(sqlite_url, keys=key) as shop:
        await stuck_order(shop, reason="a private matter")
    for keys in (None, key):
        async with connect(sqlite_url, keys=keys) as desk, operator_of(desk) as client:
            for page in ("/", "saga?id=o"):
                text = words(await client.get(page))
                assert ("a private matter" in text) == bool(keys) == ("(encrypted)" not in text)


async def test_a_long_saga_opens_where_it_is_stuck_and_has_pages(shop, client):
    stuck = [r.Entered(2e4, "10000", "last", mode="settled"), r.Stuck(2e4, "step", '""', "10000")]
    await put(shop.runtime, {"x": finished(10_000)[:-1] + stuck})

    async def lanes(page):
        response = await client.get(f"saga?id=x&page={page}")
        assert len(response.content) < 200_000
        return [int(n) for n in re.findall(r'id="step-(\d+)"', response.text)]

    assert await lanes("") == await lanes("999") == [10_000]
    assert await lanes("2") == list(range(100, 200))


async def test_huge_values_are_cut(shop, client):
    await put(shop.runtime, {"x": finished(1, value=f'"{"v" * (2**23 - 2)}"')})
    page = await client.get("saga?id=x")
    assert len(page.content) < 20_000 and "8,388,608 characters in all" in page.text


async def test_the_front_page_reads_a_bounded_amount(shop, client, monkeypatch):
    stuck = [r.Head(0, "old", "1", f'"{"v" * 2**20}"'), r.Stuck(1, "code", '"changed"')]
    await put(shop.runtime, {f"s{n}": stuck for n in range(30)})
    store, read = shop.runtime.journal.store, []
    monkeypatch.setattr(store, "read", lambda ids, real=store.read: read.extend(ids) or real(ids))
    assert len(links(await client.get("/?state=stuck"), "saga?")) == 30
    assert [id for id in read if not id.startswith("$saga/")] == ["s0", "s1"]


async def test_lost_writes_are_shown_with_their_cause(shop, client):
    await put(shop.runtime, {"x": [r.Head(1, "old", "1", "{}")]})
    witness = shop.runtime.journal.witness
    witness.doubt(Sighting("x", 2, 1))
    await witness.settle()
    for page in "/", "saga?id=x":
        assert "may have lost writes" in (text := (await client.get(page)).text)
        assert "as after a restore" in text


async def test_a_deadline_beyond_the_calendar_is_shown(shop, client):
    await put(shop.runtime, {"x": [r.Head(1, "old", "1", "{}", deadline=1e15)]})
    assert (await client.get("saga?id=x")).status_code == 200


def test_a_sleep_of_a_day_does_not_squash_the_steps():
    log = [
        r.Head(0, "old", "1", "{}", deadline=7 * DAY),
        *(r.Entered(0, "0", "before"), r.Done(0.02, "0")),
        *(r.Entered(0.02, "1", "sleep", mode="builtin"), r.Done(DAY, "1")),
        *(r.Entered(DAY, "2", "after"), r.Done(DAY + 0.04, "2")),
    ]
    timeline = drawn(log, now=DAY + 0.04)
    scale = timeline.scale
    before, _, after = (scale.width(a.start, a.end) for x in timeline.lanes for a in x.forward)
    assert before > 20 and after == pytest.approx(2 * before, abs=0.1)
    assert [round(cut.seconds / DAY) for cut in scale.cuts] == [1, 6]
    assert scale.x(timeline.marks["now"]) < scale.x(timeline.marks["deadline"]) < 100


def test_a_lane_has_its_attempts_going_forward_and_coming_back():
    log = [
        *(HEAD, r.Claim(0, "a", 1), r.Entered(0, "0", "pay", undo="refund"), r.Claim(1, "b", 2)),
        *(r.Again(1, "0", 2), r.Erred(2, "0", DOWN), r.Again(3, "0", 3), r.Done(4, "0")),
        r.Abort(4),
    ]
    for n in range(1, 1000):
        log += [r.Undoing(10 * n, "0", n), r.Erred(10 * n + 1, "0", DOWN)]
    [lane] = drawn([*log, r.Undoing(10_000, "0", 1000)], now=10_005).lanes
    forward = [(a.start, a.end, a.result) for a in lane.forward]
    assert forward == [(0, 1, "lost"), (1, 2, "failed"), (3, 4, "done")]
    assert [a.number for a in lane.back] == [1, 2, 3, 999, 1000]
    assert (lane.back[-1].result, lane.back[-1].end, lane.state) == ("running", 10_005, "undoing")


def test_the_steps_of_a_branch_stay_together():
    log = [HEAD, *(r.Entered(0, at, "s") for at in ("0.10.0", "0.2.0", "0.10.1", "0.2.1", "1"))]
    lanes = [(x.slot.entered.position, x.opens_scope) for x in drawn(log, now=1).lanes[:4]]
    assert lanes == [("0.2.0", True), ("0.2.1", False), ("0.10.0", True), ("0.10.1", False)]


async def test_signals_that_were_never_read_are_counted_and_shown(shop, client):
    await put(shop.runtime, {"x": [HEAD, r.Signal(1, "paid", "k1", "4200"), r.End(2, "done")]})
    assert "never read: 1" in words(await client.get("/"))
    shown = words(await client.get("/saga?id=x"))
    assert "1 signal that it will never read paid key k1" in shown


async def test_clock_times_are_in_the_text(shop, client):
    await put(shop.runtime, {"x": finished(1, at=3723.25)})
    shown = words(await client.get("saga?id=x"))
    assert "Attempts 1 1970-01-01 01:02:03.250 UTC" in shown
    assert "01:02:04.250 UTC +1 s Ended as done" in shown
    assert "1970-01-01 01:02:04 UTC" in words(await client.get("/"))


async def test_a_saga_that_was_ended_by_hand_has_no_call_under_way(shop, client):
    await stuck_order(shop)
    await shop.runtime.resolve("o", end="failed")
    pills = re.findall(r'class="pill (\w+)', (await client.get("saga?id=o")).text)
    assert pills == ["failed", "done", "unfinished"]


def test_only_what_could_disguise_an_id_is_spelled_out():
    scotland = "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"
    for text in ("👩\u200d💻", "❤\ufe0f\u200d🔥", "\U0001fae9", "می\u200cروم", scotland):
        assert label(text) == text
    for text in ("a\u200db", "é\u202e", "a\xa0b", "é\U000e0067", "\u2065"):
        assert label(text).isprintable()


async def test_a_credential_in_a_stored_value_is_not_shown(shop, client):
    secret = "4eC39HqLyjWDarjtT1zdp7dc"
    result = f'{{"id":"pi_1","client_secret":"{secret}","db":"redis://ann:{secret}@db"}}'
    log = [
        r.Head(0, "old", "1", f'{{"password":"{secret}","long":"{"x" * 5000}"}}'),
        r.Signal(1, "paid", "k", result),
        r.Entered(1, "0", "pay", undo="refund"),
        r.Done(2, "0", result),
        r.Entered(3, "1", "ship", mode="settled"),
        r.Resolve(4, "result", "1", result),
        r.Late(5, "1", result),
        r.Abort(6),
        r.Undoing(7, "0"),
        r.Stuck(8, "undo", '"down"', "0"),
    ]
    await put(shop.runtime, {"x": log})
    page = words(await client.get("saga?id=x"))
    assert page.count("pi_1") >= 4 and secret not in page
    assert secret not in repr(await shop.runtime.status("x"))


async def test_a_journal_that_has_moved_is_out_of_reach_and_no_bad_request(
    shop, client, monkeypatch
):
    async def moved():
        raise Moved("the server has restarted")

    monkeypatch.setattr(shop.runtime.store, "counts", moved)
    assert (await client.get("/")).status_code == 503
