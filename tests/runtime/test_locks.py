"""`lock`, judged by who was inside at the same time."""

import asyncio
from collections import Counter
from contextlib import AsyncExitStack, suppress
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from saga import (
    DefinitionError,
    Refused,
    Runtime,
    Timeout,
    continue_as,
    current,
    first,
    idempotent,
    lock,
    receive,
    saga,
    sleep,
    step,
    together,
)
from saga.admin import locks, transfer
from saga.journal import ledger
from saga.journal import records as r
from saga.journal.locks import Locks
from saga.journal.store import PURGED, Query
from saga.machine.machine import Machine
from saga.runtime.courier import Courier
from saga.testing import Sandbox, explore
from tests.support import until
from tests.world import crashing, let_go, started, state_of


class Room:
    """`visit` takes keys, comes in, waits for a signal if asked to, and leaves."""

    def __init__(self):
        self.inside, self.order, self.most = set(), [], 0

        @idempotent
        async def come() -> None:
            if (who := current().saga_id) not in self.inside:
                self.inside.add(who)
                self.order.append(who)
            self.most = max(self.most, len(self.inside))
            await asyncio.sleep(0.001)

        @idempotent
        async def go() -> None:
            self.inside.discard(current().saga_id)

        @saga
        async def visit(
            keys: list[str], waits: bool = False, limit: int = 1, timeout: float | None = None
        ) -> None:
            await lock(*keys, limit=limit, timeout=timeout)
            await step(come).undo(go)
            if waits:
                await receive("leave")
            await step(go)

        self.visit, self.come, self.go = visit, come, go


@pytest.fixture
def room():
    return Room()


async def test_one_saga_at_a_time_holds_a_key_across_nodes(shared_url, room):
    async with AsyncExitStack() as stack:
        nodes = [await stack.enter_async_context(Runtime(shared_url, [room.visit])) for _ in "ab"]
        keys = [["a", "b"], ["b", "a"], ["a"]]
        calls = (room.visit.options(runtime=nodes[n % 2])(keys[n % 3]) for n in range(30))
        await asyncio.gather(*calls)
    assert (room.most, len(room.order)) == (1, 30)


@pytest.mark.parametrize("limit", [1, 3])
@pytest.mark.usefixtures("hurried")
async def test_waiters_go_in_order_through_a_restart_and_take_no_memory(url, room, limit):
    ids = [f"v{n}" for n in range(6)]
    async with crashing(url, [room.visit]) as runtime:
        for saga_id in ids:
            await room.visit.options(id=saga_id).start(["k"], True, limit)
            await until(lambda: has_asked(runtime, saga_id))  # noqa: B023
        await let_go(runtime)
        [waiting] = (await runtime.status("v5")).locks
        assert (waiting.key, waiting.held, waiting.holders) == ("k", False, ids[:limit])
        assert [status.id for status in await runtime.list()] == ids
    async with Runtime(url, [room.visit]) as runtime:
        for saga_id in ids:
            await runtime.signal(saga_id, "leave")
            await runtime.handle(saga_id).result(20)
    assert (room.most, room.order) == (limit, ids)


async def has_asked(runtime, saga_id):
    return any(each.holders for each in (await runtime.status(saga_id)).locks)


async def test_a_key_is_held_through_undos_and_stuck_until_an_end_by_hand(room, world):
    @saga
    async def transfer() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await lock("k")
        raise Refused("no")

    world.fail("undo a", OSError())
    async with Sandbox(transfer, room.visit) as box:
        await transfer.options(id="t").start()
        await box.advance(1)
        await room.visit.options(id="v").start(["k"])
        await box.advance(10)
        assert (await state_of(box.runtime, "t"), room.order) == ("stuck", [])
        await box.runtime.resolve("t", end="failed")
        await box.runtime.handle("v").result()


@pytest.mark.parametrize("again", [False, True])
async def test_a_key_is_freed_when_every_scope_that_took_it_is_undone(room, world, again):
    @saga
    async def inner() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await lock("k")
        await sleep(5)
        raise Refused("no")

    @saga
    async def outer() -> None:
        if again:
            await lock("k")
        with suppress(Refused):
            await inner()
        await receive("end")

    world.fail("undo a", OSError(), times=2)
    async with Sandbox(outer, room.visit) as box:
        await outer.start()
        await box.advance(1)
        box.replace(room.come, lambda: room.order.append(world.left))
        await room.visit.start(["k"])
        await box.advance(60)
    assert room.order == ([] if again else [[]])


