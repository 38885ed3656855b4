import asyncio
import contextvars
import decimal
import logging
import threading
from contextvars import ContextVar
from dataclasses import dataclass

import pytest

from saga import (
    DefinitionError,
    Refused,
    Retry,
    Runtime,
    State,
    Unknown,
    current,
    idempotent,
    saga,
    step,
    together,
)
from saga.runtime import admission
from tests.support import until
from tests.world import QUICK


async def test_a_saga_commits_and_logs_nothing(url, world, abc, caplog):
    caplog.set_level(logging.INFO, "saga")
    async with Runtime(url, [abc]) as runtime:
        assert await abc.options(id="x")() == ["did a", "did b", "did c"]
        status = await runtime.status("x")
    assert world.left == ["a", "b", "c"]
    assert world.keys == [("x#0", 1), ("x#1", 1), ("x#2", 1)]
    assert (status.state, status.result) == (State.DONE, ["did a", "did b", "did c"])
    assert [(s.name, s.state) for s in status.steps] == [("do", "done")] * 3
    assert not caplog.records


async def test_a_refusal_is_not_retried_or_undone_but_earlier_steps_are(url, world, abc):
    world.fail("c", original := Refused("no"))
    async with Runtime(url, [abc]) as runtime:
        with pytest.raises(Refused, match="no") as caught:
            await abc.options(id="x")()
        assert world.calls == ["a", "b", "c", "undo b", "undo a"]
        assert (await runtime.status("x")).state == State.FAILED
    assert world.left == []
    assert world.keys[-1] == ("x#0.undo", 1)
    assert caught.value.__cause__ is original
    assert "abc ('x') failed in step do (position 2)" in caught.value.__notes__[0]


async def test_an_unknown_outcome_is_retried_under_one_key_and_then_undone(world, abc):
    world.fail("b", OSError("lost"), after_effect=True)
    async with Runtime("memory://", [abc]):
        with pytest.raises(OSError, match="lost"):
            await abc.options(id="x")()
    assert world.keys[1:4] == [("x#1", 1), ("x#1", 2), ("x#1", 3)]
    assert (world.undone, world.left) == (["b", "a"], [])


@pytest.mark.parametrize(("settled", "undone"), [(False, ["a"]), (True, [])])
async def test_a_refusal_after_an_unknown_attempt_is_undone_unless_settled(world, settled, undone):
    @idempotent(retry=QUICK)
    async def flaky() -> None:
        raise OSError if current().attempt == 1 else Refused

    @saga
    async def run() -> None:
        built = step(flaky).settle() if settled else step(flaky)
        await built.undo(world.undo, "a")

    async with Runtime("memory://", [run]):
        with pytest.raises(Refused):
            await run()
    assert world.undone == undone


async def test_a_body_that_catches_a_failure_finds_nothing_left_of_it(world):
    world.fail("a", OSError(), after_effect=True)

    @saga
    async def fall_back() -> str:
        try:
            return await step(world.do, "a").undo(world.undo, "a")
        except OSError:
            return await step(world.do, "b").undo(world.undo, "b")

    async with Runtime("memory://", [fall_back]):
        assert await fall_back() == "did b"
    assert world.calls[-2:] == ["undo a", "b"]
    assert world.left == ["b"]


async def test_an_undo_gets_the_result_or_an_unknown(world):
    given = []
    world.fail("b", OSError("lost"))

    async def note(result: str | Unknown) -> None:
        given.append(result)

    @saga
    async def run() -> None:
        await step(world.do, "a").undo(note)
        await step(world.do, "b").undo(note)

    async with Runtime("memory://", [run]):
        with pytest.raises(OSError):
            await run.options(id="x")()
    unknown, result = given
    assert (result, unknown.key, str(unknown.error)) == ("did a", "x#1", "lost")


@pytest.mark.parametrize(
    "use", [lambda u: u.id, lambda u: u["id"], lambda u: f"/charges/{u}", int, list]
)
def test_an_unknown_cannot_pass_for_a_result(use):
    with pytest.raises(DefinitionError, match="Unknown"):
        use(Unknown("x#0", OSError(), expected=False))


async def test_an_undo_that_expects_an_unknown_may_print_it(world):
    lines = []
    world.fail("a", OSError("lost"))

    async def find(result: str | Unknown) -> None:
        lines.append(f"undoing {result}")

    @saga
    async def run() -> None:
        await step(world.do, "a").undo(find)

    async with Runtime("memory://", [run]):
        with pytest.raises(OSError):
            await run.options(id="x")()
    assert lines == ["undoing Unknown(key='x#0', error=OSError('lost'))"]


