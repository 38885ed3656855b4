"""Power cuts and failing disks. SIGKILL cannot show these, since the kernel keeps what it has."""

import json
import os
import shutil
from contextlib import suppress
from itertools import count

import pytest

from saga import Refused, Runtime
from saga.journal.store import FORMAT
from saga.journal.stores import store_for
from tests.formats.endings import finish
from tests.formats.kept import HERE as KEPT
from tests.formats.kept import contents
from tests.power.disk import Disk, cuts, distinct
from tests.power.shop import STEPS, Shop, effects_left

URLS = {"sqlite": "{}/sagas.db", "log": "log://{}/sagas.log"}
ORDERS = ["shipped", "refused"]
INTENTS = {"do": "entered", "refuse": "entered", "undo": "undoing"}


class Site:
    """A folder with a journal, and the trace of all the processes that have used it."""

    def __init__(self, machine, root, store):
        self.folder, self._spare = root.resolve() / "live", root / "after"
        self._cuts = count()
        self.folder.mkdir(parents=True)
        self._machine, self._url, self._trace = machine, URLS[store], root / "trace"

    def live(self, orders=ORDERS, **settings):
        url = self._url.format(self.folder)
        self._machine(url=url, folder=self.folder, trace=self._trace, orders=orders, **settings)

    def inherit(self, kept):
        """Begin with a copy of this journal, which is on the disk."""
        path = shutil.copyfile(kept, self._url.format(self.folder).removeprefix("log://"))
        inode, name = os.stat(path).st_ino, os.path.basename(path)
        events = [
            ["write", inode, 0, kept.read_bytes().hex()],
            ["sync", inode],
            ["sync_names", {name: inode}],
        ]
        self._trace.write_text("".join(f"{json.dumps(event)}\n" for event in events))

    def left_by(self, cut):
        """Give the URL of a journal that has only what the cut left."""
        shutil.rmtree(self._spare, ignore_errors=True)
        # Under one name, each cut would pass for a restore of what the one before went on to do.
        self._spare = self._spare.with_name(f"after-{next(self._cuts)}")
        self._spare.mkdir()
        for name, content in cut.files.items():
            (self._spare / name).write_bytes(content)
        return self._url.format(self._spare)

    @property
    def trace(self):
        return list(map(json.loads, self._trace.read_text().splitlines()))

    async def survives(self, cut):
        """Start from only what the cut left, and hold the outcome against the outside world."""
        url, events = self.left_by(cut), list(cut.seen)
        ids = {saga_id for _, saga_id, _ in events}
        try:
            purged = await check_journal(url, ids, events)
            shop = Shop(lambda *event: events.append(event))
            async with Runtime(url, [shop.checkout]) as runtime:
                for saga_id in ids - purged | {status.id for status in await runtime.list()}:
                    with suppress(Refused):
                        await runtime.handle(saga_id).result(timeout=60)
                    check_ending(await runtime.status(saga_id), events)
        except Exception as error:
            error.add_note(f"The power was cut {cut.where} of {self._trace}")
            raise


async def check_journal(url, ids, events):
    """It holds the intent of each effect, and each thing that a caller was told."""
    store = store_for(url)
    await store.open("create")
    try:
        logs = await store.read(ids)
    finally:
        await store.close()
    held = {
        (saga_id, record["is"], record.get("position") or record.get("state"))
        for saga_id, lines in logs.items()
        for record in map(json.loads, lines)
    }
    purged = {saga_id for saga_id, kind, _ in held if kind == "purged"}
    for kind, saga_id, what in (event for event in events if event[1] not in purged):
        if kind == "told":
            record = ("head", None) if what == "started" else ("end", what)
            assert (saga_id, *record) in held, f"not durable: that {saga_id} was {what}"
        else:
            record = (INTENTS[kind], str(STEPS.index(what)))
            assert (saga_id, *record) in held, f"not durable: {saga_id}'s intent to {kind} {what}"
    return purged


def check_ending(status, events):
    refused = status.id.startswith("refused")
    assert effects_left(events, status.id) == ([] if refused else STEPS)
    assert status.state == ("failed" if refused else "done")
    blamed = [step.position for step in status.steps if step.error or step.undo_error]
    assert blamed == (["2"] if refused else [])


@pytest.mark.parametrize("store", URLS)
async def test_a_power_cut_at_any_sync_loses_nothing_that_was_acted_on(machine, tmp_path, store):
    site = Site(machine, tmp_path, store)
    site.live()
    site.live(["shipped after a restart"])
    all_cuts = list(distinct(cuts(site.trace, Disk())))
    for cut in all_cuts:
        await site.survives(cut)
    assert ["told", "shipped after a restart", "done"] in all_cuts[-1].seen
    assert len(all_cuts) > 20


async def test_a_power_cut_during_compaction_loses_nothing(machine, tmp_path):
    site = Site(machine, tmp_path, "log")
    # The other orders race the compaction, and may all end before the new file takes its place.
    site.live(purge=True, once_compacted=["shipped on the new file"])
    sizes = []
    for cut in distinct(cuts(site.trace, Disk())):
        await site.survives(cut)
        sizes.append(len(cut.files.get("sagas.log", b"")))
    assert sizes[-1] < 40_000 < max(sizes), "the log was not compacted"


@pytest.mark.parametrize("store", URLS)
def test_the_trace_misses_no_write(machine, tmp_path, store):
    site = Site(machine, tmp_path, store)
    site.live(purge=True)
    *_, last = cuts(site.trace, Disk())
    journal = URLS[store].rpartition("/")[2]
    assert last.files[journal] == (site.folder / journal).read_bytes()