@pytest.mark.parametrize("timeout", [0, 5])
async def test_a_wait_that_times_out_gives_back_the_keys_that_it_had(room, timeout):
    async with Sandbox(room.visit) as box:
        for key in "abcd":
            await room.visit.options(id=key).start([key], True)
            await box.advance(1)
            with pytest.raises(TimeoutError, match="in time"):
                await room.visit([*"abcd"], timeout=timeout)
            with pytest.raises(Timeout):
                await room.visit.options(deadline=5)([*"abcd"])
            await box.runtime.signal(key, "leave")
            await box.runtime.handle(key).result()
            await room.visit([*"abcd"], timeout=0)
    assert room.most == 1


@pytest.mark.parametrize("contended", [False, True])
@pytest.mark.usefixtures("hurried")
async def test_a_crash_between_the_end_and_the_ledger_loses_no_key(
    url, room, monkeypatch, contended
):
    async with crashing(url, [room.visit]) as runtime:
        await room.visit.options(id="first").start(["k"], True)
        await until(lambda: room.inside)
        if contended:
            await room.visit.options(id="second").start(["k"])
        await let_go(runtime)
        with monkeypatch.context() as patch:
            patch.setattr(Courier, "pass_on", lambda *_: None)
            await runtime.signal("first", "leave")
            await runtime.handle("first").result(20)
    async with Runtime(url, [room.visit]):
        await room.visit.options(id="second")(["k"], timeout=None if contended else 0)


async def test_a_crash_before_a_waiter_is_told_does_not_leave_it_waiting(room, monkeypatch):
    async with Sandbox(room.visit) as box:
        await room.visit.options(id="first").start(["k"], True)
        await box.advance(1)
        await room.visit.options(id="second").start(["k"])
        await box.advance(5)
        with monkeypatch.context() as patch:
            patch.setattr(Courier, "tend", lambda *_: None)
            await box.runtime.signal("first", "leave")
            await box.advance(1)
        await box.restart()
        await box.runtime.handle("second").result()


async def test_a_saga_that_gets_its_key_as_the_runtime_closes_goes_on_later(room, monkeypatch):
    answered = Machine.answered

    def close_next(machine, *answer):
        answered(machine, *answer)
        node.lifecycle.grace_ends = 0
        for stay in [*node.driver.stays.values()]:
            stay.wind_down()

    async with Sandbox(room.visit) as box:
        node = box.runtime.node
        with monkeypatch.context() as patch:
            patch.setattr(Machine, "answered", close_next)
            await room.visit.options(id="v").start(["k"])
            await box.advance(1)
        await box.restart()
        await box.runtime.handle("v").result()


@pytest.mark.parametrize("way", ["direct", "in a step"])
async def test_children_borrow_a_key_one_at_a_time_ahead_of_others(room, way):
    @idempotent
    async def call() -> None:
        await room.visit(["k"])

    @saga
    async def middle() -> None:
        await together(*(step(room.visit, ["k"]) if way == "direct" else step(call) for _ in "ab"))

    @saga
    async def parent() -> None:
        await lock("k")
        await sleep(5)
        await together(step(middle), step(middle))

    async with Sandbox(parent, middle, room.visit) as box:
        await parent.start()
        await box.advance(1)
        await room.visit.options(id="outsider")(["k"])
    assert (room.most, len(room.order), room.order[-1]) == (1, 5, "outsider")


