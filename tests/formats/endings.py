"""What each saga of the kept journals still owes, and how it ends."""

import asyncio

import pytest

from saga import Cancelled, IdConflict, NoSuchSaga, Refused, Runtime, Timeout
from saga.admin import transfer
from tests.formats.depot import CRATE, Depot
from tests.formats.shop import PARCEL, THROWAWAY_KEY, WRITTEN, Owed, Shop

# Each saga's state as stored, its result or error, and the calls that it still owes, in order.
FIRST = {
    "done": ("done", ["did a", "did b"], []),
    "failed": ("failed", Refused, []),
    "failed in a branch": ("failed", Refused, []),
    "cancelled": ("cancelled", Cancelled, []),
    "timed out": ("cancelled", Timeout, []),
    "undone by hand": ("failed", Refused, []),
    "answered by hand": ("done", "found it", []),
    "refused by hand": ("failed", Refused, []),
    "ended by hand": ("failed", Cancelled, []),
    "mended": ("done", ["did a", "one"], []),
    "purged": ("purged", NoSuchSaga, []),
    "in mid-step": ("running", ["did a", "did hangs", "did c"], ["1 hangs", "2 c"]),
    "in branches": ("running", (["did a", "did hangs"], ["did b"], None), ["0.0.1 hangs"]),
    "in an except branch": ("running", 51, ["1 hangs"]),
    "in a pipeline": ("running", ["did a", "did hangs"], ["1 hangs"]),
    "parent": ("running", ["did a", "did hangs"], ["0 hangs"]),
    "parent#0/0": ("done", ["did a"], []),
    "past its pivot": ("running", "did hangs", ["2 hangs"]),
    "sleeping": ("running", (WRITTEN.year, "did awake"), ["4 awake"]),
    "waiting": ("running", ["one", "two"], []),
    "overdue": ("running", Timeout, ["0.undo a"]),
    "encrypted": ("running", ["did Ada Private", "one"], []),
    "values to send": ("running", [PARCEL] * 3, []),
    "one of a union": ("running", Owed(5), ["0 hangs"]),
    "values to undo": ("running", Refused, []),
    "compensating": ("compensating", Refused, ["1.undo undo hangs", "0.undo a"]),
    "being cancelled": ("compensating", Cancelled, ["1.undo hangs", "0.undo a"]),
    "stuck on an undo": ("stuck", Refused, ["1.undo undo fails", "0.undo a"]),
    "stuck on a step": ("stuck", "did fails", ["1 fails"]),
    "stuck on its key": ("stuck", "did fails", ["0 fails"]),
    "stuck on a signal": ("stuck", ["one", "two"], []),
    "stuck on its code": ("stuck", ["did a", "one"], []),
    "stuck on crashes": ("stuck", ["did hangs"], ["0 hangs"]),
    "stuck past its pivot": ("stuck", "by hand", []),
    "held": ("stuck", ["did a", "did hangs"], ["1 hangs"]),
}
SECOND = FIRST | {
    "dropped a lock": ("running", "one", []),
    "passed a lock on": ("running", ("did a", "one"), []),
    "lends": ("running", ("one", "did a"), []),
    "lends#1.0.0/0": ("running", "one", []),
    "holds a lock": ("running", ["did a"], ["2 a"]),
    "waits for a lock": ("running", ["did a"], ["1 a"]),
    "won a deadlock": ("done", "y", []),
    "lost a deadlock": ("failed", TimeoutError, []),
    "child failed": ("failed", Refused, []),
    "child failed#0/0": ("failed", Refused, []),
    "detached": ("done", "detached#0/0", []),
    "detached#0/0": ("done", ["did a"], []),
    "child runs": ("running", ["did hangs"], []),
    "child runs#0/0": ("running", ["did hangs"], ["0 hangs"]),
    "child cancelled": ("cancelled", Cancelled, []),
    "child cancelled#0/0": ("cancelled", Cancelled, []),
    "stopped watching": ("cancelled", Cancelled, []),
    "stuck on a child": ("stuck", "by hand", []),
    "stuck on a child#0/0": ("done", ["did a"], []),
    "in a circle": ("running", Cancelled, []),
    "stuck in a circle": ("stuck", Cancelled, []),
    "reversed": ("done", ["did a", "did undo hangs"], ["1.undo undo hangs", "0.undo a"]),
    "reversed#reversal": ("compensating", [], []),
    "in round 2": ("running", "the last round", ["2:2 b", "3:2 c"]),
    "cancelled too late": ("running", Cancelled, ["2 hangs"]),
    "in a race": ("running", (1, "one"), ["0.0.0.undo a"]),
    "past a race": ("running", (1, "one"), []),
    "waits for its rate": ("running", None, ["1 daily"]),
    "nested deadline passed": ("done", "too long", []),
    "nested deadline": ("running", "too long", ["0.0.undo a"]),
    "starts later": ("running", ["did a"], ["0 a"]),
    "more values": ("running", (CRATE, 5), []),
    "encrypted secret": ("running", "hush", []),
    "paused": ("paused", "the last round", ["2 a"]),
    "stuck with no key": ("stuck", "by hand", []),
    "stuck after an effect": ("stuck", None, ["0 fails"]),
    "stuck on its copy": ("stuck", Refused, []),
    "disputed": ("stuck", "late", []),
}
SAGAS, CODE = {1: FIRST, 2: SECOND}, {1: Shop, 2: Depot}

