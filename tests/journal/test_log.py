import asyncio
import errno
import io
import os
import random
import sys
from contextlib import asynccontextmanager
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saga.errors import StoreUnavailable
from saga.journal.lines import HEADER, SEALED_HEADER, Encoder, Scanner, check_header, read_appends
from saga.journal.store import PURGED, Append, Node, Query, Row
from saga.journal.stores.log import compaction as log_compaction
from saga.journal.stores.log import file as log_file
from saga.journal.stores.log.store import LogStore


def write(saga_id, length, *records, state="running", purge=False):
    return Append(Row(saga_id, "pay", "1", state, length, 1.0, 2.0), list(records), purge=purge)


def purge(saga_id, length):
    return write(saga_id, length, b'"gone"', state=PURGED, purge=True)


WRITES = [
    [write("a", 2, b'"a0"', b'"a1"'), write("b\té", 1, b"[1,\t2]")],
    [write("a", 3, b'"a2"')],
    [write("a", 5, b'"a3"', b'"a4"'), write("c", 1, b'"c0"')],
]
BEFORE_LAST = {"a": [b'"a0"', b'"a1"', b'"a2"'], "b\té": [b"[1,\t2]"]}
BULKY = b'"%b"' % (b"x" * 1000)


def encoded(writes, header=HEADER, closed=False):
    encoder = Encoder()
    body = b"".join(lines for batch in writes for lines in encoder.encode(batch))
    return header + body + (encoder.seal() if closed or header == SEALED_HEADER else b"")


EARLIER, WHOLE, CLOSED = encoded(WRITES[:-1]), encoded(WRITES), encoded(WRITES, closed=True)


@pytest.fixture
def path(tmp_path):
    return tmp_path / "sagas.log"


@asynccontextmanager
async def opened(path, access="create"):
    store = LogStore(path)
    await store.open(access)
    try:
        yield store
    finally:
        await store.close()


async def contents(store):
    rows = await store.find(Query(states=["running", "done", PURGED], limit=10**6))
    return await store.read([row.id for row in rows])


async def stored(path):
    async with opened(path, "read") as store:
        return await contents(store)


async def refusal(path, access="create"):
    before = path.read_bytes()
    with pytest.raises(StoreUnavailable) as raised:
        await LogStore(path).open(access)
    assert path.read_bytes() == before
    return str(raised.value)


class Bytes(io.BytesIO):
    async def seek(self, offset):
        super().seek(offset)

    async def readlines(self, hint):
        return super().readlines(64)


async def scanned(data):
    """The whole writes in these bytes. It is quicker than a store, for the exhaustive tests."""
    scanner = Scanner(Path("log"), check_header(Path("log"), data))
    return [[append for append, _, _ in batch] async for batch in scanner.scan(Bytes(data))]


@pytest.fixture
def disk(monkeypatch):
    """Makes syncs fail, after the bytes were written, while `failures` lasts."""

    class Disk:
        failures = 0

    def sync(fd, real=log_file._sync, **options):
        if Disk.failures:
            Disk.failures -= 1
            raise OSError(errno.EIO, "Input/output error")
        real(fd, **options)

    monkeypatch.setattr(log_file, "_sync", sync)
    return Disk


async def test_the_file_is_private_text_with_the_id_on_every_line(path):
    async with opened(path) as store:
        await store.renew(Node("n", "n", [], 0.0), 10)
        for batch in WRITES:
            await store.append(batch)
    assert path.read_bytes() == CLOSED
    assert sum('"a"' in line for line in path.read_text("utf-8").splitlines()) == 5
    assert {file.stat().st_mode & 0o777 for file in path.parent.iterdir()} == {0o600}


async def test_a_last_write_cut_at_any_byte_is_dropped_and_can_be_made_again(path):
    for size in range(len(EARLIER), len(WHOLE)):
        path.write_bytes(WHOLE[:size])
        async with opened(path) as store:
            assert await contents(store) == BEFORE_LAST
            assert not await store.append(WRITES[-1])
        assert path.read_bytes() == CLOSED


async def test_a_last_write_with_a_hole_anywhere_is_dropped():
    for start in range(len(EARLIER), len(WHOLE)):
        for stop in range(start + 1, len(WHOLE) + 1, 5):
            assert await scanned(WHOLE[:start] + bytes(stop - start) + WHOLE[stop:]) == WRITES[:-1]


@pytest.mark.parametrize("left", [b"", HEADER[:7], bytes(len(HEADER))])
async def test_a_crash_while_the_file_was_made_leaves_a_new_journal(path, left):
    path.write_bytes(left)
    assert "no journal" in await refusal(path, "read")
    async with opened(path):
        assert path.read_bytes() == HEADER


