"""Journals that earlier versions wrote still open, and their sagas end as they should."""

import re
from pathlib import Path
from typing import Literal, get_args, get_origin

import pytest
from msgspec.structs import fields

from saga import Runtime, values
from saga.admin.client import connect
from saga.journal.ledger import PREFIX
from saga.journal.records import AnyRecord, Purged
from saga.journal.standing import STANDING
from saga.journal.store import FORMAT, FORMATS, ROUND, UNFINISHED
from tests.formats.endings import CODE, SAGAS, finish
from tests.formats.kept import HERE, all_rows, copy_of
from tests.formats.shop import THROWAWAY_KEY

ONLY_IN_FORMAT_1, OF_JSON_SCHEMA = {"$as", "$enum"}, {"$defs", "$ref"}


def is_held(format, kind):
    """Since format 2, a journal on PostgreSQL can tell that it was restored from a dump."""
    return kind == "export" or (kind == "sql" and format > 1)


every_journal = pytest.mark.parametrize(
    ("format", "kind"),
    [
        # A restored journal first gives the nodes that it lists some seconds to come back.
        pytest.param(format, kind, marks=[pytest.mark.slow] * (kind == "sql" and format > 1))
        for format in FORMATS
        for kind in ("sqlite", "log", "sql", "export")
    ],
)


@pytest.fixture
async def copy(request, format, kind, tmp_path, cli, sqlite_url):
    kept = HERE / f"{format}/sagas.{kind}"
    if kind != "export":
        return copy_of(kept, request, tmp_path)
    await cli("import", kept, "--url", sqlite_url)
    return sqlite_url


@every_journal
async def test_a_kept_journal_shows_each_saga_as_it_was_left(copy, kind, format):
    async with connect(copy, access="read") as desk:
        states = {row.id: row.state for row in await all_rows(desk) if PREFIX not in row.id}
        statuses = {status.id: status for status in await desk.list()}
        tagged = [status.id for status in await desk.list(tags={"a": "c"})]
    held = dict.fromkeys(UNFINISHED, "stuck") if kind == "export" else {}
    assert states == {id: held.get(state, state) for id, (state, _, _) in SAGAS[format].items()}
    assert {id: status.state for id, status in statuses.items()} | {"purged": "purged"} == states
    assert statuses["done"].caller == "web"
    assert "sold out" in statuses["failed"].error
    assert statuses["undone by hand"].resolves[0].note == "refunded by phone"
    assert statuses["encrypted"].args == "(encrypted)"
    assert tagged == [id for id in SAGAS[format] if id.startswith("child runs")]


@every_journal
async def test_a_committed_saga_of_a_kept_journal_can_be_reversed(copy, format):
    shop = CODE[format]()
    shop.runtime = Runtime(copy, shop.sagas, keys=THROWAWAY_KEY, grace=0)
    async with shop.runtime as runtime:
        assert await (await runtime.reverse("done")).result() == []
    assert shop.calls["done"] == ["1.undo b", "0.undo a"]


@every_journal
async def test_the_sagas_of_a_kept_journal_end_with_just_the_calls_they_owe(copy, kind, format):
    await finish(copy, format, held=is_held(format, kind))


@pytest.mark.parametrize(("format", "kind"), [(FORMAT, "log")])
async def test_the_newest_journals_hold_every_kind_of_record_and_of_value(copy):
    async with connect(copy, access="read", keys=THROWAWAY_KEY) as desk:
        logs = await desk.journal.store.read([row.id for row in await all_rows(desk, ROUND)])
        del logs[STANDING]  # which holds no records
        records = [r for id, log in logs.items() for r in desk.journal.codec.read(id, log)[1]]
    records += [inner for r in records for inner in getattr(r, "records", ())]
    assert set(get_args(AnyRecord)) - set(map(type, records)) == set()

    # A tombstone's state is only a copy of an end's, and only PostgreSQL has transactions.
    unseen = {
        f"{kind.__name__}.{field.name}={value}"
        for kind in set(get_args(AnyRecord)) - {Purged}
        for field in fields(kind)
        if get_origin(field.type) is Literal
        for value in get_args(field.type)
        if not any(type(r) is kind and getattr(r, field.name) == value for r in records)
    }
    assert unseen == {"Called.how=transaction"}

    source = "".join(p.read_text("utf-8") for p in Path(values.__file__).parent.glob("*.py"))
    tags = set(re.findall(r'"(\$[a-z]+)"', source))
    assert tags - set(re.findall(r"\$[a-z]+", repr(records))) == ONLY_IN_FORMAT_1 | OF_JSON_SCHEMA