# What `request_key()` and the hook gave for these keys in the version that wrote each format.
HTTP_KEYS = {
    1: {
        "in mid-step#1": (
            "0ed524c8-5aff-4bfe-991a-74fc71260a1e",
            '"7bcd458c-11a0-492a-9348-a210c4706518"',
            '"0ed524c85aff4bfe191a74fc71260a1e"',
        ),
        "compensating#1.undo": (
            "8c02035b-1d4e-43ce-97a6-4ed7982ae9d8",
            '"15123e40-2133-48ab-bfee-578f8814a5f7"',
            '"3d734872a39f4e3f2f4213de77ae4098";undo',
        ),
    },
    2: {
        "in mid-step#1": (
            "f17287ad-2ab6-4e6c-9255-a9d84a79391d",
            '"86a09102-fd05-4b6c-81ec-5b9f28849609"',
            '"f17287ad2ab62e6cd255a9d84a79391d"',
        ),
        "compensating#1.undo": (
            "c49437d7-b63b-4dc6-b304-852a1cb6b5a2",
            '"ff4102f0-f526-4e77-85e4-fa487bbc961d"',
            '"8ff4d6f45e04c2ec1fb06d7dd76055ab";undo',
        ),
    },
}

SIGNALS = [
    ("waiting", "second", "two"),
    ("encrypted", "first", "one"),
    ("stuck on a signal", "first", "one"),
    ("stuck on a signal", "second", "two"),
    ("values to send", "send", True),
    ("values to undo", "send", False),
    ("dropped a lock", "first", "one"),
    ("passed a lock on", "first", "one"),
    ("lends#1.0.0/0", "first", "one"),
    ("holds a lock", "first", None),
    ("in round 2", "first", "b"),
    ("in round 2", "first", "c"),
    ("in a race", "third", None),
    ("in a race", "fourth", None),
    ("past a race", "fourth", None),
    ("more values", "first", None),
    ("encrypted secret", "first", None),
]
MUST_WAIT = {"held", "stuck on its key", "waits for a lock", "paused"}
MUST_WAIT |= {"stuck with no key", "stuck on its copy"}


async def outcome(runtime, saga_id):
    try:
        return await runtime.handle(saga_id).result(timeout=30)
    except (Refused, Cancelled, TimeoutError, NoSuchSaga) as error:
        return type(error)


async def act_as_people(runtime, sagas):
    await transfer.confirm(runtime.journal, ["held"])
    await runtime.retry("stuck on its key")
    await runtime.resolve("stuck past its pivot", result="by hand")
    await runtime.signal("waiting", "first", "a repeat", key="mail-1")
    if sagas is not FIRST:
        await runtime.resume("paused")
        await runtime.retry("disputed")
        await runtime.cancel("stuck in a circle")
        await runtime.resolve("stuck on a child", result="by hand")
        await runtime.resolve("stuck with no key", result="by hand")
        await runtime.resolve("stuck on its copy", refused=True)
        await runtime.signal("in round 2", "first", "a repeat", key="mail-1")
    for saga_id, name, value in SIGNALS:
        if saga_id in sagas:
            await runtime.signal(saga_id, name, value)


async def finish(url, format=1, *, held=False):
    """Run a kept journal's sagas to their ends, which must take just the calls that they owe."""
    sagas, shop = SAGAS[format], CODE[format]()
    shop.runtime = Runtime(url, shop.sagas, keys=THROWAWAY_KEY, step_grace=0)
    async with shop.runtime as runtime:
        if held:
            await transfer.confirm(runtime.journal, sagas.keys() - {"held", "purged"})
        await outcome(runtime, "in mid-step")
        assert not shop.calls.keys() & MUST_WAIT

        await act_as_people(runtime, sagas)
        ends = await asyncio.gather(*(outcome(runtime, saga_id) for saga_id in sagas))
        with pytest.raises(IdConflict):
            await shop.brief.options(id="purged")()
        assert await shop.chain.options(id="new")(["a"]) == ["did a"]

    outcomes = dict(zip(sagas, ends, strict=True))
    assert outcomes == {id: end for id, (_, end, _) in sagas.items()}
    assert shop.calls == {"new": ["0 a"]} | {id: owed for id, (*_, owed) in sagas.items() if owed}
    assert {key: shop.http_keys[key] for key in HTTP_KEYS[format]} == HTTP_KEYS[format]
    parcels = outcomes["values to send"] + shop.returned
    assert list(map(repr, parcels)) == [repr(PARCEL)] * 5
    assert [parcel.to.model_fields_set for parcel in parcels] == [{"city"}] * 5
