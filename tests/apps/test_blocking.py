import asyncio
import signal
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from saga import (
    Cancelled,
    DefinitionError,
    Pending,
    Refused,
    Runtime,
    SagaError,
    StoreUnavailable,
    Timeout,
    current,
    idempotent,
    receive,
    saga,
    step,
)
from saga.blocking import Portal
from tests.apps.processes import output_of, script, wait_for
from tests.support import until
from tests.world import QUICK, World


class Shop(World):
    @saga
    async def buy(self, name: str, *, wait: bool = False) -> str:
        await step(self.do, name).undo(self.undo, name)
        if wait:
            await receive("go", str)
        return await step(self.do, f"pay {name}")


@pytest.fixture
def shop():
    return Shop()


@pytest.fixture
def portal(shop, sqlite_url):
    with Portal(Runtime(sqlite_url, [shop.buy])) as portal:
        yield portal


def test_a_script_calls_a_saga_and_leaves_no_thread(shop, url):
    with Portal(Runtime(url, [shop.buy])) as portal:
        assert portal.call(shop.buy, "tea") == "did pay tea"
    assert shop.left == ["pay tea", "tea"]
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("saga")]


def test_handles_and_the_by_hand_api_go_through_the_same_call(shop, portal):
    kept = portal.call(shop.buy.options(id="a").start, "tea", wait=True)
    dropped = portal.call(shop.buy.start, "milk", wait=True)
    with pytest.raises(Pending):
        portal.call(kept.result, timeout=0.01)
    portal.call(portal.runtime.signal, "a", "go", "now")
    assert portal.call(portal.runtime.handle("a").result) == "did pay tea"
    assert portal.call(dropped.cancel)
    with pytest.raises(Cancelled):
        portal.call(dropped.result)
    assert [status.state for status in portal.call(portal.runtime.list)] == ["done", "cancelled"]
    assert shop.left == ["pay tea", "tea"]


def test_many_threads_wait_at_once_and_each_gets_its_own_result(shop, portal):
    names = [str(number) for number in range(100)]
    gate = shop.holds["pay 0"] = asyncio.Event()
    shop.holds.update({f"pay {name}": gate for name in names})

    async def open_gate():
        gate.set()

    with ThreadPoolExecutor(100) as pool:
        results = pool.map(lambda name: portal.call(shop.buy, name), names)
        try:
            wait_for(lambda: sum(call.startswith("pay") for call in shop.calls) == 100)
        finally:
            portal.call(open_gate)
        assert list(results) == [f"did pay {name}" for name in names]


def test_errors_arrive_as_themselves(shop, sqlite_url):
    shop.fail("pay tea", Refused("declined"))
    with (
        pytest.raises(Refused, match="declined"),
        Portal(Runtime(sqlite_url, [shop.buy])) as portal,
    ):
        with pytest.raises(Timeout):
            portal.call(shop.buy.options(deadline=0.05), "milk", wait=True)
        portal.call(shop.buy, "tea")
    assert shop.left == []


def test_a_call_that_exits_stops_only_its_caller(shop, portal):
    async def leave():
        sys.exit(3)

    with pytest.raises(SystemExit):
        portal.call(leave)
    assert portal.call(shop.buy, "tea")


def test_a_journal_that_cannot_be_opened_raises_its_own_error_and_can_be_tried_again(tmp_path):
    portal = Portal(Runtime(tmp_path / "later/sagas.db"))
    with pytest.raises(StoreUnavailable, match="does not exist"):
        portal.open()
    (tmp_path / "later").mkdir()
    with portal:
        assert portal.call(portal.runtime.list) == []


def test_mistakes_name_their_mend(shop, portal):
    with pytest.raises(DefinitionError, match=r"Portal\(Runtime"):
        Portal("sagas.db")
    with pytest.raises(DefinitionError, match=r"call\(checkout, order\)"):
        portal.call(shop.buy("tea"))
    with pytest.raises(DefinitionError, match="without the portal"):
        portal.call(portal.runtime.handle, "a")
    with pytest.raises(DefinitionError, match="open already"):
        portal.open()
    portal.close()
    with pytest.raises(DefinitionError, match="not open"):
        portal.call(shop.buy, "tea")
    assert shop.calls == []


def test_what_would_deadlock_is_an_error(shop, sqlite_url):
    @idempotent(retry=QUICK)
    async def call_on_the_loop() -> None:
        portal.call(shop.buy, "tea")

    @idempotent(retry=QUICK)
    def close_in_a_step() -> None:
        portal.close()

    @saga
    async def outer(closes: bool) -> None:
        await step(close_in_a_step if closes else call_on_the_loop)

    with Portal(Runtime(sqlite_url, [outer, shop.buy])) as portal:
        with pytest.raises(DefinitionError, match="own event loop"):
            portal.call(outer, False)
        with pytest.raises(DefinitionError, match="closed by a step"):
            portal.call(outer, True)


def test_ctrl_c_cancels_the_saga(shop, sqlite_url):
    def press_ctrl_c():
        wait_for(lambda: shop.left)
        signal.pthread_kill(threading.main_thread().ident, signal.SIGINT)

    portal = Portal(Runtime(sqlite_url, [shop.buy]))
    with ThreadPoolExecutor() as pool, pytest.raises(KeyboardInterrupt), portal:
        pool.submit(press_ctrl_c)
        portal.call(shop.buy.options(id="a"), "tea", wait=True)
    assert (shop.left, shop.undone) == ([], ["tea"])
    with portal:
        assert portal.call(portal.runtime.status, "a").state == "cancelled"