@pytest.mark.parametrize("fails", [False, True])
async def test_branches_that_take_one_key_take_turns_and_are_undone_in_order(fails):
    account = {"cents": 0}

    @idempotent
    async def read() -> int:
        return account["cents"]

    @idempotent
    async def write(cents: int) -> None:
        await asyncio.sleep(cents / 100)
        account["cents"] = cents

    @saga
    async def deposit(cents: int) -> None:
        await lock("account")
        before = await step(read)
        await sleep(5)
        await step(write, before + cents).undo(write, before)

    async def two_more():
        await together(deposit(20), deposit(40))

    @saga
    async def all_four() -> None:
        await together(deposit(10), two_more(), deposit(80))
        if fails:
            raise Refused("no")

    async with Sandbox(all_four):
        with suppress(Refused):
            await all_four()
    assert account["cents"] == (0 if fails else 150)


class Account:
    """A deposit loses an update unless it has the key to itself, and so does its undo."""

    def __init__(self):
        self.cents = 100

        @idempotent
        async def read() -> int:
            return self.cents

        @idempotent
        async def write(cents: int) -> None:
            self.cents = cents

        @idempotent
        async def restore(cents: int) -> None:
            await asyncio.sleep(cents / 100)  # So undos that begin together end in the wrong order.
            self.cents = cents

        @saga
        async def deposit(cents: int, after: float = 0, limit: int = 1) -> int:
            await sleep(after)
            await lock("account", limit=limit)
            before = await step(read)
            await sleep(60)
            await step(write, before + cents).undo(write, before)
            return before

        @idempotent
        async def call(cents: int) -> None:
            await deposit(cents)

        self.read, self.write, self.restore = read, write, restore
        self.deposit, self.call = deposit, call


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("way", ["deposit", "call"])
async def test_a_branch_waits_for_a_key_that_another_has_lent(way, restarts):
    account = Account()

    @saga
    async def both() -> None:
        await lock("account")
        await together(step(getattr(account, way), 1), account.deposit(10, 5))

    await finish(both, account, restarts)
    assert account.cents == 111


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("child_at", [0, 10])
async def test_a_child_and_a_sibling_branch_wait_for_each_other(child_at, restarts):
    account = Account()

    @saga
    async def both() -> None:
        await together(step(account.deposit, 1, child_at), account.deposit(10, 5))

    await finish(both, account, restarts)
    assert account.cents == 111


async def finish(main, account, restarts=False, *others):
    async with Sandbox(main, account.deposit, *others) as box:
        handle = await main.options(id="x").start()
        for _ in range(4 * restarts):
            await box.advance(31)
            await box.restart()
        with suppress(Refused):
            await box.runtime.handle(handle.id).result()


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("fails", [False, True])
async def test_a_branch_of_a_race_keeps_a_key_from_its_rivals_until_it_is_undone(fails, restarts):
    account = Account()

    async def early():
        await account.deposit(1)
        await sleep(100)
        if fails:
            raise Refused("no")

    @saga
    async def race() -> None:
        await first(early(), account.deposit(10, 70))

    await finish(race, account, restarts)
    assert account.cents == (110 if fails else 101)


async def test_branches_take_turns_with_their_sagas_one_place_under_a_limit():
    account = Account()

    @saga
    async def both() -> None:
        await together(account.deposit(1, limit=2), account.deposit(10, limit=2))

    await finish(both, account)
    assert account.cents == 111


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("way", ["steps", "children"])
async def test_branches_under_an_earlier_lock_are_undone_latest_first(way, restarts):
    account = Account()

    async def part(cents, after):
        if way == "children":
            return await step(account.deposit, cents, after).settle().undo(account.restore)
        await sleep(after)
        before = await step(account.read)
        return await step(account.write, before + cents).undo(account.restore, before)

    @saga
    async def both() -> None:
        await lock("account")
        await together(part(1, 20), part(10, 0), part(20, 10))
        await sleep(200)
        raise Refused("no")

    await finish(both, account, restarts)
    assert account.cents == 100


@pytest.mark.parametrize("depth", [1, 2])
async def test_a_child_under_its_parents_lock_undoes_its_branches_latest_first(depth):
    account = Account()

    async def part(cents, after):
        await sleep(after)
        before = await step(account.read)
        await step(account.write, before + cents).undo(account.restore, before)

    @saga
    async def family(generation: int = 0) -> None:
        if not generation:
            await lock("account")
        if generation < depth:
            return await step(family, generation + 1)
        await together(part(1, 20), part(10, 0), part(20, 10))
        raise Refused("no")

    await finish(family, account)
    assert account.cents == 100


