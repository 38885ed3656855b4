import html
import json
import re

import pytest

from saga import Runtime
from saga.journal import records as r
from tests.dashboard.scenes import (
    HOSTILE,
    ODD_IDS,
    ended,
    finished,
    links,
    page_of,
    put,
    stuck_at,
    stuck_order,
    words,
)

EXPIRED = [
    r.Head(1, "old", "1", "{}"),
    r.Entered(1, "0", "pay", mode="settled"),
    r.Stuck(2, "expired", '"its key is too old"', "0"),
]


async def dry_run(client, link):
    """Give the page, the ids that it counted, and a function that sends a batch of them."""
    page = await client.get(link)
    form = re.search(r'action="(act-on-many[^"]*)" data-ids="([^"]*)"', page.text)
    target, ids = map(html.unescape, form.groups()) if form else ("", "[]")

    async def send(ids, **more):
        return (await client.post(target, json={"ids": ids, **more})).json()

    return page, json.loads(ids), send


async def waiting_payout(shop, saga_id, **options):
    shop.fail("bank", OSError("the bank is down"))
    await shop.payout.options(id=saga_id, **options).start()
    await stuck_at(shop.runtime, saga_id, "1")


async def test_stuck_sagas_are_grouped_and_each_group_leads_to_its_members(shop, client):
    for saga_id in "abc":
        await stuck_order(shop, saga_id)
    await waiting_payout(shop, "p")
    await put(shop.runtime, {"x": EXPIRED})
    front = await client.get("/")
    assert re.search(
        "waiting for a person 1 saga 1 old on pay .* its key is too old .*"
        " retrying by themselves 4 sagas 3 order on undo : OSError .*refunds are down.*"
        " Next attempt .* 1 payout on do : OSError .*the bank is down",
        words(front),
    )
    members = [links(await client.get(x), "saga?") for x in links(front, "./?state=stuck&")]
    assert members == [[*map(page_of, ids)] for ids in ("x", "abc", "p")]
    planned = [(await dry_run(client, x))[1] for x in links(front, "bulk?") if "do=pause" in x]
    assert planned == [["x"], ["a", "b", "c"], ["p"]]


async def test_a_bulk_cancel_acts_only_on_those_it_counted_that_still_match(shop, client):
    for saga_id in "abc":
        await waiting_payout(shop, saga_id, tags={"bank": "north"})
    await waiting_payout(shop, "other", tags={"bank": "northeast"})
    listed = await client.get("/?tag=bank%3Dnorth&state=stuck")
    [link] = [x for x in links(listed, "bulk?") if "do=cancel" in x]
    page, ids, send = await dry_run(client, link)
    assert "Cancel 3 sagas?" in words(page)

    await waiting_payout(shop, "later", tags={"bank": "north"})
    await shop.runtime.resolve("c", result="paid")
    first = await send(ids[:1])
    last = await send(ids[1:], so_far=first["so_far"])
    assert last["message"] == "Cancelled 2 sagas.\n1 left out: moved on meanwhile."
    shop.mend()
    states = [await ended(shop.runtime, x) for x in ("a", "b", "c", "other", "later")]
    assert states == ["cancelled", "cancelled", "done", "done", "done"]
    reserved = {key for key, effect in shop.effects.items() if effect == "stock"}
    assert reserved == {"c#0", "other#0", "later#0"}


async def test_a_bulk_retry_repeats_an_expired_key_only_when_told_to(shop, client):
    await put(shop.runtime, {"x": EXPIRED})
    page, ids, _ = await dry_run(client, "bulk?do=retry")
    assert not ids and "1 left out: past key_ttl" in words(page)
    await client.post("act-on-many?do=retry", json={"ids": ["x"]})
    assert (await shop.runtime.status("x")).state == "stuck"
    page, ids, send = await dry_run(client, *links(page, "bulk?"))
    assert "a second time" in words(page)
    await send(ids)
    assert (await shop.runtime.status("x")).state == "running"


async def test_each_batch_of_retries_is_spread_after_the_one_before(shop, client):
    log = [*EXPIRED[:2], r.Stuck(2, "step", '"down"', "0"), r.Release(2, 1e12)]
    await put(shop.runtime, {"a": log, "b": log})
    _, _, send = await dry_run(client, "bulk?do=retry")
    await send(["a"])
    await send(["b"], so_far={"count": 10_000})
    folds = await shop.runtime.journal.folds(["a", "b"])
    assert folds["b"].wake - folds["a"].wake >= 50


async def test_any_id_can_be_paused_and_resumed_in_bulk(shop, client):
    ids = [*ODD_IDS, "\u202e'\\"]
    await put(shop.runtime, {id: [r.Head(1, HOSTILE, "1", "{}")] for id in ids})
    for verb, state in ("pause", "paused"), ("resume", "running"):
        page, counted, send = await dry_run(client, f"bulk?do={verb}")
        assert "<img src=x" not in page.text
        await send(counted)
        assert [x.id for x in await shop.runtime.list(state)] == ids


@pytest.mark.parametrize(
    ("query", "body"),
    [
        ("do=purge", {"ids": ["x"]}),
        ("do=cancel&retries=maybe", {"ids": ["x"]}),
        ("do=cancel", {}),
        ("do=cancel", {"ids": ["x", ""]}),
        ("do=cancel", {"ids": ["x"] * 1001}),
        ("do=cancel", {"ids": ["x"], "so_far": {"count": -1}}),
    ],
)
async def test_a_malformed_batch_does_nothing(shop, client, query, body):
    await put(shop.runtime, {"x": EXPIRED[:1]})
    assert (await client.post(f"act-on-many?{query}", json=body)).status_code == 400
    assert (await shop.runtime.status("x")).state == "running"


async def test_search_finds_any_part_of_an_id_or_a_tag_in_any_case(shop, client):
    await put(shop.runtime, {"ORD-2026-48213": finished(), "ORD-2026-1": finished()})
    await waiting_payout(shop, "p", tags={"customer": "Ada"})
    for typed, found in ("48213", "ORD-2026-48213"), ("ord-2026-4", "ORD-2026-48213"), ("ada", "p"):
        assert links(await client.get("/", params={"q": typed}), "saga?") == [page_of(found)]


async def test_a_dead_node_is_listed_with_when_it_was_last_seen(shop, client, journal_url):
    async with Runtime(journal_url, node="worker-2") as other:
        other.node.crash()
    await shop.runtime.declare_dead("worker-2")
    shown = words(await client.get("/nodes"))
    assert re.search(r"1 alive, 1 dead .* worker-2 \S+ dead .* Last seen [-\d: ]+ UTC", shown)
