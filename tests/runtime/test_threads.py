import asyncio
import threading
from contextvars import ContextVar

import anyio.from_thread
import pytest

from saga.runtime import threads as module
from saga.runtime.threads import Threads

name = ContextVar("name", default="nobody")


@pytest.fixture
async def threads():
    yield (made := Threads())
    made.close()


@pytest.mark.parametrize("linger", [0, 60])
async def test_no_call_waits_for_another(monkeypatch, linger):
    monkeypatch.setattr(module, "LINGER", linger)
    threads = Threads()
    for width in (2, 8, 3, 9):
        meeting = threading.Barrier(width, timeout=10)
        ended = await asyncio.gather(*(threads.call(meeting.wait) for _ in range(width)))
        assert sorted(ended) == [*range(width)]
    threads.close()


async def test_a_thread_that_is_used_again_reaches_the_loop_in_the_new_context(threads):
    def ask():
        return threading.get_ident(), anyio.from_thread.run_sync(name.get)

    name.set("first")
    thread, _ = await threads.call(ask)
    name.set("second")
    assert await threads.call(ask) == (thread, "second")


async def test_a_cancelled_task_waits_for_its_thread(threads):
    began, may_end = asyncio.Event(), threading.Event()

    async def wait():
        await threads.call(lambda: (anyio.from_thread.run_sync(began.set), may_end.wait(10)))

    task = asyncio.create_task(wait())
    await began.wait()
    task.cancel()
    for _ in range(5):
        await asyncio.sleep(0)
    assert not task.done()
    may_end.set()
    await asyncio.wait([task])
    assert task.cancelled()


async def test_a_call_that_gets_no_thread_fails(threads, monkeypatch):
    async def refuse(*_, **__):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr("anyio.to_thread.run_sync", refuse)
    with pytest.raises(RuntimeError, match="new thread"):
        await threads.call(int)


async def test_closing_leaves_no_task_and_no_call_unanswered(threads):
    before, may_end = asyncio.all_tasks(), threading.Event()
    await threads.call(int)
    calls = [asyncio.create_task(threads.call(may_end.wait)) for _ in range(2)]
    await asyncio.sleep(0)  # The first has the idle thread, and the second has none yet.
    threads.close()
    may_end.set()
    await asyncio.wait(asyncio.all_tasks() - before)
    assert calls[0].result() and calls[1].cancelled()