@pytest.mark.parametrize("writes", [WRITES, WRITES[:2]], ids=["long", "one-line"])
async def test_a_changed_byte_before_the_last_write_is_refused_with_its_line(writes):
    whole = encoded(writes)
    for at in range(len(encoded(writes[:-1]))):
        line = whole.count(b"\n", 0, at) + 1
        for byte in {whole[at] ^ 1, whole[at] ^ 32, 0, ord("\n")} - {whole[at]}:
            with pytest.raises(StoreUnavailable, match=rf"line {line}\b"):
                await scanned(whole[:at] + bytes([byte]) + whole[at + 1 :])


@pytest.mark.parametrize("access", ["create", "read"])
async def test_a_line_deleted_repeated_swapped_or_added_refuses_to_open(path, access):
    lines = WHOLE.splitlines(keepends=True)
    for at in range(1, EARLIER.count(b"\n")):
        before, (line, following, *after) = lines[:at], lines[at:]
        for changed, named in [
            ([following], at + 1),
            ([line, line, following], at + 2),
            ([following, line], at + 1),
            ([line, b"\n", following], at + 2),
            ([line.replace(b"\t", b" ", 1), following], at + 1),
        ]:
            path.write_bytes(b"".join(before + changed + after))
            assert f"damaged at line {named}:" in await refusal(path, access)


@given(st.integers(0, len(WHOLE)), st.integers(0, 300), st.binary(max_size=80), st.booleans())
def test_the_reader_gives_only_what_was_written_or_refuses(at, removed, noise, from_log):
    inserted = WHOLE[noise[0] :][: len(noise)] if noise and from_log else noise
    try:
        found = asyncio.run(scanned(WHOLE[:at] + inserted + WHOLE[at + removed :]))
    except StoreUnavailable:
        return
    assert found == WRITES[: len(found)]
    if at + removed < len(EARLIER):
        assert len(found) >= len(WRITES) - 1


@given(st.lists(st.text()), st.floats(allow_nan=False, allow_infinity=False))
def test_any_id_and_time_comes_back_equal(ids, time):
    batch = [
        Append(Row(i, i, i, "stuck", 2, time, time, i, time, None, True), [b"1", b"2"]) for i in ids
    ]
    assert asyncio.run(scanned(encoded([batch]))) == ([batch] if batch else [])


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (WHOLE.replace(b"\n", b"\r\n"), "CRLF"),
        (WHOLE.replace(b"\n", b"\r"), "CRLF"),
        (EARLIER + WHOLE[len(EARLIER) :].replace(b"\n", b"\r\n"), "CRLF"),
        (b"\xef\xbb\xbf" + WHOLE, "byte order mark"),
        (WHOLE.decode().encode("utf-16"), "byte order mark"),
    ],
    ids=["crlf", "cr", "crlf-at-the-end", "bom", "utf-16"],
)
async def test_a_converted_file_is_explained_and_not_taken_as_torn(path, data, complaint):
    path.write_bytes(data)
    assert complaint in await refusal(path)


@pytest.mark.parametrize(
    ("data", "complaint"),
    [
        (b"my notes", "not a saga line log"),
        (bytes(4096), "not a saga line log"),
        (b"saga journal, format 99\n", "Upgrade"),
    ],
    ids=["text", "zeros", "newer"],
)
async def test_a_foreign_or_newer_file_is_left_alone(path, data, complaint):
    path.write_bytes(data)
    assert complaint in await refusal(path)
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("access", ["create", "write", "read"])
async def test_a_missing_folder_is_named_and_a_folder_is_no_log(tmp_path, access):
    with pytest.raises(StoreUnavailable, match=r"folder .*nowhere does not exist"):
        await LogStore(tmp_path / "nowhere" / "sagas.log").open(access)
    with pytest.raises(StoreUnavailable, match=r"not a file|directory"):
        await LogStore(tmp_path).open(access)
    assert list(tmp_path.iterdir()) == []


async def test_a_second_writer_is_refused_by_any_name(path):
    link = path.with_name("link")
    link.symlink_to(path)
    async with opened(path) as store:
        for name in path, link, path:
            assert "one writer" in await refusal(name)
        assert not await store.append(WRITES[0])