async def test_an_awaitable_that_an_undo_returns_is_awaited(world):
    @saga
    async def run() -> None:
        await step(world.do, "a").undo(lambda: world.undo("a"))
        raise ValueError("the body's own")

    async with Runtime("memory://", [run]):
        with pytest.raises(ValueError, match="own"):
            await run()
    assert (world.undone, world.left) == (["a"], [])


@dataclass
class Cart:
    items: list[str]


async def test_each_attempt_and_undo_gets_the_arguments_as_they_were_on_entry():
    seen = []

    @idempotent(retry=QUICK)
    async def spoil(cart: Cart) -> None:
        seen.append(list(cart.items))
        cart.items.append("spoiled")
        if len(seen) == 1:
            raise OSError

    @saga
    async def run(cart: Cart) -> None:
        await step(spoil, cart).undo(spoil, cart)
        cart.items.clear()
        raise Refused

    mine = Cart(["tea"])
    async with Runtime("memory://", [run]):
        with pytest.raises(Refused):
            await run(mine)
    assert seen == [["tea"]] * 3
    assert mine == Cart(["tea"])


async def test_a_timeout_is_an_unknown_outcome_even_if_timeouts_are_refusals(world):
    @idempotent(refusals=(OSError,))
    async def hang() -> None:
        await asyncio.Event().wait()

    @saga
    async def run() -> None:
        await step(hang).timeout(0.01).retry(Retry(attempts=2, first=0)).undo(world.undo, "a")

    async with Runtime("memory://", [run]) as runtime:
        with pytest.raises(TimeoutError, match="hang took more than"):
            await run.options(id="x")()
        assert (await runtime.status("x")).steps[0].attempts == 2
    assert world.undone == ["a"]


async def test_a_thread_is_waited_for_past_its_timeout(world):
    release, order = threading.Event(), []

    @idempotent(timeout=0.001, retry=Retry(attempts=1))
    def slow() -> None:
        release.wait()
        order.append((current().key, threading.current_thread() is threading.main_thread()))
        raise OSError

    @saga
    async def run() -> None:
        await step(slow).undo(lambda: order.append("undo"))

    async with Runtime("memory://", [run]):
        asyncio.get_running_loop().call_later(0.05, release.set)
        with pytest.raises(OSError):
            await run.options(id="x")()
    assert order == [("x#0", False), "undo"]


@pytest.mark.parametrize("error", [SystemExit(3), asyncio.CancelledError(), "cancels itself"])
async def test_a_step_cannot_stop_its_saga_or_the_loop(world, error):
    @idempotent(retry=QUICK)
    async def wild() -> None:
        if isinstance(error, str):
            asyncio.current_task().cancel()
            raise RuntimeError
        raise error

    @saga
    async def run() -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await step(wild)

    async with Runtime("memory://", [run]):
        with pytest.raises(RuntimeError):
            await run()
    assert (world.undone, world.left) == (["a"], [])


async def test_steps_run_in_the_runtimes_context_and_leave_nothing_in_it():
    who = contextvars.ContextVar("who")

    @idempotent
    async def read() -> str:
        seen = who.get()
        who.set("a step")
        await asyncio.sleep(0)
        return f"{seen}, called by {current().caller}"

    @saga
    async def run() -> list[str]:
        return [await step(read), await step(read)]

    who.set("the runtime")
    async with Runtime("memory://", [run]):
        who.set("the caller")
        assert await run.options(caller="web")() == ["the runtime, called by web"] * 2


async def test_a_result_that_cannot_be_stored_is_an_unknown_outcome(world):
    @idempotent
    async def bad() -> int:
        await world.do("a")
        return object()

    @saga
    async def run() -> None:
        await step(bad).undo(world.undo, "a")

    async with Runtime("memory://", [run]):
        with pytest.raises(DefinitionError, match="result of bad"):
            await run()
    assert (world.calls, world.left) == (["a", "undo a"], [])


async def test_a_sagas_result_that_cannot_be_stored_undoes_it(world):
    @saga
    async def run() -> int:
        await step(world.do, "a").undo(world.undo, "a")
        return object()

    async with Runtime("memory://", [run]):
        with pytest.raises(DefinitionError, match="result of run"):
            await run()
    assert world.left == []


async def test_an_argument_past_the_size_limit_is_refused_before_its_effect(world):
    @saga
    async def run(name: str) -> None:
        await step(world.do, "a").undo(world.undo, "a")
        await step(world.do, name * 100)

    async with Runtime("memory://", [run], max_value_bytes=1000):
        with pytest.raises(DefinitionError, match="name"):
            await run("x" * 2000)
        assert world.calls == []
        with pytest.raises(DefinitionError, match=r"test_steps\.py:\d+.*World\.do"):
            await run("x" * 20)
    assert world.calls == ["a", "undo a"]