async def old_site(machine, root, store):
    """Give a site with a journal of format 1, and a check of what a power cut leaves of that."""
    site = Site(machine, root, store)
    site.inherit(KEPT / "1" / f"sagas.{store}")
    *_, untouched = cuts(site.trace, Disk())
    _, (_, old_logs) = await contents(site.left_by(untouched))

    async def format_after(cut):
        found, (_, logs) = await contents(url := site.left_by(cut))
        assert old_logs.items() <= logs.items()
        assert found == FORMAT or logs == old_logs, "saga 0.1 would open it, and meet new records"
        await check_journal(url, {saga_id for _, saga_id, _ in cut.seen}, cut.seen)
        return found

    return site, format_after


@pytest.mark.parametrize("store", URLS)
async def test_a_power_cut_during_a_migration_loses_nothing(machine, tmp_path, store):
    site, format_after = await old_site(machine, tmp_path, store)
    site.live(["shipped"])
    name = URLS[store].rpartition("/")[2]
    found = [
        await format_after(cut)
        for cut in distinct(cuts(site.trace, Disk()))
        if name in cut.files  # The cuts before that are in the making of the copy.
    ]
    assert found == sorted(found) and set(found) == {1, FORMAT}


@pytest.mark.parametrize(
    "fault", [pytest.param("failed write", marks=pytest.mark.slow), "failed sync"]
)
@pytest.mark.parametrize("store", URLS)
async def test_a_migration_can_die_at_any_write_or_sync(machine, tmp_path, store, fault):
    for spare in count():
        site, format_after = await old_site(machine, tmp_path / str(spare), store)
        site.live([], fault=fault, spare=spare, times=1, dies=True)
        if ["fault"] not in site.trace:
            break
        site.live(["shipped"])
        *_, last = cuts(site.trace, Disk())
        assert await format_after(last) == FORMAT
        shutil.rmtree(tmp_path / str(spare))
    assert spare > 1


@pytest.mark.slow
@pytest.mark.parametrize("fault", ["failed write", "failed sync"])
@pytest.mark.parametrize("store", URLS)
async def test_old_sagas_finish_after_a_kill_in_mid_migration(machine, tmp_path, store, fault):
    formats = []
    for spare in count():
        site, _ = await old_site(machine, tmp_path / str(spare), store)
        site.live([], fault=fault, spare=spare, times=1, dies=True)
        formats.append((await contents(url := URLS[store].format(site.folder)))[0])
        await finish(url)
        if formats[-1] == FORMAT or ["fault"] not in site.trace:
            break
    assert formats[0] == 1 and formats[-1] == FORMAT


async def weather(site, fault, spare, course, *, purge=False):
    """Have the disk fail, get well, and then lose power. Says whether the fault came to pass."""
    times, dies = COURSES[course]
    site.live(fault=fault, spare=spare, times=times, dies=dies, purge=purge)
    if dies:
        site.live(purge=purge)
    trace = site.trace
    if ["fault"] not in trace:
        return False
    seen = [event[1:] for event in trace if event[0] == "world"]
    assert ["told", "shipped", "done"] in seen and ["told", "refused", "failed"] in seen
    calls = [tuple(event) for event in seen if event[0] != "told"]
    assert dies or len(calls) == len(set(calls)), "a call was repeated for the disk's fault"
    before = sum(event[0] == "world" for event in trace[: trace.index(["fault"])])
    for lands in (False, True) if fault == "failed sync" else (False,):
        # Of the cuts that follow an event in the world, the first has the least on disk.
        *earlier, last = cuts(trace, Disk(failed_syncs_land=lands))
        firsts = {len(cut.seen): cut for cut in reversed(earlier) if len(cut.seen) > before}
        for cut in [*firsts.values()][-3:]:
            await site.survives(cut)
        await site.survives(last)
    return True


COURSES = {
    "once": (1, False),
    "for a while": (5, False),
    "and the process dies": (1, True),
    "until a restart": (5, True),
}
MIDWAY = {
    "sqlite": {"full disk": 60, "failed write": 70, "failed sync": 13},
    "log": {"full disk": 5, "failed write": 6, "failed sync": 6},
}
FAULTS = list(MIDWAY["log"])


@pytest.mark.parametrize("course", ["for a while", "and the process dies"])
@pytest.mark.parametrize("fault", FAULTS)
@pytest.mark.parametrize("store", URLS)
async def test_sagas_outlast_a_failing_disk(machine, tmp_path, store, fault, course):
    site = Site(machine, tmp_path, store)
    assert await weather(site, fault, MIDWAY[store][fault], course)
    kinds = [event[0] for event in site.trace]
    assert "world" in kinds[: kinds.index("fault")], "the fault came before any saga"


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("course", COURSES)
@pytest.mark.parametrize("store", URLS)
async def test_sagas_outlast_the_failure_of_any_sync(machine, tmp_path, store, course):
    await sweep(machine, tmp_path, store, "failed sync", course, stride=1)


@pytest.mark.slow
@pytest.mark.timeout(600)
@pytest.mark.parametrize("course", ["for a while", "and the process dies"])
@pytest.mark.parametrize("fault", ["full disk", "failed write"])
@pytest.mark.parametrize("store", URLS)
async def test_sagas_outlast_writes_that_fail_early_or_late(
    machine, tmp_path, store, fault, course
):
    # SQLite makes about a dozen writes for each sync.
    await sweep(machine, tmp_path, store, fault, course, stride=11 if store == "sqlite" else 3)


async def sweep(machine, root, store, fault, course, stride):
    for runs in count():
        site = Site(machine, root / str(runs), store)
        if not await weather(site, fault, runs * stride, course, purge=store == "log"):
            break
        shutil.rmtree(root / str(runs))
    assert runs > 5