async def test_steps_that_overlapped_under_a_lock_are_still_undone_at_once(world):
    @saga
    async def both() -> None:
        await lock("k")
        await together(*(step(world.do, name).undo(world.undo, name) for name in "abc"))
        raise Refused("no")

    world.fail("undo b", OSError())
    async with Sandbox(both) as box:
        await both.start()
        await box.advance(1)
        assert world.left == ["b"]


@pytest.mark.parametrize("reversed_", [False, True])
@pytest.mark.parametrize("child_at", [0, 200])
async def test_a_branch_and_a_child_that_used_one_key_are_undone_in_order(child_at, reversed_):
    account = Account()

    async def bonus():
        await sleep(child_at)
        await step(account.deposit, 1).undo(account.deposit, -1)

    @saga
    async def both() -> None:
        await lock("account")
        await together(account.deposit(10, 100), bonus())
        if not reversed_:
            raise Refused("no")

    async with Sandbox(both, account.deposit) as box:
        with suppress(Refused):
            await both.options(id="x")()
            await (await box.runtime.reverse("x")).result()
    assert account.cents == 100


@pytest.mark.parametrize("restarts", [False, True])
@pytest.mark.parametrize("lock_at", [30, 100])  # while the child has the key, and after
@pytest.mark.parametrize("way", ["race", "nested", "together", "grandchild"])
async def test_a_branch_takes_no_key_under_a_child_that_may_be_undone_alone(way, lock_at, restarts):
    account = Account()

    @saga
    async def bonus() -> None:
        await step(account.deposit, 1).undo(account.deposit, -1)
        await sleep(200)
        raise Refused("no")

    async def caught():
        with suppress(Refused):
            await {"nested": bonus, "together": lambda: together(bonus())}.get(way, as_child)()

    async def as_child():
        await step(bonus)

    @saga
    async def both() -> None:
        fee = account.deposit(10, lock_at)
        await (first(bonus(), fee) if way == "race" else together(caught(), fee))
        seen.append(account.cents)
        raise Refused("no")

    seen = []
    await finish(both, account, restarts, bonus)
    assert (seen[0], account.cents) == (110, 100)


async def test_a_childs_undo_does_not_wait_for_a_branch_that_waits_for_a_signal():
    account = Account()

    async def approval():
        await account.deposit(10, 70)
        await receive("approved")

    async def late_failure():
        await sleep(200)
        raise Refused("no")

    async def bonus():
        await together(step(account.deposit, 1).undo(account.deposit, -1), late_failure())

    @saga
    async def order() -> None:
        await together(approval(), bonus())

    await finish(order, account)
    assert account.cents == 100


async def test_a_child_in_a_branch_keeps_its_key_from_no_other_saga_or_child(room):
    async def part(*keys):
        for key in keys:
            await step(room.visit, [key])
        await receive("never")

    @saga
    async def race() -> None:
        await first(part("a", "b"), part("b", "a"))

    async with Sandbox(race, room.visit) as box:
        await race.start()
        await box.advance(5)
        await room.visit(["a", "b"], timeout=0)
    assert len(room.order) == 5


async def test_branches_that_each_lock_what_their_child_did_give_way_only_in_a_race():
    account = Account()

    async def part(cents):
        await step(account.deposit, cents).undo(account.deposit, -cents)
        await account.deposit(cents, 200)

    @saga
    async def both() -> None:
        await together(part(1), part(10))
        await first(part(100), part(100))

    await finish(both, account)
    assert account.cents == 322


async def test_branches_inside_a_race_lend_a_key_in_turn():
    account = Account()

    async def part(cents):
        await lock("account")
        await step(account.deposit, cents)

    @saga
    async def in_time() -> None:
        await first(together(part(1), first(part(10), sleep(3600))), sleep(3600))

    async with Sandbox(in_time, account.deposit):
        await in_time()
    assert account.cents == 111