async def test_a_saga_past_the_step_limit_is_undone(world, abc):
    async with Runtime("memory://", [abc], max_steps=2):
        with pytest.raises(DefinitionError, match="max_steps"):
            await abc()
    assert world.calls == ["a", "b", "undo b", "undo a"]


@pytest.mark.parametrize("steps", [3000, pytest.param(100_000, marks=pytest.mark.slow)])
async def test_a_long_saga_unwinds_without_a_deep_stack(world, steps):
    @saga
    async def long() -> None:
        for number in range(steps):
            await step(world.do, str(number)).undo(world.undo, str(number))
        raise Refused

    async with Runtime("memory://", [long]):
        with pytest.raises(Refused):
            await long()
    assert world.undone == [str(number) for number in reversed(range(steps))]


async def test_outside_a_saga_an_idempotent_function_gets_a_fresh_key(world):
    await world.do("a")
    await world.do("a")
    assert world.left == ["a", "a"]
    with pytest.raises(DefinitionError, match="outside a step"):
        current()


async def test_a_step_that_times_out_after_its_effect_is_undone_with_its_key(url, world):
    @saga
    async def run() -> None:
        await step(world.do, "a").timeout(0.01).retry(Retry(attempts=1)).undo(world.undo, "a")

    world.hold("a")
    async with Runtime(url, [run]):
        with pytest.raises(TimeoutError):
            await run.options(id="x")()
    assert (world.keys, world.left) == ([("x#0", 1), ("x#0.undo", 1)], [])


async def test_an_undo_that_is_a_lambda_gets_the_result_and_is_awaited(url, world):
    @saga
    async def run() -> None:
        await step(world.do, "a").settle().undo(lambda result: world.undo(result))
        raise Refused

    async with Runtime(url, [run]):
        with pytest.raises(Refused):
            await run()
    assert (world.undone, world.left) == (["did a"], [])


async def test_a_step_that_exits_is_undone_while_other_sagas_finish(url, world, abc):
    @saga
    async def exits() -> None:
        await step(world.do, "exit").undo(world.undo, "exit")

    world.fail("exit", SystemExit(3), after_effect=True)
    finish = world.hold("b")
    async with Runtime(url, [abc, exits]):
        other = await abc.start()
        with pytest.raises(RuntimeError):
            await exits()
        finish.set()
        await other.result()
    assert (world.undone, world.left) == (["exit"], ["a", "b", "c"])


async def test_what_a_body_sets_in_its_context_reaches_no_other_saga(world):
    @saga
    async def rough() -> None:
        with decimal.localcontext(prec=2):
            await step(world.do, "a")

    @saga
    async def exact() -> str:
        return str(decimal.Decimal("617.28") * 2)

    finish = world.hold("a")
    async with Runtime("memory://", [rough, exact]):
        await rough.start()
        await world.reached["a"].wait()
        total = await exact()
        finish.set()
    assert total == "1234.56"


async def test_a_branch_has_a_copy_of_its_parents_context(world):
    path = ContextVar("path")

    async def branch(name):
        path.set(f"{path.get()}/{name}")
        await step(world.do, name)
        return path.get()

    @saga
    async def run() -> list[str]:
        path.set("top")
        return [*await together(branch("a"), branch("b")), path.get()]

    async with Runtime("memory://", [run]):
        assert await run() == ["top/a", "top/b", "top"]


async def test_an_unmarked_undo_keeps_to_the_cap_on_threads(world, monkeypatch):
    monkeypatch.setattr(admission, "THREADS", 2)
    finish, begun = threading.Event(), []

    def release():
        begun.append(None)
        finish.wait()

    @saga
    async def run() -> None:
        await step(world.do, "a").undo(release)
        raise Refused("no")

    async with Runtime("memory://", [run]) as runtime:
        try:
            await asyncio.gather(*(run.start() for _ in range(6)))
            await until(lambda: len(begun) >= 2)
            threads = sum(stay.in_thread for stay in runtime.node.driver.stays.values())
        finally:
            finish.set()
    assert (threads, len(begun)) == (2, 6)


async def test_a_step_that_raises_generator_exit_only_fails(world, abc):
    world.fail("b", GeneratorExit())
    async with Runtime("memory://", [abc]):
        with pytest.raises(RuntimeError, match="GeneratorExit"):
            await abc()
    assert world.left == []
