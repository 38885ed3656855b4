"""A step or an undo starts a task or a thread. Each is judged by a bank's ledger."""

# ruff: noqa: RUF006

import asyncio
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from saga import DefinitionError, Refused, State, current, idempotent, saga, step
from saga.testing import Sandbox
from tests.runtime.test_replayed_data import Bank, across_a_wait

background, pool = set(), ThreadPoolExecutor(1)


@pytest.fixture
def bank():
    return Bank()


def in_background(coroutine):
    task = asyncio.create_task(coroutine)
    background.add(task)
    return task


async def audit(*what): ...


def note(*what): ...


async def spawns(bank, cents):
    asyncio.create_task(audit(cents))


async def spawns_with_its_key(bank, cents):
    await asyncio.sleep(0)
    bank.task = asyncio.get_running_loop().create_task(bank.refund(current().key))


async def goes_on_to_other_work(bank, cents):
    task = asyncio.create_task(audit(cents))
    background.add(task)
    task.add_done_callback(background.discard)
    await audit()


async def has_a_helper_spawn(bank, cents):
    in_background(audit(cents))
    await audit()


async def forgets_to_await_gather(bank, cents):
    asyncio.gather(audit(cents), audit(cents))


async def forgets_to_await_a_thread(bank, cents):
    asyncio.get_running_loop().run_in_executor(None, note, cents)


async def spawns_in_a_comprehension(bank, cents):
    [asyncio.create_task(audit(each)) for each in range(cents)]


def submits(bank, cents):
    pool.submit(note, cents)


def submits_to_a_pool_of_its_own(bank, cents):
    with ThreadPoolExecutor() as threads:
        threads.submit(note, cents)


def starts_a_thread(bank, cents):
    threading.Thread(target=note, args=(cents,)).start()


async def spawns_after_other_work(bank, cents):
    await bank.refund(1)
    asyncio.create_task(audit(cents))


async def spawns_with_nothing(bank, cents):
    asyncio.create_task(audit())


class Bus:
    def emit(self, *event):
        asyncio.ensure_future(audit(*event))


class Service:
    bus = Bus()

    async def only_emits(self, bank, cents):
        self.bus.emit(cents)


async def spawns_after_a_lookup(bank, cents):
    price = await audit(cents)
    asyncio.create_task(audit(price))


def never_reads_a_map(bank, cents):
    map(note, [cents])


def never_reads_a_pools_map(bank, cents):
    pool.map(note, [cents])


ALWAYS_REFUSED = [
    *(never_reads_a_map, never_reads_a_pools_map),
    spawns_after_a_lookup,
    *(spawns, spawns_with_its_key, goes_on_to_other_work, has_a_helper_spawn),
    *(forgets_to_await_gather, forgets_to_await_a_thread, spawns_in_a_comprehension),
    *(submits, submits_to_a_pool_of_its_own, starts_a_thread),
]


@pytest.mark.parametrize(
    ("work", "is_undo"),
    [(each, is_undo) for each in ALWAYS_REFUSED for is_undo in (False, True)]
    + [(spawns_after_other_work, True), (spawns_with_nothing, True), (Service().only_emits, True)],
)
async def test_work_that_is_not_waited_for_is_refused_before_the_step(bank, work, is_undo):
    @saga
    async def order() -> None:
        if is_undo:
            await step(bank.charge, 1).undo(work, bank, 1)
        else:
            await step(idempotent(work), bank, 1)

    async with Sandbox(order):
        with pytest.raises(DefinitionError, match="leaves its work to a task"):
            await order()
    assert bank.ledger == []


async def waits_quietly(bank, cents):
    await asyncio.wait([asyncio.create_task(bank.refund(cents))])


async def gathers_quietly(bank, cents):
    await asyncio.gather(*(bank.refund(each) for each in [cents]), return_exceptions=True)


async def gathers_quietly_after_a_lookup(bank, cents):
    lines = await audit(cents)
    await asyncio.gather(*map(audit, lines), return_exceptions=True)


@pytest.mark.parametrize("undo", [waits_quietly, gathers_quietly, gathers_quietly_after_a_lookup])
async def test_an_undo_may_not_drop_the_errors_of_its_tasks(bank, undo):
    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(undo, bank, 1)

    assert "drops the errors" in (await across_a_wait(order)).error and bank.ledger == []