async def test_each_cycle_among_branches_is_broken():
    async def attempt(*keys):
        try:
            await two(*keys)
        except TimeoutError as error:
            return str(error)

    @saga
    async def four() -> tuple[str | None, ...]:
        return await together(*(attempt(*keys) for keys in ("ab", "ba", "cd", "dc")))

    async with Sandbox(four):
        errors = [*filter(None, await four.options(id="x")())]
    assert len(errors) == 2
    assert "branch 0.1 of 'x' waits for branch 0.0 of 'x'" in errors[0]


async def test_a_cycle_of_a_branch_and_a_siblings_child_is_found():
    @saga
    async def both() -> None:
        await together(two("a", "b"), step(two, "b", "a"))

    async with Sandbox(both, two):
        with pytest.raises(TimeoutError, match="would wait for ever"):
            await both()


async def test_a_holder_with_a_dead_bid_beside_a_live_one_is_told_once(room):
    @saga
    async def inner() -> None:
        await lock("k")
        raise Refused("no")

    @saga
    async def outer() -> None:
        await lock("k")
        with suppress(Refused):
            await inner()
        await receive("end")

    async with Sandbox(outer, room.visit) as box:
        box.runtime.node.driver.courier.pass_on = lambda *_: None
        await outer.options(id="o").start()
        await box.advance(1)
        await room.visit.start(["k"])
        await box.advance(60)
        [lines] = (await box.runtime.store.read(["o"])).values()
    assert sum(b'"granted"' in line for line in lines) == 1


@saga
async def two(first: str, second: str, pivots: bool = False) -> None:
    await lock(first)
    if pivots:
        await step(nothing).pivot()
    await sleep(1)
    await lock(second)


@idempotent
async def nothing() -> None: ...


async def outcomes(box, *ids):
    await box.advance(10)
    return [(await box.runtime.status(saga_id)).error or "done" for saga_id in ids]


async def test_one_saga_of_a_cycle_gives_way_and_names_it():
    async with Sandbox(two) as box:
        for name, keys in {"x": "ab", "y": "bc", "z": "ca"}.items():
            await two.options(id=name).start(*keys, pivots=name == "z")
        x, y, z = await outcomes(box, "x", "y", "z")
    assert (x, z) == ("done", "done")
    assert y.startswith("TimeoutError")
    assert "'y' waits for 'z' waits for 'x' waits for 'y'" in y


async def test_a_cycle_in_which_none_can_turn_back_is_stuck():
    async with Sandbox(two) as box:
        await two.options(id="x").start("a", "b", True)
        await two.options(id="y").start("b", "a", True)
        assert "none of them can turn back" in (await outcomes(box, "x", "y"))[1]
        await box.runtime.resolve("y", end="failed")
        await box.runtime.handle("x").result()


@pytest.mark.parametrize("joined", [False, True])
async def test_a_cycle_through_a_child_is_found(joined):
    @saga
    async def child() -> None:
        await sleep(2)
        await lock("b")

    @saga
    async def parent() -> None:
        await lock("a")
        await sleep(20 if joined else 0)
        await step(child).options(id="c")

    async with Sandbox(parent, child, two) as box:
        await two.options(id="t").start("b", "a")
        await parent.options(id="p").start()
        if joined:
            await child.options(id="c").start()
        await box.advance(20)
        t, p = await outcomes(box, "t", "p")
    assert t == "done"
    assert "would wait for ever" in p


async def test_the_child_of_an_undo_does_not_give_way_since_that_would_free_nothing(room):
    @saga
    async def order() -> None:
        await lock("a")
        await step(nothing).undo(room.visit, ["b"])
        await sleep(2)
        raise Refused("no")

    async with Sandbox(order, two, room.visit) as box:
        await order.options(id="o").start()
        await two.options(id="t").start("b", "a")
        o, t = await outcomes(box, "o", "t")
    assert (o, len(room.order)) == ("Refused: no", 1)
    assert "would wait for ever" in t


async def test_a_wait_is_no_deadlock_while_another_holder_can_end(room):
    @saga
    async def shared(first: str, second: str) -> None:
        await lock(first, limit=2 if first == "a" else 1)
        await sleep(1)
        await lock(second, limit=2 if second == "a" else 1)

    async with Sandbox(shared, room.visit) as box:
        await room.visit.options(id="v").start(["a"], True, 2)
        await shared.options(id="x").start("a", "b")
        await shared.options(id="y").start("b", "a")
        await box.advance(60)
        await box.runtime.signal("v", "leave")
        assert await outcomes(box, "x", "y") == ["done", "done"]


