from pathlib import Path

import pytest

from saga import CompensationFailed, Refused, Runtime, StoreUnavailable, receive, saga, step
from saga.admin.client import connect
from saga.journal.cipher import new_key
from tests.operations.tools import fill, stored
from tests.support import until
from tests.world import state_of

SECRETS = ["Ada Argument", "Sam Signal", "Rita Refusal", "Ulla Undo", "Nina Note"]


@pytest.mark.parametrize("encrypted", [True, False])
async def test_personal_data_is_in_no_stored_or_exported_byte(
    durable_url, tmp_path, cli, world, encrypted, monkeypatch, caplog
):
    @saga
    async def enrol(person: str) -> str:
        await step(world.do, person).undo(world.undo, person)
        return await step(world.do, await receive("partner", str))

    url, key = durable_url, new_key() if encrypted else None
    world.fail("no", Refused("Rita Refusal"))
    world.fail("undo Ada Argument", OSError("Ulla Undo"))
    async with Runtime(url, [enrol], keys=key) as runtime:
        for saga_id, partner in (("done", "Sam Signal"), ("failed", "no")):
            await enrol.options(id=saga_id).start("Ada Argument")
            await runtime.signal(saga_id, "partner", partner)
        with pytest.raises(CompensationFailed):
            await enrol.options(id="failed")("Ada Argument")
        await runtime.handle("done").result()
    assert ("Ulla Undo" in caplog.text) != encrypted
    if key:
        monkeypatch.setenv("SAGA_KEYS", key)
    await cli("resolve", "failed", "--note", "Nina Note", "--url", url)
    await cli("export", tmp_path / "backup", "--url", url)
    copy = tmp_path / "copy.db"
    await cli("import", tmp_path / "backup", "--url", copy)

    data = repr(await stored(url, ["done", "failed"])).encode()
    data += b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert [secret for secret in SECRETS if secret.encode() in data] == (
        [] if encrypted else SECRETS
    )
    shown = [(await cli("status", id, "--url", copy)).out for id in ("done", "failed")]
    assert all(secret in "".join(shown) for secret in SECRETS)


async def leave_waiting(url, world, waits, keys):
    async with Runtime(url, [waits], keys=keys):
        await waits.options(id="x").start()
        await world.reached["before"].wait()


@pytest.mark.parametrize("other", [None, new_key()], ids=["missing", "wrong"])
async def test_a_missing_or_wrong_key_undoes_nothing_and_the_right_one_goes_on(
    url, world, waits, other
):
    key = new_key()
    await leave_waiting(url, world, waits, key)
    async with connect(url, keys=key) as desk:
        await desk.signal("x", "go", "after")
    async with Runtime(url, [waits], keys=other) as runtime:

        async def stuck():
            return await state_of(runtime, "x") == "stuck"

        await until(stuck)
        assert "encrypted with the key" in (await runtime.status("x")).stuck_on
    assert world.calls == ["before"]
    async with Runtime(url, [waits], keys=key) as runtime:
        assert await runtime.handle("x").result(timeout=30) == "did after"
    assert world.left == ["after", "before"]


async def test_a_saga_goes_on_across_a_rotation_and_new_ones_need_only_the_new_key(
    sqlite_url, world, abc, waits
):
    old, new = new_key(), new_key()
    await leave_waiting(sqlite_url, world, waits, old)
    async with Runtime(sqlite_url, [abc, waits], keys=[new, old]) as runtime:
        await runtime.signal("x", "go", "after")
        assert await runtime.handle("x").result() == "did after"
        await abc.options(id="y")()
    async with Runtime(sqlite_url, [abc], keys=new):
        assert await abc.options(id="y")() == ["did a", "did b", "did c"]


async def test_the_command_without_the_key_shows_the_outline_and_writes_no_plain_text(
    sqlite_url, tmp_path, cli, world, waits, monkeypatch
):
    key = new_key()
    await leave_waiting(sqlite_url, world, waits, key)
    monkeypatch.setenv("SAGA_URL", sqlite_url)
    blind = await cli("status", "x")
    assert "(encrypted)" in blind.out and "SAGA_KEYS" in blind.err
    assert "SAGA_KEYS" in (await cli("signal", "x", "go", '"Sam"', code=2)).err
    assert b"Sam" not in Path(sqlite_url).read_bytes()

    (tmp_path / "keys").write_text(f"{new_key()}\r\n{key.upper()}\r\n", encoding="utf-8-sig")
    assert "did before" in (await cli("--keys-file", tmp_path / "keys", "status", "x")).out
    assert key not in (await cli("status", "x", "--keys-file", key, code=2)).err
    monkeypatch.setenv("SAGA_KEYS", "")
    assert "No encryption key" in (await cli("status", "x", code=2)).err


async def test_without_keys_no_saga_of_an_app_that_encrypts_is_started(url, world, abc, waits):
    async with Runtime(url, [abc], keys=new_key()):
        pass
    async with Runtime(url, runs_sagas=False):
        with pytest.raises(StoreUnavailable, match=r"plain text.*keys="):
            await abc.start()
    async with Runtime(url, [abc, waits]) as runtime:
        for old_or_new in abc, waits:
            with pytest.raises(StoreUnavailable, match="plain text"):
                await old_or_new.start()
        assert await runtime.list() == []
    assert world.calls == []


async def test_an_import_is_known_as_encrypted_by_its_sagas(sqlite_url, tmp_path, cli, abc):
    async with Runtime(sqlite_url, [abc], keys=new_key()):
        await abc()
    await cli("export", tmp_path / "backup", "--url", sqlite_url)
    await cli("import", tmp_path / "backup", "--url", tmp_path / "copy.db")
    async with Runtime(tmp_path / "copy.db", [abc]):
        with pytest.raises(StoreUnavailable, match="plain text"):
            await abc()


async def test_plain_text_is_still_written_where_that_is_meant(memory_url, abc):
    @saga
    async def of_another_app() -> int:
        return 1

    await fill(memory_url, 1)
    async with Runtime(memory_url, [abc]) as before_the_deploy:
        async with Runtime(memory_url, [abc], keys=new_key()):
            pass
        await before_the_deploy.node.lease.acquire()
        assert await abc.options(runtime=before_the_deploy)()
    async with Runtime(memory_url, [of_another_app]):
        assert await of_another_app() == 1
    async with Runtime(memory_url, [abc], keys=False):
        await abc.options(id="plain")()
    assert "did a" in repr(await stored(memory_url, ["plain"]))


async def test_the_first_to_open_a_new_journal_learns_that_others_have_keys(memory_url, abc):
    async with (
        Runtime(memory_url, runs_sagas=False) as web,
        Runtime(memory_url, [abc], keys=new_key()),
    ):
        await web.node.lease.acquire()
        with pytest.raises(StoreUnavailable, match="plain text"):
            await abc.options(runtime=web).start()
