"""`Rate`, judged by when the service was called."""

import asyncio
import time
from contextlib import AsyncExitStack
from itertools import pairwise

import pytest

from saga import DefinitionError, Rate, Refused, Runtime, Timeout, idempotent, saga, step, together
from saga.testing import Sandbox, explore
from tests.world import QUICK


class Service:
    def __init__(self, rate, clock=None, **settings):
        self.calls, self.down = [], 0

        def note(what):
            self.calls.append(((clock or asyncio.get_running_loop().time)(), what))

        @idempotent(rate=rate, retry=QUICK, **settings)
        async def send(name: str) -> None:
            note(name)
            if self.down:
                self.down -= 1
                raise ConnectionError

        @idempotent(rate=rate)
        async def recall(name: str) -> None:
            note(f"undo {name}")

        @saga
        async def mail(name: str, fails: bool = False) -> None:
            await step(send, name).undo(recall, name)
            if fails:
                raise Refused("no")

        self.send, self.mail = send, mail

    @property
    def names(self):
        return [name for _, name in self.calls]

    def busiest(self, per):
        times = sorted(at for at, _ in self.calls)
        return max(sum(start <= at < start + per for at in times) for start in times)


async def test_a_rate_holds_over_all_nodes(shared_url):
    service = Service(Rate(5, per=0.2), time.monotonic)
    async with AsyncExitStack() as stack:
        nodes = [await stack.enter_async_context(Runtime(shared_url, [service.mail])) for _ in "ab"]
        await asyncio.gather(*(service.mail.options(runtime=nodes[n % 2])("a") for n in range(16)))
    assert (len(service.calls), service.busiest(0.2)) == (16, 5)


@pytest.mark.parametrize("limit", [None, 1])
async def test_waiters_go_in_order_at_the_full_rate_and_take_no_memory(limit):
    service, names = Service(Rate(3, per=60), limit=limit), [str(n) for n in range(30)]
    async with Sandbox(service.mail) as box:
        for name in names:
            await service.mail.options(id=name).start(name)
            await box.advance(0.1)
        await box.advance(5)
        assert not box.runtime.node.driver.stays
        assert [*(await box.runtime.status("29")).turns] == ["send"]
        await box.restart()
        await box.advance(640)
        assert (await box.runtime.status("29")).steps[0].attempts == 1
    assert (service.names, service.busiest(60)) == (names, 3)


async def test_a_backlog_after_an_outage_and_retries_keep_to_the_rate():
    service = Service(Rate(2, per=10))
    async with Sandbox(service.mail) as box:
        handles = [await service.mail.start(str(n)) for n in range(12)]
        await box.advance(5)
        await box.crash()
        await box.advance(3600)
        service.down = 2
        await box.restart()
        for handle in handles:
            await handle.result()
    assert (len(service.calls), service.busiest(10)) == (14, 2)


@pytest.mark.parametrize("key", [None, "mail"])
async def test_functions_that_name_one_key_share_it_and_undos_go_first(key):
    service = Service(Rate(1, per=10, key=key))
    async with Sandbox(service.mail) as box:
        for name in "abcdef":
            await service.mail.start(name, name == "b")
            await box.advance(0.1)
        await box.advance(100)
    assert service.names == ["a", "b", "undo b", *"cdef"]
    assert service.busiest(10) == (1 if key else 2)


async def test_a_saga_whose_deadline_comes_first_has_no_effect_and_books_no_turn():
    service = Service(Rate(1, per=10))
    async with Sandbox(service.mail):
        await service.mail("a")
        for _ in range(5):
            with pytest.raises(Timeout):
                await service.mail.options(deadline=1)("late")
        await service.mail.options(deadline=6)("b")
    assert service.names == ["a", "b"]


async def test_the_branches_of_one_saga_share_the_rate_and_explore_runs_them():
    service = Service(Rate(2, per=3600))

    @saga
    async def all_five() -> None:
        await together(*(step(service.send, name) for name in "abcde"))

    async with Sandbox(all_five):
        await all_five()
    assert (sorted(service.names), service.busiest(3600)) == ([*"abcde"], 2)
    await explore(service.mail, "a", reset=dict, observe=dict)


@pytest.mark.parametrize(
    "call",
    [
        lambda: Rate(0),
        lambda: Rate(1.5),
        lambda: Rate(10**6),
        lambda: Rate(1, per=0),
        lambda: Rate(1, key=""),
        lambda: idempotent(rate=5),
    ],
)
def test_a_wrong_rate_is_refused_where_it_is_written(call):
    with pytest.raises(DefinitionError, match=r"[Rr]ate"):
        call()


@pytest.mark.parametrize("blocks", [False, True])
async def test_a_function_that_a_step_calls_keeps_to_its_rate(blocks):
    times = []

    def note(number: int) -> None:
        times.append(time.monotonic())

    async def note_async(number: int) -> None:
        note(number)

    send = idempotent(note if blocks else note_async, rate=Rate(1, per=0.05))

    @saga
    async def mail() -> None:
        await step(idempotent(lambda: None)).undo(lambda: [send(number) for number in range(4)])
        raise Refused("no")

    async with Runtime("memory://", [mail]):
        with pytest.raises(Refused):
            await mail()
    assert len(times) == 4
    assert min(b - a for a, b in pairwise(times)) >= 0.05


async def test_cancelled_waiters_give_their_turns_back():
    service = Service(Rate(1, per=60))
    async with Sandbox(service.mail) as box:
        handles = [await service.mail.start("a") for _ in range(10)]
        await box.advance(5)
        for handle in handles:
            await handle.cancel()
        await box.advance(5)
        await service.mail.options(deadline=100)("b")
    assert service.names == ["a", "b"]