async def test_a_writer_in_another_process_is_seen_alive_until_it_is_killed(path):
    script = """if True:
        import asyncio, sys
        from saga.journal.store import Node
        from saga.journal.stores.log.store import LogStore
        async def main():
            store = LogStore(sys.argv[1])
            await store.open("create")
            await store.renew(Node("n", "web", [("pay", "1")], 0.0), 600)
            print(flush=True)
            await store.changed()
        asyncio.run(main())
    """
    child = await asyncio.create_subprocess_exec(sys.executable, "-c", script, path, stdout=-1)
    try:
        assert await child.stdout.readline()
        assert "one writer" in await refusal(path)
        async with opened(path, "read") as reader:
            assert [(n.kinds, n.alive) for n in await reader.nodes()] == [([("pay", "1")], True)]
            child.kill()
            await child.wait()
            assert [node.alive for node in await reader.nodes()] == [False]
            async with opened(path) as writer:
                assert [node.alive for node in await writer.nodes()] == [False]
    finally:
        if child.returncode is None:
            child.kill()
        await child.communicate()


async def test_a_reader_follows_growth_and_leaves_a_half_made_write_alone(path):
    path.write_bytes(EARLIER)
    async with opened(path, "read") as reader:
        for data, count in (WHOLE[:-3], 2), (WHOLE, 3), (EARLIER, 2):
            path.write_bytes(data)
            assert len(await contents(reader)) == count
            assert path.read_bytes() == data
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize("failures", [1, 3])
async def test_a_write_whose_sync_failed_is_never_shown(path, disk, failures):
    path.write_bytes(EARLIER)
    async with opened(path) as store:
        disk.failures = failures
        with pytest.raises(StoreUnavailable, match="Input/output"):
            await store.append(WRITES[-1])
        if disk.failures:  # Its absence is not durable yet, so the store cannot answer.
            with pytest.raises(StoreUnavailable):
                await store.read(["a"])
        assert await contents(store) == await stored(path) == BEFORE_LAST
        assert not await store.append([write("d", 1, b"0")])
    assert await stored(path) == BEFORE_LAST | {"d": [b"0"]}


async def test_the_log_works_again_after_a_full_disk(path, monkeypatch):
    def pwrite(fd, data, offset, real=os.pwrite):
        if offset >= len(EARLIER) + 100:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(fd, data[:50], offset)

    path.write_bytes(EARLIER)
    async with opened(path) as store:
        with monkeypatch.context() as full, pytest.raises(StoreUnavailable, match="No space"):
            full.setattr(os, "pwrite", pwrite)
            await store.append(WRITES[-1])
        assert await contents(store) == BEFORE_LAST
        assert not await store.append(WRITES[-1])
    assert path.read_bytes() == CLOSED


async def test_a_log_that_cannot_be_synced_does_not_open(path, disk):
    path.write_bytes(WHOLE)
    disk.failures = 1
    assert "Input/output" in await refusal(path)


async def test_a_cancelled_write_is_not_built_upon(path):
    path.write_bytes(EARLIER)
    async with opened(path) as store:
        task = asyncio.create_task(store.append(WRITES[-1]))
        await asyncio.sleep(0)
        task.cancel()
        await asyncio.wait([task])
        assert not await store.append([write("d", 1, b"0")])
        shown = await contents(store)
    assert await stored(path) == shown


async def test_nothing_is_written_to_a_log_that_was_replaced_or_deleted(path):
    async with opened(path) as store:
        path.unlink()
        with pytest.raises(StoreUnavailable):
            await store.append(WRITES[0])
        path.write_bytes(HEADER)
        with pytest.raises(StoreUnavailable, match="replaced"):
            await store.append(WRITES[0])


async def test_a_record_with_a_line_end_is_rejected_before_it_spoils_the_file(path):
    async with opened(path) as store:
        with pytest.raises(ValueError, match="line end"):
            await store.append([write("a", 1, b"[\n]")])
    assert path.read_bytes() == HEADER


async def fill_and_purge(store):
    await store.append([write(f"s{n}", 1, BULKY) for n in range(100)])
    await store.append([purge(f"s{n}", 2) for n in range(1, 100)])
    return {f"s{n}": [b'"gone"' if n else BULKY] for n in range(100)}


async def test_purging_frees_the_space_and_a_reader_follows(path):
    async with opened(path) as store, opened(path, "read") as reader:
        expected = await fill_and_purge(store)
        assert await contents(reader) == expected
        await store.close()
        assert path.stat().st_size < 20_000
        async with opened(path) as again:
            await again.append([write("new", 1, b"0")])
        assert await contents(reader) == expected | {"new": [b"0"]}
    assert path.stat().st_mode & 0o777 == 0o600


