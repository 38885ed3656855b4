"""An import or a restore can leave a key with more holders than its limit."""

import pytest

from saga import Runtime, lock, receive, saga
from saga.journal import records as r
from saga.journal.locks import Locks
from tests.support import until


@saga
async def withdraw(limit: int) -> None:
    await lock("account", limit=limit)
    await receive("approved")


async def take_key(runtime, saga_id, limit=1):
    async def waits_for_approval():
        return len((await runtime.status(saga_id)).steps) == 2

    await withdraw.options(id=saga_id).start(limit)
    await until(waits_for_approval)


@pytest.fixture
def bring(tmp_path, memory_url, cli):
    async def bring(saga_id, limit=1):
        source, file = f"{memory_url}-{saga_id}", tmp_path / saga_id
        async with Runtime(source, [withdraw]) as runtime:
            await take_key(runtime, saga_id, limit)
        await cli("export", file, "--url", source)
        await cli("import", file, "--url", memory_url)

    return bring


async def test_a_saga_whose_key_another_took_stays_held_even_after_that_ends(
    memory_url, bring, cli
):
    async with Runtime(memory_url, [withdraw]) as runtime:
        await take_key(runtime, "new")
    await bring("old")
    async with Runtime(memory_url, [withdraw]) as runtime:
        for which in "old", "--all":
            told = (await cli("confirm", which, "--url", memory_url, code=1)).err
            assert "old stays held" in told and "key account is also held by new" in told
        for saga_id in "old", "new":
            assert (await runtime.status(saga_id)).locks[0].holders == ["new", "old"]
        assert "also held by old" in (await cli("status", "new", "--url", memory_url)).out
        await runtime.signal("new", "approved")
        await runtime.handle("new").result(20)
    refusal = await cli("confirm", "--all", "--url", memory_url, "--json", code=1)
    assert refusal.json == {"confirmed": 0, "still_held": ["old"]}
    assert "was also held by new, so their work overlapped" in refusal.err
    await cli("confirm", "--all", "--force", "--url", memory_url, code=2)
    await cli("confirm", "old", "--force", "--url", memory_url)
    async with Runtime(memory_url, [withdraw]) as runtime:
        await runtime.signal("old", "approved")
        await runtime.handle("old").result(20)


async def test_of_two_held_holders_only_the_one_that_is_forced_goes_on(memory_url, bring, cli):
    await bring("a")
    await bring("b")
    await cli("confirm", "a", "b", "--url", memory_url, code=1)
    await cli("confirm", "a", "--force", "--url", memory_url)
    refusal = await cli("confirm", "--all", "--url", memory_url, "--json", code=1)
    assert refusal.json["still_held"] == ["b"]


async def test_holders_within_the_limit_are_confirmed(memory_url, bring, cli):
    await bring("a", 2)
    await bring("b", 2)
    assert (await cli("confirm", "--all", "--url", memory_url, "--json")).json["confirmed"] == 2


def test_a_compacted_ledger_remembers_an_overlap_and_takes_no_loan_for_one():
    locks, compacted = Locks(), Locks()
    locks.apply(r.Queued(0, "k", "parent", 1, holds=True))
    locks.apply(r.Queued(0, "k", "child", 1, ancestors=("parent",), holds=True))
    locks.apply(r.Queued(0, "k", "other", 1, holds=True))
    locks.apply(r.Left(0, "k", "other", 1))
    for entry in locks.entries():
        compacted.apply(entry)
    assert [x.overlaps for x in compacted.by_key["k"].holders.values()] == [("other",)] * 2