@pytest.mark.parametrize("ahead", [[1], [2, 1], [2]])
async def test_a_cycle_that_only_a_smaller_limit_further_up_the_queue_closes_is_found(room, ahead):
    @saga
    async def shared(first: str, second: str) -> None:
        await lock(first, limit=2 if first == "a" else 1)
        await sleep(10)
        await lock(second, limit=2 if second == "a" else 1)

    async with Sandbox(shared, room.visit) as box:
        await room.visit.options(id="v").start(["a"], True, 2)
        await shared.options(id="x").start("a", "b")
        await shared.options(id="y").start("b", "a")
        await box.advance(1)
        for limit in ahead:
            await room.visit.start(["a"], False, limit)
        await box.advance(60)
        await box.runtime.signal("v", "leave")
        x, y = await outcomes(box, "x", "y")
        assert await box.runtime.list("running") == []
    assert x == "done"
    assert ("would wait for ever" in y) == (1 in ahead)


async def test_what_locks_store_stays_small_and_moves_on_before_it_overflows(
    url, room, monkeypatch
):
    monkeypatch.setattr(ledger, "SLACK", 8)
    monkeypatch.setattr(ledger, "LONGEST", 100)
    async with Runtime(url, [room.visit]) as runtime:
        for _ in range(16):
            await asyncio.gather(*(room.visit(["k"]) for _ in range(4)))
        await let_go(runtime)
        rows = await runtime.store.find(Query(states=[PURGED]))
        logs = await runtime.store.read([row.id for row in rows])
        assert sum(count.count for count in await runtime.store.counts()) == 64
    assert len(rows) > 1
    assert max(map(len, logs.values())) < 50
    async with Runtime(url, [room.visit]):
        await asyncio.gather(*(room.visit(["k"]) for _ in range(4)))
    assert room.most == 1


@pytest.mark.usefixtures("hurried")
async def test_an_export_carries_locks(tmp_path, room):
    async with Runtime(tmp_path / "old.db", [room.visit]) as runtime:
        for saga_id in "abc":
            await room.visit.options(id=saga_id).start(["k"], True)
            await until(lambda: has_asked(runtime, saga_id))  # noqa: B023
        await let_go(runtime)
        file = await exported(runtime, tmp_path)
    async with Runtime(tmp_path / "new.db", [room.visit]) as runtime:
        await import_(runtime, file)
        new = await room.visit.options(id="d").start(["k"])
        await transfer.confirm(runtime.journal, ["c", "b", "a"])
        for saga_id in "abc":
            await runtime.signal(saga_id, "leave")
        await new.result(20)
    assert (room.most, room.order) == (1, [*"abcd"])


@pytest.mark.usefixtures("hurried")
async def test_an_export_carries_the_turn_of_a_branch(tmp_path, url, world):
    async def part(name):
        await lock("k")
        await world.undoable(name)
        await receive(name)

    @saga
    async def both() -> None:
        await together(part("a"), part("b"))

    async with Runtime(tmp_path / "old.db", [both]) as runtime:
        await both.options(id="x").start()
        await let_go(runtime)
        file = await exported(runtime, tmp_path)
    async with Runtime(url, [both]) as runtime:
        await import_(runtime, file)
        await transfer.confirm(runtime.journal, ["x"])
        await runtime.signal("x", "b")
        await until(lambda: has_claims(runtime, 2))
        await let_go(runtime)
        assert world.left == ["a"]
        await runtime.signal("x", "a")
        await runtime.handle("x").result(20)
    assert world.left == ["a", "b"]


async def has_claims(runtime, count):
    return (await runtime.journal.folds(["x"]))["x"].epoch >= count


async def exported(runtime, folder):
    chunks = [chunk async for chunk in transfer.export(runtime.store, transfer.Tally())]
    (file := folder / "export").write_bytes(b"".join(chunks))
    return file