async def test_no_write_is_lost_while_the_log_is_compacted(path, monkeypatch):
    monkeypatch.setattr(log_compaction, "STEP_SAGAS", 3)
    chance, logs, lengths, shrunk = random.Random(1), {}, {}, 0
    async with opened(path) as store:
        for turn in range(400):
            batch = []
            for saga_id in map(str, chance.sample(range(20 + turn // 10), 4)):
                length = lengths[saga_id] = lengths.get(saga_id, 0) + 1
                if saga_id in logs and chance.random() < 0.3:
                    batch.append(purge(saga_id, length))
                    logs[saga_id] = []
                else:
                    batch.append(write(saga_id, length, b"[%d,%b]" % (turn, BULKY)))
                logs.setdefault(saga_id, []).extend(batch[-1].records)
            size = path.stat().st_size
            assert not await store.append(batch)
            assert await contents(store) == logs
            shrunk += path.stat().st_size < size
    assert shrunk > 3
    assert list((await stored(path)).items()) == list(logs.items())


@pytest.mark.parametrize("syncs_that_work", range(6))
async def test_a_disk_error_at_any_point_of_a_compaction_loses_nothing(
    path, monkeypatch, caplog, syncs_that_work
):
    left = iter(range(2 + syncs_that_work))

    def sync(fd, **options):
        if next(left, None) is None:
            raise OSError(errno.EIO, "Input/output error")

    async with opened(path) as store:
        with monkeypatch.context() as failing:
            failing.setattr(log_file, "_sync", sync)
            expected = await fill_and_purge(store)
            await store._compactor
        assert ("could not compact" in caplog.text) == (syncs_that_work < 5)
        await store.append([write("new", 1, b"0")])
    assert await stored(path) == expected | {"new": [b"0"]}
    assert not log_compaction.draft_of(path).exists()


async def test_an_export_streams_back_and_is_a_line_log(path):
    path.write_bytes(encoded(WRITES, SEALED_HEADER))
    assert [a async for a in read_appends(path)] == [a for batch in WRITES for a in batch]
    async with opened(path) as store:
        assert not await store.append([write("c", 2, b'"c1"')])
    assert (await stored(path))["c"] == [b'"c0"', b'"c1"']


async def test_a_sealed_file_cut_anywhere_is_damaged_and_not_torn():
    sealed = encoded(WRITES, SEALED_HEADER)
    for size in range(len(SEALED_HEADER), len(sealed)):
        with pytest.raises(StoreUnavailable, match="before its seal"):
            await scanned(sealed[:size])


async def test_streaming_reports_a_torn_tail(path):
    path.write_bytes(WHOLE[:-1])
    with pytest.raises(StoreUnavailable, match="torn write, from line 6"):
        [append async for append in read_appends(path)]


async def test_a_changed_byte_in_the_last_write_is_not_taken_for_a_tear():
    for at in range(len(EARLIER), len(WHOLE)):
        line = WHOLE.count(b"\n", 0, at) + 1
        for byte in {WHOLE[at] ^ 1, WHOLE[at] ^ 64, ord("\n")} - {WHOLE[at], 0}:
            with pytest.raises(StoreUnavailable, match=rf"line {line}\b"):
                await scanned(WHOLE[:at] + bytes([byte]) + WHOLE[at + 1 :])


async def test_after_an_orderly_close_even_a_hole_in_the_last_write_is_damage(path):
    async with opened(path) as store:
        for batch in WRITES:
            await store.append(batch)
    closed = path.read_bytes()
    async with opened(path):
        pass
    assert path.read_bytes() == closed
    path.write_bytes(closed[: len(EARLIER)] + bytes(20) + closed[len(EARLIER) + 20 :])
    assert "damaged at line 6" in await refusal(path)


@pytest.mark.parametrize("blank", [b"\n", b"\r\n\n", b" \n\t"])
async def test_blank_lines_at_the_end_are_no_tear(path, caplog, blank):
    path.write_bytes(encoded(WRITES, SEALED_HEADER) + blank)
    assert [a async for a in read_appends(path)] == [a for batch in WRITES for a in batch]
    async with opened(path) as store:
        assert not await store.append([write("c", 2, b'"c1"')])
    assert (await stored(path))["c"] == [b'"c0"', b'"c1"']
    assert not caplog.text


async def test_an_export_that_lost_its_last_line_end_says_so():
    with pytest.raises(StoreUnavailable, match="only its line end is missing"):
        await scanned(encoded(WRITES, SEALED_HEADER)[:-1])


async def test_labels_outlive_a_compaction(path):
    async with opened(path) as store:
        await store.append([Append(write("a", 1).row, [b"0"], labels=["t=1"])])
        await fill_and_purge(store)
    assert path.stat().st_size < 20_000
    async with opened(path) as store:
        assert [row.id for row in await store.find(Query(labels=["t=1"]))] == ["a"]
