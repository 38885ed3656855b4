"""Journals that earlier versions wrote still open, and their sagas end as they should."""

import asyncio
import re
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from msgspec.structs import fields

from saga import Cancelled, IdConflict, NoSuchSaga, Refused, Runtime, Timeout, values
from saga.admin import transfer
from saga.admin.client import connect
from saga.journal.records import AnyRecord, Purged
from saga.journal.store import FORMAT, UNFINISHED
from tests.formats.kept import FOLDERS, HERE, all_rows, copy_of
from tests.formats.shop import PARCEL, THROWAWAY_KEY, WRITTEN, Owed, Shop

# Each saga's state as stored, its result or error, and the calls that it still owes, in order.
SAGAS = {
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


@pytest.fixture(params=FOLDERS, ids=lambda folder: f"format {folder.name}")
def folder(request):
    return request.param


@pytest.fixture(params=["sqlite", "log", "sql", "export"])
def kind(request):
    return request.param


@pytest.fixture
def copy(request, folder, kind, tmp_path):
    return copy_of(folder / f"sagas.{kind}", request, tmp_path)


async def outcome(runtime, saga_id):
    try:
        return await runtime.handle(saga_id).result(timeout=60)
    except (Refused, Cancelled, Timeout, NoSuchSaga) as error:
        return type(error)


def test_every_earlier_format_has_its_journals():
    assert {folder.name for folder in FOLDERS} >= set(map(str, range(1, FORMAT)))


async def test_a_kept_journal_shows_each_saga_as_it_was_left(copy, kind):
    async with connect(copy, access="read") as desk:
        states = {row.id: row.state for row in await all_rows(desk)}
        statuses = {status.id: status for status in await desk.list()}
    held = dict.fromkeys(UNFINISHED, "stuck") if kind == "export" else {}
    assert states == {id: held.get(state, state) for id, (state, _, _) in SAGAS.items()}
    assert {id: status.state for id, status in statuses.items()} | {"purged": "purged"} == states
    assert statuses["done"].caller == "web"
    assert "sold out" in statuses["failed"].error
    assert statuses["undone by hand"].resolves[0].note == "refunded by phone"
    assert statuses["encrypted"].args == "(encrypted)"


async def test_a_committed_saga_of_a_kept_journal_can_be_reversed(copy):
    shop = Shop()
    async with Runtime(copy, shop.sagas, keys=THROWAWAY_KEY, grace=0) as runtime:
        assert await (await runtime.reverse("done")).result() == []
    assert shop.calls["done"] == ["1.undo b", "0.undo a"]


async def test_the_sagas_of_a_kept_journal_end_with_just_the_calls_that_they_owe(copy, kind):
    shop = Shop()
    async with Runtime(copy, shop.sagas, keys=THROWAWAY_KEY) as runtime:
        if kind == "export":
            await transfer.confirm(runtime.journal, SAGAS.keys() - {"held", "purged"})
        await outcome(runtime, "in mid-step")
        assert not shop.calls.keys() & {"held", "stuck on its key"}

        await transfer.confirm(runtime.journal, ["held"])
        await runtime.retry("stuck on its key")
        await runtime.resolve("stuck past its pivot", result="by hand")
        await runtime.signal("waiting", "first", "a repeat", key="mail-1")
        for saga_id, name, value in [
            ("waiting", "second", "two"),
            ("encrypted", "first", "one"),
            ("stuck on a signal", "first", "one"),
            ("stuck on a signal", "second", "two"),
            ("values to send", "send", True),
            ("values to undo", "send", False),
        ]:
            await runtime.signal(saga_id, name, value)
        ends = await asyncio.gather(*(outcome(runtime, saga_id) for saga_id in SAGAS))
        with pytest.raises(IdConflict):
            await shop.brief.options(id="purged")()
        assert await shop.chain.options(id="new")(["a"]) == ["did a"]

    outcomes = dict(zip(SAGAS, ends, strict=True))
    assert outcomes == {id: end for id, (_, end, _) in SAGAS.items()}
    assert shop.calls == {"new": ["0 a"]} | {id: owed for id, (*_, owed) in SAGAS.items() if owed}
    parcels = outcomes["values to send"] + shop.returned
    assert list(map(repr, parcels)) == [repr(PARCEL)] * 5
    assert [parcel.to.model_fields_set for parcel in parcels] == [{"city"}] * 5


@pytest.mark.skipif(
    not (HERE / str(FORMAT)).is_dir(),
    reason="Before this format is released, run `python -m tests.formats.write`.",
)
@pytest.mark.parametrize("folder", FOLDERS[-1:], indirect=True)
async def test_the_newest_journals_hold_every_kind_of_record_and_of_value(copy):
    async with connect(copy, access="read") as desk:
        logs = await desk.journal.store.read([row.id for row in await all_rows(desk)])
        records = [r for id, log in logs.items() for r in desk.journal.codec.read(id, log)[1]]
    assert set(map(type, records)) == set(get_args(AnyRecord))

    # A tombstone's state is only a copy of an end's.
    for kind in set(get_args(AnyRecord)) - {Purged}:
        for field in fields(kind):
            if get_origin(field.type) is Literal:
                seen = {getattr(record, field.name) for record in records if type(record) is kind}
                assert seen == set(get_args(field.type)), f"{kind.__name__}.{field.name}"

    source = "".join(p.read_text("utf-8") for p in Path(values.__file__).parent.glob("*.py"))
    tags = set(re.findall(r'"(\$[a-z]+)"', source))
    assert "$decimal" in tags
    assert tags <= set(re.findall(r"\$[a-z]+", repr(records)))