async def test_an_undo_may_not_forget_the_tasks_that_are_pending(bank):
    async def hurries(bank):
        done, _ = await asyncio.wait([asyncio.create_task(bank.refund(1))], timeout=1)
        for each in done:
            each.result()

    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(hurries, bank)

    assert "are pending" in (await across_a_wait(order)).error and bank.ledger == []


class Refund:
    async def __call__(self): ...


@pytest.mark.parametrize("undo", [Refund, lambda: Refund()])
async def test_an_undo_that_only_makes_a_command_is_not_done(bank, undo):
    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(undo)
        raise Refused

    assert "did not call it" in (await across_a_wait(order)).stuck_on


async def looks_at_what_it_has_gathered(bank, cents):
    [outcome] = await asyncio.gather(bank.refund(cents), return_exceptions=True)
    if outcome:
        raise outcome


async def awaits_its_task(bank, cents):
    task = asyncio.create_task(bank.refund(cents))
    await audit()
    await task


async def gathers_its_tasks(bank, cents):
    tasks = []
    for each in [cents]:
        tasks.append(asyncio.create_task(bank.refund(each)))
    await asyncio.gather(*tasks)


async def gathers_a_comprehension(bank, cents):
    tasks = [asyncio.ensure_future(bank.refund(each)) for each in [cents]]
    await asyncio.wait(tasks)
    tasks[0].result()


async def awaits_a_helpers_task(bank, cents):
    await in_background(bank.refund(cents))


async def has_a_group(bank, cents):
    async with asyncio.TaskGroup() as group:
        group.create_task(bank.refund(cents))


async def joins_its_threads(bank, cents):
    thread = threading.Thread(target=note, args=(cents,))
    thread.start()
    thread.join()
    pool.submit(note, cents).result()
    await bank.refund(cents)


def collects_a_comprehension(bank, cents):
    futures = [pool.submit(str, each) for each in [cents]]
    bank.entries[current().key] = "refund", [each.result() for each in futures]


async def waits_for_an_event(bank, cents):
    done = asyncio.Event()
    asyncio.get_running_loop().call_soon(lambda: done.set())
    await done.wait()
    await bank.refund(cents)


async def spawns_a_metric(bank, cents):
    bank.task = asyncio.create_task(audit("refunds"))
    await Bank.refund(bank, cents)


async def calls_a_client_with_such_names(bank, cents):
    bank.submit = bank.create_task = note
    bank.submit(cents, current().key)
    bank.create_task(cents, current().key)
    await bank.refund(cents)


@pytest.mark.parametrize(
    "undo",
    [
        *(awaits_its_task, gathers_its_tasks, gathers_a_comprehension, awaits_a_helpers_task),
        *(has_a_group, joins_its_threads, spawns_a_metric, calls_a_client_with_such_names),
        *(looks_at_what_it_has_gathered, collects_a_comprehension, waits_for_an_event),
    ],
)
async def test_an_undo_may_start_work_that_it_sees_through(bank, undo):
    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(undo, bank, 1)
        raise Refused

    assert (await across_a_wait(order)).state == State.FAILED
    assert [kind for kind, _ in bank.ledger] == ["charge", "refund"]


async def test_a_future_that_an_undo_returns_is_waited_for(bank):
    @saga
    async def order() -> None:
        await step(bank.charge, 1).undo(lambda: pool.submit(int, "no number"))
        raise Refused

    status = await across_a_wait(order)
    assert status.state == State.STUCK and "no number" in status.stuck_on


async def spawns_before_its_keyed_work(bank, cents):
    asyncio.create_task(audit(cents))
    asyncio.get_running_loop().call_later(60, note, cents)
    await Bank.refund(bank, cents)


@pytest.mark.parametrize("work", [spawns_after_other_work, spawns_before_its_keyed_work])
async def test_a_step_may_leave_a_notice_beside_its_work(bank, work):
    @saga
    async def order() -> None:
        await step(idempotent(work), bank, 1)

    assert (await across_a_wait(order)).state == State.DONE and len(bank.ledger) == 1