async def import_(runtime, file):
    async for batch in transfer.read_export(file, await runtime.store.now()):
        entries = await transfer.land(runtime.store, batch, transfer.Tally())
        await locks.restore(runtime.journal, entries)


async def test_other_keys_after_a_deploy_are_a_mismatch():
    key = "a"

    @saga
    async def order() -> None:
        await lock(key)
        await receive("go")

    async with Sandbox(order) as box:
        await order.options(id="o").start()
        await box.advance(5)
        key = "b"
        await box.runtime.signal("o", "go")
        assert "other keys" in (await outcomes(box, "o"))[0]


async def test_explore_runs_a_saga_that_locks(world):
    @saga
    async def order() -> None:
        await lock("k")
        await step(nothing).undo(nothing)
        await step(nothing).pivot()

    await explore(order, reset=dict, observe=dict)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: lock(), "0 keys"),
        (lambda: lock(" "), "is empty"),
        (lambda: lock(["a", "b"]), "of type list"),
        (lambda: lock(*range(101)), "101 keys"),
        (lambda: lock("a", limit=0), "limit"),
        (lambda: lock("a", timeout="5"), "timeout"),
    ],
)
def test_bad_input_is_refused_where_it_is_written(call, message):
    with pytest.raises(DefinitionError, match=message):
        call()


@given(st.integers(), st.sets(st.integers(1, 3), min_size=1))
def test_a_ledger_keeps_its_limits_serves_all_and_survives_compaction(seed, limits):
    random, table, ancestors, bids = Random(seed), Locks(), {}, {}
    for number in range(60):
        present = [*dict.fromkeys(name for name, _ in bids)]
        if bids and random.random() < 0.45:
            del bids[bid := random.choice([*bids])]
            table.apply(r.Left(0, "k", *bid))
        else:
            name = random.choice([str(number)] * 12 + present)
            parent = random.choice([None, *present])
            ancestors.setdefault(name, (parent, *ancestors[parent]) if parent else ())
            limit = bids[name, number] = random.choice(sorted(limits))
            table.apply(r.Queued(0, "k", name, number, limit, ancestors[name]))
        if not bids:
            assert table.by_key == {}
            continue
        copy = Locks()
        for entry in table.entries():
            copy.apply(entry)
        assert picture(copy) == picture(table)
        lock, (holders, waiters) = table.by_key["k"], picture(table)
        assert {(name, bid) for name in [*holders, *waiters] for bid in lock.bids_of(name)} == {
            *bids
        }
        granted = [bids[name, bid] for name in holders for bid in lock.holders[name].bids]
        lenders = Counter(holders.values())
        assert lenders.pop(None) <= min(granted)
        assert set(lenders.values()) <= {1}
        for name in {*waiters[:1], *holders} & {*waiters}:
            assert lock.blockers(name, lock.waiters[name])[1]


def picture(table):
    lock = table.by_key["k"]
    return {name: x.lender and x.lender.saga for name, x in lock.holders.items()}, [*lock.waiters]


@pytest.mark.parametrize("where", ["body", "child", "branch"])
@pytest.mark.parametrize("rival", ["ends", "asks too"])
async def test_a_smaller_limit_for_a_held_key_waits_for_the_other_holders(room, where, rival):
    @saga
    async def upgrade() -> None:
        await lock("k", limit=5)
        await sleep(1)
        alone = step(room.visit, ["k"]) if where == "child" else room.visit(["k"])
        await (together(alone) if where == "branch" else alone)

    async with Sandbox(upgrade, room.visit) as box:
        await upgrade.options(id="x").start()
        if rival == "ends":
            await room.visit.options(id="y").start(["k"], True, 5)
            await box.advance(10)
            await room.visit.options(id="later").start(["k"], False, 5)
            await box.advance(10)
            assert room.order == ["y"]
            await box.runtime.signal("y", "leave")
        else:
            await upgrade.options(id="y").start()
        await box.advance(60)
        ends = await outcomes(box, "x", "y")
    assert room.most == 1 and "done" in ends
    assert any("would wait for ever" in each for each in ends) == (rival == "asks too")
    assert (room.order[-1] == "later") == (rival == "ends")