def test_closing_frees_every_caller_and_cancels_no_saga(shop, portal):
    def keep_calling():
        with pytest.raises(SagaError):
            while True:
                portal.call(asyncio.sleep, 0)

    async def for_ever():
        began.set()
        await asyncio.Future()

    began = threading.Event()
    with ThreadPoolExecutor(10) as pool:
        buying = pool.submit(portal.call, shop.buy.options(id="a"), "tea", wait=True)
        waiting = pool.submit(portal.call, for_ever)
        busy = [pool.submit(keep_calling) for _ in range(8)]
        wait_for(lambda: shop.left and began.is_set())
        portal.close()
    assert type(buying.exception()) is Pending
    assert type(waiting.exception()) is StoreUnavailable
    assert [caller.exception() for caller in busy] == [None] * 8
    with portal:
        portal.call(portal.runtime.signal, "a", "go", "now")
        assert portal.call(portal.runtime.handle("a").result) == "did pay tea"


def test_a_plain_step_joins_the_same_child_on_each_attempt(shop, sqlite_url):
    @idempotent(retry=QUICK)
    def buy_both() -> None:
        portal.call(shop.buy, "tea")
        portal.call(portal.call(shop.buy.start, "milk").result)
        if current().attempt < 3:
            raise ConnectionError

    @saga
    async def outer() -> None:
        await step(buy_both)

    with Portal(Runtime(sqlite_url, [outer, shop.buy])) as portal:
        portal.call(outer.options(id="a"))
        assert [status.id for status in portal.call(portal.runtime.list)] == ["a", "a#0/0", "a#0/1"]
    assert shop.calls == ["tea", "pay tea", "milk", "pay milk"]


def test_a_call_that_comes_while_the_portal_opens_waits_for_it(shop, sqlite_url):
    class SlowToOpen(Runtime):
        async def __aenter__(self):
            early.append(pool.submit(portal.call, shop.buy, "tea"))
            await until(lambda: early[0].running() or early[0].done())
            return await super().__aenter__()

    early, portal = [], Portal(SlowToOpen(sqlite_url, [shop.buy]))
    with ThreadPoolExecutor() as pool, portal:
        assert early[0].result() == "did pay tea"


def test_closing_frees_a_plain_step_that_waits_for_a_saga(tmp_path):
    source = """
import logging, threading
from saga import Runtime, current, idempotent, receive, saga, step
from saga.blocking import Portal

began = threading.Event()
logging.getLogger("saga").setLevel("ERROR")  # Closing warns of what it leaves.

@saga
async def child() -> str:
    await step(idempotent(began.set))
    return await receive("go", str)

@idempotent
def call_child() -> str:
    return f"{portal.call(child)} on attempt {current().attempt}"

@saga
async def parent() -> str:
    return await step(call_child)

portal = Portal(Runtime("sagas.db", [parent, child], grace=0.1))
with portal:
    portal.call(parent.options(id="a").start)
    began.wait()
with portal:
    portal.call(portal.runtime.signal, "a#0/0", "go", "went")
    print(portal.call(portal.runtime.handle("a").result))
"""
    assert output_of(script(tmp_path, source)) == "went on attempt 1\n"


LEFT_OPEN = """
import asyncio, os, sys
from saga import Runtime, current, idempotent, saga, step
from saga.blocking import Portal

@idempotent
async def after_closing_began() -> None:
    while not portal.runtime.node.lifecycle.closing:
        await asyncio.sleep(0.005)
    await asyncio.to_thread(print, "a thread pool, attempt", current().attempt)

@idempotent
def plain() -> None:
    print("a plain step, attempt", current().attempt)

@saga
async def late() -> None:
    await step(after_closing_began)
    await step(plain)

@saga
async def double(number: int) -> int:
    return number * 2

portal = Portal(Runtime(sys.argv[1], [late, double], grace=50)).open()
"""


@pytest.mark.skipif((3, 12) <= sys.version_info < (3, 12, 3), reason="no new threads at exit")
def test_a_portal_left_open_finishes_its_sagas_at_exit(tmp_path, sqlite_url):
    printed = output_of(script(tmp_path, LEFT_OPEN + "portal.call(late.start)", sqlite_url))
    assert printed == "a thread pool, attempt 1\na plain step, attempt 1\n"


def test_exit_fails_no_saga_though_python_may_start_no_more_threads(tmp_path, sqlite_url):
    starts = "import logging; logging.disable(logging.WARNING); portal.call(late.start)"
    output_of(script(tmp_path, LEFT_OPEN + starts, sqlite_url))
    with Portal(Runtime(sqlite_url, runs_sagas=False)) as portal:
        [status] = portal.call(portal.runtime.list)
    assert status.state in ("done", "running")


@pytest.mark.slow
def test_a_forked_child_gets_the_mend_and_its_exit_spares_the_parent(tmp_path, durable_url):
    forks = """
import warnings
from saga import DefinitionError
warnings.simplefilter("ignore", DeprecationWarning)  # From 3.12, for forking with threads.
print(portal.call(double, 1), flush=True)
if not os.fork():
    for use in (portal.open, lambda: portal.call(double, 2)):
        try:
            use()
        except DefinitionError as error:
            print("post_fork" in str(error))
    portal.close()
    sys.exit()
print(os.wait()[1], portal.call(double, 3), len(portal.call(portal.runtime.list)))
"""
    printed = output_of(script(tmp_path, LEFT_OPEN + forks, durable_url))
    assert printed == "2\nTrue\nTrue\n0 6 2\n"