async def test_a_key_is_handed_over_in_a_later_round(room):
    @saga
    async def rounds(number: int) -> None:
        if number < 3:
            return await continue_as(rounds, number + 1)
        await room.visit(["k"], True)
        return None

    async with Sandbox(rounds, room.visit) as box:
        await rounds.options(id="r").start(1)
        await box.advance(5)
        waiter = await room.visit.start(["k"])
        await box.advance(5)
        await box.runtime.signal("r", "leave")
        await waiter.result()
    assert (room.most, len(room.order)) == (1, 2)


async def test_a_child_in_a_race_does_not_borrow_its_rivals_key(room):
    @saga
    async def race() -> None:
        await first(room.visit(["k"], True), step(room.visit, ["k"]), sleep(60))

    async with Sandbox(race, room.visit):
        await race()
    assert room.most == 1


async def test_a_reversal_that_an_undo_awaits_borrows_its_keys(world):
    @saga
    async def pay() -> None:
        await lock("k")
        await step(world.do, "pay").undo(world.undo, "pay")

    async def take_back() -> None:
        await (await box.runtime.reverse("child")).result()

    @saga
    async def order() -> None:
        await lock("k")
        await step(pay).options(id="child").undo(take_back)
        await sleep(10)
        raise Refused("no")

    async with Sandbox(order, pay) as box:
        handle = await order.start()
        await box.advance(5)
        with pytest.raises(DefinitionError, match="may yet undo it"):
            await box.runtime.reverse("child")
        with pytest.raises(Refused, match="Everything is undone"):
            await handle.result()
    assert world.calls == ["pay", "undo pay"]


@pytest.mark.parametrize("way", ["as a step", "in a step"])
async def test_a_cycle_that_a_join_closes_is_found_though_the_search_was_lost(monkeypatch, way):
    @saga
    async def audit() -> str:
        try:
            await lock("k")
        except TimeoutError:
            return "gave way"
        return "had the key"

    @idempotent
    async def await_audit() -> str:
        return await audit.options(id="audit")()

    @saga
    async def order() -> str:
        await lock("k")
        await receive("go")
        return await (step(audit).options(id="audit") if way == "as a step" else step(await_audit))

    async def never_ends(*_):
        await asyncio.Future()

    async with Sandbox(order, audit) as box:
        await order.options(id="o").start()
        await box.advance(1)
        await audit.options(id="audit").start()
        await box.advance(60)
        with monkeypatch.context() as patch:
            patch.setattr("saga.admin.deadlocks.break_any", never_ends)
            await box.runtime.signal("o", "go")
            await box.advance(10)
            await box.crash()
        await box.restart()
        assert await box.runtime.handle("o").result(timeout=60) == "gave way"


@pytest.mark.parametrize("comes", ["early", "late"])
async def test_a_branch_that_waits_for_its_sibling_keeps_no_saga_from_a_free_place(world, comes):
    async def part():
        await lock("k", limit=2)
        await receive("never")

    @saga
    async def both() -> None:
        await together(part(), part())

    @saga
    async def visit(name: str) -> None:
        await lock("k", limit=2)
        await step(world.do, name)
        await sleep(10)

    async with started(both, visit) as (box, _):
        await box.advance(1)
        for name in "ab":
            await visit.start(name)
            await box.advance(1 if comes == "early" else 20)
        await box.advance(60)
    assert world.left == ["a", "b"]


@pytest.mark.parametrize("joins_after", [0, 2], ids=["before it fails", "after it has failed"])
async def test_a_branch_whose_sibling_failed_stops_waiting_for_a_saga_that_needs_its_key(
    joins_after,
):
    @saga
    async def other() -> None:
        await sleep(5)
        await lock("k")

    @idempotent
    async def join() -> None:
        await asyncio.sleep(joins_after)
        await box.runtime.handle("other").result()

    async def fail():
        await sleep(1)
        raise Refused("no")

    @saga
    async def order() -> None:
        await lock("k")
        await together(step(join), fail())

    async with Sandbox(order, other) as box:
        await other.options(id="other").start()
        await order.options(id="o").start()
        await box.advance(60)
        assert await state_of(box.runtime, "o") == "failed"
        assert await state_of(box.runtime, "other") == "done"
